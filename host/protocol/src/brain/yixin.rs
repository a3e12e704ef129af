//! Yixin-Board's extensions. Searches are in `search.rs` and openings in `opening.rs`.
//!
//! - `YXSHOWINFO` gives the most threads and the largest table. From then on, messages name points
//!   as Yixin-Board shows them.
//! - `YXBOARD`, lines `x,y,owner`, `DONE` sets the position, in move order.
//! - `YXNBEST n`, `YXSEARCHDEFEND` and `YXBALANCEONE score` analyse, with a message for each line,
//!   and play the first. `YXBALANCETWO score` plays two moves that leave about that score.
//! - `YXBLOCK` or `YXBLOCKUNDO`, points, `DONE`; `YXBLOCKRESET`; and `YXFORBID add|del x y side`
//!   block or free points as the engine's move.
//! - `YXSWAP2STEP1` to `3` and `YXSOOSORVSTEP1` to `6` are answered in `MESSAGE SWAP2` and `MESSAGE
//!   SOOSORV`.
//! - `YXSHOWFORBID` gives `FORBID xxyyxxyy.`: renju's forbidden points, with black to move.
//! - `YXDRAW` and `YXRESIGN` get a message. `YXHASHCLEAR` clears the transposition table, and
//!   `YXSHOWHASHUSAGE` gives its size.
//! - Database commands, hash files and `YXBLOCKPATH` are accepted and ignored.

use gomoku_engine::{Goal, Limits, Settings, Stone};

use super::blocked_points::BlockedPoints;
use super::info::MAX_HASH_BYTES;
use super::point_list::ListKind;
use super::session::{BrainSession, Handler, Response};
use crate::wire::{numbers, split_word};

const DRAW_NODES: u64 = 200_000;

impl<'a> BrainSession<'a> {
    pub(super) fn yixin_handler(word: &str) -> Option<Handler<'a>> {
        Some(match word {
            "YXSHOWINFO" => |session, _| {
                session.is_yixin = true;
                let (threads, hash) = (Settings::MAX_THREADS, (MAX_HASH_BYTES >> 10).ilog2());
                Ok(Some(format!(
                    "MESSAGE INFO MAX_THREAD_NUM {threads}\nMESSAGE INFO MAX_HASH_SIZE {hash}"
                )))
            },
            "YXBOARD" => |session, _| session.open_list(ListKind::Yixin),
            "YXSHOWFORBID" => |session, _| session.show_forbidden(),
            "YXBLOCK" => |session, _| session.open_list(ListKind::Blocked(true)),
            "YXBLOCKUNDO" => |session, _| session.open_list(ListKind::Blocked(false)),
            "YXBLOCKRESET" => |session, _| {
                session.blocked_points = BlockedPoints::default();
                Ok(None)
            },
            "YXFORBID" => Self::forbid,
            "YXBLOCKPATH" => |session, _| {
                session.writer.send("MESSAGE only first moves can be blocked, not paths");
                session.open_list(ListKind::Ignored)
            },
            "YXDRAW" => |session, _| session.answer_draw_offer(),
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
                session.expects_file_name = true;
                Ok(Some("MESSAGE this engine keeps no database or hash file".to_owned()))
            },
            "YXBLOCKPATHRESET" | "YXDBCHECK" | "YXDBFIX" | "YXPRINTFEATURE" => |_, _| Ok(None),
            _ if word == "YXBLOCKPATHUNDO"
                || word.starts_with("YX") && word.contains("DATABASE") =>
            {
                |session, _| session.open_list(ListKind::Ignored)
            }
            _ => return None,
        })
    }

    fn show_forbidden(&mut self) -> Response {
        let size = self.position()?.size();
        // Yixin-Board asks after every move, the winning one too, and waits for the list.
        let forbidden = self.game().map(|game| game.forbidden()).unwrap_or_default();
        let places = forbidden.iter().map(|point| point.to_top(size));
        let digits: String = places.map(|(x, y)| format!("{x:02}{y:02}")).collect();
        Ok(Some(format!("FORBID {digits}.")))
    }

    /// `add` or `del`, a point, and 0 for black or 1 for white.
    fn forbid(&mut self, text: &str) -> Response {
        let (change, rest) = split_word(text);
        let (Some([x, y, side @ 0..=1]), "ADD" | "DEL") = (numbers(rest), change.as_str()) else {
            return Err("expected add or del, a point and a side".into());
        };
        let points = Vec::from_iter(self.position()?.move_at([x, y])?.point());
        self.blocked_points.set_for(Stone::after(side as usize), &points, change == "ADD");
        Ok(None)
    }

    /// The offer comes from the side to move. Yixin-Board leaves it to the person to end the game.
    fn answer_draw_offer(&mut self) -> Response {
        let (game, limits) =
            (self.game()?, Limits { nodes: Some(DRAW_NODES), ..Limits::default() });
        let result = self.brain.engine.think(&game, Goal::Score, limits, self.stop, &mut |_| ());
        let accepts = result.is_some_and(|result| (-result.score).accepts_draw(&game));
        Ok(Some(format!("MESSAGE the draw is {}", if accepts { "accepted" } else { "declined" })))
    }
}
