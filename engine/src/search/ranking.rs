//! The top of the tree for analysis: the first few of the root's moves, each with an exact score.

use std::cmp::Reverse;

use super::descent::Search;
use super::root::{ITERATIONS_AFTER_DECISION, Window};
use super::worker::Stopped;
use crate::scorer::moves;
use crate::{
    Accelerator, Aim, Candidate, Filter, Game, Node, Outcome, PLY, Point, Question, Score, Scorer,
    Thought,
};

/// Within an iteration, the lines are reported again after this many nodes.
const NODES_BETWEEN_REPORTS: u64 = 200_000;

/// A root move and what is known of it.
#[derive(Clone)]
struct Ranked {
    candidate: Candidate,
    /// A proof counts only with its whole line, unless the score is a mere bound.
    thought: Thought,
    /// Whether the score is more than a bound that keeps the move out of the answer.
    is_exact: bool,
    /// How many more iterations may look for a quicker win.
    patience: u32,
}

/// The moves of a position that is being analysed, which the scorer holds.
#[derive(Clone)]
pub(crate) struct Ranking {
    pub key: u64,
    /// What the threats ask for. Other moves are listed too, and lose at once.
    filter: Filter,
    /// The score that the best line is nearest to.
    target: Score,
    wanted: usize,
    moves: Vec<Ranked>,
}

impl Ranking {
    pub fn new(scorer: &mut impl Scorer, game: &Game, key: u64, question: &Question) -> Self {
        let (side, report) = (game.to_move(), scorer.report(game.to_move()));
        let ranked = |candidate: Candidate| {
            let (best, mut next) = (candidate.spot.point(game.rules()), game.clone());
            next.play(best).ok().filter(|()| !question.excluded.contains(&best))?;
            let score = match next.outcome() {
                Some(Outcome::Win(_)) => Score::win_at(1),
                Some(Outcome::Draw) => Score(0),
                None => report.evaluation,
            };
            let thought = Thought { best, score, depth: 0, nodes: 0, pv: vec![best] };
            let patience = if next.outcome().is_some() { 0 } else { ITERATIONS_AFTER_DECISION };
            Some(Ranked { candidate, thought, is_exact: true, patience })
        };
        let (target, wanted) = match question.aim {
            Aim::Best(lines) => (Score::INFINITE, lines),
            Aim::Defences => (Score::INFINITE, usize::MAX),
            Aim::Nearest(score, lines) => (score, lines),
        };
        let filter = match (report.foe.five, report.foe.open_four) {
            (true, _) => Filter::Blocks,
            (_, true) => Filter::Defences,
            _ => Filter::All,
        };
        let moves = moves(scorer, side, Filter::All).into_iter().filter_map(ranked).collect();
        let mut ranking = Self { key, filter, target, wanted: wanted.max(1), moves };
        ranking.sort();
        ranking
    }

    /// A win goes before all, unless an even move is wanted.
    fn miss(&self, score: Score) -> i32 {
        (score.0 - self.target.0).abs()
    }

    /// A move that may hold goes before one that is lost, whatever is known of it.
    fn sort(&mut self) {
        let mut moves = std::mem::take(&mut self.moves);
        moves.sort_by_key(|Ranked { thought, is_exact, .. }| {
            (
                thought.score.is_loss(),
                Reverse(*is_exact),
                is_exact.then(|| self.miss(thought.score)),
            )
        });
        self.moves = moves;
    }

    fn first(&self) -> &[Ranked] {
        &self.moves[..self.wanted.min(self.moves.len())]
    }

    /// The answer, unless a line has just dropped out of it and no other has taken its place.
    pub fn lines(&self) -> Option<Vec<Thought>> {
        let mut sorted = self.clone();
        sorted.sort();
        sorted.first().iter().map(|it| it.is_exact.then(|| it.thought.clone())).collect()
    }

    /// The scores that would put a move among the first of those that this iteration has `found`.
    /// Any would, while those are too few.
    fn admitted(&self, found: &mut [i32]) -> Option<(Score, Score)> {
        let miss = (self.wanted <= found.len()).then(|| found.select_nth_unstable(self.wanted - 1));
        let (miss, infinite) = (*miss?.1, Score::INFINITE);
        let (low, high) = (Score(self.target.0 - miss), Score(self.target.0 + miss));
        Some((low.max(-infinite), high.min(infinite)))
    }
}

impl Ranked {
    fn is_settled(&self) -> bool {
        self.patience == 0 && self.is_exact
    }
}

