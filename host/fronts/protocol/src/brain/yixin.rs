//! What only Yixin-Board asks for, apart from searches and openings.

use gomoku_engine::{Goal, Limits, Settings, Stone};

use super::blocks::Blocks;
use super::info::MAX_HASH_BYTES;
use super::listing::Kind;
use super::session::{Command, Response, Session};
use crate::wire::{numbers, split_word};

const DRAW_NODES: u64 = 200_000;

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
        self.blocks.set_for(Stone::after(side as usize), &points, change == "ADD");
        Ok(None)
    }

    /// The offer comes from the side to move. Yixin-Board leaves it to the person to end the game.
    fn weigh_draw(&mut self) -> Response {
        let (game, limits) =
            (self.game()?, Limits { nodes: Some(DRAW_NODES), ..Limits::default() });
        let thought = self.brain.engine.think(&game, Goal::Score, limits, self.stop, &mut |_| ());
        let accepts = thought.is_some_and(|thought| (-thought.score).accepts_draw(&game));
        Ok(Some(format!("MESSAGE the draw is {}", if accepts { "accepted" } else { "declined" })))
    }
}
