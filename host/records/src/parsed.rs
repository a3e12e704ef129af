//! The second stage of every parser: decides the rules, then replays the moves under them.

use gomoku_engine::{
    Game, Move, MoveError, NotationError, Outcome, Point, Rule, Rules, RulesError, Stone,
};

use crate::error::quoted;
use crate::line::Line;
use crate::rule_names::rule_named;
use crate::{Error, Record, Ruling, Tree};

/// The parts of the rules that a user or a file has given.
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

/// One game of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Opened {
    /// All that the file holds of it.
    pub tree: Tree,
    /// Its main line, as far as that can be played.
    pub record: Record,
    /// What was left out or assumed, in sentences for the user.
    pub notes: Vec<String>,
}

impl Opened {
    /// A note for the user if the rule is assumed, and there is a [`rule_that_differs`].
    pub fn rule_note(&self, lines: &[(usize, &[Point])]) -> Option<String> {
        self.note_of(rule_that_differs(&self.record.game, lines)?)
    }

    /// The same note, where that rule is known to be `other`.
    pub fn note_of(&self, other: Rule) -> Option<String> {
        let assumed =
            Some(self.record.game.rules().rule()).filter(|_| self.record.is_rule_assumed)?;
        Some(format!(
            "no rule is named, so this is for {assumed}; under {other} it would differ, and \
             --rule {other} names that"
        ))
    }
}

/// Whether each side has a winning line, as only set-up stones can.
pub fn has_two_winners(game: &Game) -> bool {
    let has_line = |stone| game.board().points_of(stone).any(|at| game.board().wins(at, stone));
    Stone::BOTH.into_iter().all(has_line)
}

/// Another rule that fits `game`, and would judge its end or one of `lines` differently. Each line goes
/// on from that many of the game's moves.
pub fn rule_that_differs(game: &Game, lines: &[(usize, &[Point])]) -> Option<Rule> {
    let differs = |&rule: &Rule| {
        let rules = Rules::new(rule, game.rules().size(), game.rules().win()).ok();
        let other = rules.and_then(|rules| Game::from_diagram(rules, game.start()).ok());
        let other = other.and_then(|start| played(start, game.history().iter().copied()));
        other.is_some_and(|other| {
            other.outcome() != game.outcome() && other.outcome().is_some()
                || lines.iter().any(|&(from, line)| {
                    let moves = || line.iter().copied().map(Move::At);
                    let end = |game: &Game| Some(played(game.after(from), moves())?.outcome());
                    end(game) != end(&other)
                })
        })
    };
    Rule::ALL.into_iter().find(differs)
}

/// `game` after `moves`, unless it ends before the last of them.
fn played(mut game: Game, moves: impl Iterator<Item = Move>) -> Option<Game> {
    for turn in moves {
        match turn.point() {
            Some(point) => game.play(point).ok()?,
            None => game.pass(),
        }
    }
    Some(game)
}

/// A parser's output, before the moves are checked.
#[derive(Default)]
pub struct ParsedGame {
    pub stated: RuleChoice,
    /// The rule to assume if none is stated, and the reason to give the user.
    pub assumed_rule: Option<(Rule, String)>,
    /// If present, `line`, `players` and `ruling` are taken from it.
    pub tree: Option<Tree>,
    pub line: Line,
    pub players: [String; 2],
    pub ruling: Option<Ruling>,
    /// SGF properties for the root, such as the date.
    pub info: Vec<(&'static str, String)>,
    /// Whether a person typed the moves. An illegal move is then an error; in a program's record it
    /// is how the game ended.
    pub is_typed: bool,
    pub notes: Vec<String>,
}

impl ParsedGame {
    /// Sets the rule from a file's `name` for it. An unknown name is read as `default`.
    pub fn set_named_rule(&mut self, name: &str, default: Rule) {
        let lower = name.trim().to_lowercase();
        self.stated.rule = rule_named(name);
        if self.stated.rule.is_none() && !lower.is_empty() {
            // People play swap2 with exactly five.
            let assumed_rule = if lower.contains("swap") { Rule::Standard } else { default };
            self.assumed_rule =
                Some((assumed_rule, format!("the rule {:?} is not known", quoted(name))));
        }
        let has_vcn = lower.contains("vcnrule") && !lower.contains("vcnrulenovc");
        if has_vcn || lower.contains("firstpasswin1") {
            self.notes.push("KataGomo's rules on passing are not applied".to_owned());
        }
    }

