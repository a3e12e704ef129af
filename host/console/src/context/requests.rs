//! Background work. Every request has its own id, by which it is answered or cancelled. A change of
//! screen cancels them all.

use super::Context;
use crate::{Effect, RequestId, Task};

impl Context {
    /// Queues `task` behind any others.
    pub fn start_task(&mut self, task: Task) -> RequestId {
        self.request_count = self.request_count.wrapping_add(1);
        let id = RequestId(self.request_count);
        self.pending.insert(id);
        self.effects.push(Effect::Start(id, task));
        id
    }

    pub fn cancel_all(&mut self) {
        self.effects.extend(std::mem::take(&mut self.pending).into_iter().map(Effect::Cancel));
    }
}

/// A screen's latest request of one kind, which supersedes the one before.
#[derive(Default)]
pub(crate) struct Request(Option<RequestId>);

impl Request {
    pub fn start(&mut self, task: Task, context: &mut Context) {
        self.cancel(context);
        self.0 = Some(context.start_task(task));
    }

    pub fn cancel(&mut self, context: &mut Context) {
        let id = self.0.take().filter(|id| context.pending.remove(id));
        context.effects.extend(id.map(Effect::Cancel));
    }

    pub fn is_pending(&self, context: &Context) -> bool {
        self.0.is_some_and(|id| context.pending.contains(&id))
    }
}
