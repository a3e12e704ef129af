//! The page's timing, and what it does when it is misused.

use std::sync::Arc;
use std::time::Duration;

use gomoku_accelerator::{Driver, Emulator};
use gomoku_bench::Master;
use gomoku_engine::{
    BOARD_HANDOFF, Engine, FirstMove, Game, Job, JobResult, Limits, Node, Position, Rules, Score,
    Scorer, SearchUnit, Settings, Spot, Stone, Weights,
};
use gomoku_registers::accelerator::*;
use gomoku_registers::{ACCELERATOR_BASE, Bus};
use gomoku_sim::{PageBus, designs};

use crate::harness::{Pair, fast_bus};

const ENDLESS: Job = Job {
    node: Node {
        side: Stone::Black,
        ply: 0,
        depth: 200,
        alpha: Score(-Score::INFINITE.0),
        beta: Score::INFINITE,
    },
    budget: u32::MAX,
};

/// Starts a search as deep as [`ENDLESS`] behind the driver's back.
fn start_endless(bus: &PageBus) {
    bus.write(BUDGET.address, u32::MAX).unwrap();
    bus.write(WINDOW.address, WINDOW_ALPHA.put(200) | WINDOW_BETA.put(16_000)).unwrap();
    bus.write(START.address, START_DEPTH.put((DEPTH_OFFSET + ENDLESS.node.depth) as u32)).unwrap();
}

#[test]
fn no_access_waits_for_more_than_33_cycles() {
    let mut pair = Pair::new("latency", 0);
    pair.load(&Weights::shipped_network(Rules::default()));
    let mut longest = 0;
    for (register, idle_cycles) in
        [STEP, QUERY].into_iter().flat_map(|it| (0..4).map(move |n| (it, n)))
    {
        pair.bus.master().model().run(idle_cycles);
        pair.bus.write(register.address, STEP_SPOT.put(idle_cycles as u32)).unwrap();
        let before = pair.bus.cycles();
        pair.bus.read(REPORT.address).unwrap();
        // An access that is answered at once takes two.
        longest = longest.max(pair.bus.cycles() - before - 2);
    }
    assert!((28..=33).contains(&longest), "{longest}");
}

#[test]
fn it_powers_up_clearing_and_then_holds_an_empty_board() {
    let bus = fast_bus("power-on", 0);
    assert_eq!(UNIT_BUSY.get(bus.read(UNIT.address).unwrap()), 1);
    bus.wait(Duration::from_micros(450)).unwrap();
    assert_eq!(UNIT_BUSY.get(bus.read(UNIT.address).unwrap()), 0);
    let mut model = Position::new(&Weights::zero(Rules::default()));
    for spot in [0xea, 0xeb, 0xec, 0xee] {
        bus.write(STEP.address, STEP_SPOT.put(spot)).unwrap();
        bus.write(QUERY.address, 0).unwrap();
        model.play(Spot(spot as u16), Stone::Black);
        let (threats, own) =
            (REPORT_OWN.get(bus.read(REPORT.address).unwrap()), model.evaluate(Stone::Black).own);
        assert_eq!(
            [0, 1, 2].map(|bit| threats >> bit & 1 == 1),
            [own.five, own.open_four, own.four]
        );
    }
    assert!(model.evaluate(Stone::Black).own.five);
}

#[test]
fn a_busy_unit_answers_at_once_and_a_new_driver_takes_it_over() {
    let mut pair = Pair::new("busy", 0);
    let weights = Weights::shipped_network(Rules::default());
    pair.load(&weights);
    start_endless(&pair.bus);
    let cycles = pair.bus.cycles();
    let addresses = (ACCELERATOR_BASE..ACCELERATOR_BASE + 0x100).step_by(4);
    for address in addresses.filter(|&address| address != ABORT.address) {
        pair.bus.read(address).unwrap();
        pair.bus.write(address, pair.random.u32(..)).unwrap();
    }
    assert_eq!(pair.bus.cycles() - cycles, 63 * 2 * 2);
    let unit = pair.bus.read(UNIT.address).unwrap();
    assert_eq!((UNIT_BUSY.get(unit), UNIT_REFUSED.get(unit)), (1, 1));

    pair.fabric = Driver::new(pair.bus.clone());
    pair.load(&weights);
    let job = Job { node: Node { depth: 12, ..ENDLESS.node }, budget: 1000 };
    let expected = JobResult { digest: 0, ..pair.model.search(job, FirstMove::Any, &mut || false) };
    assert_eq!(pair.fabric.search(job, FirstMove::Any, &mut || false), expected);
    assert_eq!(pair.fabric.fault(), None);
}

#[test]
fn a_reset_in_the_middle_of_a_search_is_a_fault_and_not_a_result() {
    let mut pair = Pair::new("reset", 0);
    pair.load(&Weights::shipped_network(Rules::default()));
    let (bus, mut first) = (pair.bus.clone(), true);
    let result = pair.fabric.search(ENDLESS, FirstMove::Any, &mut || {
        if std::mem::take(&mut first) {
            bus.master().model().pulse("reset");
        }
        false
    });
    assert_eq!(result.found, None);
    assert!(pair.fabric.fault().unwrap().contains("reset"));
}

#[test]
fn the_emulator_keeps_the_simulations_time_through_a_whole_search() {
    for handoff in [5, BOARD_HANDOFF] {
        keeps_time(handoff);
    }
}

fn keeps_time(handoff: u32) {
    let game = Game::parse(Rules::default(), "h8i9j8i8i7g9").unwrap();
    let settings = Settings { seed: Some(0), handoff: Some(handoff), ..Settings::default() };
    let limits = Limits { depth: Some(9), ..Limits::default() };
    let (bus, emulator) = (
        Arc::new(PageBus::page(&designs::ACCELERATOR, ACCELERATOR_BASE)),
        Arc::new(Emulator::default()),
    );
    let mut simulated =
        Engine::with_accelerator(settings.clone(), Box::new(Driver::new(bus.clone())));
    let mut emulated = emulator.engine(settings.clone());
    simulated.prepare(game.rules());
    emulated.prepare(game.rules());
    let before = (bus.cycles(), emulator.usage().cycles);

    let expected = Engine::new(settings).best(&game, limits);
    assert_eq!(simulated.best(&game, limits), expected);
    assert_eq!(emulated.best(&game, limits), expected);
    assert_eq!((simulated.take_fault(), emulated.take_fault()), (None, None));
    let (counted, predicted) = (bus.cycles() - before.0, emulator.usage().cycles - before.1);
    assert!(
        counted.abs_diff(predicted) * 50 <= counted,
        "{predicted} predicted, {counted} counted"
    );
}
