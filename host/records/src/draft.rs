//! From what a file states to a game: settling the rules, then replaying the moves.

use std::time::Duration;

use gomoku_engine::{Game, Point, Rule, Rules, RulesError};

use crate::{Error, Reading, Record, Verdict};

/// The parts of the rules that somebody has named.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleChoice {
    /// What wins.
    pub rule: Option<Rule>,
    /// Points along a side.
    pub size: Option<u8>,
    /// Stones in a winning line.
    pub win: Option<u8>,
}

impl RuleChoice {
    /// `base`, changed by the parts that were named.
    ///
    /// # Errors
    /// If the parts make no game together.
    pub fn over(self, base: Rules) -> Result<Rules, RulesError> {
        Rules::new(
            self.rule.unwrap_or(base.rule()),
            self.size.unwrap_or(base.size()),
            self.win.unwrap_or(base.win()),
        )
    }
}

/// A file's content before its moves are checked.
#[derive(Default)]
pub struct Draft {
    pub stated: RuleChoice,
    pub moves: Vec<Point>,
    pub times: Vec<Duration>,
    pub players: [String; 2],
    pub verdict: Option<Verdict>,
    pub notes: Vec<String>,
}

impl Draft {
    /// Plays the moves. The user's `choice` outranks the file, except that no game changes board.
    pub fn replay(self, choice: RuleChoice) -> Result<Reading, Error> {
        let Self { stated, moves, times, players, verdict, mut notes } = self;
        if let Some((stated, chosen)) = stated.size.zip(choice.size).filter(|(a, b)| a != b) {
            return Err(Error::OtherSize { stated, chosen });
        }
        let named = RuleChoice {
            rule: choice.rule.or(stated.rule),
            size: choice.size.or(stated.size),
            win: choice.win.or(stated.win),
        };
        let rules = named.over(Rules::default())?;
        let game = Game::from_moves(rules, &moves).or_else(|error| {
            let others = if choice.rule.is_some() { &[] } else { stricter_rules(stated.rule) };
            let game = others.iter().find_map(|&rule| {
                Game::from_moves(Rules::new(rule, rules.size(), rules.win()).ok()?, &moves).ok()
            });
            let game = game.ok_or(error)?;
            let (expected, found) = (rules.rule(), game.rules().rule());
            notes.push(format!("play goes on after a {expected} win, so it is read as {found}"));
            Ok::<_, Error>(game)
        })?;
        let verdict = verdict.filter(|_| game.outcome().is_none());
        Ok(Reading { record: Record { game, players, times, verdict }, notes })
    }
}

/// The rules to try when play goes on after a win. Most files name no rule, and "caro" is two.
fn stricter_rules(stated: Option<Rule>) -> &'static [Rule] {
    match stated {
        None => &[Rule::Standard, Rule::Caro, Rule::CaroExact],
        Some(Rule::Caro) => &[Rule::CaroExact],
        Some(_) => &[],
    }
}

/// The rule in a name such as `Renju`, `Freestyle15_2` or `caro-exact`.
pub fn rule_named(name: &str) -> Option<Rule> {
    let name = name.trim().to_ascii_lowercase();
    // In reverse, so that `caro-exact` is tried before `caro`.
    Rule::ALL.into_iter().rev().find(|rule| name.starts_with(rule.name()))
}
