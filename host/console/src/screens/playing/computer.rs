//! What the playing screen asks of the engine, and what it does with the answers.

use std::{mem, time::Duration};

use gomoku_engine::Act;

use super::{Dialog, Playing, Purpose, Topic};
use crate::{Answer, Assignment, PlayerKind, Stoppage, context::Context};

/// The computer lets this long pass before its stone, so that the eye can follow; longer when
/// there is no person in the game to set the pace.
const COURTESY: Duration = Duration::from_millis(350);
const DEMO_COURTESY: Duration = Duration::from_millis(700);
/// On a clock a move usually takes one part in this many of what is left, and most of the increment...
const USUAL_SHARE: u32 = 16;
/// ...but never more than one in this many.
const LARGEST_SHARE: u32 = 5;

impl Playing {
    /// Does what has come due, and puts the most pressing assignment in hand.
    pub(super) fn plan(&mut self, context: &mut Context) {
        if self.purpose == Purpose::Remote {
            self.mirror(context);
        }
        if self.computers_moment().is_some_and(|moment| moment <= context.now) {
            let acts = mem::take(&mut self.advice.acts);
            acts.iter().filter_map(|&act| self.announcement(act)).for_each(|it| context.tell(it));
            self.undone.clear();
            self.perform(&acts, context);
        }
        let person = self.contest.is_person(self.contest.actor());
        if self.contest.choosing() && person && self.dialog.is_none() && !self.over() {
            self.dialog = Some(Dialog::new(Topic::Opening, self.contest.actor()));
        }
        let wanted = self.wanted(context);
        if wanted != self.asked {
            match &wanted {
                Some(assignment) => context.ask(assignment.clone()),
                None => context.cancel(),
            }
            self.asked = wanted;
        }
    }

    /// When the computer's stones are due, if it has chosen them.
    pub(super) fn computers_moment(&self) -> Option<Duration> {
        let pause = if self.contest.people() == 0 { DEMO_COURTESY } else { COURTESY };
        let pause = self.share().map_or(pause, |share| share.min(pause));
        (!self.advice.acts.is_empty() && self.dialog.is_none()).then_some(self.changed + pause)
    }

    /// The time that the player to act can afford, fixed for the whole turn.
    fn share(&self) -> Option<Duration> {
        let seat = self.contest.actor();
        // A host may set its guest's clocks back.
        let this_turn =
            self.contest.used_ms[seat as usize].saturating_sub(self.used_ms[seat as usize]);
        let left = self.contest.left(seat)? + Duration::from_millis(this_turn.into());
        let increment = Duration::from_secs(self.contest.clock_of(seat)?.increment.into());
        Some((left / USUAL_SHARE + increment * 3 / 4).min(left / LARGEST_SHARE))
    }

    pub(super) fn shows_evaluation(&self, context: &Context) -> bool {
        let is_barred = self.contest.serious || matches!(self.purpose, Purpose::Puzzle(_));
        context.settings().evaluation && !is_barred
    }

    /// Whether a person may be told where to play now. An opening's stones are not played to win.
    pub(super) fn gets_help(&self) -> bool {
        self.persons_turn() && !self.contest.serious && self.contest.stage().is_none()
    }

    pub(super) fn coaches(&self, context: &Context) -> bool {
        let roster = &context.memory.roster;
        let player = roster
            .owner(&self.contest, self.contest.actor())
            .filter(|_| self.contest.people() == 2);
        let is_on = player.map_or(context.settings().coach, |index| roster.players[index].coach);
        is_on
            && !matches!(self.purpose, Purpose::Puzzle(_))
            && self.gets_help()
            && self.dialog.is_none()
    }

    fn wanted(&self, context: &Context) -> Option<Assignment> {
        let (contest, advice) = (&self.contest, &self.advice);
        let game = || contest.game.clone();
        if self.over() || self.dialog.is_some() {
            return None;
        } else if self.draw_offered {
            return Some(Assignment::Draw(game(), contest.stone(crate::Seat::Second)));
        } else if advice.hint_wanted || self.coaches(context) && advice.counsel.is_none() {
            return Some(Assignment::Coach(game(), advice.hint_wanted));
        } else if self.shows_evaluation(context) && !advice.evaluated {
            return Some(Assignment::Evaluate(game()));
        }
        match contest.player(contest.actor()) {
            PlayerKind::Person | PlayerKind::Remote => None,
            PlayerKind::Computer(_) if !advice.acts.is_empty() => None,
            PlayerKind::Computer(computer) => Some(match (self.purpose, contest.stage()) {
                (Purpose::Puzzle(_), _) => Assignment::Defend(game()),
                (_, Some(stage)) => Assignment::Opening(game(), stage, computer, self.share()),
                _ => Assignment::Move(game(), computer, self.share()),
            }),
        }
    }

    pub(super) fn hear(&mut self, answer: Answer, context: &mut Context) {
        match answer {
            Answer::Stones(stones) => {
                self.advice.acts = stones.into_iter().map(Act::Stone).collect()
            }
            Answer::Search(report) => self.search = Some(report),
            Answer::Acts(acts) => self.advice.acts = acts,
            Answer::Defence(point, remaining) => {
                self.advice.acts = vec![Act::Stone(point)];
                self.remaining.truncate(self.defences());
                self.remaining.push(remaining);
            }
            Answer::Counsel(counsel) => {
                self.advice.counsel = Some(counsel);
                self.advice.hinted = mem::take(&mut self.advice.hint_wanted);
            }
            Answer::Evaluation(score) => (self.score, self.advice.evaluated) = (Some(score), true),
            Answer::Draw(true) => self.stop(Stoppage::Agreed, context),
            Answer::Draw(false) => {
                self.draw_offered = false;
                context.tell("The computer declines the draw.");
            }
            _ => {}
        }
    }

    /// What to say of a choice of the computer's, which leaves no stone to show for it.
    fn announcement(&self, act: Act) -> Option<String> {
        let name = self.contest.title(self.contest.actor());
        Some(match act {
            Act::Stone(_) => return None,
            Act::Take(stone) => format!("{name} takes {stone}."),
            Act::Branch => format!("{name} chooses to {}.", self.branch().to_lowercase()),
            Act::Declare(count) => {
                format!("{name} asks for {}.", crate::words::count(count.into(), "fifth move"))
            }
        })
    }

    /// How many defending stones a puzzle has on the board.
    pub(super) fn defences(&self) -> usize {
        let Purpose::Puzzle(index) = self.purpose else { return 0 };
        (self.contest.game.moves().len() - crate::Puzzle::all()[index].game.moves().len()) / 2
    }
}
