//! The top of the tree: iterative deepening, aspiration windows, and what may be claimed.

use super::descent::Search;
use super::worker::Stopped;
use crate::scorer::moves;
use crate::{Accelerator, Candidate, Filter, Lead, Margins, Node, PLY, Score, Scorer, Spot, Stone};

/// The deepest iteration, in plies: its quarter plies fill the eight bits that hash entries have.
pub(crate) const MAX_DEPTH: u32 = 63;

/// Scores swing too much in the iterations before this one for a window to help.
const FIRST_ASPIRATION_DEPTH: u32 = 5;
/// Iterations spent on a faster win or a slower loss, once either is found.
pub(super) const ITERATIONS_AFTER_DECISION: u32 = 4;

/// The scores between which a search expects its own.
pub(super) struct Window {
    pub alpha: Score,
    pub beta: Score,
    reach: i32,
}

impl Window {
    /// For an iteration of `depth` plies, after one that gave `score`.
    pub fn around(score: Score, depth: u32, margins: &Margins) -> Self {
        let open = depth < FIRST_ASPIRATION_DEPTH || score.plies_to_end().is_some();
        let reach = if open { 2 * Score::INFINITE.0 } else { margins.aspiration };
        Self { alpha: within(score.0 - reach), beta: within(score.0 + reach), reach }
    }

    /// Makes room for `score` if that fell outside, and says whether it did.
    pub fn widens_for(&mut self, score: Score) -> bool {
        self.reach *= 2;
        if score <= self.alpha {
            self.alpha = within(score.0 - self.reach);
        } else if score >= self.beta {
            self.beta = within(score.0 + self.reach);
        } else {
            return false;
        }
        true
    }
}

fn within(score: i32) -> Score {
    Score(score).clamp(-Score::INFINITE, Score::INFINITE)
}

/// A move at the root.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct RootMove {
    pub candidate: Candidate,
    /// How much better than its true score the player takes this move to be.
    pub liking: i32,
    /// The most that it can score, once it is proved to lose.
    loses: Option<Score>,
}

/// The position to choose a move in, which the scorer holds.
#[derive(Clone, PartialEq)]
pub(crate) struct Root {
    side: Stone,
    pub key: u64,
    filter: Filter,
    /// Whether every move left out of `moves` is known to lose.
    is_complete: bool,
    /// The best so far is first.
    pub moves: Vec<RootMove>,
    /// The score of the first move, with its liking.
    liked_score: Score,
    /// The last iteration that chose it.
    pub depth: u32,
    /// The last score of a first move that was not a loss, or else the evaluation.
    last_hope: Score,
}

impl Root {
    /// Lists the moves worth a search, for a side that cannot make five at once. There are none
    /// only if every empty point is a foul.
    pub fn new(scorer: &mut (impl Scorer + ?Sized), side: Stone, key: u64) -> Self {
        let report = scorer.report(side);
        let wanted = [
            (report.foe.five, Filter::Blocks),
            (report.own.open_four, Filter::Wins),
            (report.foe.open_four, Filter::Defences),
            (true, Filter::All),
        ];
        let mut root = Self {
            side,
            key,
            filter: Filter::All,
            is_complete: true,
            moves: vec![],
            liked_score: report.evaluation,
            depth: 0,
            last_hope: report.evaluation,
        };
        for (_, filter) in wanted.into_iter().filter(|&(applies, _)| applies) {
            let listed = moves(scorer, side, filter).into_iter();
            root.moves =
                listed.map(|candidate| RootMove { candidate, liking: 0, loses: None }).collect();
            root.filter = filter;
            if !root.moves.is_empty() {
                break;
            }
        }
        root
    }

    /// Whether no threat narrows the moves.
    pub fn is_quiet(&self) -> bool {
        self.filter == Filter::All
    }

    /// The best move so far.
    pub fn first(&self) -> Spot {
        self.moves[0].candidate.spot
    }

    /// The moves that are proved to lose, and the most that each can score.
    pub fn losses(&self) -> impl Iterator<Item = (Spot, Score)> {
        self.moves.iter().filter_map(|it| Some((it.candidate.spot, it.loses?)))
    }

    /// The same position with only one of its moves.
    pub fn with_only(&self, spot: Spot) -> Self {
        let mut root = Self { liked_score: self.last_hope, ..self.clone() };
        root.narrow(|it| it.candidate.spot == spot);
        root
    }

