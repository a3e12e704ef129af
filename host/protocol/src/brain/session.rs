//! One manager's session: dispatches each line to its handler and writes the reply.

use std::sync::atomic::AtomicBool;
use std::{io, time::Instant};

use gomoku_engine::{Game, Move, Rule, Rules};

use super::blocked_points::BlockedPoints;
use super::board_state::{BoardState, CommandError};
use super::info::Info;
use super::memory::Budget;
use super::point_list::{ListKind, PointList};
use super::{Brain, writer::ReplyWriter};
use crate::wire::{numbered_rule, numbers, split_word};

const ABOUT: &str = concat!(
    r#"name="gomoku", version=""#,
    env!("CARGO_PKG_VERSION"),
    r#"", author="the gomoku project", country="""#
);
/// How much of an unknown command its reply repeats.
const QUOTED_CHARS: usize = 24;

/// A command's answer, if it has one. Only Yixin-Board's have several lines.
pub type Response = Result<Option<String>, CommandError>;
pub type Handler<'a> = fn(&mut BrainSession<'a>, &str) -> Response;

pub struct BrainSession<'a> {
    pub(super) brain: &'a mut Brain,
    pub(super) stop: &'a AtomicBool,
    pub(super) writer: ReplyWriter<'a>,
    pub(super) info: Info,
    /// None before `START`.
    pub(super) position: Option<BoardState>,
    point_list: Option<PointList>,
    pub(super) blocked_points: BlockedPoints,
    /// The rules that the engine was last prepared for.
    pub(super) prepared: Rules,
    /// The transposition table size last requested. A short turn may have given less.
    pub(super) hash_wanted: usize,
    /// None with no `max_memory`.
    pub(super) budget: Option<Budget>,
    pub(super) has_searched: bool,
    /// Whether the manager has shown itself to be Yixin-Board.
    pub(super) is_yixin: bool,
    /// Whether the next line names a file, and is no command.
    pub(super) expects_file_name: bool,
    /// When the current command was taken from the queue, which starts the move's clock.
    pub(super) received_at: Instant,
}

impl<'a> BrainSession<'a> {
    pub fn new(brain: &'a mut Brain, stop: &'a AtomicBool, writer: ReplyWriter<'a>) -> Self {
        Self {
            prepared: brain.rules,
            hash_wanted: brain.engine.settings().hash_bytes,
            budget: None,
            has_searched: false,
            is_yixin: false,
            expects_file_name: false,
            received_at: Instant::now(),
            brain,
            stop,
            writer,
            info: Info::default(),
            position: None,
            point_list: None,
            blocked_points: BlockedPoints::default(),
        }
    }

    /// Runs one line. Fails only if the reply cannot be written.
    pub fn execute(&mut self, line: &str) -> io::Result<()> {
        let (word, rest) = split_word(line);
        self.received_at = Instant::now();
        let answer = match (Self::handler(&word), &mut self.point_list) {
            _ if std::mem::take(&mut self.expects_file_name) => Ok(None),
            (Some(handler), _) => {
                if !matches!(word.as_str(), "INFO" | "DONE") && self.point_list.take().is_some() {
                    self.writer.send(format!("ERROR expected DONE before {word}"));
                }
                handler(self, rest)
            }
            (None, Some(point_list)) => {
                point_list.add(line);
                Ok(None)
            }
            (None, None) => {
                let quoted: String = word.chars().take(QUOTED_CHARS).collect();
                Ok(Some(format!("UNKNOWN command {quoted:?}")))
            }
        };
        if let Some(text) = answer.unwrap_or_else(|error| Some(format!("ERROR {error}"))) {
            self.writer.send(text);
        }
        self.writer.take_failure()
    }

    fn handler(word: &str) -> Option<Handler<'a>> {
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
                position.take_back(position.parse_move(rest)?)?;
                Ok(Some("OK".to_owned()))
            },
            "BOARD" => |session, _| session.open_list(ListKind::Board),
            "SWAP2BOARD" => |session, _| session.open_list(ListKind::Swap2),
            "DONE" => |session, _| session.close_list(),
            _ => {
                return Self::analysis_handler(word)
                    .or_else(|| Self::opening_handler(word))
                    .or_else(|| Self::yixin_handler(word));
            }
        })
    }

    pub(super) fn position(&mut self) -> Result<&mut BoardState, CommandError> {
        self.position.as_mut().ok_or_else(|| "START must come first".into())
    }

    pub(super) fn rules(&self, size: u8) -> Result<Rules, CommandError> {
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
        self.position = Some(BoardState::empty(size));
        self.info.new_game();
        // The move clock does not run yet. A rule that is not played is reported at the first move.
        if let Ok(rules) = self.rules(size) {
            self.prepare(rules, None);
        }
        self.brain.engine.clear();
        Ok(Some("OK".to_owned()))
    }

    pub(super) fn play(&mut self, text: &str) -> Result<String, CommandError> {
        let played = self.position()?.parse_move(text)?;
        self.play_move(played)
    }

    /// Plays for the side to move, and gives the move as the protocol writes it.
    pub(super) fn play_move(&mut self, played: Move) -> Result<String, CommandError> {
        let position = self.position()?;
        position.play(played)?;
        Ok(position.format_move(played))
    }

    pub(super) fn open_list(&mut self, kind: ListKind) -> Response {
        let empty = self.position().map(|position| BoardState::empty(position.size()));
        self.point_list = Some(PointList::new(kind, empty));
        Ok(None)
    }

    fn close_list(&mut self) -> Response {
        let point_list = self.point_list.take().ok_or("DONE follows no BOARD")?;
        let kind = point_list.kind;
        match kind {
            ListKind::Ignored => return Ok(None),
            ListKind::Blocked(is_blocked) => {
                self.blocked_points.set(&point_list.points()?, is_blocked);
                return Ok(None);
            }
            ListKind::Soosyrv(step, fifths) => {
                return self.soosyrv(step, fifths, point_list.points());
            }
            ListKind::Board | ListKind::Yixin | ListKind::Swap2 => {
                self.position = Some(point_list.finish()?)
            }
        }
        match kind {
            ListKind::Board => self.make_move(),
            ListKind::Swap2 => self.swap2(),
            _ => Ok(None),
        }
    }

    pub(super) fn game(&mut self) -> Result<Game, CommandError> {
        let size = self.position()?.size();
        let rules = self.rules(size)?;
        self.position()?.game(rules)
    }
}
