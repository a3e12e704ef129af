//! One job, searched by all the contexts in turns.
//!
//! They share the frames of the tree. Any context may take a node's next move once the first has
//! failed to end it, or at once if all are expected to fail. Whoever brings the last result, or one
//! that reaches beta, carries the node's value to its parent; a context with nothing to do walks to
//! a node that has a move to spare.

use std::collections::VecDeque;

use super::roster::{Roster, Way};
use super::table::Table;
use crate::model::{LazyScorer, Notes};
use crate::schedule::{REPLY_SLOTS, SHARED_DEPTH};
use crate::search::first_look::FirstLook;
use crate::search::frame::{Admission, Attempt, Expectation, Frame};
use crate::search::judge::Judge;
use crate::{
    Answer, Candidate, Entry, Event, Filter, Found, Job, Lead, MAX_PLY, Node, Observer, Report,
    Score, Spot, Stone, Verdict, stone_key,
};

/// How many nodes pass between looks at the abort signal.
const ABORT_PERIOD: u32 = 256;

/// A frame with what its contexts need to share it.
#[derive(Clone, Copy)]
struct Shared {
    frame: Frame,
    /// The search of its parent's that it answers.
    way_in: Attempt,
    /// The next move in order. Whoever took the last one brings it with that one's reply.
    upcoming: Option<Candidate>,
    /// Moves begun and not concluded.
    unfinished: u32,
    /// One of those is being searched again. It may well end the node, so no other is begun.
    rechecking: bool,
}

impl Shared {
    fn is_answered(&self) -> bool {
        self.frame.tried > self.unfinished
    }

    fn admission(&self, judge: &Judge) -> Admission {
        // Before any move has a score, none is begun that a move which holds would prune.
        let frame =
            if self.is_answered() { self.frame } else { Frame { score: Score(0), ..self.frame } };
        let wanted = |_: &Candidate| !self.rechecking && !frame.is_cut() && frame.wants_more(judge);
        self.upcoming.filter(wanted).map_or(Admission::Prune, |it| frame.admits(judge, it))
    }

    fn is_open(&self, judge: &Judge) -> bool {
        let Frame { node, expects_cut, .. } = self.frame;
        let should_fail = node.is_scout() && !expects_cut;
        (should_fail || self.is_answered())
            && node.depth >= SHARED_DEPTH
            && self.admission(judge) == Admission::Try
    }
}

/// A move on its way through the datapath.
#[derive(Clone, Copy)]
struct Ticket {
    attempt: Attempt,
    /// What the hash table had when it set out.
    entry: Option<Entry>,
    /// And what the corrections had.
    shift: i32,
    /// The move after it, if this search of it asked.
    upcoming: Option<Candidate>,
}

/// What a context has to do in its next turn.
#[derive(Clone, Copy)]
enum Errand {
    Hear(Ticket),
    /// Its node's child has ended with this score.
    Carry(Attempt, Score),
    Wander,
}

/// What came of a move or of the job's own node.
enum Reply {
    Score(Score),
    /// Its evaluation leaves it only fours. Its first move was selected from all, so it is tried
    /// again with no depth.
    Razored,
    /// It has a first move, which is this.
    Expand(Frame, (Spot, bool)),
}

/// The unit's parts, lent for one job.
pub(super) struct Unit<'a, O> {
    pub scorers: &'a mut [LazyScorer],
    pub notes: &'a mut Notes,
    pub table: &'a mut Table,
    pub observer: &'a mut O,
    pub judge: Judge<'a>,
    /// Empty points at the job's node.
    pub room: usize,
    pub abort: &'a mut dyn FnMut() -> bool,
}

pub(super) struct Crew<'a, O> {
    unit: Unit<'a, O>,
    roster: Roster,
    errands: Vec<Errand>,
    /// By height, then by id.
    frames: Vec<Vec<Shared>>,
    /// Whose reply comes in each of the next slots.
    replies: VecDeque<Option<usize>>,
    first_ply: i32,
    budget: u32,
    answer: Answer,
    ended: bool,
}

