//! The Quartus project, as far as `tclsh`, Verilator and `dtc` can take it. The three programs beside
//! this file stand in for Quartus; they show that our scripts hold together, not that it agrees.

mod build;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

const WRAPPER: &str = include_str!("../../constraints/gomoku_de1_soc.v");
const SMALL_WRAPPER: &str = include_str!("../../constraints/video/gomoku_de1_soc.v");
const MET: &str = "Type  : Slow 1100mV 85C Model Setup 'clock_50'\nSlack : 2.158\nTNS   : 0.000\n\n\
    Type  : Slow 1100mV 85C Model Setup 'at.pll|general[0].gpll~PLL_OUTPUT_COUNTER|divclk'\n\
    Slack : 0.412\nTNS   : 0.000\n\n";

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Each bit of a wrapper's ports, with its direction.
fn ports_of(wrapper: &'static str) -> BTreeMap<String, &'static str> {
    let mut ports = BTreeMap::new();
    for line in wrapper.split_once(");").unwrap().0.lines() {
        match line.trim_end_matches(',').split_whitespace().collect::<Vec<_>>()[..] {
            [way @ ("input" | "output" | "inout"), "wire", name] => {
                ports.insert(name.to_owned(), way);
            }
            [way @ ("input" | "output" | "inout"), "wire", range, name] => {
                let top: u32 = range[1..].strip_suffix(":0]").unwrap().parse().unwrap();
                ports.extend((0..=top).map(|bit| (format!("{name}[{bit}]"), way)));
            }
            [] | ["//" | "module" | "parameter" | ")", ..] => {}
            _ => panic!("cannot read the port in: {line}"),
        }
    }
    ports
}

/// Runs a program with the stand-ins first on its path, reporting `summary` as the timing.
fn with_stand_ins(command: &mut Command, summary: &str) -> Output {
    stand_ins_for(WRAPPER, command, summary)
}

fn stand_ins_for(wrapper: &'static str, command: &mut Command, summary: &str) -> Output {
    let path = format!("{}:{}", source("tests/quartus").display(), env::var("PATH").unwrap());
    let ports = ports_of(wrapper).into_keys().collect::<Vec<_>>().join(" ");
    command.env("PATH", path).env("PORTS", ports).env("SUMMARY", summary).output().unwrap()
}

#[track_caller]
fn succeeds(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The project, written and "compiled" once.
static PROJECT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("quartus project");
    let _ = fs::remove_dir_all(&folder);
    succeeds(with_stand_ins(Command::new(source("scripts/quartus")).arg(&folder), MET));
    folder
});

/// What was given an assignment of this kind, and its value. Nothing may have two.
fn assigned(kind: &str) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for line in fs::read_to_string(PROJECT.join("assignments.log")).unwrap().lines() {
        if let [first, name, value] = line.split('\t').collect::<Vec<_>>()[..]
            && first == kind
        {
            let earlier = found.insert(name.to_owned(), value.to_owned());
            assert!(earlier.is_none() || name == "VERILOG_FILE", "{name} has two of {kind}");
        }
    }
    found
}

#[test]
fn every_port_has_a_pin_of_its_own_and_nothing_else_has_one() {
    let (pins, standards) = (assigned("pin"), assigned("IO_STANDARD"));
    assert!(pins.keys().eq(ports_of(WRAPPER).keys()));
    assert_eq!(pins.values().collect::<BTreeSet<_>>().len(), pins.len());
    assert!(standards.keys().eq(pins.keys()));
    assert!(standards.values().all(|standard| standard == "3.3-V LVTTL"));
    assert_eq!(assigned("setting")["DEVICE"], "5CSEMA5F31C6");
    assert_eq!(assigned("setting")["SAFE_STATE_MACHINE"], "ON");
}

