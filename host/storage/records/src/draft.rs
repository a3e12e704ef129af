//! From what a file states to a game: settling the rules, then replaying the moves.

use gomoku_engine::{Game, MoveError, NotationError, Outcome, Rule, Rules, RulesError};

use crate::error::quoted;
use crate::line::Line;
use crate::rule_names::rule_named;
use crate::{Error, Record, Ruling, Tree};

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

/// A file's content before its moves are checked.
#[derive(Default)]
pub struct Draft {
    pub stated: RuleChoice,
    /// The likely rule of a file that states none for certain, and why it is not certain.
    pub likely: Option<(Rule, String)>,
    /// A tree brings its own line, players and ruling.
    pub tree: Option<Tree>,
    pub line: Line,
    pub players: [String; 2],
    pub ruling: Option<Ruling>,
    /// SGF properties for the root, such as the date.
    pub info: Vec<(&'static str, String)>,
    /// Whether a person wrote the moves, so that one which cannot be played is a slip to correct.
    /// In a program's record it is how the game ended.
    pub is_typed: bool,
    pub notes: Vec<String>,
}

impl Draft {
    /// Takes the rule that a file calls `name`. One that is not understood is read as `usual`.
    pub fn name_rule(&mut self, name: &str, usual: Rule) {
        let lower = name.trim().to_lowercase();
        self.stated.rule = rule_named(name);
        if self.stated.rule.is_none() && !lower.is_empty() {
            // People play swap2 with exactly five.
            let likely = if lower.contains("swap") { Rule::Standard } else { usual };
            self.likely = Some((likely, format!("the rule {:?} is not known", quoted(name))));
        }
        let has_vcn = lower.contains("vcnrule") && !lower.contains("vcnrulenovc");
        if has_vcn || lower.contains("firstpasswin1") {
            self.notes.push("KataGomo's rules on passing are not applied".to_owned());
        }
    }

    /// Plays the moves. The user's `choice` outranks the file, except that no game changes board.
    pub fn open(mut self, choice: RuleChoice) -> Result<Opened, Error> {
        let rules = self.rules(choice)?;
        if let Some(tree) = &mut self.tree {
            tree.rules = rules;
            self.line = tree.line_to(tree.end(), &mut self.notes)?;
            (self.players, self.ruling) = (tree.players(), tree.ruling());
        }
        let game = self.replay(rules, choice)?;
        let Self { tree, line, players, ruling, info, mut notes, .. } = self;
        if let (Some(Ruling { outcome: recorded, .. }), Some(shown)) = (&ruling, game.outcome())
            && *recorded != shown
        {
            notes.push(format!("the recorded result is {recorded}, but the board's is {shown}"));
        }
        let mut record = Record { game, players, times: line.times, verdict: ruling };
        record.times.truncate(record.game.history().len());
        let mut tree = tree.unwrap_or_else(|| Tree::from(&record));
        tree.settle(record.game.rules(), choice.rule.is_some());
        info.iter().for_each(|(name, value)| tree.set_info(name, value));
        record.verdict.take_if(|_| record.game.outcome().is_some());
        Ok(Opened { tree, record, notes })
    }

    fn rules(&self, choice: RuleChoice) -> Result<Rules, Error> {
        let stated = self.stated;
        if let Some((stated, chosen)) = stated.size.zip(choice.size).filter(|(a, b)| a != b) {
            return Err(Error::OtherSize { stated, chosen });
        }
        let named = RuleChoice {
            rule: choice.rule.or(stated.rule).or(self.likely.as_ref().map(|likely| likely.0)),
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
            self.notes.extend(self.doubt(&game));
        }
        let Some(fault) = fault.map(Error::from).or(self.line.broken.take()) else {
            return Ok(game);
        };
        if self.is_typed || game.stone_count() == 0 {
            return Err(fault);
        }
        self.notes.push(format!("{fault}, so the game is read up to the move before"));
        Ok(game)
    }

    /// Why the rule of a game that states none may be wrong, if that could matter.
    fn doubt(&self, game: &Game) -> Option<String> {
        let rules = game.rules();
        let is_overline = matches!(game.outcome(), Some(Outcome::Win(_)))
            && game.winning_line().is_some_and(|line| line.len() > rules.win().into());
        let doubt = match &self.likely {
            Some((_, doubt)) => doubt,
            None if is_overline && !self.is_typed => "the file names no rule",
            None => return None,
        };
        Some(format!("{doubt}, so it is read as {}; --rule names another", rules.rule()))
    }
}

fn goes_on_after_win(fault: &Option<NotationError>) -> bool {
    matches!(fault, Some(NotationError::Illegal { cause: MoveError::GameOver(_), .. }))
}

/// The rules to try when play goes on after a win. Most files name no rule, and "caro" is two.
fn stricter_rules(stated: Option<Rule>) -> &'static [Rule] {
    match stated {
        None => &[Rule::Standard, Rule::Caro, Rule::CaroExact],
        Some(Rule::Caro) => &[Rule::CaroExact],
        Some(_) => &[],
    }
}