    /// Leaves only this move, whatever the threats ask for.
    pub fn insist_on(&mut self, spot: Spot) {
        let candidate = Candidate { spot, ..Candidate::default() };
        self.is_complete = false;
        self.moves = vec![RootMove { candidate, liking: 0, loses: None }];
    }

    /// The move to play and its score. A pass that was cut short may have proved the first move
    /// lost and no more; the position is lost only when every move is.
    pub fn choice(&self) -> (Spot, Score) {
        let first = self.moves[0];
        let hopeful = self.moves.iter().find(|root_move| root_move.loses.is_none());
        let longest = self.moves.iter().rev().max_by_key(|root_move| root_move.loses);
        let (chosen, score) = match (first.loses, hopeful, longest) {
            (Some(_), Some(other), _) => (other, self.last_hope),
            (Some(_), None, Some(longest @ RootMove { loses: Some(score), .. })) => {
                (longest, *score)
            }
            _ => (&first, shifted(self.liked_score, -first.liking)),
        };
        (chosen.candidate.spot, score.claimed(score.is_win() || self.is_complete))
    }

    /// Drops the moves that `keep` refuses.
    pub fn narrow(&mut self, keep: impl Fn(&RootMove) -> bool) {
        self.is_complete &= self.moves.iter().all(&keep);
        self.moves.retain(keep);
    }

    /// Whether it is proved won or lost.
    pub fn is_decided(&self) -> bool {
        self.liked_score.is_proved()
    }

    fn is_won(&self) -> bool {
        self.is_decided() && self.liked_score.is_win()
    }

    fn has_choice(&self) -> bool {
        self.moves.iter().filter(|root_move| root_move.loses.is_none()).count() > 1
    }
}

/// What the unit made of the root's later moves.
enum Screening {
    /// None scores more than this, which is at most alpha.
    Below(Score),
    /// One beats alpha, and is now the next to search.
    Promoted,
    /// They must be searched one by one.
    Unclear,
}

