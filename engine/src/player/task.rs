//! One thread's part in a decision.

use crate::search::Search;
use crate::search::ranking::Ranking;
use crate::search::root::Root;
use crate::search::worker::{Team, Worker};
use crate::{Accelerator, Game, Margins, Point, Spot, Thought};

/// The moves to search.
pub(super) enum Top {
    /// For the best alone. With `hurry`, the search stops once every move but one loses.
    Choice {
        root: Root,
        hurry: bool,
    },
    Ranking(Ranking),
}

impl Top {
    fn key(&self) -> u64 {
        match self {
            Self::Choice { root, .. } => root.key,
            Self::Ranking(ranking) => ranking.key,
        }
    }
}

/// What each thread is given. Its accelerator holds the game's position.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub game: &'a Game,
    pub top: &'a Top,
    pub margins: &'a Margins,
    pub team: &'a Team<'a>,
    pub last_depth: u32,
    /// Thread 0 hands off to a search unit.
    pub has_unit: bool,
}

impl<'a> Task<'a> {
    /// Thread 0 says when to stop. The others search the same root on the same hash table; they
    /// skip every other depth, so as to run ahead of it rather than beside it. None can run ahead of
    /// a search unit, so the first helper watches its move instead. `goes_on` sees each iteration's
    /// result.
    pub fn run<A: Accelerator + ?Sized>(
        self,
        accelerator: &mut A,
        handoff: u32,
        thread: u32,
        goes_on: &mut dyn FnMut(&[Thought]) -> bool,
    ) -> Vec<Thought> {
        let depths =
            (1..=self.last_depth).filter(|depth| thread == 0 || (depth + thread).is_multiple_of(2));
        let search = &mut self.search(accelerator, handoff, thread);
        match self.top {
            Top::Choice { root, .. } if thread == 1 && self.has_unit => {
                let mut root = root.clone();
                search.keep_watch(&mut root, self.last_depth);
                vec![self.thought(search, &root)]
            }
            Top::Choice { root, hurry } => {
                vec![self.choose(search, root.clone(), depths, *hurry, goes_on)]
            }
            Top::Ranking(ranking) => {
                let mut latest = ranking.lines().unwrap_or_default();
                search.rank(&mut ranking.clone(), self.game, depths, &mut |lines| {
                    goes_on(&lines);
                    latest = lines;
                });
                latest
            }
        }
    }

    fn choose<A: Accelerator + ?Sized>(
        self,
        search: &mut Search<A>,
        mut root: Root,
        depths: impl Iterator<Item = u32>,
        hurry: bool,
        goes_on: &mut dyn FnMut(&[Thought]) -> bool,
    ) -> Thought {
        let mut line = Vec::new();
        search.deepen(&mut root, depths, hurry, |search, root| {
            let mut latest = self.thought(search, root);
            // A small hash table may have lost the end of a line that still stands.
            if line.starts_with(&latest.pv) {
                latest.pv.clone_from(&line);
            }
            line.clone_from(&latest.pv);
            goes_on(&[latest])
        });
        // An iteration that was cut short leaves bounds in the table, which make no line.
        let last = self.thought(search, &root);
        if line.first() == Some(&last.best) { Thought { pv: line, ..last } } else { last }
    }

    fn thought<A: Accelerator + ?Sized>(self, search: &mut Search<A>, root: &Root) -> Thought {
        let (spot, score) = root.choice();
        let (best, nodes) = (spot.point(self.game.rules()), search.worker.report_nodes());
        let pv = search.expected_line(self.game, root.key, spot);
        Thought { best, score, depth: root.depth, nodes, pv }
    }

    /// The line of a proved win or loss, up to the five.
    pub fn whole_line<A: Accelerator + ?Sized>(
        self,
        accelerator: &mut A,
        handoff: u32,
        thought: &Thought,
    ) -> Vec<Point> {
        let first = Spot::of(thought.best, self.game.rules());
        let mut search = self.search(accelerator, handoff, 0);
        search.whole_line(self.game, self.top.key(), first, thought.score)
    }

    fn search<'s, A: Accelerator + ?Sized>(
        self,
        accelerator: &'s mut A,
        handoff: u32,
        thread: u32,
    ) -> Search<'s, A>
    where
        'a: 's,
    {
        if handoff > 0 {
            accelerator.tune(self.margins);
            accelerator.age();
        }
        let worker = Worker::new(accelerator, self.team, thread as usize, handoff);
        Search::new(worker, self.margins, self.game)
    }
}
