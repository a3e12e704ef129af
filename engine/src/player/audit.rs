//! Catches hardware whose answers are wrong but possible, which its driver cannot.

use std::time::Duration;

use super::Engine;
use crate::search::root::Root;
use crate::search::worker::HandOff;
use crate::{Accelerator, Answer, Found, Game, Job, Lead, Level, Limits, Node, Score, arm_time};

/// The nodes of a hand-off that are searched again, by the unit and by the model.
const REHEARSAL_NODES: u32 = 256;
/// A rehearsal is due after this many of the unit's nodes, so that it costs under 1% of board time.
const NODES_BETWEEN_REHEARSALS: u64 = 1 << 22;
/// A decision with less time than this many rehearsals take has none.
const LEAST_TIME_IN_REHEARSALS: u32 = 10;

/// What a rehearsal takes on the board's ARM, with as much again to set the model's contexts up.
fn rehearsal_time() -> Duration {
    arm_time(2 * u64::from(REHEARSAL_NODES))
}

/// The start of `sample`, and the test of its later moves against its best. The start alone would
/// only walk down the first moves, which no margin of a deep node touches.
fn scenes(sample: &HandOff) -> [(Node, Lead); 2] {
    let Found { score, best } =
        sample.found.unwrap_or(Found { score: sample.node.alpha, best: None });
    let scout = Node { alpha: score, beta: Score(score.0 + 1), ..sample.node };
    [(sample.node, sample.lead), (scout, Lead::After { spot: best.unwrap_or_default() })]
}

fn rehearsal(accelerator: &mut dyn Accelerator, sample: &HandOff) -> Option<Vec<Answer>> {
    sample.path.iter().for_each(|&(spot, stone)| accelerator.play(spot, stone));
    let answers = scenes(sample)
        .into_iter()
        .map(|(node, lead)| accelerator.rehearse(Job { node, budget: REHEARSAL_NODES / 2 }, lead))
        .collect();
    sample.path.iter().rev().for_each(|&(spot, stone)| accelerator.undo(spot, stone));
    answers
}

impl Engine {
    /// Gives the hardware up unless it sees this position, and its moves, just as the model does.
    pub(super) fn audit_moves(&mut self, game: &Game, modelled: &Root) {
        if let Some(hardware) = self.serving(game.rules()) {
            let given = Root::new(hardware, game.to_move(), modelled.key);
            if !self.drop_faulty_hardware() && given != *modelled {
                self.drop_hardware("accelerator: its answers differ from the model's".to_owned());
            }
        }
    }

    /// The time to set aside, if this decision is to end with a rehearsal.
    pub(super) fn rehearsal_due(&self, game: &Game, limits: Limits) -> Option<Duration> {
        let has_time =
            limits.time.is_none_or(|it| it >= rehearsal_time() * LEAST_TIME_IN_REHEARSALS);
        let is_due = self.nodes_to_rehearsal == 0 && self.accelerated(game.rules());
        (is_due && has_time).then(rehearsal_time)
    }

    /// Gives the hardware up, and says so, if it searches `sample` otherwise than the model.
    pub(super) fn fails_rehearsal(&mut self, game: &Game, sample: &HandOff, level: Level) -> bool {
        self.nodes_to_rehearsal = NODES_BETWEEN_REHEARSALS;
        let Some(given) = self.serving(game.rules()).and_then(|it| rehearsal(it, sample)) else {
            return self.drop_faulty_hardware();
        };
        if let Some(clock) = &self.clock {
            clock.spend(0, rehearsal_time());
        }
        let margins = self.margins(level);
        self.models[0].tune(&margins);
        let differs = Some(given) != rehearsal(&mut self.models[0], sample);
        if differs {
            self.drop_hardware("accelerator: its search differs from the model's".to_owned());
        }
        differs
    }
}
