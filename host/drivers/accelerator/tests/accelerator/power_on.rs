//! Nothing depends on a bit that the Verilog leaves unset.

use std::sync::Arc;

use gomoku_accelerator::Driver;
use gomoku_bench::{AxiMaster, Master, Model, UnsetBits};
use gomoku_engine::{
    FirstMove, Game, Job, JobResult, Node, PLY, Rules, Score, SearchUnit, Spot, Stone, UnitModel,
    Weights,
};
use gomoku_registers::accelerator::{MOVES, QUERY, REPORT};
use gomoku_registers::{ACCELERATOR_BASE, Bus, PAGES, SharedBus};
use gomoku_sim::{PageBus, SimulatedBus, designs};

/// Loads the shipped network, and searches one opening with every context.
fn search(unit: &mut dyn SearchUnit) -> JobResult {
    let rules = Rules::default();
    unit.load(&Weights::shipped_network(rules));
    for (index, &point) in Game::parse(rules, "h8i9j8").unwrap().moves().iter().enumerate() {
        unit.play(Spot::of(point, rules), Stone::after(index));
    }
    let (alpha, beta) = (-Score::INFINITE, Score::INFINITE);
    let node = Node { side: Stone::White, ply: 0, depth: 5 * PLY, alpha, beta };
    let answer = unit.self_check(Job { node, budget: u32::MAX }, FirstMove::Any).unwrap();
    assert_eq!(unit.fault(), None);
    answer
}

fn models_answer() -> JobResult {
    let answer = search(&mut UnitModel::new(&Weights::zero(Rules::default())));
    assert!(answer.found.is_some_and(|found| found.best.is_some()), "{answer:?}");
    answer
}

/// What a program reads that asks about the position before it has loaded anything.
fn first_query(bus: &SharedBus) -> [u32; 2] {
    bus.wait(std::time::Duration::from_micros(450)).unwrap();
    bus.write(QUERY.address, 0).unwrap();
    [REPORT, MOVES].map(|register| bus.read(register.address).unwrap())
}

#[test]
fn a_search_is_the_same_from_zeros_ones_and_twenty_random_starts() {
    let (expected, mut first) = (models_answer(), None);
    println!("{expected:?}");
    for unset in
        [UnsetBits::Zeros, UnsetBits::Ones].into_iter().chain((0..20).map(UnsetBits::Random))
    {
        let model = Model::starting_from(&designs::ACCELERATOR, unset);
        let bus: SharedBus = Arc::new(PageBus::fast(model, ACCELERATOR_BASE));
        let query = first_query(&bus);
        assert_eq!(*first.get_or_insert(query), query, "{unset:?}");
        assert_eq!(search(&mut Driver::new(bus)), expected, "{unset:?}");
    }
}

fn replay<M: Master>(bus: &SimulatedBus<M>, language: &str) {
    let result = bus.master().model().replay_under_icarus(&[language]);
    result.unwrap_or_else(|error| panic!("{error}"));
    println!("iverilog {language} agrees for {} cycles", bus.cycles());
}

#[test]
#[ignore = "takes minutes: scripts/check-icarus runs it"]
fn icarus_gives_the_same_search_with_no_x_on_any_output() {
    let model = Model::new(&designs::ACCELERATOR).recording_whole_run("icarus");
    let page = Arc::new(PageBus::fast(model, ACCELERATOR_BASE));
    assert_eq!(search(&mut Driver::new(page.clone())), models_answer());
    replay(&page, "-g2012");
}

/// Verilog and SystemVerilog start a simulation differently, so this runs as both.
#[test]
#[ignore = "needs Icarus: scripts/check-icarus runs it"]
fn icarus_gives_the_same_start_of_a_frame_with_no_x_on_any_output() {
    let model = Model::new(&designs::GOMOKU_CORE).recording_whole_run("icarus");
    let (visible, blue) = (model.pin("vga_blank_n"), model.pin("vga_b"));
    let core = SimulatedBus::new(AxiMaster::new(model));
    let mut lit = 0;
    for register in PAGES.iter().flat_map(|page| page.registers) {
        core.read(register.address).unwrap();
        let mut master = core.master();
        master.model().run(30);
        lit += u32::from(master.model().is_high(visible) && master.model().is_high(blue));
    }
    assert!(lit > 0 && core.cycles() > 1600, "the run holds a line of the picture");
    replay(&core, "-g2001");
    replay(&core, "-g2012");
}
