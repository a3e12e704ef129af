//! What a tree says of its game as a whole: rules, players, date and result.

use gomoku_engine::{Diagram, Outcome, Rule, Rules, Stone};

use super::{NodeId, Tree};
use crate::rule_names::rule_named;
use crate::sgf_syntax::{ASSUMED_RULE, WIN_LENGTH, colour_letter, format_point, values};
use crate::{Record, Ruling};

const PLAYERS: [&str; 2] = ["PB", "PW"];
/// c-gomoku-cli's property for how a game ended. It is read only in the root, since on a move it
/// means "good move".
const REASON: &str = "TE";

impl Tree {
    /// An SGF property of the game, such as `EV` for the event.
    pub fn info(&self, name: &str) -> Option<String> {
        let value = self.values(self.node_with(name)?, name).next()?;
        Some(value.trim().to_owned())
    }

    /// Changes a property of the game, or with an empty `text` removes it.
    ///
    /// # Panics
    /// If `name` is not in capital letters, or is a move's.
    pub fn set_info(&mut self, name: &str, text: &str) {
        let is_name = name.len() > 1 && name.bytes().all(|letter| letter.is_ascii_uppercase());
        assert!(is_name, "{name:?} is not the name of a property of a game");
        self.set(self.node_with(name).unwrap_or(NodeId::ROOT), name, text);
    }

    /// The main-line node that has property `name`. SGF allows game information in any one node.
    fn node_with(&self, name: &str) -> Option<NodeId> {
        let holds = |text: &str| text.contains(name) && values(text).any(|it| it.0 == name);
        self.main_line().find(|&node| holds(self.properties(node)))
    }

    /// Black's and white's names; empty if unknown.
    pub fn players(&self) -> [String; 2] {
        PLAYERS.map(|name| self.info(name).unwrap_or_default())
    }

    /// When it was played, as the file has it: usually `2024-04-25`.
    pub fn date(&self) -> Option<String> {
        self.info("DT").filter(|date| !date.is_empty())
    }

    /// The recorded result, whether or not the stones show it.
    pub fn ruling(&self) -> Option<Ruling> {
        let result = self.info("RE")?.to_ascii_lowercase();
        let (winner, how) = result.split_once('+').unwrap_or((&result, ""));
        let outcome = match winner.trim() {
            "b" | "black" | "1-0" => Outcome::Win(Stone::Black),
            "w" | "white" | "0-1" => Outcome::Win(Stone::White),
            "0" | "d" | "draw" | "jigo" | "1/2-1/2" => Outcome::Draw,
            _ => return None,
        };
        let reason = match (self.values(NodeId::ROOT, REASON).next(), how.trim()) {
            (Some(reason), _) => reason.trim().to_owned(),
            (None, "r" | "resign") => "resignation".to_owned(),
            (None, "t" | "time") => "time".to_owned(),
            _ => String::new(),
        };
        Some(Ruling { outcome, reason })
    }

    /// Records a result, or that there is none.
    pub fn set_ruling(&mut self, ruling: Option<&Ruling>) {
        let reason = ruling.map_or("", |ruling| &ruling.reason);
        let how = match reason {
            "" => "",
            "resignation" => "R",
            "time" => "T",
            _ => "F",
        };
        let result = match ruling.map(|ruling| ruling.outcome) {
            Some(Outcome::Win(stone)) => format!("{}+{how}", colour_letter(stone)),
            Some(Outcome::Draw) => "0".to_owned(),
            None => String::new(),
        };
        self.set_info("RE", &result);
        self.set(NodeId::ROOT, REASON, reason);
    }

    /// Whether any node of the main line has a comment other than a move's time.
    pub fn has_comments(&self) -> bool {
        self.main_line().any(|node| !self.remarks(node).is_empty())
    }

    /// The comment on `node`, unless it only gives the move's time.
    pub fn remarks(&self, node: NodeId) -> String {
        let comment = self.comment(node);
        if super::walk::parse_time(&comment).is_some() { "" } else { comment.trim() }.to_owned()
    }

    /// Has it judged by other `rules`, which must be of the same size. Some of its lines may then end
    /// sooner.
    pub fn change_rules(&mut self, rules: Rules) {
        self.set_rules(rules, false);
    }

    /// Cuts off all that follows the main line's first `moves` moves, and the result with it.
    pub fn truncate(&mut self, moves: usize) {
        let with_move = |node| Some((self.parent(node)?, self.raw_move(node)?.0));
        let Some((last_kept, mover)) = self.main_line().filter_map(with_move).nth(moves) else {
            return;
        };
        self.set_children(last_kept, &[]);
        self.set_ruling(None);
        // The move that is cut may be all that says whose turn it is.
        if self.game_at(last_kept).is_ok_and(|it| it.history().is_empty() && it.to_move() != mover)
        {
            self.set(last_kept, "PL", colour_letter(mover));
        }
    }

    /// Whether neither its file nor the user has named its rule.
    pub fn is_rule_assumed(&self) -> bool {
        self.info("RU").and_then(|name| rule_named(&name)).is_none()
    }

    /// Writes `rules` into the tree. The file's own name for its rule stays unless it is wrong or
    /// unknown. A rule that `is_assumed` is never written as `RU`.
    pub(crate) fn set_rules(&mut self, rules: Rules, is_assumed: bool) {
        self.rules = rules;
        if self.values(NodeId::ROOT, "SZ").next().is_none() {
            self.set_info("SZ", "");
            self.set(NodeId::ROOT, "SZ", &rules.size().to_string());
        }
        let (rule, named) = (rules.rule(), self.info("RU").and_then(|name| rule_named(&name)));
        if !is_assumed && named != Some(rule) {
            self.set_info("RU", rule.name());
        }
        let guess = if is_assumed && rule != Rule::default() { rule.name() } else { "" };
        if self.info(ASSUMED_RULE).unwrap_or_default() != guess {
            self.set_info(ASSUMED_RULE, guess);
        }
        let win = self.info(WIN_LENGTH).unwrap_or(Rules::default().win().to_string());
        if win != rules.win().to_string() {
            self.set_info(WIN_LENGTH, &rules.win().to_string());
        }
    }
}

impl From<&Record> for Tree {
    fn from(record: &Record) -> Self {
        let (game, mut tree) = (&record.game, Self::empty(record.game.rules()));
        tree.set_rules(game.rules(), record.is_rule_assumed);
        PLAYERS.iter().zip(&record.players).for_each(|(name, text)| tree.set_info(name, text));
        let shown = game.outcome().map(|outcome| Ruling { outcome, reason: String::new() });
        tree.set_ruling(record.ruling.as_ref().or(shown.as_ref()));
        for (name, points) in ["AB", "AW"].into_iter().zip(&game.start().stones) {
            for &point in points {
                tree.append(NodeId::ROOT, name, &format_point(tree.sgf_point(point)));
            }
        }
        if *game.start() != Diagram::default() {
            tree.append(NodeId::ROOT, "PL", colour_letter(game.start().to_move));
        }
        let mut node = NodeId::ROOT;
        for (index, (stone, played)) in game.turns().enumerate() {
            // Only millions of passes fill a tree.
            let Ok(child) = tree.add_move(node, stone, played) else { break };
            node = child;
            if let Some(ms @ 1..) = record.times.get(index).map(|time| time.as_millis()) {
                tree.append(node, "C", &format!("{ms}ms"));
            }
        }
        tree
    }
}