impl<A: Accelerator + ?Sized> Search<'_, A> {
    /// Searches each of `depths` in turn, until the limits end it or the answer is proved. `report`
    /// gets the lines whenever they are worth showing, and for the last time at the end.
    pub fn rank(
        &mut self,
        ranking: &mut Ranking,
        game: &Game,
        depths: impl Iterator<Item = u32>,
        report: &mut dyn FnMut(Vec<Thought>),
    ) {
        let mut reported = 0;
        let mut publish = |search: &mut Self, ranking: &Ranking, interval| {
            let nodes = search.worker.report_nodes();
            if let Some(lines) = (nodes >= reported + interval).then(|| ranking.lines()).flatten() {
                reported = nodes;
                report(lines.into_iter().map(|line| Thought { nodes, ..line }).collect());
            }
        };
        for depth in depths {
            let pass = self.rank_once(ranking, game, depth, &mut publish);
            publish(self, ranking, 0);
            if pass.is_err() || ranking.first().iter().all(Ranked::is_settled) {
                break;
            }
        }
    }

    fn rank_once(
        &mut self,
        ranking: &mut Ranking,
        game: &Game,
        depth: u32,
        publish: &mut impl FnMut(&mut Self, &Ranking, u64),
    ) -> Result<(), Stopped> {
        let (margins, side, key) = (self.judge.margins, game.to_move(), ranking.key);
        let node @ Node { alpha, beta, .. } = Node::root(side, depth);
        // The policy knows which moves are good, but not which are even.
        let seeks_best = ranking.target == Score::INFINITE;
        let width = ranking.wanted.saturating_add(margins.root_row(node.depth).move_limit as usize);
        let top_score = ranking.moves.iter().map(|it| it.candidate.score).max().unwrap_or(0);
        let (mut found, mut tried, lists_all) =
            (Vec::new(), 0, ranking.wanted >= ranking.moves.len());
        for index in 0..ranking.moves.len() {
            let admitted = ranking.admitted(&mut found).filter(|(low, _)| !low.is_loss());
            let ranked = &mut ranking.moves[index];
            let Candidate { four, score: order, .. } = ranked.candidate;
            let whole = margins.child_depth(node.depth, ranking.filter, four);
            if let Some((alpha, beta)) = admitted.filter(|_| !ranked.is_settled()) {
                if ranked.thought.score.is_loss() || alpha >= beta || seeks_best && tried >= width {
                    ranked.is_exact &= ranked.thought.score.is_proved();
                    continue;
                }
                let (gap, beta) =
                    if seeks_best { (top_score - order, None) } else { (0, Some(beta)) };
                let reduction = margins.reduction(node.depth, true, tried as u32, gap).min(whole);
                let child = node.child(whole, alpha, beta.unwrap_or(Score(alpha.0 + 1)));
                if !self.scout(ranked, key, child, reduction, beta)? {
                    tried += usize::from(!ranked.thought.score.is_loss());
                    continue;
                }
            }
            if !ranked.is_settled() {
                let wants_proof = lists_all || index == 0;
                self.measure(ranked, game, key, node.child(whole, alpha, beta), wants_proof)?;
            }
            (ranked.thought.depth, tried) = (depth, tried + 1);
            let score = ranked.thought.score;
            found.push(ranking.miss(score));
            publish(self, ranking, NODES_BETWEEN_REPORTS);
        }
        ranking.sort();
        Ok(())
    }

    /// Whether a move gets past `child`'s window from below, and stays under any `ceiling`: first
    /// at a depth that is less by `reduction`, and then at its own.
    fn scout(
        &mut self,
        ranked: &mut Ranked,
        key: u64,
        child: Node,
        reduction: i32,
        ceiling: Option<Score>,
    ) -> Result<bool, Stopped> {
        let passes = |score| score > -child.beta && ceiling.is_none_or(|ceiling| score < ceiling);
        let (spot, reduced) =
            (ranked.candidate.spot, Node { depth: child.depth - reduction, ..child });
        let mut score = self.try_move(spot, key, reduced)?;
        if passes(score) && reduction > 0 {
            score = self.try_move(spot, key, child)?;
        }
        if !ranked.thought.score.is_proved() {
            (ranked.is_exact, ranked.thought.score) = (false, score.claimed(score.is_loss()));
        }
        Ok(passes(score))
    }

    /// Gives a move its exact score and its line. `child` is the position after it. A proof of a
    /// loss can cost more than all the other lines, so unless it is wanted, a likely loss will do.
    fn measure(
        &mut self,
        ranked: &mut Ranked,
        game: &Game,
        key: u64,
        child: Node,
        wants_proof: bool,
    ) -> Result<(), Stopped> {
        let (spot, before) = (ranked.candidate.spot, ranked.thought.score);
        let search = |this: &mut Self, alpha: Score, beta: Score| {
            this.try_move(spot, key, Node { alpha: -beta, beta: -alpha, ..child })
        };
        let score = if before.is_loss() {
            before
        } else if before.is_win() {
            // A proof stands, so only a quicker win is of interest.
            search(self, before, Score::INFINITE)?.max(before)
        } else {
            let mut window =
                Window::around(before, (child.depth / PLY + 1) as u32, self.judge.margins);
            loop {
                let score = search(self, window.alpha, window.beta)?;
                if score.is_loss() && !wants_proof || !window.widens_for(score) {
                    break score;
                }
            }
        };
        let Thought { score: known, pv, .. } = &mut ranked.thought;
        if !score.is_proved() {
            (*known, *pv) = (score.claimed(false), self.expected_line(game, key, spot));
        } else if score != before || !ranked.is_exact {
            let line = self.whole_line(game, key, spot, score);
            if ends_game(game, &line) {
                (*known, *pv) = (score, line);
            } else {
                self.worker.count_node()?;
                (*known, *pv) = (score.claimed(false), line);
            }
        }
        if known.is_proved() {
            ranked.patience = if known.is_loss() { 0 } else { ranked.patience.saturating_sub(1) };
        }
        ranked.is_exact = true;
        Ok(())
    }
}

fn ends_game(game: &Game, line: &[Point]) -> bool {
    let mut end = game.clone();
    line.iter().all(|&point| end.play(point).is_ok()) && end.outcome().is_some()
}
