//! The XML databases of RenjuNet (`.rif`) and Renju Offline, whole or as single `<game>`s.
//!
//! RenjuNet gives a game's details as attributes, which refer by `id` to its tables of players,
//! tournaments and rules. Renju Offline gives them as elements.

use std::collections::HashMap;
use std::ops::Range;
use std::time::{Duration, UNIX_EPOCH};

use gomoku_engine::{Outcome, Rule, Stone, parse_moves};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape::unescape};

use crate::error::quoted;
use crate::parsed::ParsedGame;
use crate::tree::opening::{OPENING, PROCEDURE_STONES, is_procedure, opening_value};
use crate::{Error, MAX_GAMES, Ruling};

/// The databases nest four deep.
const MAX_DEPTH: usize = 32;
/// The most rows in all tables together.
const MAX_ROWS: usize = 500_000;
/// The most attributes and elements that are read of one game or row. They have about twenty.
const MAX_FIELDS: usize = 100;
/// The declaration, and so the label of the encoding, lies within this many bytes.
const DECLARATION_BYTES: usize = 200;

/// A game's or a row's attributes and child elements, by their names in lower case.
#[derive(Default)]
struct Fields(Vec<(String, String)>);

impl Fields {
    fn of(element: &BytesStart) -> Self {
        let mut attributes = element.attributes();
        let attributes = attributes.with_checks(false).take(MAX_FIELDS).flatten();
        Self(
            attributes
                .map(|it| (it.key.0.to_ascii_lowercase(), unescape_lossy(&it.value)))
                .collect(),
        )
    }

    /// The first of `names` that has a value, or else nothing.
    fn get(&self, names: &[&str]) -> &str {
        let values = names.iter().flat_map(|name| self.0.iter().filter(move |it| it.0 == *name));
        values.map(|(_, value)| value.trim()).find(|value| !value.is_empty()).unwrap_or_default()
    }
}

/// What RenjuNet's ids stand for.
#[derive(Debug, Default)]
pub struct IdTables {
    players: HashMap<String, String>,
    /// Each with its name and its date.
    tournaments: HashMap<String, [String; 2]>,
    rules: HashMap<String, String>,
}

impl IdTables {
    fn add(&mut self, table: &str, element: &BytesStart) -> Result<(), Error> {
        let row = Fields::of(element);
        let (id, name) = (row.get(&["id"]).to_owned(), row.get(&["name"]).to_owned());
        match table {
            _ if id.is_empty() => {}
            "player" => {
                let name = format!("{name} {}", row.get(&["surname"]));
                self.players.insert(id, name.trim().to_owned());
            }
            "tournament" => {
                self.tournaments.insert(id, [name, row.get(&["start", "year"]).to_owned()]);
            }
            _ => drop(self.rules.insert(id, name)),
        }
        match self.players.len() + self.tournaments.len() + self.rules.len() {
            ..=MAX_ROWS => Ok(()),
            _ => Err(Error::Unplayable(format!("the tables have over {MAX_ROWS} rows"))),
        }
    }
}

pub fn is_xml(text: &str) -> bool {
    text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}').starts_with('<')
}

/// The encoding that the declaration names.
pub fn declared_encoding(bytes: &[u8]) -> Option<&[u8]> {
    let head = bytes[..bytes.len().min(DECLARATION_BYTES)].trim_ascii_start();
    let declaration = head.split(|&byte| byte == b'>').next()?;
    declaration.get(..5).filter(|start| start.eq_ignore_ascii_case(b"<?xml"))?;
    let key = declaration.windows(8).position(|word| word.eq_ignore_ascii_case(b"encoding"))?;
    declaration[key..].split(|byte| b"\"'".contains(byte)).nth(1)
}

/// Real databases hold stray ampersands and HTML's entities, which stay as they are.
fn reader(text: &str) -> Reader<&[u8]> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.allow_unmatched_ends) = (true, true);
    (config.check_end_names, config.expand_empty_elements) = (false, true);
    reader
}

fn unescape_lossy(escaped: &str) -> String {
    unescape(escaped).map_or_else(|_| escaped.to_owned(), Into::into)
}

