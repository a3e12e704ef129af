//! What the playing screen asks of the engine, and what it does with the answers.

use std::{mem, time::Duration};

use gomoku_engine::Stone;

use super::{Dialog, Playing, Purpose, Topic};
use crate::{Answer, Job, Player, Stoppage, context::Context};

/// The computer lets this long pass before its stone, so that the eye can follow; longer when
/// there is no person in the game to set the pace.
const COURTESY: Duration = Duration::from_millis(350);
const DEMO_COURTESY: Duration = Duration::from_millis(700);
/// On a clock the computer spends at most one part in this many of what it has left.
const CLOCK_SHARE: u32 = 20;

impl Playing {
    /// Does what has come due, and puts the most pressing job in hand.
    pub(super) fn plan(&mut self, context: &mut Context) {
        if self.computers_moment().is_some_and(|moment| moment <= context.now) {
            let stones = mem::take(&mut self.advice.stones);
            self.undone.clear();
            self.place(&stones, context);
        }
        let person = self.contest.is_person(self.contest.actor());
        if self.contest.choosing() && person && self.dialog.is_none() && !self.over() {
            self.dialog = Some(Dialog::new(Topic::Colour, self.contest.actor()));
        }
        let wanted = self.wanted(context);
        if wanted != self.asked {
            match &wanted {
                Some(job) => context.ask(job.clone()),
                None => context.cancel(),
            }
            self.asked = wanted;
        }
    }

    /// When the computer's stones are due, if it has chosen them.
    pub(super) fn computers_moment(&self) -> Option<Duration> {
        let pause = if self.contest.people() == 0 { DEMO_COURTESY } else { COURTESY };
        let pause = self.share().map_or(pause, |share| share.min(pause));
        (!self.advice.stones.is_empty() && self.dialog.is_none()).then_some(self.changed + pause)
    }

    /// The time that the player to act can afford, fixed for the whole turn.
    fn share(&self) -> Option<Duration> {
        let seat = self.contest.actor();
        let this_turn = self.contest.used_ms[seat as usize] - self.used_ms[seat as usize];
        Some((self.contest.left(seat)? + Duration::from_millis(this_turn.into())) / CLOCK_SHARE)
    }

    pub(super) fn shows_evaluation(&self, context: &Context) -> bool {
        context.settings().evaluation && !matches!(self.purpose, Purpose::Puzzle(_))
    }

    pub(super) fn coaches(&self, context: &Context) -> bool {
        context.settings().coach && self.persons_turn() && self.dialog.is_none()
    }

    fn wanted(&self, context: &Context) -> Option<Job> {
        let (contest, advice) = (&self.contest, &self.advice);
        let game = || contest.game.clone();
        if self.over() || self.dialog.is_some() {
            return None;
        } else if self.draw_offered {
            return Some(Job::Draw(game(), contest.stone(crate::Seat::Second)));
        } else if self.coaches(context) && advice.survey.is_none() {
            return Some(Job::Survey(game()));
        } else if self.shows_evaluation(context) && !advice.evaluated {
            return Some(Job::Evaluate(game()));
        }
        match contest.player(contest.actor()) {
            Player::Person => advice.hint_wanted.then(|| Job::Hint(game())),
            Player::Computer(_) if !advice.stones.is_empty() => None,
            Player::Computer(computer) => Some(match self.purpose {
                Purpose::Puzzle(_) => Job::Defend(game()),
                _ if contest.choosing() => Job::Choose(game(), computer),
                _ if contest.opens() => Job::Open(contest.game.rules(), computer),
                _ => Job::Move(game(), computer, self.share()),
            }),
        }
    }

    pub(super) fn hear(&mut self, answer: Answer, context: &mut Context) {
        match answer {
            Answer::Stones(stones) => self.advice.stones = stones,
            Answer::Defence(point, remaining) => {
                self.advice.stones = vec![point];
                self.remaining.truncate(self.defences());
                self.remaining.push(remaining);
            }
            Answer::Colour(stone) => {
                let name = self.contest.name(self.contest.actor());
                context.tell(format!("{name} takes {stone}."));
                self.take(stone, context);
            }
            Answer::Hint(point) => {
                (self.advice.hint, self.advice.hint_wanted) = (Some(point), false)
            }
            Answer::Evaluation(score) => (self.score, self.advice.evaluated) = (Some(score), true),
            Answer::Survey(prospects) => self.advice.survey = Some(prospects),
            Answer::Draw(true) => self.stop(Stoppage::Agreed, context),
            Answer::Draw(false) => {
                self.draw_offered = false;
                context.tell("The computer declines the draw.");
            }
            _ => {}
        }
    }

    /// Settles swap2: the player who is choosing takes `stone`.
    pub(super) fn take(&mut self, stone: Stone, context: &mut Context) {
        let chooser = self.contest.actor();
        self.contest.take(stone);
        self.undone.clear();
        self.moved_on(Vec::new(), context);
        self.hand_over(chooser, context);
    }

    /// How many defending stones a puzzle has on the board.
    pub(super) fn defences(&self) -> usize {
        let Purpose::Puzzle(index) = self.purpose else { return 0 };
        (self.contest.game.moves().len() - crate::Puzzle::all()[index].game.moves().len()) / 2
    }
}
