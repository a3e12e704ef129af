//! The design with its accelerator on a clock of its own. A simulation shows the handshake at work,
//! but not metastability.

use std::sync::Arc;

use gomoku_accelerator::{Driver, clock_mhz};
use gomoku_bench::{AxiMaster, Model};
use gomoku_engine::{Engine, Game, Limits, Rules, Settings};
use gomoku_registers::accelerator::UNIT;
use gomoku_registers::system::{IDENTITY, IDENTITY_VALUE};
use gomoku_registers::{Bus, NO_ANSWER};
use gomoku_sim::{Core, designs};

fn core(percent: u64, locked: bool) -> Arc<Core> {
    let mut model = Model::new(&designs::PLL_CORE);
    model.add_clock(model.pin("pll_clock_0"), percent);
    model.drive("pll_locked_0", locked);
    Arc::new(Core::new(AxiMaster::new(model)))
}

/// Checks a search against the model's, and gives its cycles of the bus's clock and any fault.
fn search(core: Arc<Core>) -> (u64, Option<String>) {
    let game = Game::parse(Rules::default(), "h8i9j8i8i7g9").unwrap();
    let settings = Settings { seed: Some(0), handoff: Some(10), ..Settings::default() };
    let limits = Limits { nodes: Some(4000), ..Limits::default() };
    let mut engine =
        Engine::with_accelerator(settings.clone(), Box::new(Driver::new(core.clone())));
    engine.prepare(game.rules());
    let before = core.cycles();
    assert_eq!(engine.best(&game, limits), Engine::new(settings).best(&game, limits));
    (core.cycles() - before, engine.take_fault())
}

#[test]
fn a_faster_clock_gives_the_same_search_sooner() {
    let [level, faster] = [100, 140].map(|percent| search(core(percent, true)));
    assert_eq!((level.1, faster.1), (None, None));
    println!("{} cycles against {}", faster.0, level.0);
    assert!(faster.0 * 100 < level.0 * 92);
}

#[test]
fn the_program_measures_the_clock_that_the_design_has() {
    for (percent, mhz) in [(0, 0), (100, 50), (120, 60), (140, 70), (250, 125)] {
        assert_eq!(clock_mhz(&*core(percent, true)).unwrap(), mhz);
    }
    assert_eq!(clock_mhz(&Core::power_on()).unwrap(), 50);
}

#[test]
fn with_no_clock_the_bus_still_answers_and_the_model_takes_over() {
    let stopped = core(0, false);
    assert_eq!(stopped.read(UNIT.address).unwrap(), NO_ANSWER);
    assert_eq!(stopped.read(IDENTITY.address).unwrap(), IDENTITY_VALUE);
    assert!(search(stopped).1.is_some());
}
