//! The playing screen's requests to the engine, and its handling of the replies.

use std::{mem, time::Duration};

use gomoku_engine::Act;

use super::{Dialog, DialogKind, PlayMode, Playing};
use crate::{PlayerKind, Reply, Task, Termination, context::Context};

/// The least time before the computer's move, so that the eye can follow. It is longer when no
/// person plays.
const MOVE_DELAY: Duration = Duration::from_millis(350);
const DEMO_MOVE_DELAY: Duration = Duration::from_millis(700);

impl Playing {
    /// Plays the computer's move if it is due, and requests the most urgent task.
    pub(super) fn update(&mut self, context: &mut Context) {
        if self.mode == PlayMode::Remote {
            self.sync_shared_game(context);
        }
        if self.computer_move_time().is_some_and(|moment| moment <= context.now) {
            let acts = mem::take(&mut self.engine.acts);
            acts.iter().filter_map(|&act| self.announcement(act)).for_each(|it| context.notify(it));
            self.state.undone.clear();
            self.state.charge(self.engine.thought_for);
            self.perform(&acts, context);
        }
        let person = self.state.is_person(self.state.actor());
        if self.state.choosing() && person && self.dialog.is_none() && self.clock_runs() {
            self.dialog = Some(Dialog::new(DialogKind::Opening, self.state.actor()));
        }
        self.save_pause(context);
        let wanted_task = self.wanted_task(context);
        if wanted_task != self.asked {
            match &wanted_task {
                Some(task) => self.request.start(task.clone(), context),
                None => self.request.cancel(context),
            }
            (self.asked, self.asked_at) = (wanted_task, context.now);
        }
    }

    /// When the computer's stones are due, if it has chosen them.
    pub(super) fn computer_move_time(&self) -> Option<Duration> {
        let pause = if self.state.people() == 0 { DEMO_MOVE_DELAY } else { MOVE_DELAY };
        (!self.engine.acts.is_empty() && self.dialog.is_none()).then_some(self.changed_at + pause)
    }

    pub(super) fn shows_evaluation(&self, context: &Context) -> bool {
        let is_barred = self.state.serious || matches!(self.mode, PlayMode::Puzzle(_));
        context.settings().evaluation && !is_barred
    }

    /// Whether a person may be told where to play now. An opening's stones are not played to win.
    pub(super) fn gets_help(&self) -> bool {
        self.is_persons_turn() && !self.state.serious && self.state.stage().is_none()
    }

    pub(super) fn coaches(&self, context: &Context) -> bool {
        let owner = self.state.owners[self.state.actor() as usize];
        let player = context.store.profiles().get(owner).filter(|_| self.state.people() == 2);
        let is_on = player.map_or(context.settings().coach, |player| player.coach);
        is_on
            && !matches!(self.mode, PlayMode::Puzzle(_))
            && self.gets_help()
            && self.dialog.is_none()
    }

    fn wanted_task(&self, context: &Context) -> Option<Task> {
        let (state, engine) = (&self.state, &self.engine);
        let game = || state.game.clone();
        if self.is_over() || self.dialog.is_some() {
            return None;
        } else if self.draw_offered {
            return Some(Task::Draw(game(), state.stone(crate::Seat::Second)));
        } else if engine.advice.is_none() && (engine.hint_wanted || self.coaches(context)) {
            return Some(Task::Coach(game(), self.moves_to_win()));
        } else if self.shows_evaluation(context) && !engine.evaluated {
            return Some(Task::Evaluate(game()));
        }
        match state.player(state.actor()) {
            PlayerKind::Person | PlayerKind::Remote => None,
            PlayerKind::Computer(_) if !engine.acts.is_empty() => None,
            PlayerKind::Computer(computer) => Some(match (self.mode, state.stage()) {
                (PlayMode::Puzzle(_), _) => {
                    Task::Defend(game(), self.moves_to_win().unwrap_or(0).saturating_sub(1))
                }
                (_, Some(stage)) => Task::Opening(game(), stage, computer, self.share()),
                _ => Task::Move(game(), computer, self.share()),
            }),
        }
    }

    pub(super) fn on_reply(&mut self, reply: Reply, context: &mut Context) {
        if matches!(reply, Reply::Acts(_) | Reply::Defence(..)) {
            self.engine.thought_for = self.thinking_time(context);
        }
        match reply {
            Reply::Search(report) => self.search = Some(report),
            Reply::Acts(acts) => self.engine.acts = acts,
            Reply::Defence(point, remaining) => {
                self.engine.acts = vec![Act::Stone(point)];
                self.remaining.truncate(self.defences());
                self.remaining.push(remaining);
            }
            Reply::Advice(advice) => self.engine.advice = Some(advice),
            Reply::Evaluation(score) => (self.score, self.engine.evaluated) = (Some(score), true),
            Reply::Draw(true) => self.stop(Termination::Agreed, context),
            Reply::Draw(false) => {
                self.draw_offered = false;
                context.notify("The computer declines the draw.");
            }
            _ => {}
        }
    }

    /// The notice for an opening choice by the computer, which places no stone.
    fn announcement(&self, act: Act) -> Option<String> {
        let name = self.state.display_name(self.state.actor());
        Some(match act {
            Act::Stone(_) => return None,
            Act::Take(stone) => format!("{name} takes {stone}."),
            Act::Branch => format!("{name} chooses to {}.", self.branch().to_lowercase()),
            Act::Declare(count) => {
                format!("{name} asks for {}.", crate::words::count(count.into(), "fifth move"))
            }
        })
    }

    /// In a puzzle, the moves that the win took at the person's last turn, or zero if none was proved.
    fn moves_to_win(&self) -> Option<usize> {
        let PlayMode::Puzzle(index) = self.mode else { return None };
        Some(match self.defences().checked_sub(1) {
            Some(last) => self.remaining.get(last).copied().flatten().unwrap_or(0),
            None => crate::Puzzle::all()[index].moves,
        })
    }

    /// How many defending stones a puzzle has on the board.
    pub(super) fn defences(&self) -> usize {
        let PlayMode::Puzzle(index) = self.mode else { return 0 };
        (self.state.game.moves().len() - crate::Puzzle::all()[index].game.moves().len()) / 2
    }
}
