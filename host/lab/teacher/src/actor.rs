//! One game after another, each advanced by one evaluation at a time.

use fastrand::Rng;
use gomoku_engine::{Engine, Game, Limits, Point, Rule, Score, Settings, Stone};
use gomoku_train::{Episode, Policy, random_opening};

use crate::leaf::{Input, Leaf, Output, POINTS, RULES, examine, index, rules};
use crate::tree::{Tree, argmax, gumbel, softmax};

/// Of every 100 games, by [`RULES`].
const RULE_SHARES: [u8; 4] = [52, 15, 30, 3];
/// The share of openings that lie at the centre, as renju's and most people's do.
const CENTRED_SHARE: f32 = 0.25;
/// An opening is kept if its value is within a random share of this from level...
const FAIR_MARGIN: f32 = 0.3;
/// ...and otherwise this often.
const UNFAIR_SHARE: f32 = 0.02;
/// Drawn games go on long after they have much to teach. From this many stones...
const LATE_STONES: usize = 60;
/// ...each move ends the game with this chance, and its value stands for the result.
const LATE_END: f32 = 0.035;
/// How much of a position's target comes from the next position's, and not from its own search.
const LAMBDA: f32 = 0.75;

/// A training example: the input, then the targets of the output in units of [`SAMPLE_UNIT`].
pub type Sample = [i16; 3 * POINTS + 2];
const SAMPLE_UNIT: f32 = 30_000.0;

pub fn sample(input: &Input, policy: impl Iterator<Item = (Point, f32)>, value: f32) -> Sample {
    let mut sample = [0; _];
    let (features, targets) = sample.split_at_mut(input.len());
    features.copy_from_slice(input);
    policy.for_each(|(point, share)| targets[index(point)] = (share * SAMPLE_UNIT).round() as i16);
    targets[POINTS] = (value * SAMPLE_UNIT) as i16;
    sample
}

/// What the games are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The teacher's own training: every move is searched.
    Learn,
    /// Shards: every position gets the network's output, with no search.
    Label,
    /// A match of the searching teacher against the engine with so many nodes a move.
    Match(u64),
}

impl Purpose {
    /// The share of moves that are chosen at random. Alpha-beta spends most of its nodes after
    /// poor moves, so the networks have to meet those too.
    fn exploration(self) -> f32 {
        match self {
            Self::Learn => 0.05,
            Self::Label => 0.15,
            Self::Match(_) => 0.0,
        }
    }
}

/// What finished games leave.
#[derive(Default)]
pub struct Finished {
    pub samples: Vec<Sample>,
    pub episodes: Vec<(Rule, Episode)>,
    /// For each game of a match, the teacher's points.
    pub points: Vec<f32>,
}

/// One move after the opening.
struct Turn {
    /// For the mover.
    value: f32,
    /// How much of its target comes from the next turn's.
    lambda: f32,
    sample: Option<Sample>,
    policy: Policy,
}

impl Turn {
    /// A block of a four or a move of the opponent, which takes its value from what follows.
    fn unlabelled() -> Self {
        Self { value: 0.5, lambda: 1.0, sample: None, policy: Policy::default() }
    }
}

pub struct Actor {
    purpose: Purpose,
    random: Rng,
    game: Game,
    turns: Vec<Turn>,
    /// In a match, the teacher's colour.
    colour: Stone,
    /// The moves and the input of the game's position, while the network or the tree is at it.
    root: Option<(Vec<Point>, Input)>,
    tree: Option<Tree>,
    pub finished: Finished,
}

impl Actor {
    pub fn new(purpose: Purpose, random: Rng) -> Self {
        let game = Game::new(rules(Rule::Freestyle));
        let (turns, root, tree, finished) = Default::default();
        let mut actor =
            Self { purpose, random, game, turns, colour: Stone::Black, root, tree, finished };
        actor.start_game();
        actor
    }

    /// Takes the `output` for the last input, if there was one, and writes the next.
    pub fn advance(&mut self, output: &Output, input: &mut Input) {
        match (&mut self.tree, &self.root) {
            (Some(tree), _) => tree.expand(output),
            (None, Some(_)) => self.take_root(output),
            (None, None) => {}
        }
        loop {
            if let Some(tree) = &mut self.tree {
                if tree.next_leaf(&mut self.game, input) {
                    return;
                }
                self.play_searched();
                continue;
            }
            match (examine(&self.game, input), self.purpose) {
                (Leaf::Decided(value), _) => self.end_game(value),
                (Leaf::Forced(_), _) if self.turns.is_empty() => self.start_game(),
                (Leaf::Forced(block), _) => self.play(block, Turn::unlabelled()),
                (Leaf::Open(_), Purpose::Match(nodes))
                    if self.game.to_move() != self.colour && !self.turns.is_empty() =>
                {
                    let settings = Settings { hash_bytes: 2 << 20, ..Settings::default() };
                    let found = Engine::new(settings).best(&self.game, Limits::nodes(nodes));
                    self.play(found.expect("the game goes on").best, Turn::unlabelled());
                }
                (Leaf::Open(moves), _) => return self.root = Some((moves, *input)),
            }
        }
    }

