//! The thread that runs the console's tasks, in order, so that the cursor never waits for the engine.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};
use std::thread;

use gomoku_console::{Reply, RequestId, Task, TaskRunner};

use super::UserFolder;

pub struct Worker {
    /// Each with whether it may use the FPGA, and its stop flag.
    queue: Sender<(RequestId, Task, bool, Arc<AtomicBool>)>,
    /// The flags of the tasks that are queued or running.
    stops: Vec<(RequestId, Weak<AtomicBool>)>,
}

/// Calls its function when dropped, even by a panic.
struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl Worker {
    /// Starts the thread. It calls `on_exit` if it panics, so that nobody waits for it for ever.
    pub fn spawn(
        mut runner: TaskRunner<UserFolder>,
        on_reply: impl Fn(RequestId, Reply) + Send + Sync + 'static,
        on_exit: impl Fn() + Send + 'static,
    ) -> Self {
        let (queue, tasks) = mpsc::channel::<(_, _, _, Arc<AtomicBool>)>();
        thread::spawn(move || {
            let _guard = OnDrop(on_exit);
            for (id, task, uses_fpga, stop) in tasks.iter().filter(|it| !it.3.load(Relaxed)) {
                runner.use_fpga(uses_fpga);
                runner.run(&task, &stop, &|reply| on_reply(id, reply));
            }
        });
        Self { queue, stops: Vec::new() }
    }

    pub fn start(&mut self, id: RequestId, task: Task, uses_fpga: bool) {
        let stop = Arc::default();
        self.stops.retain(|(_, stop)| stop.strong_count() > 0);
        self.stops.push((id, Arc::downgrade(&stop)));
        // If the thread is gone, `on_exit` has said so.
        self.queue.send((id, task, uses_fpga, stop)).ok();
    }

    pub fn cancel(&self, id: RequestId) {
        if let Some(stop) = self.stops.iter().find(|it| it.0 == id).and_then(|it| it.1.upgrade()) {
            stop.store(true, Relaxed);
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.stops.iter().for_each(|&(id, _)| self.cancel(id));
    }
}