    /// Replays the moves. The user's `choice` overrides the file, except that the size must agree.
    pub fn open(mut self, choice: RuleChoice) -> Result<Opened, Error> {
        let rules = self.rules(choice)?;
        if let Some(tree) = &mut self.tree {
            tree.rules = rules;
            self.line = tree.line_to(tree.end(), &mut self.notes)?;
            (self.players, self.ruling) = (tree.players(), tree.ruling());
        }
        let mut game = self.replay(rules, choice)?;
        if game.outcome().is_some() && has_two_winners(&game) {
            let cause = "both sides have a winning line, which no game reaches";
            if self.is_typed {
                return Err(Error::Unplayable(cause.to_owned()));
            }
            self.notes.push(format!("{cause}; the side to move is taken to have lost"));
        }
        let is_rule_assumed = choice.rule.or(self.stated.rule).is_none();
        let Self { tree, line, players, ruling, info, mut notes, .. } = self;
        if let (Some(Ruling { outcome: recorded, .. }), Some(shown)) = (&ruling, game.outcome())
            && *recorded != shown
        {
            notes.push(if game.is_lost_by_foul() {
                format!("black's last move is forbidden, but the recorded result is {recorded}")
            } else {
                format!("the recorded result is {recorded}, but the board's is {shown}")
            });
            game.waive_foul();
        }
        let mut record = Record { game, players, times: line.times, ruling, is_rule_assumed };
        record.times.truncate(record.game.history().len());
        let mut tree = tree.unwrap_or_else(|| Tree::from(&record));
        tree.set_rules(record.game.rules(), is_rule_assumed);
        info.iter().for_each(|(name, value)| tree.set_info(name, value));
        record.ruling.take_if(|_| record.game.outcome().is_some());
        Ok(Opened { tree, record, notes })
    }

    fn rules(&self, choice: RuleChoice) -> Result<Rules, Error> {
        let stated = self.stated;
        if let Some((stated, chosen)) = stated.size.zip(choice.size).filter(|(a, b)| a != b) {
            return Err(Error::OtherSize { stated, chosen });
        }
        let named = RuleChoice {
            rule: choice
                .rule
                .or(stated.rule)
                .or(self.assumed_rule.as_ref().map(|assumed_rule| assumed_rule.0)),
            size: choice.size.or(stated.size),
            win: choice.win.or(stated.win),
        };
        Ok(named.over(Rules::default())?)
    }

    fn replay(&mut self, rules: Rules, choice: RuleChoice) -> Result<Game, Error> {
        let (mut game, mut fault) = self.line.replay(rules)?;
        let others = if choice.rule.is_some() { &[] } else { stricter_rules(self.stated.rule) };
        let fitting = |&rule: &Rule| {
            let other = self.line.replay(Rules::new(rule, rules.size(), rules.win()).ok()?).ok()?;
            (!goes_on_after_win(&other.1)).then_some(other)
        };
        if goes_on_after_win(&fault)
            && let Some(other) = others.iter().find_map(fitting)
        {
            (game, fault) = other;
            let (expected, found) = (rules.rule(), game.rules().rule());
            self.notes
                .push(format!("play goes on after a {expected} win, so it is read as {found}"));
        } else if choice.rule.or(self.stated.rule).is_none() {
            self.notes.extend(self.assumed_rule_note(&game));
        }
        let Some(fault) = fault.map(Error::from).or(self.line.parse_error.take()) else {
            return Ok(game);
        };
        if self.is_typed || game.stone_count() == 0 {
            return Err(fault);
        }
        self.notes.push(format!("{fault}, so the game is read up to the move before"));
        Ok(game)
    }

    /// A note that the rule was assumed, if that could affect the result.
    fn assumed_rule_note(&self, game: &Game) -> Option<String> {
        let rules = game.rules();
        let is_overline = matches!(game.outcome(), Some(Outcome::Win(_)))
            && game.winning_line().is_some_and(|line| line.len() > rules.win().into());
        let reason = match &self.assumed_rule {
            Some((_, reason)) => reason,
            None if is_overline && !self.is_typed => "the file names no rule",
            None => return None,
        };
        Some(format!("{reason}, so it is read as {}; --rule names another", rules.rule()))
    }
}

fn goes_on_after_win(fault: &Option<NotationError>) -> bool {
    matches!(fault, Some(NotationError::Illegal { cause: MoveError::GameOver(_), .. }))
}

/// The rules to try when play goes on after a win. Most files name no rule, and "caro" may mean
/// either variant.
fn stricter_rules(stated: Option<Rule>) -> &'static [Rule] {
    match stated {
        None => &[Rule::Standard, Rule::Caro, Rule::CaroExact],
        Some(Rule::Caro) => &[Rule::CaroExact],
        Some(_) => &[],
    }
}
