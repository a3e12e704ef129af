//! What only Yixin-Board asks for, apart from searches and openings, and how it follows a search.
//!
//! It sends a point as row and column where the protocol has `x,y`. The game is the same when
//! transposed, so only a point's name has to be turned.

use gomoku_engine::{Game, Limits, Point, Score, Settings, Stone, Thought};

use super::info::MAX_HASH_BYTES;
use super::listing::Kind;
use super::session::{Answer, Command, Session};
use super::voice::Voice;
use crate::wire::{coordinates, numbers, split_word};

/// So that a message fits a frame of the serial link.
const MOST_MOVES_SHOWN: usize = 60;
/// Of an analysis that is still running; at its end, all are shown.
const MOST_LINES_SHOWN: usize = 16;
/// Iterations quicker than this many nodes would only flood the log and the serial link.
const LEAST_NODES_SHOWN: u64 = 50_000;
const DRAW_NODES: u64 = 200_000;

/// The points that each colour may not play, as the first move of a search.
#[derive(Default)]
pub struct Blocks([Vec<Point>; 2]);

impl Blocks {
    /// Blocks or frees `points` for each colour.
    pub fn set(&mut self, points: &[Point], is_blocked: [bool; 2]) {
        Stone::BOTH
            .into_iter()
            .for_each(|stone| self.set_for(stone, points, is_blocked[stone.index()]));
    }

    fn set_for(&mut self, stone: Stone, points: &[Point], is_blocked: bool) {
        let blocked = &mut self.0[stone.index()];
        blocked.retain(|point| !points.contains(point));
        blocked.extend(points.iter().filter(|_| is_blocked));
    }

    /// Those that matter in `game`.
    pub fn excluded(&self, game: &Game) -> Vec<Point> {
        let blocked = &self.0[game.to_move().index()];
        game.board().empty_points().filter(|point| blocked.contains(point)).collect()
    }
}

impl<'a> Session<'a> {
    pub(super) fn yixin_command(word: &str) -> Option<Command<'a>> {
        Some(match word {
            "YXSHOWINFO" => |session, _| {
                session.is_yixin = true;
                let (threads, hash) = (Settings::MAX_THREADS, (MAX_HASH_BYTES >> 10).ilog2());
                Ok(Some(format!(
                    "MESSAGE INFO MAX_THREAD_NUM {threads}\nMESSAGE INFO MAX_HASH_SIZE {hash}"
                )))
            },
            "YXBOARD" => |session, _| session.open_listing(Kind::Yixin),
            "YXSHOWFORBID" => |session, _| session.show_forbidden(),
            "YXBLOCK" => |session, _| session.open_listing(Kind::Blocked(true)),
            "YXBLOCKUNDO" => |session, _| session.open_listing(Kind::Blocked(false)),
            "YXBLOCKRESET" => |session, _| {
                session.blocks = Blocks::default();
                Ok(None)
            },
            "YXFORBID" => Self::forbid,
            "YXBLOCKPATH" => |session, _| {
                session.voice.say("MESSAGE only first moves can be blocked, not paths");
                session.open_listing(Kind::Ignored)
            },
            "YXDRAW" => |session, _| session.weigh_draw(),
            "YXRESIGN" => |_, _| Ok(Some("MESSAGE thank you for the game".to_owned())),
            "YXHASHCLEAR" => |session, _| {
                session.brain.engine.clear();
                Ok(None)
            },
            "YXSHOWHASHUSAGE" => |session, _| {
                let kibibytes = session.brain.engine.settings().hash_bytes >> 10;
                Ok(Some(format!("MESSAGE the hash table has {kibibytes} KiB")))
            },
            "YXHASHDUMP" | "YXHASHLOAD" | "YXSETDATABASE" | "YXDBTOPOS" | "YXDBTOTXT"
            | "YXTXTTODB" => |session, _| {
                session.awaits_file = true;
                Ok(Some("MESSAGE this engine keeps no database or hash file".to_owned()))
            },
            "YXBLOCKPATHRESET" | "YXDBCHECK" | "YXDBFIX" | "YXPRINTFEATURE" => |_, _| Ok(None),
            _ if word == "YXBLOCKPATHUNDO"
                || word.starts_with("YX") && word.contains("DATABASE") =>
            {
                |session, _| session.open_listing(Kind::Ignored)
            }
            _ => return None,
        })
    }

    fn show_forbidden(&mut self) -> Answer {
        let size = self.position()?.size();
        // Yixin-Board asks after every move, the winning one too, and waits for the list.
        let forbidden = self.game().map(|game| game.forbidden()).unwrap_or_default();
        let places = forbidden.iter().map(|point| point.to_top(size));
        let digits: String = places.map(|(x, y)| format!("{x:02}{y:02}")).collect();
        Ok(Some(format!("FORBID {digits}.")))
    }

    /// `add` or `del`, a point, and 0 for black or 1 for white.
    fn forbid(&mut self, text: &str) -> Answer {
        let (change, rest) = split_word(text);
        let (Some([x, y, side @ 0..=1]), "ADD" | "DEL") = (numbers(rest), change.as_str()) else {
            return Err("expected add or del, a point and a side".into());
        };
        let points = Vec::from_iter(self.position()?.move_at([x, y])?.point());
        self.blocks.set_for(Stone::after(side as usize), &points, change == "ADD");
        Ok(None)
    }

    /// The offer comes from the side to move. Yixin-Board leaves it to the person to end the game.
    fn weigh_draw(&mut self) -> Answer {
        let (game, limits) =
            (self.game()?, Limits { nodes: Some(DRAW_NODES), ..Limits::default() });
        let thought = self.brain.engine.appraise(&game, limits, self.stop);
        let accepts = thought.is_some_and(|thought| (-thought.score).accepts_draw(&game));
        Ok(Some(format!("MESSAGE the draw is {}", if accepts { "accepted" } else { "declined" })))
    }
}

