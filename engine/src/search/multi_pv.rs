//! MultiPV search for analysis: exact scores and lines for several of the root's moves.
//!
//! Each iteration gives the leading moves a search of their own. Any other move is first tested
//! against the last of those, and gets an exact score only if it would displace it. Of moves that are
//! mirror images, only one is searched.

use std::cmp::Reverse;

use super::node::{Node, PLY};
use super::request::{Aim, MultiPv, SearchResult};
use super::root::{AspirationWindow, ITERATIONS_AFTER_PROOF};
use super::searcher::{Searcher, Stopped};
use crate::eval::Score;
use crate::game::{Game, Outcome, Point, Symmetry};
use crate::position::{MoveFilter, ScoredMove, Scorer};

/// Within an iteration, the lines are reported again after this many nodes.
const NODES_BETWEEN_REPORTS: u64 = 200_000;
/// When several best moves are wanted, all but the first are deepened by this many plies at a time.
/// An iteration costs only half as much again as the one before, so those in between would cost more
/// than their move ordering saves.
const LATER_LINES_STEP: u32 = 3;
/// A chance of 5%. A later line that fails low beneath it keeps that bound as its score, since its
/// exact score can cost more than all the other lines together.
const HOPELESS: Score = Score(-1200);

/// A root move and what is known about it.
#[derive(Clone)]
struct RankedMove {
    scored: ScoredMove,
    /// If its score is an exact win or loss, its line runs to the end of the game.
    result: SearchResult,
    /// False if the score is only a bound that keeps the move out of the answer.
    is_exact: bool,
    /// How many more iterations may search it once it is proved, to look for a quicker win.
    iterations_left: u32,
    /// Where every move is to be listed, those that lead from this one to its mirror images.
    mirrors: Vec<Symmetry>,
}

impl RankedMove {
    fn is_final(&self) -> bool {
        self.iterations_left == 0 && self.is_exact
    }
}

/// All the root's moves, in order of merit.
#[derive(Clone)]
pub(crate) struct Ranking {
    /// The filter that the threats call for. Here it only sets the moves' cost in depth.
    filter: MoveFilter,
    /// Moves are ranked by the distance of their score from this. Infinite asks for the best.
    target: Score,
    /// How many lines the answer has.
    wanted: usize,
    moves: Vec<RankedMove>,
    board_size: u8,
}

impl Ranking {
    /// `scorer` holds `game`'s position.
    pub fn new(scorer: &mut dyn Scorer, game: &Game, request: &MultiPv) -> Self {
        let (side, eval) = (game.to_move(), scorer.evaluate(game.to_move()));
        let (symmetries, board_size) = (game.symmetries(), game.rules().size());
        let mut covered = request.excluded.clone();
        let ranked = |scored: ScoredMove| {
            let (best, mut next) = (scored.spot.point(game.rules()), game.clone());
            next.play(best).ok().filter(|()| !covered.contains(&best))?;
            covered.push(best);
            let is_new = |symmetry: &Symmetry| {
                let twin = symmetry.point(best, board_size);
                (!covered.contains(&twin)).then(|| covered.push(twin)).is_some()
            };
            let mut mirrors: Vec<_> = symmetries.iter().copied().filter(is_new).collect();
            mirrors.retain(|_| request.aim == Aim::Defences);
            let (score, iterations_left) = match next.outcome() {
                Some(Outcome::Win(_)) => (Score::win_at(1), 0),
                Some(Outcome::Draw) => (Score(0), 0),
                None => (eval.evaluation, ITERATIONS_AFTER_PROOF),
            };
            let result = SearchResult { best, score, depth: 0, nodes: 0, pv: vec![best] };
            Some(RankedMove { scored, result, is_exact: true, iterations_left, mirrors })
        };
        let (target, wanted) = match request.aim {
            Aim::Best(lines) => (Score::INFINITE, lines.max(1)),
            Aim::Defences => (Score::INFINITE, usize::MAX),
            Aim::Nearest(score, lines) => (score, lines.max(1)),
        };
        let moves = scorer.moves(side, MoveFilter::All).into_iter().filter_map(ranked).collect();
        let filter = MoveFilter::against(eval.foe);
        let mut ranking = Self { filter, target, wanted, moves, board_size };
        ranking.sort();
        ranking
    }