    fn start_game(&mut self) {
        let mut shares =
            RULES.iter().zip(RULE_SHARES).flat_map(|(rule, n)| (0..n).map(move |_| rule));
        let rule = match self.purpose {
            Purpose::Match(_) => Rule::Freestyle,
            _ => *shares.nth(self.random.usize(..100)).expect("the shares add up to 100"),
        };
        self.open(rule);
    }

    fn open(&mut self, rule: Rule) {
        let (rules, random) = (rules(rule), &mut self.random);
        let is_centred = random.f32() < CENTRED_SHARE;
        let is_near = |point: &Point| point.distance(rules.centre()) <= 3;
        let mut openings = std::iter::repeat_with(|| random_opening(rules, random)).flatten();
        let opening = openings.find(|game| !is_centred || game.moves().iter().all(is_near));
        self.game = opening.expect("the openings do not end");
        (self.root, self.colour) = (None, self.game.to_move());
        self.turns.clear();
    }

    /// Takes the network's output for the game's position.
    fn take_root(&mut self, output: &Output) {
        let (value, Some((moves, _))) = (output[POINTS], &self.root) else { return };
        let is_fair = (value - 0.5).abs() < FAIR_MARGIN * self.random.f32();
        if self.turns.is_empty() && !is_fair && self.random.f32() >= UNFAIR_SHARE {
            return self.open(self.game.rules().rule());
        } else if self.purpose != Purpose::Label {
            return self.tree = Some(Tree::new(moves, output, &mut self.random));
        }
        let logits: Vec<f32> = moves.iter().map(|&point| output[index(point)]).collect();
        let sampled = moves[argmax(logits.iter().map(|logit| logit + gumbel(&mut self.random)))];
        let shares: Vec<_> = moves.iter().copied().zip(softmax(logits)).collect();
        let policy = Policy::sampled(&shares, &mut self.random);
        let point = self.exploration_move(&shares).unwrap_or(sampled);
        self.play(point, Turn { value, lambda: 0.0, sample: None, policy });
    }

    fn play_searched(&mut self) {
        let (Some(mut tree), Some((_, input))) = (self.tree.take(), self.root.take()) else {
            return;
        };
        let ((best, value), shares) = (tree.choice(), Vec::from_iter(tree.policy()));
        let sample = Some(sample(&input, shares.iter().copied(), value));
        // What follows a random move says nothing of this position.
        let (point, lambda) = self.exploration_move(&shares).map_or((best, LAMBDA), |it| (it, 0.0));
        self.play(point, Turn { value, lambda, sample, policy: Policy::default() });
    }

    /// Now and then, a move from a flattened policy.
    fn exploration_move(&mut self, shares: &[(Point, f32)]) -> Option<Point> {
        let random = &mut self.random;
        (random.f32() < self.purpose.exploration()).then(|| {
            let temperature = 1.5 + 2.0 * random.f32();
            let logits = shares.iter().map(|(_, share)| share.max(1e-12).ln() / temperature);
            shares[argmax(logits.map(|logit| logit + gumbel(random)))].0
        })
    }

    fn play(&mut self, point: Point, turn: Turn) {
        self.game.play(point).expect("a listed move is legal");
        let (value, is_labelled) = (turn.value, turn.lambda < 1.0);
        self.turns.push(turn);
        self.root = None;
        let end = match self.purpose {
            Purpose::Match(_) => 0.0,
            // A position that is all but decided has little more to teach.
            Purpose::Label if (value - 0.5).abs() > 0.48 => 0.25,
            _ if self.game.stone_count() >= LATE_STONES => LATE_END,
            _ => 0.0,
        };
        if is_labelled && self.random.f32() < end {
            self.end_game(1.0 - value);
        }
    }

    /// `value` is for the side to move.
    fn end_game(&mut self, value: f32) {
        let turns = std::mem::take(&mut self.turns);
        match self.purpose {
            _ if turns.is_empty() => {}
            Purpose::Learn => {
                let mut target = value;
                for Turn { value, lambda, sample, .. } in turns.into_iter().rev() {
                    target = (1.0 - lambda) * value + lambda * (1.0 - target);
                    self.finished.samples.extend(sample.map(|mut sample| {
                        sample[3 * POINTS + 1] = (target * SAMPLE_UNIT) as i16;
                        sample
                    }));
                }
            }
            Purpose::Label => {
                let episode = Episode {
                    moves: self.game.to_string(),
                    choices: String::new(),
                    scores: turns.iter().map(|turn| score(turn.value)).collect(),
                    policies: turns.into_iter().map(|turn| turn.policy).collect(),
                };
                self.finished.episodes.push((self.game.rules().rule(), episode));
            }
            Purpose::Match(_) => {
                let is_own = self.game.to_move() == self.colour;
                self.finished.points.push(if is_own { value } else { 1.0 - value });
            }
        }
        self.start_game();
    }
}

/// In steps of 20, which are finer than the teacher's error and make shards compress well.
fn score(value: f32) -> i32 {
    let value = value.clamp(0.001, 0.999);
    20 * (Score::PER_LOGIT * (value / (1.0 - value)).ln() / 20.0).round() as i32
}
