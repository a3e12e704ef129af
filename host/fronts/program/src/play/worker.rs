//! The thread on which the console's assignments are done, so that the cursor never waits for the
//! engine.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::thread;

use anyhow::Result;
use gomoku_console::{Answer, Assignment, Thinker, Ticket};
use gomoku_engine::Rules;
use gomoku_train::{Disk, Progress, Trainee};

use super::library;

pub struct Worker {
    assignments: Sender<(Ticket, Assignment, bool, Arc<AtomicBool>)>,
    /// Stops the latest assignment.
    stop: Arc<AtomicBool>,
}

/// Is called as the thread ends, so that nobody waits for ever for one that has unwound.
struct Farewell<F: Fn()>(F);

impl<F: Fn()> Drop for Farewell<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl Worker {
    /// Starts the thread. Trainees live under `training`, and the player's files under `games`.
    pub fn spawn(
        mut thinker: Thinker,
        training: PathBuf,
        games: PathBuf,
        on_answer: impl Fn(Ticket, Answer) + Send + Sync + 'static,
        on_end: impl Fn() + Send + 'static,
    ) -> Self {
        let (assignments, queue) = mpsc::channel::<(_, _, _, Arc<AtomicBool>)>();
        thread::spawn(move || {
            let _farewell = Farewell(on_end);
            for (ticket, assignment, uses_fabric, stop) in
                queue.iter().filter(|(.., stop)| !stop.load(Relaxed))
            {
                thinker.use_fabric(uses_fabric);
                let mut send = |answer| on_answer(ticket, answer);
                match assignment {
                    Assignment::Train(rules, games) => {
                        let trained = train(&training, rules, games, thinker.seed(), &stop, &send);
                        if let Err(error) = trained {
                            send(Answer::training_stopped(error.root_cause()));
                        }
                    }
                    Assignment::Files => library::list(&games, &stop, &send),
                    assignment => thinker.work(&assignment, &stop, &mut send),
                }
                send(Answer::Done);
            }
        });
        Self { assignments, stop: Arc::default() }
    }

    pub fn start(&mut self, ticket: Ticket, assignment: Assignment, uses_fabric: bool) {
        self.cancel();
        self.stop = Arc::default();
        // If the thread is gone, its farewell has said so.
        self.assignments.send((ticket, assignment, uses_fabric, self.stop.clone())).ok();
    }

    pub fn cancel(&self) {
        self.stop.store(true, Relaxed);
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// Sends the trainee's curve, and again after each generation of `games` more games.
fn train(
    training: &Path,
    rules: Rules,
    games: u64,
    seed: Option<u64>,
    stop: &AtomicBool,
    send: &(dyn Fn(Answer) + Sync),
) -> Result<()> {
    let folder = training.join(Trainee(rules).folder());
    if games == 0 && !folder.exists() {
        return Ok(());
    }
    Trainee(rules).train(Disk::open(&folder)?, games, seed, stop, &|progress| match progress {
        Progress::Curve(curve) => send(Answer::Curve(curve)),
        Progress::Played(games) => send(Answer::Trained(games)),
    })
}