    /// Losing moves go last. Among the others, exact scores go first, nearest to the target.
    fn sort(&mut self) {
        self.moves.sort_by_key(|RankedMove { result, is_exact, .. }| {
            let distance = is_exact.then(|| result.score.0.abs_diff(self.target.0));
            (result.score.is_loss(), Reverse(*is_exact), distance)
        });
    }

    fn leaders(&self) -> &[RankedMove] {
        &self.moves[..self.wanted.min(self.moves.len())]
    }

    /// The answer so far. There is none while one of its lines has only a bound.
    pub fn lines(&self) -> Option<Vec<SearchResult>> {
        let mut sorted = self.clone();
        sorted.sort();
        let mut lines = Vec::new();
        for RankedMove { result, is_exact, mirrors, .. } in sorted.leaders() {
            lines.push(is_exact.then(|| result.clone())?);
            lines.extend(mirrors.iter().map(|symmetry| {
                let image = |point: &Point| symmetry.point(*point, self.board_size);
                let pv = result.pv.iter().map(image).collect();
                SearchResult { best: image(&result.best), pv, ..*result }
            }));
        }
        Some(lines)
    }

    /// How many of the moves the iteration of `depth` looks at, if `last_depth` ends the search.
    fn breadth(&self, depth: u32, last_depth: u32) -> usize {
        let has_later_lines =
            self.target == Score::INFINITE && (2..self.moves.len()).contains(&self.wanted);
        let is_due =
            depth <= LATER_LINES_STEP || (last_depth - depth).is_multiple_of(LATER_LINES_STEP);
        if has_later_lines && !is_due { 1 } else { self.moves.len() }
    }

    /// The window in which a move must score to enter the answer, given the `distances` from the
    /// target of this iteration's exact scores. There is none until those fill the answer.
    fn entry_window(&self, distances: &mut [i32]) -> Option<(Score, Score)> {
        let is_full = self.wanted <= distances.len();
        let worst = *is_full.then(|| distances.select_nth_unstable(self.wanted - 1))?.1;
        let (low, high) = (Score(self.target.0 - worst), Score(self.target.0 + worst));
        Some((low.max(-Score::INFINITE), high.min(Score::INFINITE)))
    }
}

