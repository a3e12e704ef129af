//! One manager's conversation: a line in, the lines of its reply out.

use std::sync::atomic::AtomicBool;
use std::{io, time::Instant};

use gomoku_engine::{Game, Move, Rule, Rules};

use super::blocks::Blocks;
use super::info::Info;
use super::listing::{Kind, Listing};
use super::position::{Position, Refusal};
use super::{Brain, voice::Voice};
use crate::wire::{numbered_rule, numbers, split_word};

const ABOUT: &str = concat!(
    r#"name="gomoku", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="the gomoku project", country="""#
);
/// How much of an unknown command its reply repeats.
const QUOTED_CHARS: usize = 24;

/// A command's answer, if it has one. Only Yixin-Board's have several lines.
pub type Response = Result<Option<String>, Refusal>;
pub type Command<'a> = fn(&mut Session<'a>, &str) -> Response;

pub struct Session<'a> {
    pub(super) brain: &'a mut Brain,
    pub(super) stop: &'a AtomicBool,
    pub(super) voice: Voice<'a>,
    pub(super) info: Info,
    /// None before `START`.
    pub(super) position: Option<Position>,
    listing: Option<Listing>,
    pub(super) blocks: Blocks,
    /// The rules that the engine was last readied for.
    pub(super) prepared: Rules,
    /// The size of hash table that was last asked for, which a short turn may have cut.
    pub(super) hash_wanted: usize,
    /// Whether the manager has shown itself to be Yixin-Board.
    pub(super) is_yixin: bool,
    /// Whether the next line names a file, and is no command.
    pub(super) awaits_file: bool,
    /// When the command in hand came, and so when its clock started.
    pub(super) asked: Instant,
}

impl<'a> Session<'a> {
    pub fn new(brain: &'a mut Brain, stop: &'a AtomicBool, voice: Voice<'a>) -> Self {
        Self {
            prepared: brain.rules,
            hash_wanted: brain.engine.settings().hash_bytes,
            is_yixin: false,
            awaits_file: false,
            asked: Instant::now(),
            brain,
            stop,
            voice,
            info: Info::default(),
            position: None,
            listing: None,
            blocks: Blocks::default(),
        }
    }

    /// Fails only if the reply cannot be written.
    pub fn obey(&mut self, line: &str) -> io::Result<()> {
        let (word, rest) = split_word(line);
        self.asked = Instant::now();
        let answer = match (Self::command(&word), &mut self.listing) {
            _ if std::mem::take(&mut self.awaits_file) => Ok(None),
            (Some(command), _) => {
                if !matches!(word.as_str(), "INFO" | "DONE") && self.listing.take().is_some() {
                    self.voice.say(format!("ERROR expected DONE before {word}"));
                }
                command(self, rest)
            }
            (None, Some(listing)) => {
                listing.add(line);
                Ok(None)
            }
            (None, None) => {
                let quoted: String = word.chars().take(QUOTED_CHARS).collect();
                Ok(Some(format!("UNKNOWN command {quoted:?}")))
            }
        };
        if let Some(text) = answer.unwrap_or_else(|refusal| Some(format!("ERROR {refusal}"))) {
            self.voice.say(text);
        }
        self.voice.take_failure()
    }

    fn command(word: &str) -> Option<Command<'a>> {
        Some(match word {
            "ABOUT" => |_, _| Ok(Some(ABOUT.to_owned())),
            "INFO" => |session, rest| {
                session.info.set(rest);
                Ok(None)
            },
            "START" | "RECTSTART" => Self::start,
            "RESTART" => |session, _| {
                let size = session.position()?.size();
                session.new_game(size)
            },
            "BEGIN" => |session, _| session.make_move(),
            "TURN" => |session, rest| {
                session.play(rest)?;
                session.make_move()
            },
            "PLAY" => |session, rest| session.play(rest).map(Some),
            "TAKEBACK" => |session, rest| {
                let position = session.position()?;
                position.take_back(position.named(rest)?)?;
                Ok(Some("OK".to_owned()))
            },
            "BOARD" => |session, _| session.open_listing(Kind::Board),
            "SWAP2BOARD" => |session, _| session.open_listing(Kind::Swap2),
            "DONE" => |session, _| session.close_listing(),
            _ => {
                return Self::analysis_command(word)
                    .or_else(|| Self::opening_command(word))
                    .or_else(|| Self::yixin_command(word));
            }
        })
    }

    pub(super) fn position(&mut self) -> Result<&mut Position, Refusal> {
        self.position.as_mut().ok_or_else(|| "START must come first".into())
    }

    pub(super) fn rules(&self, size: u8) -> Result<Rules, Refusal> {
        let rule = self.info.rule.map_or(Ok(self.brain.rules.rule()), |number| {
            numbered_rule(number, self.is_yixin)
                .ok_or_else(|| format!("rule {number} is not played; 0, 1, 4, 8 and 9 are"))
        })?;
        Rules::new(rule, size, self.brain.rules.win()).map_err(|error| error.to_string())
    }

    /// An older Yixin-Board gives `START` both sides, as `RECTSTART` does.
    fn start(&mut self, sides: &str) -> Response {
        let [width, height] = numbers(sides)
            .or_else(|| numbers(sides).map(|[side]| [side, side]))
            .ok_or("expected a board size")?;
        if width != height {
            return Err("only square boards are played".into());
        }
        let size = u8::try_from(width).map_err(|_| format!("no board has size {width}"))?;
        self.new_game(size)
    }

    fn new_game(&mut self, size: u8) -> Response {
        Rules::new(Rule::Freestyle, size, self.brain.rules.win()).map_err(|e| e.to_string())?;
        self.position = Some(Position::empty(size));
        self.info.new_game();
        // The move clock does not run yet. A rule that is not played is reported at the first move.
        if let Ok(rules) = self.rules(size) {
            self.prepare(rules, None);
        }
        self.brain.engine.clear();
        Ok(Some("OK".to_owned()))
    }

    pub(super) fn play(&mut self, text: &str) -> Result<String, Refusal> {
        let played = self.position()?.named(text)?;
        self.play_move(played)
    }

    /// Plays for the side to move, and gives the move as the protocol writes it.
    pub(super) fn play_move(&mut self, played: Move) -> Result<String, Refusal> {
        let position = self.position()?;
        position.play(played)?;
        Ok(position.name(played))
    }

    pub(super) fn open_listing(&mut self, kind: Kind) -> Response {
        let empty = self.position().map(|position| Position::empty(position.size()));
        self.listing = Some(Listing::new(kind, empty));
        Ok(None)
    }

    fn close_listing(&mut self) -> Response {
        let listing = self.listing.take().ok_or("DONE follows no BOARD")?;
        let kind = listing.kind;
        match kind {
            Kind::Ignored => return Ok(None),
            Kind::Blocked(is_blocked) => {
                self.blocks.set(&listing.points()?, is_blocked);
                return Ok(None);
            }
            Kind::Soosyrv(step, fifths) => return self.soosyrv(step, fifths, listing.points()),
            Kind::Board | Kind::Yixin | Kind::Swap2 => self.position = Some(listing.finish()?),
        }
        match kind {
            Kind::Board => self.make_move(),
            Kind::Swap2 => self.swap2(),
            _ => Ok(None),
        }
    }

    pub(super) fn game(&mut self) -> Result<Game, Refusal> {
        let size = self.position()?.size();
        let rules = self.rules(size)?;
        self.position()?.game(rules)
    }
}
