//! What `scripts/ip` writes.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use fastrand::Rng;
use gomoku_bench::Bench;
use gomoku_engine::{
    FirstMove, Game, Job, Node, PLY, Rules, Score, Scorer, SearchUnit, Spot, UnitModel, Weights,
};
use gomoku_kit::game::look;
use gomoku_kit::move_scorer::model::{Board, best_moves};
use gomoku_rtl::bus::AvalonSlave;
use gomoku_rtl::fit::Netlist;
use gomoku_scene::{Ink, Place, Stone, render};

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
    output(Command::new("sh").arg(folder.path().join("simulate.sh")).arg("best_move"));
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
    for name in ["gomoku_accelerator", "gomoku_avalon_scorer", "gomoku_avalon_video"] {
        let mut tcl = Command::new("tclsh");
        let described =
            output(tcl.args([stand_in, &format!("{name}_hw.tcl")]).current_dir(&folder));
        let verilog = fs::read_to_string(folder.path().join(format!("{name}.v"))).unwrap();
        let ports = Netlist::new(name, &verilog).instances[0].ports();
        let lines = ports.iter().map(|port| {
            format!(
                "{} {} {}",
                port.name,
                if port.is_input { "Input" } else { "Output" },
                port.width
            )
        });
        let expected: BTreeSet<_> = lines.chain([format!("top {name}")]).collect();
        assert_eq!(described.lines().map(String::from).collect::<BTreeSet<_>>(), expected);
    }
}

fn in_folder(folder: &Path, words: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", words]).current_dir(folder);
    command
}

#[test]
#[ignore = "slow"]
fn the_small_components_examples_get_the_models_moves_and_picture() {
    let folder = tempfile::tempdir().unwrap();
    kit("ip", folder.path());
    let run = |words| output(&mut in_folder(folder.path(), words));
    let mut board = Board::default();
    (board[7][7], board[8][8], board[1][9]) = (Some(false), Some(true), Some(false));
    let line = |(point, score): (u8, u32)| {
        format!("{}{} {score}\n", char::from(b'a' + point % 16), point / 16 + 1)
    };
    let said = run(
        "sh simulate.sh score_moves show_moves && ./show_moves h8 i9 j2 && ./score_moves h8 i9 j2",
    );
    assert_eq!(said, best_moves(&board, true).map(line).concat());

    let (mut scene, mut board) = (look::scene(), look::board());
    for (column, row, stone) in [(7, 7, Stone::Black), (8, 6, Stone::White), (9, 13, Stone::Black)]
    {
        board[Place { column, row }].stone = Some(stone);
    }
    scene.board = Some(board);
    scene.print(1, 1, "Move 3", Ink(3));
    let picture = [b"P6 640 480 255\n".to_vec(), render(&scene, &look::art()).rgb()].concat();
    assert!(fs::read(folder.path().join("picture.ppm")).unwrap() == picture);
}

#[test]
fn the_linux_bridge_maps_its_device() {
    let folder = tempfile::tempdir().unwrap();
    kit("ip", folder.path());
    let build = "cc -std=c99 -Wall -Wextra -Werror -pedantic -DGOMOKU_UIO='\"uio\"' score_moves.c bridge.c && ./a.out h8";
    assert!(
        in_folder(folder.path(), build).output().unwrap().stderr.starts_with(b"uio: No such file")
    );
    // A file stands in for a scorer that has finished.
    let mut words = vec![0_u32; 0x8000];
    (words[0], words[2], words[8]) = (gomoku_registers::scorer::IDENTITY_VALUE, 2, 5 << 8 | 0x21);
    fs::write(
        folder.path().join("uio"),
        Vec::from_iter(words.iter().flat_map(|it| it.to_le_bytes())),
    )
    .unwrap();
    assert_eq!(output(&mut in_folder(folder.path(), "./a.out h8")), "b3 5\n");
    assert_eq!(fs::read(folder.path().join("uio")).unwrap()[0x400 + 4 * 0x77], 1);
}

#[test]
#[ignore = "needs Icarus"]
fn the_vectors_pass_and_a_changed_one_fails() {
    let folder = tempfile::tempdir().unwrap();
    kit("ip", folder.path());
    for words in
        ["vectors_bench.v gomoku_avalon_scorer.v", "-DVIDEO vectors_bench.v gomoku_avalon_video.v"]
    {
        let said =
            output(&mut in_folder(folder.path(), &format!("iverilog -Wall {words} && vvp a.out")));
        assert!(said.contains(" vectors pass"), "{said}");
    }
    let changed = "sed -i '$s/.$/f/' scorer.vectors && iverilog vectors_bench.v gomoku_avalon_scorer.v && vvp a.out";
    let output = in_folder(folder.path(), changed).output().unwrap();
    assert!(
        !output.status.success() && String::from_utf8_lossy(&output.stdout).contains(" gives ")
    );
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