impl Searcher<'_> {
    /// Searches each of `depths` in turn, until a limit is reached or the answer is proved.
    /// `report` gets the lines after each iteration, and now and then within a long one.
    pub fn multi_pv(
        &mut self,
        ranking: &mut Ranking,
        game: &Game,
        depths: impl Iterator<Item = u32> + Clone,
        report: &mut dyn FnMut(Vec<SearchResult>),
    ) {
        let mut reported_at = 0;
        let mut report_after = |this: &mut Self, ranking: &Ranking, interval| {
            let nodes = this.total_nodes();
            if nodes >= reported_at + interval
                && let Some(lines) = ranking.lines()
            {
                reported_at = nodes;
                report(lines.into_iter().map(|line| SearchResult { nodes, ..line }).collect());
            }
        };
        let last_depth = depths.clone().last().unwrap_or(0);
        for depth in depths {
            let breadth = ranking.breadth(depth, last_depth);
            let is_stopped =
                self.multi_pv_iteration(ranking, game, depth, breadth, &mut report_after).is_err();
            report_after(self, ranking, 0);
            if is_stopped || ranking.leaders().iter().all(RankedMove::is_final) {
                break;
            }
        }
    }

    fn multi_pv_iteration(
        &mut self,
        ranking: &mut Ranking,
        game: &Game,
        depth: u32,
        breadth: usize,
        report_after: &mut impl FnMut(&mut Self, &Ranking, u64),
    ) -> Result<(), Stopped> {
        let (pruning, node) = (self.rules.pruning, Node::root(game.to_move(), depth));
        // The policy knows which moves are good, but not which are even. So it prunes and reduces
        // only when the best are wanted.
        let wants_best = ranking.target == Score::INFINITE;
        let wants_all = ranking.wanted >= ranking.moves.len();
        let move_limit =
            ranking.wanted.saturating_add(pruning.root_row(node.depth).move_limit as usize);
        let top_policy = ranking.moves.iter().map(|it| it.scored.policy).max().unwrap_or(0);
        let (mut distances, mut tried) = (Vec::new(), 0);
        for index in 0..breadth {
            let window = ranking.entry_window(&mut distances).filter(|(low, _)| !low.is_loss());
            let ranked = &mut ranking.moves[index];
            let child_depth = pruning.child_depth(node.depth, ranking.filter, ranked.scored.four);
            if let Some((alpha, beta)) = window.filter(|_| !ranked.is_final()) {
                if ranked.result.score.is_loss()
                    || alpha >= beta
                    || wants_best && tried >= move_limit
                {
                    // Pruned. Its old score is out of date, unless that is a proof.
                    ranked.is_exact &= ranked.result.score.is_proved();
                    continue;
                }
                let (gap, ceiling) = if wants_best {
                    (top_policy - ranked.scored.policy, None)
                } else {
                    (0, Some(beta))
                };
                let reduction =
                    pruning.reduction(node.depth, true, tried as u32, gap).min(child_depth);
                let child = node.child(child_depth, alpha, ceiling.unwrap_or(Score(alpha.0 + 1)));
                if !self.enters_answer(ranked, child, reduction, ceiling)? {
                    tried += usize::from(!ranked.result.score.is_loss());
                    continue;
                }
            }
            if !ranked.is_final() {
                let child = node.child(child_depth, node.alpha, node.beta);
                self.search_exactly(ranked, game, child, wants_all || index == 0)?;
            }
            (ranked.result.depth, tried) = (depth, tried + 1);
            distances.push((ranked.result.score.0 - ranking.target.0).abs());
            report_after(self, ranking, NODES_BETWEEN_REPORTS);
        }
        ranking.sort();
        Ok(())
    }

    /// Whether a move scores above the root's alpha, as set in `child`, and below any `ceiling`. It
    /// must do so first at a depth that is less by `reduction`, and then at the full depth.
    fn enters_answer(
        &mut self,
        ranked: &mut RankedMove,
        child: Node,
        reduction: i32,
        ceiling: Option<Score>,
    ) -> Result<bool, Stopped> {
        let enters = |score| score > -child.beta && ceiling.is_none_or(|ceiling| score < ceiling);
        let (spot, reduced) =
            (ranked.scored.spot, Node { depth: child.depth - reduction, ..child });
        let mut score = self.search_move(spot, reduced)?;
        if enters(score) && reduction > 0 {
            score = self.search_move(spot, child)?;
        }
        if !ranked.result.score.is_proved() {
            (ranked.is_exact, ranked.result.score) = (false, score.reported(score.is_loss()));
        }
        Ok(enters(score))
    }

    /// Gives a move its exact score and its line. Unless `must_prove_loss`, it is enough to know that
    /// the move is [`HOPELESS`].
    fn search_exactly(
        &mut self,
        ranked: &mut RankedMove,
        game: &Game,
        child: Node,
        must_prove_loss: bool,
    ) -> Result<(), Stopped> {
        let (spot, before) = (ranked.scored.spot, ranked.result.score);
        let within = |alpha: Score, beta: Score| Node { alpha: -beta, beta: -alpha, ..child };
        let score = if before.is_loss() {
            before
        } else if before.is_win() {
            // A proof stays valid, so look only for a quicker win.
            self.search_move(spot, within(before, Score::INFINITE))?.max(before)
        } else {
            let plies = (child.depth / PLY + 1) as u32;
            let mut window = AspirationWindow::around(before, plies, self.rules.pruning);
            loop {
                let score = self.search_move(spot, within(window.alpha, window.beta))?;
                let is_hopeless = score.is_loss() || score <= window.alpha.min(HOPELESS);
                if is_hopeless && !must_prove_loss || !window.widen(score) {
                    break score;
                }
            }
        };

        let result = &mut ranked.result;
        if !score.is_proved() {
            (result.score, result.pv) =
                (score.reported(false), self.principal_variation(game, spot));
        } else if score != before || !ranked.is_exact {
            // A proof is reported only with its whole line.
            (result.score, result.pv) = match self.proof_line(game, spot, score) {
                Ok(line) => (score.ending_after(line.len()), line),
                Err(start) => {
                    // If a limit cut the line short, this stops the search and keeps the old result.
                    self.count_node()?;
                    (score.reported(false), start)
                }
            };
        }
        if result.score.is_proved() {
            ranked.iterations_left =
                if result.score.is_loss() { 0 } else { ranked.iterations_left.saturating_sub(1) };
        }
        ranked.is_exact = true;
        Ok(())
    }
}
