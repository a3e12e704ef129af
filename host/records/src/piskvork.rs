//! Piskvork's two formats: `.psq`, which Gomocup publishes, and the older `.rec`.
//!
//! ```text
//! Piskvorky 15x15, 11:11, 0   the size, two player codes, and which of the names began
//! 8,8,0                       x,y,milliseconds, from 1 at the top left; the time is optional
//! first name                  optional; in quotes if it would parse as a move
//! second name
//! -1                          an error code
//! 2,renju,white,time          optional: result digit, league (the rule), our winner and reason
//! ```
//!
//! Gomocup's digit counts the players from the one who moves first after the set opening, so it is
//! not the winner's colour. Its judge ends a game short of five only at a fault of the side to
//! move, and does not write a forbidden move. Such a game is read as lost by that side if its only
//! block is forbidden, or if the digit agrees once the moves with no time are taken as the opening.
//! We write the colour as the digit, and -1 for an unfinished game. A `.psq` cannot hold a pass, or
//! a diagram that alternate moves do not reach.
//!
//! Gomocup's league `Caro` is played with exactly five, so we write `caro-overline` for the other kind.
//! Release 0.1.0 wrote `caro` for that, in lower case.
//!
//! A `.rec` is two names and then moves that count from 0.

use std::{iter::Peekable, time::Duration};

use gomoku_engine::{Game, MAX_SIZE, Move, Outcome, Point, Rule, Stone};

use crate::line::Line;
use crate::parsed::ParsedGame;
use crate::rule_names::rule_named;
use crate::text::{fields, integers, lines, square_size};
use crate::{Error, Opened, Record, RuleChoice, Ruling};

/// Twice what a full board, its header and its footer take.
const MAX_LINES: usize = 1000;
/// Gomocup's judge calls a renju game drawn with this many points left.
const POINTS_LEFT_IN_A_DRAW: usize = 25;
/// In place of the result digit, for a game that is not over.
const UNFINISHED: i64 = -1;

/// In place of the league, for a rule that nobody has named.
const NO_LEAGUE: &str = "unknown";

const MAGIC: &str = "piskvorky";
const HEADER: &str = "a header such as \"Piskvorky 15x15, 11:11, 0\"";
const MOVE: &str = "a move such as \"8,8,0\"";

/// Whether `text` opens as a `.psq` does.
pub fn has_header(text: &str) -> bool {
    lines(text).next().is_some_and(|(_, line)| line.to_ascii_lowercase().starts_with(MAGIC))
}

/// Whether `text` opens with two names and then `x,y,ms`.
pub fn is_rec(text: &str) -> bool {
    let head: Vec<_> = lines(text).take(3).map(|(_, line)| integers(line)).collect();
    let is_remark = lines(text).take(2).any(|(_, line)| line.starts_with('#'));
    matches!(&head[..], [None, None, Some(numbers)] if numbers.len() == 3 && !is_remark)
}

fn game_lines(text: &str) -> Result<Peekable<impl Iterator<Item = (usize, &str)>>, Error> {
    let lines: Vec<_> = lines(text).take(MAX_LINES + 1).collect();
    match lines.len() {
        ..=MAX_LINES => Ok(lines.into_iter().peekable()),
        _ => Err(Error::TooManyLines(MAX_LINES)),
    }
}

pub fn open_psq(text: &str, choice: RuleChoice) -> Result<Opened, Error> {
    let mut lines = game_lines(text)?;
    let (number, header) = lines.next().unwrap_or((1, ""));
    let (size, second_player_began) =
        parse_header(header).map_err(|error| error.on_line(number))?;
    let mut parsed = ParsedGame::default();
    parsed.stated.size = Some(size);
    while let Some(line) = lines.next_if(|(_, line)| is_move(line)) {
        parse_move(line, 1, size, &mut parsed.line)?;
    }
    let footer = parse_footer(&lines.collect::<Vec<_>>(), &mut parsed)?;
    if second_player_began {
        parsed.players.reverse();
    }
    // The judge gives the stones of the set opening no time.
    let opening = parsed.line.times.iter().position(|time| !time.is_zero());
    let mut opened = parsed.open(choice)?;
    let Opened { tree, record, notes } = &mut opened;
    if record.outcome().is_none() {
        record.ruling = footer.ruling(&record.game, opening, notes);
        tree.set_ruling(record.ruling.as_ref());
    }
    Ok(opened)
}

/// The format stores no size; its games were played on 20x20.
pub fn parse_rec(text: &str, file_stem: &str, size: Option<u8>) -> Result<ParsedGame, Error> {
    let mut lines = game_lines(text)?;
    let size = size.unwrap_or(MAX_SIZE);
    let mut parsed = ParsedGame::default();
    parsed.stated.size = Some(size);
    for player in &mut parsed.players {
        let name = lines.next_if(|(_, line)| !is_move(line));
        *player = name.map_or("", |(_, name)| name).to_owned();
    }
    if is_return_game(file_stem) {
        parsed.players.reverse();
    }
    // Later versions of Piskvork end the file with an error code.
    for line in lines.filter(|(_, line)| !is_code(line)) {
        parse_move(line, 0, size, &mut parsed.line)?;
    }
    if parsed.line.moves.is_empty() && parsed.line.parse_error.is_none() {
        return Err(Error::expected("two names and then moves", text.trim()));
    }
    Ok(parsed)
}