impl<A: Accelerator + ?Sized> Search<'_, A> {
    /// Searches each of `depths` in turn, until the limits, the position or `goes_on` end
    /// it. With `hurry`, a root whose moves all lose but one ends it too.
    pub fn deepen(
        &mut self,
        root: &mut Root,
        depths: impl Iterator<Item = u32>,
        hurry: bool,
        mut goes_on: impl FnMut(&mut Self, &Root) -> bool,
    ) {
        self.start_with_run(root);
        let mut since_decision = 0;
        for depth in depths {
            if self.aspire(root, depth).is_err() || !goes_on(self, root) {
                break;
            }
            since_decision = if root.is_decided() { since_decision + 1 } else { 0 };
            // The threats alone settle an end this near, so no deeper search can change it.
            let certain = root.liked_score.plies_to_end().is_some_and(|plies| plies <= 5);
            let forced = root.moves.len() == 1 || !root.has_choice() && !root.is_decided();
            if certain || since_decision > ITERATIONS_AFTER_DECISION || hurry && forced {
                break;
            }
        }
    }

    /// Puts the first four of the shortest run in front, as the policy may have it anywhere.
    pub(super) fn start_with_run(&mut self, root: &mut Root) {
        let (report, mut node) =
            (self.worker.accelerator.report(root.side), Node::root(root.side, 0));
        while let Some(run) = self.own_run(&node, root.key, &report)
            && let Some(place) = root.moves.iter().position(|it| it.candidate.spot == run.first)
        {
            root.moves[..=place].rotate_right(1);
            node.alpha = Score::win_at(run.plies);
            root.liked_score = node.alpha;
        }
    }

    /// One iteration.
    pub(super) fn aspire(&mut self, root: &mut Root, depth: u32) -> Result<(), Stopped> {
        if root.is_won() {
            // A proof stands, so only a quicker win is of interest.
            self.search_root(
                root,
                Node { alpha: root.liked_score, ..Node::root(root.side, depth) },
            )?;
            root.depth = depth;
            return Ok(());
        }
        let mut window = Window::around(root.liked_score, depth, self.judge.margins);
        loop {
            let Window { alpha, beta, .. } = window;
            let score =
                self.search_root(root, Node { alpha, beta, ..Node::root(root.side, depth) })?;
            if root.is_won() || !window.widens_for(score) {
                return Ok(());
            }
        }
    }

    /// One pass over the root's moves. A move that proves best goes to the front at once, so a
    /// pass that is cut short still counts for what it found.
    fn search_root(&mut self, root: &mut Root, node: Node) -> Result<Score, Stopped> {
        let margins = self.judge.margins;
        let width = margins.root_row(node.depth).move_limit as usize;
        let top_score = root.moves.iter().map(|m| m.candidate.score).max().unwrap_or(0);
        let (mut best, mut alpha, mut tried) = (-Score::INFINITE, node.alpha, 0);
        let is_broad = matches!(root.filter, Filter::All | Filter::Defences);
        let mut may_screen = is_broad && self.worker.hands_off(&node);
        for index in 0..root.moves.len() {
            if tried >= width && !best.is_loss() || alpha >= node.beta {
                break;
            }
            // A loss has to be proved move by move, and the unit knows of no liking.
            let screens = may_screen
                && !best.is_loss()
                && root.moves[index..].iter().all(|root_move| root_move.liking <= 0);
            let mut promising = false;
            if screens {
                match self.screen(root, index, Node { alpha, ..node })? {
                    Screening::Below(score) => return Ok(best.max(score)),
                    Screening::Promoted => promising = true,
                    Screening::Unclear => {}
                }
                may_screen = false;
            }
            let RootMove { candidate, liking, loses } = root.moves[index];
            let warning = self.worker.watch().loss(candidate.spot);
            let loses = loses.or(warning);
            root.moves[index].loses = loses;
            if loses.is_some_and(|loss| loss < best) {
                continue;
            }
            let depth = margins.child_depth(node.depth, root.filter, candidate.four);
            let gap = top_score - candidate.score;
            let reduction = match root.filter {
                Filter::Blocks => 0,
                _ => margins.reduction(node.depth, !node.is_scout(), tried as u32, gap).min(depth),
            };
            let mut search = |depth, alpha: Score, beta: Score| {
                let alpha = shifted(alpha, -liking);
                let beta = shifted(beta, -liking).max(Score(alpha.0 + 1));
                let score =
                    self.try_move(candidate.spot, root.key, node.child(depth, alpha, beta))?;
                Ok(shifted(score, liking))
            };
            let mut score = warning.unwrap_or(Score::INFINITE);
            if tried > 0 && !promising && warning.is_none() {
                score = search(depth - reduction, alpha, Score(alpha.0 + 1))?;
            }
            if score > alpha && warning.is_none() {
                score = search(depth, alpha, node.beta)?;
            }
            // A shallower search may not find an earlier proof again.
            let score = loses.map_or(score, |loss| loss.min(score));
            tried += 1;
            best = best.max(score);
            if score.is_loss() && score.is_proved() && score < node.beta {
                root.moves[index].loses = Some(score);
            }
            if score > alpha {
                (alpha, may_screen) = (score, may_screen || promising);
                root.moves[..=index].rotate_right(1);
                (root.liked_score, root.depth) = (score, (node.depth / PLY) as u32);
                self.worker.announce(candidate.spot);
                if !score.is_loss() {
                    root.last_hope = shifted(score, -liking);
                }
            }
        }
        Ok(best)
    }

    /// Asks the unit whether any move but the first beats alpha. Most fail within a few nodes, so
    /// one job for them all spares the host a hand-off for each, and keeps every context busy.
    fn screen(&mut self, root: &mut Root, index: usize, node: Node) -> Result<Screening, Stopped> {
        let lead = Lead::After { spot: root.first() };
        self.worker.count_node()?;
        let (found, _) =
            self.worker.search_in_unit(Node { beta: Score(node.alpha.0 + 1), ..node }, lead)?;
        if found.score <= node.alpha && !found.score.is_loss() {
            return Ok(Screening::Below(found.score));
        }
        let rest = &mut root.moves[index..];
        let Some(place) = rest.iter().position(|it| Some(it.candidate.spot) == found.best) else {
            return Ok(Screening::Unclear);
        };
        rest[..=place].rotate_right(1);
        Ok(Screening::Promoted)
    }
}

/// An evaluation moved by `shift`. Liking a move changes no forced win or loss.
fn shifted(score: Score, shift: i32) -> Score {
    let limit = Score::EVALUATION_LIMIT;
    if score.plies_to_end().is_some() { score } else { Score(score.0 + shift).clamp(-limit, limit) }
}
