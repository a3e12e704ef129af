//! The search in software: fail-soft principal-variation search, by recursion.
//!
//! It has the rules that the fabric has, and besides [chases](super::chase) each node for both sides.

use super::chase::{Chase, Parries, Run};
use super::corrections::Corrections;
use super::first_look::FirstLook;
use super::frame::{Admission, Expectation, Frame};
use super::hash::{Bound, Entry};
use super::judge::Judge;
use super::parrying::Parrying;
use super::worker::{Stopped, Worker};
use crate::{
    Accelerator, Candidate, Filter, Game, Lead, MAX_PLY, Margins, Node, Report, Score, Spot, Stone,
    stone_key,
};

/// One thread's search.
pub(crate) struct Search<'a, A: ?Sized> {
    pub worker: Worker<'a, A>,
    pub judge: Judge<'a>,
    chase: Option<Box<Chase>>,
    corrections: Corrections,
}

impl<'a, A: Accelerator + ?Sized> Search<'a, A> {
    /// For `game`, whose position the worker's accelerator holds.
    pub fn new(worker: Worker<'a, A>, margins: &'a Margins, game: &Game) -> Self {
        Self {
            worker,
            judge: Judge::new(margins, game.rules()),
            chase: Chase::new(game, margins.chase_steps),
            corrections: Corrections::NONE,
        }
    }

    #[inline(always)]
    pub fn play(&mut self, spot: Spot, stone: Stone) {
        self.worker.accelerator.play(spot, stone);
        if let Some(chase) = &mut self.chase {
            chase.toggle(spot, stone);
        }
    }

    #[inline(always)]
    pub fn undo(&mut self, spot: Spot, stone: Stone) {
        self.worker.accelerator.undo(spot, stone);
        if let Some(chase) = &mut self.chase {
            chase.toggle(spot, stone);
        }
    }

    /// A run of fours for the mover that would score more than the node's alpha.
    #[inline(always)]
    pub fn own_run(&mut self, node: &Node, key: u64, report: &Report) -> Option<Run> {
        let may_run = report.own.four && !report.own.five && !report.foe.five;
        let most_plies = (Score::WIN.0 - node.alpha.0 - 1).min(MAX_PLY) - node.ply;
        self.chase.as_mut().filter(|_| may_run)?.run(node.side, key, most_plies)
    }

    /// Plays `spot` for the side that `child` follows, searches `child`, and takes the stone back.
    /// `key` belongs to the position before the stone, and the score is for its player.
    #[inline(always)]
    pub fn try_move(&mut self, spot: Spot, key: u64, child: Node) -> Result<Score, Stopped> {
        self.descend(spot, key, child, Expectation::Matters, false)
    }

    /// The same. `is_barren` says that the child's mover had no run of fours before the stone, and
    /// so has none now.
    #[inline(always)]
    fn descend(
        &mut self,
        spot: Spot,
        key: u64,
        child: Node,
        expected: Expectation,
        is_barren: bool,
    ) -> Result<Score, Stopped> {
        let (stone, key) = (!child.side, key ^ stone_key(spot, !child.side));
        self.worker.count_node()?;
        // The horizon never probes, and even a prefetch waits for its page to be looked up.
        if child.depth > 0 {
            self.worker.table().prefetch(key);
        }
        self.worker.path[child.ply as usize] = (spot, stone);
        self.play(spot, stone);
        let score = self.node(child, key, expected, is_barren);
        self.undo(spot, stone);
        Ok(-score?)
    }

    #[inline(always)]
    fn correction_index(&self, node: &Node) -> usize {
        Corrections::index(self.worker.path[node.ply as usize])
    }

    fn node(
        &mut self,
        node: Node,
        key: u64,
        expected: Expectation,
        is_barren: bool,
    ) -> Result<Score, Stopped> {
        let (shift, table) =
            (self.corrections.shift(self.correction_index(&node)), self.worker.table());
        let report = self.worker.accelerator.report(node.side).shifted(shift);
        let look = self.judge.open(node, expected, &report, || table.probe(key));
        let (may_gain, may_be_threatened) = match look {
            FirstLook::Settled(score) => return Ok(score),
            FirstLook::Leaf(score) => (score < node.beta, score >= node.beta && node.depth > 0),
            FirstLook::Expand(frame) => (true, frame.filter == Filter::All),
        };
        if may_gain
            && !is_barren
            && let Some(run) = self.own_run(&node, key, &report)
        {
            return Ok(self.win_by(run, &node, key));
        }
        if may_be_threatened && let Some((run, parries)) = self.threat(&node, key, &report) {
            let hint = table.probe(key).and_then(|entry| entry.best);
            let expects_cut = expected != Expectation::Fails && node.is_scout();
            let frame = Frame { hint, expects_cut, ..Frame::broad(node, &report) };
            return self.parry(frame, key, run, parries);
        }
        match look {
            FirstLook::Settled(score) | FirstLook::Leaf(score) => Ok(score),
            // The chase has tried these fours, and gone further.
            FirstLook::Expand(frame)
                if frame.filter == Filter::LinkedFours && self.chase.is_some() =>
            {
                Ok(frame.score)
            }
            FirstLook::Expand(frame) => self.expand(frame, key),
        }
    }

