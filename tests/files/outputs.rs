//! No write harms an input or the version before.

use crate::Sandbox;

const GAME: &str = "(;SZ[15];B[hh]C[mine](;W[ig])(;W[hg]))";

#[test]
fn a_conversion_that_cannot_be_written_leaves_the_older_file() {
    let sandbox = Sandbox::new();
    sandbox.write("long.sgf", format!("(;C[{}];B[hh])", "words ".repeat(1000)));
    sandbox.write("out.sgf", GAME);
    let stderr = sandbox.fail("ulimit -f 1; gomoku convert long.sgf out.sgf");
    assert!(stderr.contains("cannot write out.sgf: File too large"), "{stderr}");
    assert_eq!(sandbox.read("out.sgf"), GAME);
    assert_eq!(sandbox.list("."), ["long.sgf", "out.sgf"]);
}

#[test]
fn no_output_replaces_an_input_under_any_name() {
    let sandbox = Sandbox::new();
    sandbox.write("g.sgf", GAME);
    sandbox.write("script", "shot hard.sgf");
    sandbox.write("list.sgf", "h8i9\n");
    sandbox.run("ln g.sgf hard.sgf; ln -s g.sgf soft.sgf");
    sandbox.play("--mode pvp", "a");
    let saved = sandbox.read("home/games/0001.json");
    let play = "gomoku play --video model --position g.sgf";
    for line in [
        "gomoku convert g.sgf ./g.sgf",
        "gomoku convert g.sgf hard.sgf",
        "gomoku convert g.sgf soft.sgf",
        "gomoku convert - g.sgf --moves 1 < hard.sgf",
        &format!("{play} --script /dev/null --events g.sgf"),
        &format!("{play} --script script --events script"),
        &format!("{play} --script script"),
        &format!("{play} --script /dev/null --events home/games/0001.json"),
        "gomoku match default default --games 2 --nodes 9 --openings list.sgf --save list.sgf",
    ] {
        assert!(sandbox.fail(line).contains("write to another file"), "{line}");
    }
    let kept =
        ["g.sgf", "script", "list.sgf", "home/games/0001.json"].map(|name| sandbox.read(name));
    assert_eq!(kept, [GAME, "shot hard.sgf", "h8i9\n", &saved]);
}

#[test]
fn a_device_is_written_to_and_not_replaced() {
    let (sandbox, convert) = (Sandbox::new(), "gomoku convert h8 /dev/stdout --to txt");
    assert_eq!(sandbox.run(convert).0, "h8\n");
    sandbox.run(&format!("(echo before; {convert}; echo after) >> log"));
    assert_eq!(sandbox.read("log"), "before\nh8\nafter\n");
}

#[test]
fn every_whole_game_of_a_match_reads_after_a_write_has_failed() {
    let sandbox = Sandbox::new();
    let play =
        "gomoku match default default --nodes 9 --size 7 --win 4 --seed 1 --save m.sgf --games";
    let (_, stderr) = sandbox.run(&format!("ulimit -f 1; {play} 20"));
    assert!(stderr.contains("no more games are saved"), "{stderr}");
    let whole = sandbox.read("m.sgf").matches("(;").count();
    assert!(whole > 0 && sandbox.read("m.sgf").ends_with(")\n"));
    // As a power cut would leave it.
    sandbox.write("m.sgf", sandbox.read("m.sgf") + "(;FF[4]GM[4]PB[defau");
    sandbox.run(&format!("{play} 2"));
    for number in 1..=whole + 2 {
        let shown = sandbox.json(&format!("gomoku show m.sgf --game {number}"));
        assert_eq!((&shown["games"], &shown["size"]), (&(whole + 2).into(), &7.into()));
        assert_ne!(shown["result"], "ongoing");
    }
}

