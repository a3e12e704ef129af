//! Monte Carlo tree search with Gumbel sampling and sequential halving at the root (Danihelka and
//! others, 2022), PUCT below it, and proofs carried up. It pauses at each leaf, so that many trees
//! can share one batch of the network.

use fastrand::Rng;
use gomoku_engine::{Game, Point};

use crate::leaf::{Input, Leaf, Output, POINTS, examine, index};

/// Sequential halving: how many root moves stay in each phase, and the visits that each then gets.
const PHASES: [(usize, usize); 3] = [(8, 1), (4, 3), (2, 8)];
/// Below the root, only this many of the likeliest moves are kept.
const MOST_EDGES: usize = 12;
const EXPLORATION: f32 = 0.6;
/// An unvisited move is taken to be this much worse than its node.
const FIRST_PLAY_REDUCTION: f32 = 0.1;
/// The root's logits are divided by this, which keeps the policy from growing ever sharper.
const ROOT_TEMPERATURE: f32 = 1.15;

/// A move. Its values are for the side that plays it.
#[derive(Clone, Copy)]
struct Edge {
    point: Point,
    prior: f32,
    visits: f32,
    total: f32,
    proved: Option<f32>,
    child: Option<u32>,
}

impl Edge {
    fn new(point: Point, prior: f32) -> Self {
        Self { point, prior, visits: 0.0, total: 0.0, proved: None, child: None }
    }

    fn value(&self) -> Option<f32> {
        self.proved.or((self.visits > 0.0).then(|| self.total / self.visits))
    }
}

struct Node {
    edges: Vec<Edge>,
    /// Whether every move that is not among `edges` is known to lose.
    is_complete: bool,
    /// The network's.
    value: f32,
}

impl Node {
    fn new(moves: &[Point], output: &Output, temperature: f32, most: usize) -> Self {
        let mut edges: Vec<Edge> =
            moves.iter().map(|&point| Edge::new(point, output[index(point)])).collect();
        if edges.len() > most {
            edges.select_nth_unstable_by(most, |a, b| b.prior.total_cmp(&a.prior));
            edges = edges[..most].to_vec();
        }
        let priors = softmax(edges.iter().map(|edge| edge.prior / temperature).collect());
        edges.iter_mut().zip(priors).for_each(|(edge, prior)| edge.prior = prior.max(1e-12));
        Self { edges, is_complete: moves.len() <= most, value: output[POINTS] }
    }

    /// The network's value and those of the visited moves, weighted by their priors.
    fn mixed_value(&self) -> f32 {
        let (mut visits, mut priors, mut sum) = (0.0, 1e-20, 0.0);
        for edge in self.edges.iter().filter(|edge| edge.visits > 0.0) {
            visits += edge.visits;
            priors += edge.prior;
            sum += edge.prior * edge.value().unwrap_or_default();
        }
        (self.value + visits * sum / priors) / (1.0 + visits)
    }

    fn select(&self) -> usize {
        let visits: f32 = self.edges.iter().map(|edge| edge.visits).sum();
        let unvisited = self.mixed_value() - FIRST_PLAY_REDUCTION;
        let urgency = |edge: &Edge| match edge.proved {
            Some(0.0) => -1.0,
            _ => {
                let bonus = EXPLORATION * edge.prior * (visits + 1.0).sqrt() / (1.0 + edge.visits);
                edge.value().unwrap_or(unvisited) + bonus
            }
        };
        argmax(self.edges.iter().map(urgency))
    }

    fn proved(&self) -> Option<f32> {
        if self.edges.iter().any(|edge| edge.proved == Some(1.0)) {
            return Some(1.0);
        }
        let best = self.edges.iter().try_fold(0.0, |best, edge| Some(edge.proved?.max(best)));
        best.filter(|_| self.is_complete)
    }
}

pub fn softmax(mut logits: Vec<f32>) -> Vec<f32> {
    let top = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - top).exp());
    let sum: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|odds| *odds /= sum);
    logits
}

pub fn argmax(numbers: impl Iterator<Item = f32>) -> usize {
    numbers.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |best| best.0)
}

/// Added to logits, it makes their largest a sample of their softmax.
pub fn gumbel(random: &mut Rng) -> f32 {
    -(-random.f32().clamp(1e-9, 0.999_999).ln()).ln()
}

/// What a value adds to a move's logit. The second term tells a sure win from a likely one.
fn value_logit(value: f32) -> f32 {
    let value = value.clamp(0.003, 0.997);
    24.0 * value + 1.5 * (value / (1.0 - value)).ln()
}

pub struct Tree {
    nodes: Vec<Node>,
    /// The root moves that are still considered, each with its logit plus Gumbel noise.
    candidates: Vec<(usize, f32)>,
    phase: usize,
    /// The root moves that this phase has yet to visit.
    planned: Vec<usize>,
    /// The nodes and edges that lead to the leaf which awaits the network, and that leaf's moves.
    path: Vec<(usize, usize)>,
    leaf_moves: Vec<Point>,
}