impl<'a, O: Observer> Crew<'a, O> {
    /// Searches the position that every scorer holds.
    pub fn run(unit: Unit<'a, O>, job: Job, lead: Lead) -> Answer {
        let contexts = unit.scorers.len();
        let mut crew = Self {
            unit,
            roster: Roster::new(contexts),
            errands: vec![Errand::Wander; contexts],
            frames: vec![Vec::new(); MAX_PLY as usize + 1],
            replies: vec![None; REPLY_SLOTS].into(),
            first_ply: job.node.ply,
            budget: job.budget,
            answer: Verdict { found: None, nodes: 0 }.into(),
            ended: false,
        };
        crew.unit.observer.note(Event::Start);
        crew.open_job(job.node, lead);
        let mut idle = None;
        while !crew.is_done() {
            // The next turn is chosen while this one is taken, so from what was known before it.
            let current = crew.replies.pop_front().flatten().or(idle);
            crew.replies.push_back(None);
            idle = crew.neediest(current);
            match current {
                Some(context) => crew.turn(context),
                None => crew.unit.observer.wait(1),
            }
        }
        crew.answer
    }

    fn is_done(&self) -> bool {
        let at_rest = |(context, errand)| {
            self.roster.height(context) == 0 && !matches!(errand, &Errand::Hear(_))
        };
        self.ended && self.errands.iter().enumerate().all(at_rest)
    }

    /// Who gets a slot in which no reply comes. No context takes two turns in a row.
    fn neediest(&self, current: Option<usize>) -> Option<usize> {
        let others = || (0..self.errands.len()).filter(|&context| Some(context) != current);
        let has_somewhere_to_go = |&context: &usize| {
            matches!(self.errands[context], Errand::Wander)
                && (self.roster.id(context).is_none() || self.roster.any_work())
        };
        let carrier = others().find(|&context| matches!(self.errands[context], Errand::Carry(..)));
        carrier.or_else(|| others().find(has_somewhere_to_go))
    }

    /// The first turns, which the first context takes alone.
    fn open_job(&mut self, mut node: Node, lead: Lead) {
        let reply = loop {
            let (report, entry) =
                (self.report(0, node.side, 0), self.unit.table.probe(self.key(0)));
            self.unit.observer.wait(REPLY_SLOTS as u32);
            match self.judge(0, (node, Expectation::Given), &report, entry, lead) {
                Reply::Razored => node.depth = 0,
                reply => break reply,
            }
        };
        match reply {
            Reply::Expand(frame, first) => {
                let spot = Spot::default();
                let way_in = Attempt {
                    spot,
                    four: false,
                    child: node,
                    expected: Expectation::Given,
                    whole: true,
                    reduced: false,
                };
                self.start_frame(0, 0, frame, way_in, first);
            }
            Reply::Score(score) => {
                self.answer.verdict.found = Some(Found { score, best: None });
                self.end();
            }
            Reply::Razored => {}
        }
    }

    fn turn(&mut self, context: usize) {
        let errand = std::mem::replace(&mut self.errands[context], Errand::Wander);
        let mut reply = None;
        if let Errand::Hear(Ticket { attempt, entry, shift, .. }) = errand {
            let (stone, child) = ((attempt.spot, !attempt.child.side), attempt.child);
            self.play(context, stone);
            let report = self.report(context, child.side, shift);
            let heard = self.judge(context, (child, attempt.expected), &report, entry, Lead::None);
            let stays = matches!(heard, Reply::Expand(..)) && self.stands(context);
            if !stays {
                self.undo(context, stone);
            }
            reply = Some(heard);
        }
        let Some(id) = self.roster.id(context) else { return self.go_up(context) };
        if self.ended {
            return self.unit.observer.wait(1);
        }

        let (height, judge) = (self.roster.height(context), self.unit.judge);
        let shared = &mut self.frames[height][id];
        let (attempt, score) = match (errand, reply) {
            (Errand::Hear(Ticket { mut attempt, upcoming, .. }), Some(reply)) => {
                shared.upcoming = shared.upcoming.or(upcoming);
                match reply {
                    Reply::Score(score) => (attempt, -score),
                    Reply::Razored => {
                        attempt.child.depth = 0;
                        self.publish(context);
                        self.unit.observer.wait(1);
                        return self.send(context, attempt, None);
                    }
                    Reply::Expand(frame, first) => {
                        self.publish(context);
                        let id = self.roster.enter(context, (attempt.spot, !frame.node.side));
                        return self.start_frame(context, id, frame, attempt, first);
                    }
                }
            }
            (Errand::Carry(attempt, score), _) => (attempt, score),
            _ if self.roster.is_open(context) => return self.take_upcoming(context),
            _ => return self.wander(context),
        };

        if let Some(again) = shared.frame.conclude(&judge, &attempt, score) {
            shared.rechecking = true;
            self.publish(context);
            return self.try_move(context, again, None);
        }
        shared.unfinished -= 1;
        shared.rechecking &= !attempt.whole;
        match shared.admission(&judge) {
            Admission::Try => self.take_upcoming(context),
            _ if shared.unfinished > 0 && !shared.frame.is_cut() => {
                // The way is chosen in its next turn, once all know that this node is closed.
                self.publish(context);
                self.unit.observer.wait(1);
            }
            admission => {
                if admission == Admission::GiveUp {
                    shared.frame.give_up();
                }
                self.finish(context);
            }
        }
    }