/// The messages about one search.
pub struct Commentary {
    size: u8,
    is_yixin: bool,
    is_live: bool,
    /// The moves that Yixin-Board has been told lose.
    lost: Vec<Point>,
    /// The depth of the last lines in its log.
    logged: u32,
}

impl Commentary {
    pub fn new(size: u8, is_yixin: bool, is_live: bool) -> Self {
        Self { size, is_yixin, is_live, lost: Vec::new(), logged: 0 }
    }

    /// Tells of the lines so far, if the manager has asked for that.
    pub fn follow(&mut self, lines: &[Thought], voice: &mut Voice) {
        if self.is_live && lines.first().is_some_and(|first| first.nodes >= LEAST_NODES_SHOWN) {
            let mut messages = self.marks(lines);
            let depth = lines.iter().map(|line| line.depth).min().unwrap_or(0);
            if std::mem::replace(&mut self.logged, depth) != depth {
                messages.extend(self.log(&lines[..lines.len().min(MOST_LINES_SHOWN)]));
            }
            say(&messages, voice);
        }
    }

    pub fn conclude(&mut self, lines: &[Thought], voice: &mut Voice) {
        let marks = if self.is_live { self.marks(lines) } else { Vec::new() };
        say(&[marks, self.log(lines)].concat(), voice);
    }

    /// What Yixin-Board draws on its board.
    fn marks(&mut self, lines: &[Thought]) -> Vec<String> {
        let Some(first) = lines.first() else { return Vec::new() };
        let mark = |kind, point| format!("REALTIME {kind} {}", coordinates(point, self.size));
        let mut marks = vec!["REALTIME REFRESH".to_owned()];
        for line in lines.iter().filter(|line| !line.score.is_loss()).take(MOST_LINES_SHOWN).skip(1)
        {
            marks.extend([mark("POS", line.best), mark("DONE", line.best)]);
        }
        for line in lines.iter().filter(|line| line.score.is_loss()) {
            if !self.lost.contains(&line.best) {
                self.lost.push(line.best);
                marks.push(mark("LOSE", line.best));
            }
        }
        let Score(value) = first.score;
        let line = format!("REALTIME PV {}", self.names(&first.pv));
        marks.extend([mark("BEST", first.best), format!("REALTIME VAL {value}"), line]);
        marks
    }

    /// A loss by the very next threat needs no line, unless every move has one.
    fn log(&self, lines: &[Thought]) -> Vec<String> {
        let is_plain_loss = |line: &Thought| line.score <= -Score::win_at(4);
        let entry = |(rank, line @ Thought { depth, score, nodes, pv, .. }): (usize, &Thought)| {
            let number = if lines.len() > 1 { format!("({}) ", rank + 1) } else { String::new() };
            (rank == 0 || !is_plain_loss(line)).then(|| {
                format!("{number}depth {depth}, {score}, {nodes} nodes: {}", self.names(pv))
            })
        };
        lines.iter().enumerate().filter_map(entry).collect()
    }

    fn names(&self, points: &[Point]) -> String {
        let last = self.size - 1;
        let turned = |at: &Point| Point::new(last - at.row, last - at.column);
        let name = |at: &Point| if self.is_yixin { turned(at) } else { *at }.to_string();
        points.iter().take(MOST_MOVES_SHOWN).map(name).collect::<Vec<_>>().join(" ")
    }
}

fn say(messages: &[String], voice: &mut Voice) {
    voice.say(messages.iter().map(|message| format!("MESSAGE {message}\n")).collect::<String>());
}