#[test]
fn escape_codes_in_files_and_names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.play("--mode pvp", "a");
    let damaged = sandbox.read("home/games/0001.json").replace("\"first\"", r#""\u001b[2J\u009b""#);
    sandbox.write("home/games/0001.json", damaged);
    sandbox.write("a.sgf", "(;PB[\x1b[2J]RU[\x1b[2J]RE[B+F]TE[\u{9b}2J];B[hh])");
    let named = "gomoku match 'name=\x1b[2J\u{9b}' default --games 2 --nodes 9 --size 5";
    for line in ["gomoku play --video model --script /dev/null", "gomoku show a.sgf", named] {
        let (stdout, stderr) = sandbox.run(line);
        let all = stdout + &stderr;
        assert!(all.contains("\\u001b[2J") && !all.contains(['\x1b', '\u{9b}']), "{all:?}");
    }
    assert_eq!(sandbox.json(named)["sides"][0]["name"], "\x1b[2J\u{9b}");
}

#[test]
fn bad_arguments_and_changes_of_direction_stay_text() {
    let sandbox = Sandbox::new();
    for (hidden, shown) in [("\x1b]0;x\x07", "u001b"), ("\u{202e}", "u202e"), ("\u{2067}", "u2067")]
    {
        for line in ["show h8 --rule @", "show h8 --size 1@", "show --@", "@", "play --code a@"] {
            // Colour is forced, as on a terminal.
            let line = line.replace('@', &format!("'{hidden}'"));
            let said = sandbox.fail(&format!("export CLICOLOR_FORCE=1; gomoku {line}"));
            assert!(said.contains(shown) && !said.contains(hidden), "{said:?}");
        }
    }
    sandbox.write("a.sgf", "(;PB[Ann\u{202e}]PW[\u{200f}Bob];B[hh])");
    for line in ["show a.sgf", "show a.sgf --json", "review a.sgf a.sgf --nodes 1"] {
        let shown = sandbox.run(&format!("gomoku {line}")).0;
        assert!(shown.contains("Ann\\u202e") && shown.is_ascii(), "{shown:?}");
    }
}

#[test]
fn a_stored_name_cannot_command_the_terminal_that_shows_the_game() {
    let sandbox = Sandbox::new();
    let player = serde_json::json!({
        "name": "A\u{202e}b\x1b[2J", "level": "club", "coach": false, "record": [0, 0, 0], "streak": 0,
        "progress": { "solved": [] },
    });
    let players = serde_json::json!({ "version": 2, "players": [player], "current": 0 });
    sandbox.write("home/players.json", players.to_string());
    let shown = sandbox.run("unset WAYLAND_DISPLAY; echo | gomoku play --video model").0;
    assert!(shown.contains("A b [2J") && !shown.contains(['\x1b', '\u{202e}']), "{shown:?}");
}

#[test]
fn a_match_adds_games_only_where_they_can_be_read() {
    let (sandbox, game) = (Sandbox::new(), "\u{feff}(;FF[4]SZ[15];B[hh])");
    let save = "gomoku match default default --games 2 --nodes 9 --size 5 --save a.sgf";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| game.encode_utf16().flat_map(bytes).collect();
    let psq = b"Piskvorky 15x15, 11:11, 0\n8,8,0\n".to_vec();
    for content in [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), psq] {
        sandbox.write("a.sgf", &content);
        assert!(sandbox.fail(save).contains("UTF-16 or is not SGF"));
        assert_eq!(std::fs::read(sandbox.path("a.sgf")).unwrap(), content);
    }
    for content in [game.as_bytes(), b"(;FF[4]CA[gbk]PB[\xd5\xc5];B[hh])"] {
        sandbox.write("a.sgf", content);
        sandbox.run(save);
        assert_eq!(sandbox.json("gomoku show a.sgf --game 3")["size"], 5);
    }
}

#[test]
fn a_match_reports_the_pairs_that_repeat() {
    // Black has four, so every pair is the same.
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", "a1b1a2o15a3o13a4o11");
    let line = "gomoku match nodes=9 nodes=90 --openings one.txt --games 20";
    let report = sandbox.json(line);
    assert_eq!(report["pairs"], serde_json::json!([0, 0, 1, 0, 0]));
    assert!(report["games"] == 20 && report["repeated_pairs"] == 9, "{report}");
    assert!(sandbox.run(line).0.contains("9 of 10 pairs repeat"));
}
