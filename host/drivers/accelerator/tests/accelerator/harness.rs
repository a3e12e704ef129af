//! The fabric and the model side by side, and random games to feed them.

use std::array::from_fn;
use std::sync::Arc;

use fastrand::Rng;
use gomoku_accelerator::Driver;
use gomoku_bench::Model;
use gomoku_engine::{
    MoveFilter, Network, Point, Rule, Rules, Scorer, SearchUnit, ShapeChannels, ShapeTable,
    ShapeWeights, Spot, Stone, UnitModel, Weights,
};
use gomoku_registers::ACCELERATOR_BASE;
use gomoku_sim::{PageBus, designs};

pub fn fast_bus(bench: &str, seed: u64) -> Arc<PageBus> {
    let model = Model::new(&designs::ACCELERATOR).recording(bench, seed);
    Arc::new(PageBus::fast(model, ACCELERATOR_BASE))
}

pub fn rules(rule: Rule, size: u8) -> Rules {
    Rules::new(rule, size, 5).unwrap()
}

/// Weights over their whole range, so that sums clamp and scores tie and overflow if they can.
pub fn extreme_weights(rules: Rules, random: &mut Rng) -> Weights {
    let (value, bias) = (ShapeWeights::MAX_VALUE >> random.u8(0..5), ShapeTable::MAX_BIAS);
    let order = ShapeWeights::MAX_ORDER >> random.u8(0..4);
    let shapes = from_fn(|_| ShapeWeights {
        own_value: random.i16(-value..=value),
        foe_value: random.i16(-value..=value),
        attack: random.u8(1..=order),
        defence: random.u8(0..=order),
    });
    Weights::new(rules, |_| ShapeTable { shapes, bias: from_fn(|_| random.i16(-bias..=bias)) })
}

/// The same with a network, whose numbers fill their range or seldom reach the clips.
pub fn extreme_network(rules: Rules, random: &mut Rng) -> Weights {
    let shift = random.u8(..4);
    let (channel, vicinity) = (Network::MAX_CHANNEL >> shift, Network::MAX_VICINITY);
    let weight = i8::MAX >> random.u8(..4);
    let tied = Network {
        shapes: from_fn(|_| ShapeChannels {
            own: from_fn(|_| random.i8(-channel..=channel)),
            foe: from_fn(|_| random.i8(-channel..=channel)),
        }),
        hidden: from_fn(|_| from_fn(|_| random.i8(-weight..=weight))),
        output: from_fn(|_| random.i8(-127..=127)),
        ..Network::ZERO
    };
    extreme_weights(rules, random).with_networks(|_| Network {
        vicinities: from_fn(|_| random.i8(-vicinity..=vicinity)),
        hidden_bias: from_fn(|_| from_fn(|_| random.i16(-i16::MAX..=i16::MAX) >> shift)),
        ..tied.clone()
    })
}

/// The shipped network, an extreme one, the shipped table or an extreme one.
pub fn some_weights(number: usize, rules: Rules, random: &mut Rng) -> Weights {
    match number % 6 {
        1 | 4 => extreme_network(rules, random),
        3 => Weights::shipped_table(rules),
        5 => extreme_weights(rules, random),
        _ => Weights::shipped_network(rules),
    }
}

/// Keeps both on the same position.
pub struct Pair {
    pub bus: Arc<PageBus>,
    pub fabric: Driver,
    pub model: UnitModel,
    pub rules: Rules,
    pub stones: Vec<(Spot, Stone)>,
    pub random: Rng,
}

impl Pair {
    /// Both on an empty freestyle board.
    pub fn new(bench: &str, seed: u64) -> Self {
        let (bus, rules) = (fast_bus(bench, seed), Rules::default());
        let model = UnitModel::new(&Weights::zero(rules));
        let (fabric, random) = (Driver::new(bus.clone()), Rng::with_seed(seed));
        Self { bus, fabric, model, rules, stones: vec![], random }
    }

    pub fn load(&mut self, weights: &Weights) {
        (self.rules, self.stones) = (weights.rules(), vec![]);
        self.fabric.load(weights);
        self.model.load(weights);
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
        Some(Spot::of(point, self.rules))
            .filter(|&spot| self.model.position().is_legal(spot, Stone::White))
    }

    /// One of the `choices` best moves that pass `filter`.
    pub fn good_move(&mut self, side: Stone, filter: MoveFilter, choices: usize) -> Option<Spot> {
        let first = self.model.next_move(side, filter, None);
        let moves = std::iter::successors(first, |&m| self.model.next_move(side, filter, Some(m)));
        moves.take(self.random.usize(1..=choices)).last().map(|candidate| candidate.spot)
    }
}