    fn win_by(&self, run: Run, node: &Node, key: u64) -> Score {
        if node.depth > 0 {
            let (score, best) = (Score::win_at(run.plies), Some((run.first, true)));
            let entry = Entry { score, bound: Bound::Lower, depth: node.depth, best };
            self.worker.table().store(key, entry);
        }
        Score::win_at(node.ply + run.plies)
    }

    /// The run that the foe would have if the mover passed. An open three needs no chase.
    #[inline(always)]
    fn threat(&mut self, node: &Node, key: u64, report: &Report) -> Option<(Run, Parries)> {
        let chase = self.chase.as_mut().filter(|_| report.foe.four && !report.foe.open_four)?;
        let run = chase.run(!node.side, key, MAX_PLY - node.ply - 1)?;
        Some((run, chase.parries(node.side)))
    }

    /// Searches a threatened node as if it faced an open three, whatever its evaluation.
    #[inline(never)]
    fn parry(
        &mut self,
        frame: Frame,
        key: u64,
        run: Run,
        parries: Parries,
    ) -> Result<Score, Stopped> {
        let (Node { side, ply, .. }, scorer) = (frame.node, &mut *self.worker.accelerator);
        let hint =
            frame.hint.filter(|&(spot, _)| parries.spots.has(spot) && scorer.allows(spot, side));
        let score = -Score::win_at(ply + 1 + run.plies);
        let mut frame =
            Frame { filter: Filter::Defences, hint, score, alpha: frame.alpha.max(score), ..frame };
        let mut moves = Parrying::new(parries);
        self.try_moves(&mut frame, key, |scorer| moves.next(scorer, side))?;
        Ok(self.close(&frame, key))
    }

    #[inline(always)]
    fn expand(&mut self, mut frame: Frame, key: u64) -> Result<Score, Stopped> {
        // A key can match by chance, so the hint may not be a move here at all.
        let side = frame.node.side;
        frame.hint = frame.hint.filter(|&(spot, _)| self.worker.accelerator.allows(spot, side));
        if self.worker.hands_off(&frame.node) {
            self.hand_off(&mut frame)?;
        } else {
            let (filter, mut last) = (frame.filter, None);
            self.try_moves(&mut frame, key, |scorer| {
                last = scorer.next_move(side, filter, last);
                last
            })?;
        }
        Ok(self.close(&frame, key))
    }

    #[inline(always)]
    fn close(&mut self, frame: &Frame, key: u64) -> Score {
        if let Some(entry) = frame.entry() {
            self.worker.table().store(key, entry);
            if self.judge.margins.corrects {
                self.corrections.learn(self.correction_index(&frame.node), frame.evaluation, entry);
            }
        }
        frame.found().score
    }

    #[inline(always)]
    fn try_moves(
        &mut self,
        frame: &mut Frame,
        key: u64,
        mut next_move: impl FnMut(&mut A) -> Option<Candidate>,
    ) -> Result<(), Stopped> {
        let (mut pending, is_barren) = (frame.hint, frame.filter == Filter::All);
        while !frame.is_cut() {
            let (chosen, gap) = if let Some(hint) = pending.take() {
                (hint, 0)
            } else {
                if !frame.wants_more(&self.judge) {
                    break;
                }
                let Some(candidate) = next_move(self.worker.accelerator) else { break };
                frame.top_score = frame.top_score.max(candidate.score);
                if frame.hint.is_some_and(|(spot, _)| spot == candidate.spot) {
                    continue;
                }
                match frame.admits(&self.judge, candidate) {
                    Admission::Try => {}
                    Admission::Prune => break,
                    Admission::GiveUp => {
                        frame.give_up();
                        break;
                    }
                }
                ((candidate.spot, candidate.four), frame.top_score - candidate.score)
            };
            let mut next = Some(frame.begin(&self.judge, chosen, gap));
            while let Some(attempt) = next {
                let score =
                    self.descend(attempt.spot, key, attempt.child, attempt.expected, is_barren)?;
                next = frame.conclude(&self.judge, &attempt, score);
            }
        }
        Ok(())
    }

    #[cold]
    fn hand_off(&mut self, frame: &mut Frame) -> Result<(), Stopped> {
        let lead = frame.hint.map_or(Lead::None, |(spot, four)| Lead::First { spot, four });
        let (found, four) = self.worker.search_in_unit(frame.node, lead)?;
        (frame.score, frame.best) = (found.score, found.best.map(|spot| (spot, four)));
        Ok(())
    }
}
