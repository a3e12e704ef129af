//! The fabric and the model side by side, and random games to feed them.

use std::array::from_fn;
use std::sync::Arc;

use fastrand::Rng;
use gomoku_accelerator::Driver;
use gomoku_bench::{Model, PageMaster};
use gomoku_engine::schedule::{CONTEXTS, REPLY_SLOTS};
use gomoku_engine::{
    Accelerator, CycleCount, Event, Filter, ModelAccelerator, Network, Observer, Point, Report,
    Rule, Rules, Scorer, ShapeLanes, ShapeWeights, Spot, Stone, Table, Weights,
};
use gomoku_registers::ACCELERATOR_BASE;
use gomoku_sim::{PageBus, designs};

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
        shapes: from_fn(|_| ShapeWeights {
            own_value: random.i16(-value..=value),
            foe_value: random.i16(-value..=value),
            attack: random.u8(1..=order),
            defence: random.u8(0..=order),
        }),
        bias: from_fn(|_| random.i16(-bias..=bias)),
    })
}

/// The same with a network, whose numbers fill their range or seldom reach the clips.
pub fn wild_network(rules: Rules, random: &mut Rng) -> Weights {
    let shift = random.u8(..4);
    let (lane, vicinity) = (Network::MAX_LANE >> shift, Network::MAX_VICINITY);
    let weight = i8::MAX >> random.u8(..4);
    wild_weights(rules, random).with_networks(|_| Network {
        shapes: from_fn(|_| ShapeLanes {
            own: from_fn(|_| random.i8(-lane..=lane)),
            foe: from_fn(|_| random.i8(-lane..=lane)),
        }),
        vicinities: from_fn(|_| random.i8(-vicinity..=vicinity)),
        hidden: from_fn(|_| from_fn(|_| random.i8(-weight..=weight))),
        hidden_bias: from_fn(|_| from_fn(|_| random.i16(-i16::MAX..=i16::MAX) >> shift)),
        output: from_fn(|_| random.i8(-127..=127)),
    })
}

/// The shipped network, a wild one, the shipped table or a wild one.
pub fn some_weights(number: usize, rules: Rules, random: &mut Rng) -> Weights {
    match number % 6 {
        1 | 4 => wild_network(rules, random),
        3 => Weights::built_in(rules),
        5 => wild_weights(rules, random),
        _ => Weights::strongest(rules),
    }
}

/// The moves that the foe's threats leave.
pub fn called_for(report: Report) -> Filter {
    match (report.foe.five, report.foe.open_four) {
        (true, _) => Filter::Blocks,
        (false, true) => Filter::Defences,
        (false, false) => Filter::All,
    }
}

/// Follows the model's searches.
#[derive(Default)]
pub struct Watcher {
    pub cycles: CycleCount,
    /// Stones that contexts have played to join one another.
    pub follows: u64,
    /// Slots in which every context was waiting for a reply.
    pub full_slots: u64,
    /// The last slots, the latest lowest: 1 where a move set out.
    recent: u32,
}

impl Watcher {
    fn pass(&mut self, slots: u32, tries_move: bool) {
        self.recent =
            (self.recent.unbounded_shl(slots) | u32::from(tries_move)) % (1 << REPLY_SLOTS);
        self.full_slots += u64::from(self.recent.count_ones() as usize == CONTEXTS);
    }
}

impl Observer for Watcher {
    fn note(&mut self, event: Event) {
        self.pass(1, event == Event::Play);
        self.cycles.note(event);
    }

    fn follow(&mut self) {
        self.pass(1, false);
        self.follows += 1;
        self.cycles.follow();
    }

    fn wait(&mut self, slots: u32) {
        self.pass(slots, false);
        self.cycles.wait(slots);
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