/// The span of each `<game>`. Also fills `tables`.
pub fn find_games(
    text: &str,
    tables: &mut IdTables,
    notes: &mut Vec<String>,
) -> Result<Vec<Range<usize>>, Error> {
    // The reader does not count a byte-order mark in its positions.
    let skipped = text.find('<').unwrap_or(0);
    let (mut reader, mut games) = (reader(&text[skipped..]), Vec::new());
    let (mut depth, mut game) = (0_usize, None);
    let syntax_error = loop {
        let before = skipped + reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == MAX_DEPTH => {
                return Err(Error::Unplayable(format!("elements nest over {MAX_DEPTH} deep")));
            }
            Ok(Event::Start(element)) => {
                depth += 1;
                let name = element.name().0;
                let is = |wanted: &&str| name.eq_ignore_ascii_case(wanted);
                if is(&"game") {
                    game.get_or_insert(before);
                } else if let Some(table) = ["player", "tournament", "rule"].into_iter().find(is) {
                    tables.add(table, &element)?;
                }
            }
            Ok(Event::End(element)) => {
                depth = depth.saturating_sub(1);
                let end = skipped + reader.buffer_position() as usize;
                let start = game.take_if(|_| element.name().0.eq_ignore_ascii_case("game"));
                games.extend(start.map(|start| start..end));
            }
            Ok(Event::Eof) => break (depth > 0).then(|| "the XML is cut off".to_owned()),
            Ok(_) => {}
            Err(error) => {
                break Some(format!("the XML is damaged: {}", quoted(&error.to_string())));
            }
        }
        if games.len() > MAX_GAMES {
            break None;
        }
    };
    match syntax_error {
        Some(syntax_error) if games.is_empty() => return Err(Error::Unplayable(syntax_error)),
        None if games.is_empty() => return Err(Error::unknown_format("the XML holds no <game>")),
        Some(syntax_error) => notes.push(format!("{syntax_error}; the games before that are read")),
        None => {}
    }
    Ok(games)
}

fn fields(game: &str) -> Fields {
    let (mut reader, mut fields, mut depth) = (reader(game), Fields::default(), 0_usize);
    while fields.0.len() <= MAX_FIELDS {
        let text = match reader.read_event() {
            Ok(Event::Start(element)) => {
                match depth {
                    0 => fields = Fields::of(&element),
                    1 => fields.0.push((element.name().0.to_ascii_lowercase(), String::new())),
                    _ => {}
                }
                depth += 1;
                continue;
            }
            Ok(Event::End(_)) => {
                depth = depth.saturating_sub(1);
                continue;
            }
            Ok(Event::Text(text)) => text.into_inner(),
            Ok(Event::CData(text)) => text.into_inner(),
            Ok(Event::GeneralRef(name)) => unescape_lossy(&format!("&{};", &*name)).into(),
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => continue,
        };
        if let Some((_, value)) = fields.0.last_mut().filter(|_| depth > 1) {
            *value += &text;
        }
    }
    fields
}

pub fn parse(game: &str, tables: &IdTables) -> Result<ParsedGame, Error> {
    let (game, mut parsed) = (fields(game), ParsedGame::default());
    let lists = ["move", "board", "moves"];
    if !game.0.iter().any(|(name, _)| [&lists[..], &["bresult"]].concat().contains(&name.as_str()))
    {
        return Err(Error::unknown_format("the <game> has no <move> or <moves>"));
    }
    parsed.line.moves = parse_moves(game.get(&lists))?;
    parsed.players = ["black", "white"].map(|side| {
        let given = game.get(&[side]);
        tables.players.get(given).map_or(given, String::as_str).to_owned()
    });
    let rule = tables.rules.get(game.get(&["rule"])).map_or(game.get(&["rule"]), String::as_str);
    match rule.to_lowercase().as_str() {
        "classic" => parsed.stated.rule = Some(Rule::Renju),
        name if name.contains("gomoku") && !name.contains("free") => {
            parsed.stated.rule = Some(Rule::Standard);
        }
        // An id is not a Gomocup number.
        id if id.chars().all(|c| c.is_ascii_digit()) => {
            parsed.assumed_rule =
                Some((Rule::Renju, "the file does not name the game's rule".to_owned()));
        }
        _ => parsed.set_named_rule(rule, Rule::Renju),
    }
    parsed
        .info
        .extend(is_procedure(rule).then(|| (OPENING, opening_value(rule, PROCEDURE_STONES))));
    parsed.ruling = ruling(&game);
    if let Some([name, date]) = tables.tournaments.get(game.get(&["tournament"])) {
        parsed.info.extend([("EV", name.clone()), ("DT", date.clone())]);
    }
    parsed.info.extend(date(game.get(&["start_time"])).map(|date| ("DT", date)));
    for (property, name) in [("GN", "id"), ("RO", "round"), ("GC", "info")] {
        parsed.info.push((property, game.get(&[name]).to_owned()));
    }
    Ok(parsed)
}

fn ruling(game: &Fields) -> Option<Ruling> {
    let outcome = match game.get(&["bresult", "winner"]).to_ascii_lowercase().as_str() {
        "1" | "1.0" | "black" => Outcome::Win(Stone::Black),
        "0" | "0.0" | "white" => Outcome::Win(Stone::White),
        "0.5" | "draw" => Outcome::Draw,
        _ => return None,
    };
    let reason = match game.get(&["winby"]).to_ascii_lowercase().as_str() {
        "resign" => "resignation",
        "time" => "time",
        _ => "",
    };
    Some(Ruling { outcome, reason: reason.to_owned() })
}

/// The day of a time in seconds since 1970.
fn date(seconds: &str) -> Option<String> {
    let seconds = seconds.parse::<u32>().ok().filter(|&seconds| seconds > 0)?;
    let time = UNIX_EPOCH.checked_add(Duration::from_secs(seconds.into()))?;
    Some(humantime::format_rfc3339_seconds(time).to_string().split('T').next()?.to_owned())
}