impl Tree {
    pub fn new(moves: &[Point], output: &Output, random: &mut Rng) -> Self {
        let root = Node::new(moves, output, ROOT_TEMPERATURE, POINTS);
        let noisy = root.edges.iter().map(|edge| edge.prior.ln() + gumbel(random));
        let candidates = noisy.enumerate().collect();
        let (planned, path, leaf_moves) = Default::default();
        Self { nodes: vec![root], candidates, phase: 0, planned, path, leaf_moves }
    }

    /// Searches until a leaf needs the network, and writes its input. False once it is finished.
    pub fn next_leaf(&mut self, game: &mut Game, input: &mut Input) -> bool {
        while let Some(edge) = self.next_root_edge() {
            let value = self.descend(edge, game, input);
            self.path.iter().for_each(|_| _ = game.undo());
            let Some(value) = value else { return true };
            self.back_up(value);
        }
        false
    }

    /// Takes the network's output for the last leaf.
    pub fn expand(&mut self, output: &Output) {
        self.add_child(Node::new(&self.leaf_moves, output, 1.0, MOST_EDGES));
        self.back_up(1.0 - output[POINTS]);
    }

    /// The move to play and its value.
    pub fn choice(&mut self) -> (Point, f32) {
        self.keep_best(1);
        let (root, best) = (&self.nodes[0], self.candidates[0].0);
        let won = root.edges.iter().find(|edge| edge.proved == Some(1.0));
        let edge = won.unwrap_or(&root.edges[best]);
        (edge.point, edge.value().unwrap_or(root.value))
    }

    /// The policy, improved by the values that the search found.
    pub fn policy(&self) -> impl Iterator<Item = (Point, f32)> {
        let (edges, unvisited) = (&self.nodes[0].edges, self.nodes[0].mixed_value());
        let logit = |edge: &Edge| edge.prior.ln() + value_logit(edge.value().unwrap_or(unvisited));
        edges.iter().map(|edge| edge.point).zip(softmax(edges.iter().map(logit).collect()))
    }

    fn keep_best(&mut self, count: usize) {
        let edges = &self.nodes[0].edges;
        let score =
            |&(edge, noisy): &(usize, f32)| noisy + edges[edge].value().map_or(0.0, value_logit);
        self.candidates.sort_unstable_by(|a, b| score(b).total_cmp(&score(a)));
        self.candidates.truncate(count);
    }

    fn next_root_edge(&mut self) -> Option<usize> {
        if self.planned.is_empty() {
            let &(count, visits) = PHASES.get(self.phase)?;
            self.phase += 1;
            self.keep_best(count);
            self.planned = self.candidates.iter().map(|it| it.0).collect::<Vec<_>>().repeat(visits);
        }
        self.planned.pop()
    }

    /// Plays down from the root's `edge`. Returns the last move's value, unless that needs the
    /// network.
    fn descend(&mut self, mut edge: usize, game: &mut Game, input: &mut Input) -> Option<f32> {
        self.path.clear();
        let mut node = 0;
        loop {
            self.path.push((node, edge));
            let Edge { point, proved, child, .. } = self.nodes[node].edges[edge];
            game.play(point).expect("a listed move is legal");
            if proved.is_some() {
                return proved;
            }
            node = match child {
                Some(child) => child as usize,
                None => match examine(game, input) {
                    Leaf::Decided(value) => {
                        return Some(*self.nodes[node].edges[edge].proved.insert(1.0 - value));
                    }
                    Leaf::Forced(block) => {
                        let edges = vec![Edge::new(block, 1.0)];
                        self.add_child(Node { edges, is_complete: true, value: 0.5 })
                    }
                    Leaf::Open(moves) => {
                        self.leaf_moves = moves;
                        return None;
                    }
                },
            };
            edge = self.nodes[node].select();
        }
    }

    fn add_child(&mut self, child: Node) -> usize {
        let (index, (node, edge)) = (self.nodes.len(), self.path[self.path.len() - 1]);
        self.nodes[node].edges[edge].child = Some(index as u32);
        self.nodes.push(child);
        index
    }

    /// `value` is for the side that played the path's last move.
    fn back_up(&mut self, mut value: f32) {
        let mut proved = None;
        for &(node, edge) in self.path.iter().rev() {
            let edge = &mut self.nodes[node].edges[edge];
            edge.proved = edge.proved.or(proved);
            (edge.visits, edge.total) = (edge.visits + 1.0, edge.total + value);
            proved = self.nodes[node].proved().map(|result| 1.0 - result);
            value = proved.unwrap_or(1.0 - value);
        }
    }
}
