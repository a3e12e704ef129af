//! Turns a deed into an order and its ticket.

use super::decision::Deed;
use super::hearing::Ruling;
use super::place::Stop;
use super::roster::Outlook;
use super::words::{Attempt, Frame, Job, Plan, Ticket};
use crate::accelerator::constants::Horizon;
use crate::accelerator::words::{Move, Order};
use crate::constant::Zero;
use crate::prelude::*;

/// Everything that sets out in one slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Errand {
    pub order: Order,
    pub ticket: Ticket,
    pub plan: Plan,
}

/// In a turn's last cycle. Combinational.
#[derive(LogicBlock, Default)]
pub struct Clerk {
    pub job: Signal<In, Job>,
    pub current: Signal<In, Bits<3>>,
    pub deed: Signal<In, Deed>,
    pub outlook: Signal<In, Outlook>,
    /// The ply of the context's node.
    pub ply: Signal<In, Bits<7>>,
    /// The reply that it has heard.
    pub heard: Signal<In, Ticket>,
    pub ruling: Signal<In, Ruling>,
    /// Its node's frame, and the attempt that this has just taken in.
    pub frame: Signal<In, Frame>,
    pub attempt: Signal<In, Attempt>,
    pub errand: Signal<Out, Errand>,
    order: Signal<Local, Order>,
    ticket: Signal<Local, Ticket>,
    /// The frame whose move is tried, and that move.
    parent: Signal<Local, Frame>,
    chosen: Signal<Local, Move>,
    tried: Signal<Local, Attempt>,
    stop: Signal<Local, Stop>,
    plan: Signal<Local, Plan>,
    enters: Signal<Local, Bit>,
    tries: Signal<Local, Bit>,
    /// White is to move at the context's node.
    white: Signal<Local, Bit>,
    no_ticket: Zero<Ticket>,
    horizon: Horizon,
}

impl Logic for Clerk {
    #[hdl_gen]
    fn update(&mut self) {
        self.white.next = self.job.val().white ^ (self.outlook.val().height & 1).any();
        self.enters.next = self.deed.val().expands && !self.heard.val().opening;
        self.tries.next = !self.deed.val().halts
            && (self.deed.val().expands || self.deed.val().rechecks || self.deed.val().takes_next);
        self.parent.next = self.frame.val();
        self.chosen.next = self.frame.val().upcoming;
        self.tried.next.whole = false;
        self.tried.next.reduced = false;
        if self.ruling.val().expands && self.heard.val().awaited {
            self.parent.next = self.ruling.val().frame;
            self.chosen.next = self.ruling.val().first;
            self.tried.next.whole = !self.parent.val().root;
        }
        self.tried.next.spot = self.chosen.val().spot;
        self.tried.next.four = self.chosen.val().four;
        if self.deed.val().rechecks {
            self.tried.next = self.attempt.val();
            self.tried.next.whole = true;
        }

        self.ticket.next = self.no_ticket.val();
        self.ticket.next.awaited = self.tries.val();
        self.ticket.next.attempt = self.tried.val();
        self.ticket.next.matters = !(self.tried.val().whole && self.parent.val().expects_cut);
        self.ticket.next.alpha = self.parent.val().alpha;
        self.ticket.next.beta = self.parent.val().beta;
        self.ticket.next.depth = self.parent.val().depth;
        self.ticket.next.ply = self.ply.val() + 1;
        if self.ruling.val().expands && self.heard.val().awaited {
            self.ticket.next.ply = self.heard.val().ply + 1;
        }
        self.ticket.next.selects = !self.deed.val().rechecks;
        self.ticket.next.filter = self.parent.val().filter;
        self.ticket.next.after_score = self.chosen.val().score;
        self.ticket.next.skip = self.parent.val().hint;
        self.plan.next.ready = false;
        self.plan.next.principal = self.parent.val().principal;
        self.plan.next.tried = self.parent.val().tried;
        self.plan.next.top_score = self.parent.val().top_score;
        if self.deed.val().resends {
            self.ticket.next = self.heard.val();
            self.ticket.next.depth = self.horizon.val();
            self.ticket.next.selects = false;
            self.plan.next.ready = true;
            self.tried.next = self.heard.val().attempt;
        } else if self.deed.val().opens_job {
            // No frame has been written yet, so nothing may come from one.
            self.ticket.next = self.no_ticket.val();
            self.tried.next = self.ticket.val().attempt;
            self.ticket.next.awaited = true;
            self.ticket.next.opening = true;
            self.ticket.next.matters = true;
            self.ticket.next.alpha = self.job.val().alpha;
            self.ticket.next.beta = self.job.val().beta;
            self.ticket.next.depth = self.job.val().depth;
            self.ticket.next.ply = self.job.val().ply;
            self.ticket.next.skip = self.job.val().lead_spot;
            self.plan.next.ready = true;
        }
        self.ticket.next.context = self.current.val();

        self.order.next.context = self.current.val();
        self.order.next.keeps = self.enters.val();
        self.order.next.stays = self.deed.val().follows || self.deed.val().ascends;
        self.order.next.moves =
            self.order.val().stays || (self.ticket.val().awaited && !self.ticket.val().opening);
        self.order.next.lifts = self.deed.val().ascends;
        self.order.next.wipes = false;
        self.order.next.spot = self.tried.val().spot;
        if self.deed.val().ascends {
            self.stop.next = self.outlook.val().way_up;
        } else {
            self.stop.next = self.outlook.val().way_down;
        }
        if self.order.val().stays {
            self.order.next.spot = self.stop.val().spot;
        }
        // The job's own node is the child of a move that places no stone.
        self.order.next.white = self.white.val()
            ^ (self.enters.val() || self.deed.val().ascends || self.ticket.val().opening);
        self.order.next.white_to_move = !self.order.val().white;
        self.errand.next.order = self.order.val();
        self.errand.next.ticket = self.ticket.val();
        self.errand.next.plan = self.plan.val();
    }
}