    fn key(&self, context: usize) -> u64 {
        self.unit.scorers[context].key()
    }

    fn stands(&self, context: usize) -> bool {
        !self.ended && self.roster.id(context).is_some()
    }

    fn shared(&mut self, context: usize) -> &mut Shared {
        &mut self.frames[self.roster.height(context)][self.roster.id(context).unwrap_or(0)]
    }

    /// Tells the others whether the context's node has a move to spare.
    fn publish(&mut self, context: usize) {
        let judge = self.unit.judge;
        let open = self.shared(context).is_open(&judge);
        self.roster.set_open(context, open);
    }

    fn report(&mut self, context: usize, side: Stone, shift: i32) -> Report {
        let report = self.unit.scorers[context].report(side, shift, self.unit.notes);
        self.answer.absorb(report.evaluation);
        report
    }

    /// A node with no move to try is a leaf here, and so leaves no hash entry.
    fn judge(
        &mut self,
        context: usize,
        (node, expected): (Node, Expectation),
        report: &Report,
        entry: Option<Entry>,
        lead: Lead,
    ) -> Reply {
        let Unit { scorers, notes, judge, room, .. } = &mut self.unit;
        let scorer = &mut scorers[context];
        let is_full = (node.ply - self.first_ply) as usize == *room;
        let mut frame = match judge.open_with(node, expected, report, entry, lead) {
            FirstLook::Leaf(_) if is_full && node.depth > 0 && node.ply < MAX_PLY => {
                return Reply::Score(Score(0));
            }
            FirstLook::Settled(score) | FirstLook::Leaf(score) => return Reply::Score(score),
            FirstLook::Expand(frame) if frame.node.depth == 0 && node.depth > 0 => {
                return Reply::Razored;
            }
            FirstLook::Expand(frame) => frame,
        };
        let first = match frame.is_root {
            true => next_move(scorer, notes, &frame, None),
            false => scorer.next_move(node.side, frame.filter, None, notes),
        };
        frame.top_score = first.map_or(0, |first| first.score);
        frame.hint =
            frame.hint.filter(|&(spot, _)| frame.is_root || scorer.allows(spot, node.side));
        let is_wanted = |&first: &Candidate| {
            let fours_allow =
                frame.wants_more(judge) && frame.admits(judge, first) == Admission::Try;
            !frame.is_cut() && (frame.filter != Filter::LinkedFours || fours_allow)
        };
        match first.filter(is_wanted) {
            Some(first) => {
                let hint = frame.hint.filter(|_| !frame.is_root);
                Reply::Expand(frame, hint.unwrap_or((first.spot, first.four)))
            }
            None => Reply::Score(frame.found().score),
        }
    }

    fn start_frame(
        &mut self,
        context: usize,
        id: usize,
        mut frame: Frame,
        way_in: Attempt,
        (spot, four): (Spot, bool),
    ) {
        let is_hint = frame.hint == Some((spot, four));
        let after = (!is_hint).then_some(Candidate { score: frame.top_score, spot, four });
        let attempt = frame.begin(&self.unit.judge, (spot, four), 0);
        let upcoming = self.select(context, &frame, after);
        let shared = Shared { frame, way_in, upcoming: None, unfinished: 1, rechecking: false };
        let frames = &mut self.frames[self.roster.height(context)];
        frames.resize(frames.len().max(id + 1), shared);
        frames[id] = shared;
        self.try_move(context, attempt, upcoming);
    }

