//! The virtual board, with Verilog as students write it.

use std::fs;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::script;

/// Whether the board succeeds, and all that it says, on a folder of `files` and with `commands`.
fn run(files: &[(&str, &str)], commands: &str, options: &str) -> (bool, String, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files.iter().chain([&("script", commands)]) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output =
        script(&format!("board . --script script{options}")).current_dir(&folder).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.success(), said, folder)
}

const COUNTER: &str = "
// module commented_out (input CLOCK_50);
module part1 (SW, KEY, LEDR, HEX0);
    input [9:8] SW; input [0:0] KEY; output [3:0] LEDR; output [0:6] HEX0;
    reg [3:0] bit = 0;
    always @(posedge KEY[0]) bit <= #1 bit + {2'b0, SW};
    assign LEDR = bit;
    assign HEX0 = 7'b1001111;
endmodule";

#[test]
#[ignore = "slow"]
fn a_design_with_no_clock_old_style_ports_and_a_bench_beside_it_is_marked() {
    let bench = "module tb; wire [3:0] l; part1 p(.LEDR(l)); initial #5 $finish; endmodule";
    let commands = "\u{feff}expect LEDR 0\r\nset SW9 1 # by two\r\npress key0\npress KEY[0] 5 cycles\n\
        expect LEDR 4'b0100\nexpect HEX0 0x79\nexpect LEDR0 1\nprint\n";
    let (passes, said, _) = run(&[("part1.v", COUNTER), ("tb.v", bench)], commands, "");
    assert!(
        !passes && said.contains("script:7: LEDR[0] is 0x0, not 0x1\nboard: 1 of 4 exp"),
        "{said}"
    );
    assert!(said.contains(r#"{"HEX0":121,"KEY":1,"LEDR":4,"SW":512,"cycle":2500010}"#), "{said}");
}

#[test]
#[ignore = "slow"]
fn each_failure_is_named() {
    let body = |text| {
        format!(
            "module t(input CLOCK_50, input [9:0] SW, output reg [9:0] LEDR);\n{text}\nendmodule"
        )
    };
    for (text, commands, cause) in [
        ("assign LEDR = ;", "", "%Error: t.v:2:15: syntax error, unexpected ';'"),
        ("always @(posedge CLOCK_50) $finish;", "run 9", "t.v:2: Verilog $finish"),
        ("wire a = SW[0] & !a; always @* LEDR = {10{a}};", "set SW 1", "did not converge"),
        ("", "shot a.png", "the design has no VGA ports"),
        ("", "set SW 1024", "1024 does not fit SW"),
        ("", "set LEDR 1", "LEDR is not an input"),
        ("", "\nrun 5 years", "script:2: \"5 years\" is no time"),
    ] {
        let (passes, said, _) = run(&[("t.v", &body(text))], commands, "");
        assert!(!passes && said.contains(cause), "{said}");
    }
}

#[test]
#[ignore = "slow"]
fn the_waveform_has_inner_signals_for_as_long_as_asked() {
    let text = "module t(input CLOCK_50); reg [7:0] inner = 0; always @(posedge CLOCK_50) inner <= inner + 1; endmodule";
    let (passes, said, folder) =
        run(&[("t.v", text)], "run 100\nwave\nrun 1ms", " --wave t.vcd --wave-cycles 10");
    let wave = fs::read_to_string(folder.path().join("t.vcd")).unwrap();
    assert!(passes && wave.contains(" inner ") && wave.contains("1ns"), "{said}{wave}");
    assert!(
        wave.contains("b01100100 ") && wave.contains("#2190\n") && !wave.contains("#2200"),
        "{wave}"
    );
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_window_takes_keys_and_clicks_and_follows_the_file_through_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let save = |statement: &str| {
        let text = format!(
            "module t(input [9:0] SW, input [3:0] KEY); always @(SW, KEY) {statement} endmodule"
        );
        fs::write(folder.path().join("t.v"), text).unwrap();
    };
    save(r#"$display("first %h %h", SW, KEY);"#);
    let log = folder.path().join("log");
    let awaits = |text: &str| {
        let start = Instant::now();
        while !fs::read_to_string(&log).unwrap().contains(text) {
            assert!(
                start.elapsed() < Duration::from_secs(300),
                "{text}: {:?}",
                fs::read_to_string(&log)
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    };
    let mut server = Command::new("Xvfb");
    let server = server.args(["-displayfd", "1", "-terminate", "-screen", "0", "640x630x24"]);
    let mut server = server.stdout(Stdio::piped()).spawn().unwrap();
    let mut number = String::new();
    std::io::BufRead::read_line(
        &mut std::io::BufReader::new(server.stdout.take().unwrap()),
        &mut number,
    )
    .unwrap();
    let (display, file) = (format!(":{}", number.trim()), fs::File::create(&log).unwrap());
    let mut board = script("board t.v");
    board.current_dir(&folder).env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY");
    let mut board = board.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap();
    let used = std::panic::catch_unwind(|| {
        let act = |words: &str| {
            crate::output(Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &display))
        };
        awaits("first 000 f");
        act("key 2 key a mousemove 30 550 click 1");
        awaits("first 004 7");
        awaits("first 204 f");
        save("oops");
        awaits("%Error: t.v:1:");
        save(r#"$display("second %h", SW);"#);
        awaits("second 204");
    });
    // The board ends when it loses its display.
    server.kill().unwrap();
    assert!(server.wait().and(board.wait()).is_ok() && used.is_ok());
}
