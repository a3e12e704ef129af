//! The first stones of a game, where they were not played to win.

use std::fmt::Display;
use std::time::Duration;

use gomoku_engine::Procedure;

use super::walk::parse_time;
use super::{NodeId, Tree};

/// SGF's property for the opening. This program writes it as `swap2, 3 stones`.
pub(crate) const OPENING: &str = "ON";
/// Names of rules under which up to five stones are laid for the other player to choose from.
const PROCEDURES: [&str; 8] =
    ["swap", "soosyrv", "soosorv", "soosõrv", "taraguchi", "tarannikov", "yamaguchi", "sakata"];
pub(crate) const PROCEDURE_STONES: usize = 5;
/// A tournament manager lays each stone of a set opening in less than this...
const INSTANT: Duration = Duration::from_millis(100);
/// ...and its players take more than this over some move.
const THOUGHT: Duration = Duration::from_secs(1);

pub(crate) fn is_procedure(rule: &str) -> bool {
    let rule = rule.to_lowercase();
    rule == "rif" || PROCEDURES.iter().any(|name| rule.contains(name))
}

pub(crate) fn opening_value(procedure: impl Display, stones: usize) -> String {
    format!("{procedure}, {stones} stones")
}

impl Tree {
    /// Records that `procedure` laid the first `stones`.
    pub fn set_opening(&mut self, procedure: Procedure, stones: usize) {
        self.set_info(OPENING, &opening_value(procedure, stones));
    }

    /// How many of the first moves an opening procedure or a tournament manager laid. Where only the
    /// procedure is known, this is the most that it can lay.
    pub fn opening_stones(&self) -> usize {
        let recorded = self
            .info(OPENING)
            .and_then(|value| value.strip_suffix(" stones")?.rsplit_once(", ")?.1.parse().ok());
        let is_named = self.info("RU").is_some_and(|rule| is_procedure(&rule));
        recorded.or(is_named.then_some(PROCEDURE_STONES)).unwrap_or_else(|| self.set_stones())
    }

    /// The moves before the first that took any time, if they are more than a first move.
    fn set_stones(&self) -> usize {
        let time = |node: NodeId| parse_time(&self.comment(node)).unwrap_or_default();
        let times = || self.main_line().filter(|&node| self.raw_move(node).is_some()).map(time);
        let instant = times().take_while(|&time| time < INSTANT).count();
        if instant > 1 && times().any(|time| time > THOUGHT) { instant } else { 0 }
    }
}