    fn take_upcoming(&mut self, context: usize) {
        let judge = self.unit.judge;
        let shared = self.shared(context);
        let Some(chosen) = shared.upcoming.take() else { return };
        let gap = shared.frame.top_score - chosen.score;
        let attempt = shared.frame.begin(&judge, (chosen.spot, chosen.four), gap);
        shared.unfinished += 1;
        let frame = shared.frame;
        let upcoming = self.select(context, &frame, Some(chosen));
        self.roster.set_open(context, false);
        self.try_move(context, attempt, upcoming);
    }

    /// The fabric always selects, but the model spares itself a move that cannot be wanted.
    fn select(
        &mut self,
        context: usize,
        frame: &Frame,
        after: Option<Candidate>,
    ) -> Option<Candidate> {
        let may_be_wanted = frame.is_broad() || frame.wants_more(&self.unit.judge);
        may_be_wanted
            .then(|| next_move(&mut self.unit.scorers[context], self.unit.notes, frame, after))?
    }

    /// Counts a node and sends it off, unless the job must stop here.
    fn try_move(&mut self, context: usize, attempt: Attempt, upcoming: Option<Candidate>) {
        let nodes = &mut self.answer.verdict.nodes;
        let due = *nodes % ABORT_PERIOD == ABORT_PERIOD - 1;
        if *nodes == self.budget || due && (self.unit.abort)() {
            return self.end();
        }
        *nodes += 1;
        self.unit.observer.note(Event::Play);
        self.send(context, attempt, upcoming);
    }

    fn send(&mut self, context: usize, attempt: Attempt, upcoming: Option<Candidate>) {
        let key = self.key(context) ^ stone_key(attempt.spot, !attempt.child.side);
        let entry = (attempt.child.depth > 0).then(|| self.unit.table.probe(key)).flatten();
        let shift = self.unit.table.shift((attempt.spot, !attempt.child.side));
        self.errands[context] = Errand::Hear(Ticket { attempt, entry, shift, upcoming });
        self.replies.pop_back();
        self.replies.push_back(Some(context));
    }

    fn finish(&mut self, context: usize) {
        let Shared { frame, way_in, .. } = *self.shared(context);
        let height = self.roster.height(context);
        if let Some(entry) = frame.entry() {
            self.unit.table.store(self.key(context), entry);
            if height > 0 && self.unit.judge.margins.corrects {
                self.unit.table.learn((way_in.spot, !frame.node.side), frame.evaluation, entry);
            }
        }
        if height == 0 {
            self.answer.verdict.found = Some(frame.found());
            self.answer.best_is_four = frame.best.is_some_and(|(_, four)| four);
            return self.end();
        }
        self.roster.company(context).for_each(|other| self.evict(other, height));
        self.go_up(context);
        self.errands[context] = Errand::Carry(way_in, -frame.found().score);
    }

    fn end(&mut self) {
        self.ended = true;
        (0..self.errands.len()).for_each(|context| self.evict(context, 0));
        self.unit.observer.wait(1);
    }

    fn evict(&mut self, context: usize, height: usize) {
        self.roster.evict(context, height);
        if matches!(self.errands[context], Errand::Carry(..)) {
            self.errands[context] = Errand::Wander;
        }
    }

    fn wander(&mut self, context: usize) {
        match self.roster.way(context) {
            Way::Up => self.go_up(context),
            Way::Down(guide) => {
                let stone = self.roster.follow(context, guide);
                self.play(context, stone);
                self.unit.observer.follow();
            }
            Way::Nowhere => self.unit.observer.wait(1),
        }
    }

    fn go_up(&mut self, context: usize) {
        if let Some(stone) = self.roster.leave(context) {
            self.undo(context, stone);
        }
        self.unit.observer.note(Event::Undo);
    }

    fn play(&mut self, context: usize, (spot, stone): (Spot, Stone)) {
        self.unit.scorers[context].play(spot, stone);
    }

    fn undo(&mut self, context: usize, (spot, stone): (Spot, Stone)) {
        self.unit.scorers[context].undo(spot, stone);
    }
}

/// The frame's move after `after`, other than its hint.
fn next_move(
    scorer: &mut LazyScorer,
    notes: &mut Notes,
    frame: &Frame,
    after: Option<Candidate>,
) -> Option<Candidate> {
    let mut next = |after| scorer.next_move(frame.node.side, frame.filter, after, notes);
    let found = next(after)?;
    if frame.hint.is_some_and(|(spot, _)| spot == found.spot) {
        next(Some(found))
    } else {
        Some(found)
    }
}