#[test]
fn every_port_is_timed_or_excused_and_the_picture_is_timed() {
    let period: f64 = assigned("clock")["CLOCK_50"].parse().unwrap();
    assert_eq!(1e9 / period, f64::from(gomoku_registers::CLOCK_HZ));
    let [max, min, from, to] = ["delay-max", "delay-min", "false-from", "false-to"].map(assigned);
    for (port, way) in ports_of(WRAPPER) {
        let timed = max.contains_key(&port) && min.contains_key(&port);
        assert!(way == "input" || timed != to.contains_key(&port), "{port}");
        assert!(way == "output" || from.contains_key(&port) || port == "CLOCK_50", "{port}");
        assert!(timed || !port.starts_with("VGA"), "{port}");
    }
}

/// With all warnings on, a missing port, a wrong width and an undriven wire each fail.
fn elaborate(project: &Path, options: &[&str]) {
    let mut verilator = Command::new("verilator");
    verilator.args([
        "--lint-only",
        "-Wall",
        "--top-module",
        &assigned("setting")["TOP_LEVEL_ENTITY"],
    ]);
    verilator.args(["gomoku_de1_soc.v", "gomoku_core.v"]).arg(source("tests/quartus/primitives.v"));
    succeeds(
        verilator.args(options).current_dir(project).output().expect("verilator is installed"),
    );
}

#[test]
fn the_wrapper_elaborates_against_the_core_and_the_primitives_as_quartus_sees_them() {
    elaborate(&PROJECT, &["-DALTERA_RESERVED_QIS", "-GACCELERATOR_MHZ=70"]);
    assert_eq!(assigned("crossing-max").len(), 2);
    let components = tempfile::tempdir().unwrap();
    succeeds(Command::new(source("scripts/ip")).arg(components.path()).output().unwrap());
    // The scorer's interrupt is left open.
    let scorer = components.path().join("gomoku_avalon_scorer.v");
    elaborate(
        &PROJECT,
        &["-DSPARE_PAGE=gomoku_avalon_scorer", "-Wno-PINMISSING", scorer.to_str().unwrap()],
    );
}

#[test]
fn each_rate_that_the_build_tries_is_the_rate_that_the_wrapper_makes() {
    let build = fs::read_to_string(PROJECT.join("build.tcl")).unwrap();
    let rates = build.split_once("set rates {").unwrap().1.split_once('}').unwrap().0;
    assert_eq!(rates, "70 60 50");
    for rate in rates.split(' ') {
        let branch = WRAPPER.split_once(&format!("begin : at_{rate}\n")).unwrap();
        let body = branch.1.split_once("\n    end").unwrap().0;
        if rate == "50" {
            assert!(body.contains("pll_clock_0 = CLOCK_50;"));
        } else {
            assert!(branch.0.ends_with(&format!("(ACCELERATOR_MHZ == {rate}) ")));
            assert!(body.contains(&format!("frequency0(\"{rate}.000000 MHz\")")));
        }
    }
}

#[test]
fn the_fastest_rate_can_be_chosen() {
    for (option, first) in [("--pll", "60"), ("--mhz=50", "50")] {
        let project = tempfile::tempdir().unwrap();
        let mut script = Command::new(source("scripts/quartus"));
        succeeds(with_stand_ins(script.arg(option).arg(project.path()), MET));
        let log = fs::read_to_string(project.path().join("assignments.log")).unwrap();
        assert!(log.contains(&format!("ran\tasm\t{first}/1")), "{log}");
        assert_eq!(log.contains("crossing-max"), first != "50");
    }
    let output = Command::new(source("scripts/quartus")).args(["--mhz", "99", "none"]).output();
    assert!(String::from_utf8_lossy(&output.unwrap().stderr).contains("one of [70, 60, 50]"));
}

