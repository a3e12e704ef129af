//! What a game shows of the FPGA.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::{sync::Arc, time::Duration};

use gomoku_accelerator::{Driver, Emulator, NodeCounts};
use gomoku_console::{Computer, IdleReason, NoFiles, Reply, SearchReport, Task, TaskRunner};
use gomoku_engine::{Engine, Game, Level, Limits, Rules, Settings, Style};
use gomoku_registers::accelerator::{NODES, START, START_REHEARSAL};
use gomoku_registers::{Bus, BusError};

use crate::Home;

/// The last text board of a game, with single spaces.
fn screen(home: &Home, arguments: &str, words: &str) -> String {
    let output = home.run(&format!("play --video model --mode ai {arguments}"), words);
    let screens = String::from_utf8(output.stdout).unwrap();
    let last = screens.lines().rev().take(25).collect::<Vec<_>>().into_iter().rev();
    last.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn with_no_fpga_nothing_speaks_of_one() {
    for words in ["h8", "start row Options a"] {
        let shown = screen(&Home::new(), "--nodes 500", words);
        assert!(!shown.contains("FPGA") && !shown.contains("nodes"), "{shown}");
    }
}

#[test]
fn a_pc_plays_with_the_large_network_unless_the_boards_engine_is_asked_for() {
    let game = |options: &str| {
        let start = "--position c3e4f6d7h5g3 --level 15 --nodes 2000 --seed 1";
        screen(&Home::new(), &format!("{start} {options}"), "k10 k12 m4")
    };
    assert_eq!(game(""), game("--weights large"));
    assert_ne!(game(""), game("--accel model"));
}

#[test]
fn it_says_when_and_why_the_fpga_does_not_search() {
    for (arguments, expected) in [
        ("", &["Depth ", "nodes/s", "This PC ", "Simulated FPGA "][..]),
        ("--level 4", &["No search at level 4", "Simulated FPGA idle"]),
        ("--rule renju", &["Depth ", "nodes/s", "This PC ", "Simulated FPGA "]),
        ("--rule caro", &["This PC ", "Simulated FPGA idle", "It lacks these rules"]),
        ("--size 19", &["This PC ", "Simulated FPGA idle", "It lacks these rules"]),
    ] {
        let shown = screen(&Home::new(), &format!("--accel rtl --nodes 500 {arguments}"), "h8");
        assert!(expected.iter().all(|text| shown.contains(text)), "{arguments}: {shown}");
        assert_eq!(shown.contains("idle"), !matches!(arguments, "" | "--rule renju"), "{shown}");
    }
}

#[test]
fn a_serious_game_shows_nothing_of_the_search() {
    let shown = screen(&Home::new(), "--accel rtl --nodes 500 --serious", "h8");
    assert!(shown.contains("Move 2") && !shown.contains("Depth") && !shown.contains("FPGA"));
}

#[test]
fn the_fpga_is_switched_off_and_on_in_a_game_and_the_choice_is_kept() {
    let (home, switch) = (Home::new(), "start row Options a row FPGA a b b");
    let play = |words: &str| screen(&home, "--accel rtl --nodes 500", words);
    assert!(play(&format!("h8 {switch} a1")).contains("Simulated FPGA off"));
    assert!(play("h8").contains("Simulated FPGA off"));
    let shown = play(&format!("h8 {switch} a1"));
    let speed = shown.split_once("Simulated FPGA ").unwrap().1;
    assert!(speed.starts_with(|it: char| it.is_ascii_digit()), "{shown}");
}

/// An accelerator whose own counter is added up after every search.
#[derive(Default)]
struct Probe {
    emulator: Emulator,
    nodes: AtomicU64,
    writes: AtomicU64,
    is_broken: AtomicBool,
}

impl Bus for Probe {
    fn read(&self, address: u32) -> Result<u32, BusError> {
        self.emulator.read(address)
    }

    fn write(&self, address: u32, word: u32) -> Result<(), BusError> {
        if self.is_broken.load(Relaxed) {
            return Err(BusError::Timeout("a write"));
        }
        self.writes.fetch_add(1, Relaxed);
        self.emulator.write(address, word)?;
        if address == START.address && START_REHEARSAL.get(word) == 0 {
            self.wait(Duration::from_millis(100))?;
            self.nodes.fetch_add(self.read(NODES.address)?.into(), Relaxed);
        }
        Ok(())
    }

    fn wait(&self, time: Duration) -> Result<(), BusError> {
        self.emulator.wait(time)
    }
}

#[test]
fn the_counts_are_the_unit_s_own_and_an_fpga_that_is_off_is_left_alone() {
    let (probe, counter) = (Arc::new(Probe::default()), NodeCounts::default());
    let driver = Box::new(Driver::new(probe.clone()).counting(counter.clone()));
    let engine =
        Engine::with_accelerator(Settings { seed: Some(1), ..Settings::default() }, driver);
    let limits = Limits { nodes: Some(3000), ..Limits::default() };
    let mut runner = TaskRunner::new(engine, limits, NoFiles);
    runner.count_fpga_nodes(counter.searched);
    let mut search = |uses_fpga, level| -> SearchReport {
        let game = Game::parse(Rules::default(), "h8i9j8").unwrap();
        let computer = Computer { level, style: Style::default(), trained: false };
        let last = std::sync::Mutex::new(None);
        runner.use_fpga(uses_fpga);
        runner.run(&Task::Move(game, computer, None), &false.into(), &|reply| {
            if let Reply::Search(report) = reply {
                *last.lock().unwrap() = Some(report);
            }
        });
        last.into_inner().unwrap().unwrap()
    };

    for level in Level::LADDER.into_iter().rev() {
        let report = search(true, level);
        let counted = probe.nodes.swap(0, Relaxed);
        assert!(report.fpga_nodes == Ok(counted) && counted <= report.nodes, "{report:?}");
        assert!(level < Level::Club || counted > 0, "{level}");
        assert!(level > Level::Beginner || report.nodes == 0, "{level}");
    }
    let writes = probe.writes.load(Relaxed);
    let report = search(false, Level::Master);
    assert_eq!((report.nodes, report.fpga_nodes), (3000, Err(IdleReason::SwitchedOff)));
    assert_eq!(probe.writes.load(Relaxed), writes);
    probe.is_broken.store(true, Relaxed);
    assert_eq!(search(true, Level::Master).fpga_nodes, Err(IdleReason::Failed));
}