/// A tournament names its files by two players' numbers, their initials and the game's number, as
/// in `0102abcd02`. The second player begins the even games.
fn is_return_game(file_stem: &str) -> bool {
    let name: Vec<_> = file_stem.chars().collect();
    let Some(name) = name.last_chunk::<10>() else { return false };
    let is_numbered = name[..4].iter().chain(&name[8..]).all(char::is_ascii_digit);
    is_numbered && "02468".contains(name[9])
}

/// The board size, and whether the second player made the first move.
fn parse_header(line: &str) -> Result<(u8, bool), Error> {
    let lower = line.to_ascii_lowercase();
    let numbers =
        lower.strip_prefix(MAGIC).and_then(|rest| integers(&rest.replace(['x', ':'], " ")));
    match numbers.as_deref() {
        Some([width, height, rest @ ..]) => {
            Ok((square_size(*width, *height)?, rest.get(2) == Some(&1)))
        }
        _ => Err(Error::expected(HEADER, line)),
    }
}

fn is_move(line: &str) -> bool {
    fields(line).take(2).filter(|field| field.parse::<i64>().is_ok()).count() == 2
}

/// Whether a line is a move, whole or damaged.
fn starts_as_move(line: &str) -> bool {
    is_move(line)
        || line.split_once([',', ';']).is_some_and(|(x, _)| x.trim().parse::<u8>().is_ok())
}

fn is_code(line: &str) -> bool {
    integers(line).is_some_and(|numbers| numbers.len() == 1)
}

/// Reads `x,y` or `x,y,ms`, with coordinates that count from `origin` at the top left.
fn parse_move(line: (usize, &str), origin: i64, size: u8, moves: &mut Line) -> Result<(), Error> {
    let (number, text) = line;
    let (x, y, ms) = match integers(text).as_deref() {
        Some(&[x, y]) => (x, y, 0),
        Some(&[x, y, ms]) => (x, y, ms),
        _ => return Err(Error::expected(MOVE, text).on_line(number)),
    };
    moves.times.push(Duration::from_millis(ms.try_into().unwrap_or(0)));
    match Point::from_top(x.saturating_sub(origin), y.saturating_sub(origin), size) {
        _ if moves.parse_error.is_some() => {}
        Some(point) => moves.moves.push(Move::At(point)),
        None => {
            moves.parse_error =
                Some(Error::OffBoard { place: format!("{x},{y}"), size }.on_line(number))
        }
    }
    Ok(())
}

/// What the last lines say of how the game ended.
#[derive(Default)]
struct Footer {
    /// Whether there is an error code, which a program writes when it is done with the game.
    is_closed: bool,
    /// The judge's: 0 for a draw, 1 if the player who moved first after the opening won, else 2.
    digit: Option<i64>,
}

impl Footer {
    /// The result of a game that did not end on the board. `opening` is the number of set stones.
    fn ruling(
        &self,
        game: &Game,
        opening: Option<usize>,
        notes: &mut Vec<String>,
    ) -> Option<Ruling> {
        let ruling = |outcome, reason: &str| Some(Ruling { outcome, reason: reason.to_owned() });
        // The judge stops a game only at a fault of the side to move, and omits a forbidden move.
        let winner = !game.to_move();
        let is_nearly_full = game.stone_count() + POINTS_LEFT_IN_A_DRAW >= game.rules().area();
        match self.digit {
            Some(UNFINISHED) => None,
            _ if self.is_closed && only_block_is_forbidden(game) => {
                ruling(Outcome::Win(winner), "the only block is forbidden")
            }
            Some(0) if is_nearly_full => ruling(Outcome::Draw, ""),
            Some(digit @ (1 | 2)) => {
                if opening.is_some_and(|stones| Stone::after(stones + digit as usize - 1) == winner)
                {
                    return ruling(Outcome::Win(winner), "forfeit");
                }
                notes.push("the file records a win, but not for which colour".to_owned());
                None
            }
            _ => None,
        }
    }
}

/// Whether the side to move has no win in one, and the point that it must block is forbidden.
fn only_block_is_forbidden(game: &Game) -> bool {
    let wins_there = |point: Point| game.board().wins(point, !game.to_move());
    game.winning_move().is_none() && game.forbidden().into_iter().any(wins_there)
}

