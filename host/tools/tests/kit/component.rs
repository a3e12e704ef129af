//! What `scripts/ip` writes.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use fastrand::Rng;
use gomoku_bench::Bench;
use gomoku_engine::{
    FirstMove, Game, Job, Node, PLY, Rules, Score, Scorer, SearchUnit, Spot, UnitModel, Weights,
};
use gomoku_rtl::bus::AvalonSlave;
use gomoku_rtl::fit::Netlist;

use crate::{kit, output};

/// What the example does, on the model.
fn models_answer(moves: &str) -> String {
    let game = Game::parse(Rules::default(), moves).unwrap();
    let mut model = UnitModel::new(&Weights::shipped_network(game.rules()));
    for (turn, point) in gomoku_engine::parse_points(moves).unwrap().into_iter().enumerate() {
        model.play(Spot::of(point, game.rules()), gomoku_engine::Stone::BOTH[turn % 2]);
    }
    let search = |plies| {
        let (side, alpha, beta) = (game.to_move(), -Score::INFINITE, Score::INFINITE);
        let node = Node { side, ply: 0, depth: plies * PLY, alpha, beta };
        model.search(Job { node, budget: u32::MAX }, FirstMove::Any, &mut || false)
    };
    let result = (1..=8).map(search).collect::<Vec<_>>()[7];
    let found = result.found.unwrap();
    let best = found.best.unwrap().point(game.rules());
    format!("best {best}, score {}, {} nodes at 8 plies\n", found.score.0, result.nodes)
}

#[test]
fn the_c_example_gets_the_models_answer() {
    let folder = tempfile::tempdir().unwrap();
    kit("ip", folder.path());
    output(Command::new("sh").arg(folder.path().join("simulate.sh")));
    let example = |moves: &str| {
        let mut command = Command::new(folder.path().join("best_move"));
        command.args(moves.split(' '));
        command
    };
    let moves = "h8 i9 j8 c3 m12";
    assert_eq!(output(&mut example(moves)), models_answer(moves));
    assert!(output(&mut example("h8 g8 i8 a1 j8 a3 k8 a5")).starts_with("best l8, score 7999"));
    let refusal = example("h8 H8").output().unwrap();
    assert!(!refusal.status.success() && refusal.stderr == b"H8 is not an empty point\n");
    let for_a_processor =
        "-std=c99 -Wall -Wextra -Werror -fsyntax-only -DGOMOKU_BASE=0x80000000u best_move.c";
    output(Command::new("cc").args(for_a_processor.split(' ')).current_dir(&folder));
}

#[test]
fn the_tcl_describes_the_verilogs_ports_and_names_files_that_exist() {
    let folder = tempfile::tempdir().unwrap();
    kit("ip", folder.path());
    let stand_in = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/kit/platform_designer.tcl");
    let mut tcl = Command::new("tclsh");
    let described = output(tcl.args([stand_in, "gomoku_accelerator_hw.tcl"]).current_dir(&folder));
    let verilog = fs::read_to_string(folder.path().join("gomoku_accelerator.v")).unwrap();
    let ports = Netlist::new("gomoku_accelerator", &verilog).instances[0].ports();
    let lines = ports.iter().map(|port| {
        format!("{} {} {}", port.name, if port.is_input { "Input" } else { "Output" }, port.width)
    });
    let expected: BTreeSet<_> = lines.chain(["top gomoku_accelerator".into()]).collect();
    assert_eq!(described.lines().map(String::from).collect::<BTreeSet<_>>(), expected);
}

#[test]
fn the_slave_makes_one_strobe_of_each_request_however_slow_the_page() {
    let (mut bench, mut random) = (Bench::of(AvalonSlave::default), Rng::with_seed(1));
    for _ in 0..500 {
        let (writes, address, word) = (random.bool(), random.u64(..1 << 15), random.u64(..1 << 32));
        let (asked, other) = if writes { ("write", "read") } else { ("read", "write") };
        for (port, value) in [(asked, 1), (other, 0), ("address", address), ("writedata", word)] {
            bench.set(&format!("avs_{port}"), value);
        }
        let (in_reset, delay) = (random.u64(..8).saturating_sub(5), random.u64(1..5));
        for cycle in 0..=in_reset + delay {
            let answers = cycle == in_reset + delay;
            bench.set("reset", (cycle < in_reset).into());
            bench.set("bus_done", answers.into());
            bench.set("bus_read_data", if answers { !word } else { 0 });
            assert_eq!(bench.get(&format!("bus_{asked}")), u64::from(cycle == in_reset));
            assert_eq!(bench.get(&format!("bus_{other}")), 0);
            assert_eq!([bench.get("bus_address"), bench.get("bus_write_data")], [address, word]);
            assert_eq!(bench.get("avs_waitrequest"), u64::from(!answers));
            assert!(!answers || bench.get("avs_readdata") == !word % (1 << 32));
            bench.tick();
        }
        bench.set("bus_done", 0);
        bench.set(&format!("avs_{asked}"), 0);
        bench.run(random.u64(..2));
    }
}

#[test]
fn a_folders_own_readme_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let [own, ours] = ["README.md", "README-gomoku.md"].map(|name| folder.path().join(name));
    (0..2).for_each(|_| kit("ip", folder.path()));
    assert!(own.exists() && !ours.exists());
    fs::write(&own, "# My system\n").unwrap();
    kit("ip", folder.path());
    assert!(fs::read_to_string(own).unwrap() == "# My system\n" && ours.exists());
}
