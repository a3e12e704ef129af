//! The fabric and the model side by side, and random games to feed them.

use std::sync::Arc;

use fastrand::Rng;
use gomoku_accelerator::Driver;
use gomoku_engine::{
    Accelerator, CycleCount, Event, Filter, ModelAccelerator, Observer, Point, Rule, Rules, Scorer,
    ShapeWeights, Spot, Stone, Table, Weights,
};
use gomoku_registers::ACCELERATOR_BASE;
use gomoku_sim::{Model, PageBus, PageMaster, designs};

/// A bus that follows one access with the next at once, which no real bridge can do.
pub fn fast_bus(bench: &str, seed: u64) -> Arc<PageBus> {
    let model = Model::new(&designs::ACCELERATOR).recording(bench, seed);
    Arc::new(PageBus::new(PageMaster::new(model, ACCELERATOR_BASE, 2)))
}

pub fn rules(rule: Rule, size: u8) -> Rules {
    Rules::new(rule, size, 5).unwrap()
}

/// Weights over their whole range, so that sums clamp and scores tie and overflow if they can.
pub fn wild_weights(rules: Rules, random: &mut Rng) -> Weights {
    let (value, bias) = (ShapeWeights::MAX_VALUE >> random.u8(0..5), Table::MAX_BIAS);
    let order = ShapeWeights::MAX_ORDER >> random.u8(0..4);
    Weights::new(rules, |_| Table {
        shapes: std::array::from_fn(|_| ShapeWeights {
            own_value: random.i16(-value..=value),
            foe_value: random.i16(-value..=value),
            attack: random.u8(1..=order),
            defence: random.u8(0..=order),
        }),
        bias: std::array::from_fn(|_| random.i16(-bias..=bias)),
    })
}

/// Follows the model's searches.
#[derive(Default)]
pub struct Watcher {
    pub cycles: CycleCount,
    height: i32,
    /// The most stones that the last search had on the board at once.
    pub tallest: i32,
}

impl Observer for Watcher {
    fn note(&mut self, event: Event) {
        self.cycles.note(event);
        self.height += i32::from(event == Event::Play) - i32::from(event == Event::Undo);
        self.tallest = if event == Event::Start { 0 } else { self.tallest.max(self.height) };
    }
}

/// Keeps both on the same position.
pub struct Pair {
    pub bus: Arc<PageBus>,
    pub fabric: Driver,
    pub model: ModelAccelerator<Watcher>,
    pub rules: Rules,
    pub stones: Vec<(Spot, Stone)>,
    pub random: Rng,
}

impl Pair {
    /// Both on an empty freestyle board.
    pub fn new(bench: &str, seed: u64) -> Self {
        let (bus, rules) = (fast_bus(bench, seed), Rules::default());
        let model = ModelAccelerator::observed(&Weights::zero(rules), Watcher::default());
        let (fabric, random) = (Driver::new(bus.clone()), Rng::with_seed(seed));
        Self { bus, fabric, model, rules, stones: vec![], random }
    }

    pub fn load(&mut self, weights: &Weights) {
        (self.rules, self.stones) = (weights.rules(), vec![]);
        self.fabric.load(weights);
        self.model.load(weights);
        self.model.observer.cycles.exact = self.rules.rule() == Rule::Standard;
    }

    pub fn play(&mut self, spot: Spot, stone: Stone) {
        self.stones.push((spot, stone));
        self.fabric.play(spot, stone);
        self.model.play(spot, stone);
    }

    pub fn undo(&mut self) {
        if let Some((spot, stone)) = self.stones.pop() {
            self.fabric.undo(spot, stone);
            self.model.undo(spot, stone);
        }
    }

    /// Whose turn it is if the colours alternate.
    pub fn side(&self) -> Stone {
        Stone::after(self.stones.len())
    }

    /// Any empty point, or none if one guess finds none.
    pub fn anywhere(&mut self) -> Option<Spot> {
        let size = self.rules.size();
        let point = Point::new(self.random.u8(..size), self.random.u8(..size));
        Some(Spot::of(point, self.rules)).filter(|&spot| self.model.allows(spot, Stone::Black))
    }

    /// One of the `choices` best moves that pass `filter`.
    pub fn good_move(&mut self, side: Stone, filter: Filter, choices: usize) -> Option<Spot> {
        let first = self.model.next_move(side, filter, None);
        let moves = std::iter::successors(first, |&m| self.model.next_move(side, filter, Some(m)));
        moves.take(self.random.usize(1..=choices)).last().map(|candidate| candidate.spot)
    }
}