/// Reads two names, the error code and `digit,league`, each of which may be absent. They are told
/// apart by their order, since a name may look like a number.
fn parse_footer(mut lines: &[(usize, &str)], parsed: &mut ParsedGame) -> Result<Footer, Error> {
    let mut footer = Footer::default();
    let code = lines.iter().rposition(|(_, line)| is_code(line) && !starts_as_move(line));
    if let Some((before, after)) = code.map(|code| (&lines[..code], &lines[code + 1..])) {
        if let Some(&(number, line)) = after.iter().find(|(_, line)| is_move(line)) {
            return Err(Error::expected("no more moves after the error code", line).on_line(number));
        }
        footer.is_closed = true;
        let is_judged = before.iter().any(|(_, name)| name.to_ascii_lowercase().ends_with(".zip"));
        footer.digit = after.first().and_then(|(_, line)| parse_league(line, is_judged, parsed));
        lines = before;
    }
    if lines.iter().any(|(_, line)| starts_as_move(line)) {
        // Piskvork would stop at the damaged line and show half a game as the whole.
        let (number, damaged) = lines[0];
        return Err(Error::expected(MOVE, damaged).on_line(number));
    }
    let name = |line: &str| {
        line.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(line).to_owned()
    };
    // A lone name is a program's, and the file does not say which side it took.
    if let [(_, first), (_, second)] = lines {
        parsed.players = [name(first), name(second)];
    }
    Ok(footer)
}

/// Reads `digit,league` and returns the digit. We add `,winner,reason` where the stones do not tell.
/// `is_judged` is whether the players have the names that Gomocup's judge gives them.
fn parse_league(line: &str, is_judged: bool, parsed: &mut ParsedGame) -> Option<i64> {
    let mut parts = fields(line);
    let (digit, league) = (parts.next()?, parts.next()?);
    let lower = league.to_ascii_lowercase();
    match rule_named(league) {
        Some(Rule::Caro) if !lower.contains("overline") && (is_judged || league != "caro") => {
            parsed.stated.rule = Some(Rule::CaroExact);
        }
        // Fastgame is freestyle with short clocks.
        None if lower.starts_with("fastgame") => parsed.stated.rule = Some(Rule::Freestyle),
        None if lower == NO_LEAGUE => {}
        _ => parsed.set_named_rule(league, Rule::Freestyle),
    }
    let outcomes = [Outcome::Win(Stone::Black), Outcome::Win(Stone::White), Outcome::Draw];
    let word = parts.next().unwrap_or_default();
    let outcome = outcomes.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(word));
    let reason = line.splitn(4, ',').nth(3).unwrap_or_default().trim().to_owned();
    parsed.ruling = outcome.map(|outcome| Ruling { outcome, reason });
    digit.parse().ok()
}

/// The stones as moves that alternate from black, if they can be played so.
pub fn alternating(game: &Game) -> Option<Vec<Point>> {
    let [black, white] = &game.start().stones;
    let set_up =
        (0..black.len() + white.len()).map(|at| [black, white][at % 2].get(at / 2).copied());
    let moves =
        set_up.chain(game.history().iter().map(|it| it.point())).collect::<Option<Vec<_>>>()?;
    let played = Game::from_moves(game.rules(), &moves).ok()?;
    let is_same = played.board() == game.board() && played.to_move() == game.to_move();
    (is_same && played.outcome() == game.outcome()).then_some(moves)
}

pub fn write_psq(record: &Record) -> Option<String> {
    let (rules, moves) = (record.game.rules(), alternating(&record.game)?);
    let (size, set_up) = (rules.size(), moves.len() - record.game.moves().len());
    let mut lines = vec![format!("Piskvorky {size}x{size}, 11:11, 0")];
    lines.extend(moves.iter().enumerate().map(|(index, point)| {
        let (x, y) = point.to_top(size);
        let time = index.checked_sub(set_up).and_then(|index| record.times.get(index));
        format!("{},{},{}", x + 1, y + 1, time.map_or(0, Duration::as_millis))
    }));
    if record.players.iter().any(|name| !name.is_empty()) {
        lines.extend(record.players.iter().map(|name| name_line(name)));
    }
    lines.push("-1".to_owned());
    let ruling = record.ruling.as_ref().filter(|_| record.game.outcome().is_none());
    if !record.is_rule_assumed || ruling.is_some() {
        let league = match rules.rule() {
            _ if record.is_rule_assumed => NO_LEAGUE,
            Rule::Caro => "caro-overline",
            rule => rule.name(),
        };
        let digit = match record.outcome() {
            Some(Outcome::Win(Stone::Black)) => 1,
            Some(Outcome::Win(Stone::White)) => 2,
            Some(Outcome::Draw) => 0,
            None => UNFINISHED,
        };
        let ruling = ruling.map(|it| format!(",{},{}", it.outcome, on_one_line(&it.reason)));
        lines.push(format!("{digit},{league}{}", ruling.unwrap_or_default()));
    }
    Some(lines.join("\r\n") + "\r\n")
}

fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A name as it is, or in quotes if it would not read back so.
fn name_line(name: &str) -> String {
    let name = on_one_line(name);
    let is_bare = lines(&name).next().is_some_and(|(_, line)| line == name);
    if is_bare && !starts_as_move(&name) && !name.starts_with('"') {
        name
    } else {
        format!("\"{name}\"")
    }
}