#[test]
fn the_small_design_has_a_pin_for_each_port_and_needs_no_primitive() {
    let project = tempfile::tempdir().unwrap();
    let mut script = Command::new(source("scripts/quartus"));
    succeeds(stand_ins_for(
        SMALL_WRAPPER,
        script.args(["--design", "video"]).arg(project.path()),
        MET,
    ));
    let log = fs::read_to_string(project.path().join("assignments.log")).unwrap();
    let pins = log.lines().filter_map(|line| line.strip_prefix("pin\t")?.split('\t').next());
    assert!(pins.collect::<BTreeSet<_>>().into_iter().eq(ports_of(SMALL_WRAPPER).keys()));
    let lint = "--lint-only -Wall --top-module gomoku_de1_soc gomoku_de1_soc.v gomoku_game.v";
    succeeds(
        Command::new("verilator").args(lint.split(' ')).current_dir(&project).output().unwrap(),
    );
    let flash = |folder: &Path| {
        with_stand_ins(Command::new(source("scripts/load")).arg("--flash").arg(folder), "")
    };
    assert_eq!(flash(project.path()).stderr, b"EPCS128 5CSEMA5\n");
    assert!(String::from_utf8_lossy(&flash(&PROJECT).stderr).contains("--design video"));
    assert!([project.path(), &PROJECT].iter().all(|folder| folder.join("README.md").exists()));
}

/// Two crossed wires of one width would elaborate, so each must be named after its port.
#[test]
fn the_wrapper_joins_like_to_like() {
    let mut joined = 0;
    for connection in
        [WRAPPER, SMALL_WRAPPER].concat().split(')').filter_map(|text| text.rsplit_once('.'))
    {
        let Some((port, wire)) = connection.1.split_once('(') else { continue };
        let is_constant = wire.contains(['\'', '"']) || wire.parse::<u32>().is_ok();
        if wire.is_empty() || is_constant || port.contains(char::is_whitespace) {
            continue;
        }
        let port = &*port.replace("spare_", "avs_").replace("hex_", "hex");
        let expected = match port {
            "clock" | "clk" | "refclk" => "clock_50",
            "outclk" => "pll_clock_0",
            "locked" => "pll_locked_0",
            "gp_in" => "identity",
            "axi_reset" => "!h2f_rst_n",
            "reset" => "!h2f_rst_n",
            "key_n" => "key",
            "i2c_sclk" => "fpga_i2c_sclk",
            "i2c_sda" => "fpga_i2c_sdat",
            _ => port.trim_start_matches("axi_"),
        };
        assert_eq!(wire.to_lowercase(), expected);
        joined += 1;
    }
    assert!(joined > ports_of(WRAPPER).len() / 2, "only {joined} connections were found");
}

#[test]
fn the_overlay_serves_either_name_of_the_bridge_and_offers_what_the_program_maps() {
    let folder = tempfile::tempdir().unwrap();
    let run = |program: &str, arguments: &str| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&folder);
        succeeds(command.output().expect("dtc is installed")).trim().to_owned()
    };
    fs::copy(source("constraints/gomoku.dtso"), folder.path().join("gomoku.dtso")).unwrap();
    run("dtc", "-I dts -O dtb -o gomoku.dtbo gomoku.dtso");
    let regions =
        gomoku_board::REGIONS.map(|region| format!("{:x} {:x}", region.address, region.bytes));
    for bridge in ["fpga_bridge@ff400000", "fpga-bridge@ff400000"] {
        let base = format!(r#"/dts-v1/; / {{ soc {{ {bridge} {{ status = "disabled"; }}; }}; }};"#);
        fs::write(folder.path().join("base.dts"), base).unwrap();
        run("dtc", "-I dts -O dtb -o base.dtb base.dts");
        run("fdtoverlay", "-i base.dtb -o merged.dtb gomoku.dtbo");
        assert_eq!(run("fdtget", &format!("merged.dtb /soc/{bridge} status")), "okay");
        assert_eq!(run("fdtget", &format!("merged.dtb /soc/{bridge} bridge-enable")), "1");
        assert_eq!(run("fdtget", "-tx merged.dtb /soc/gomoku@ff706000 reg"), regions.join(" "));
    }
}
