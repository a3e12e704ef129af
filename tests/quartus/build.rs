//! `build.tcl` and `scripts/load`, through what the stand-ins can be made to report.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::{MET, PROJECT, source, succeeds, with_stand_ins};

/// A run of `build.tcl` in a copy of the project, which holds an earlier run's results.
struct Build {
    folder: TempDir,
    passed: bool,
    /// Standard output and error, with each run of white space as one space.
    said: String,
}

impl Build {
    fn run(summaries: &[&str], seeds: &[&str], failing: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut copy = Command::new("cp");
        succeeds(copy.arg("-r").arg(PROJECT.join(".")).arg(folder.path()).output().unwrap());
        let mut build = Command::new(source("tests/quartus/quartus_sh"));
        build.args(["-t", "build.tcl"]).args(seeds).env("FAILING", failing).current_dir(&folder);
        let output = with_stand_ins(&mut build, &summaries.join("@"));
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        let said = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Self { folder, passed: output.status.success(), said }
    }

    fn file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.folder.path().join(name)).ok()
    }

    /// The rate and the seed of each placement.
    fn placements(&self) -> String {
        let log = self.file("assignments.log").unwrap();
        log.lines().filter_map(|line| line.strip_prefix("ran\tfit\t")).collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn says(&self, words: &str) {
        assert!(self.said.contains(words), "'{words}' is not in: {}", self.said);
    }

    #[track_caller]
    fn fails_with(&self, words: &str) {
        self.says(words);
        assert!(!self.passed);
        for result in ["gomoku.sof", "gomoku-msel-00000.rbf", "gomoku-msel-01010.rbf"] {
            assert_eq!(self.file(result), None);
        }
    }
}

fn missing(check: &str, slack: &str) -> String {
    format!("{MET}Type  : Fast 1100mV 0C Model {check}\nSlack : {slack}\n")
}

fn estimate(key: &str) -> &str {
    let mut lines = include_str!("../../constraints/estimates.tcl").lines();
    lines.find_map(|line| line.strip_prefix(&format!("set estimate({key}) "))).unwrap()
}

#[test]
fn each_msel_setting_gets_its_kind_of_bitstream() {
    let bitstream = |msel| fs::read_to_string(PROJECT.join(format!("gomoku-msel-{msel}.rbf")));
    assert_eq!(bitstream("00000").unwrap(), "bitstream_compression=off\n");
    assert_eq!(bitstream("01010").unwrap(), "bitstream_compression=on\n");
}

#[test]
fn the_build_ends_with_quartuss_figures_beside_the_estimates() {
    let build = Build::run(&[MET], &[], "");
    assert!(build.passed, "{}", build.said);
    let [alms, m10k, dsp, mhz] = ["alms", "m10k", "dsp", "mhz"].map(estimate);
    build.says(&format!(
        "ALMs 21345 of 32070 {alms} M10K 251 of 397 {m10k} DSP 12 of 87 {dsp} \
         Fmax of clock_50, MHz 56.04 {mhz} Fmax of PLL, MHz 70.2 {mhz}"
    ));
}

#[test]
fn a_miss_is_tried_again_with_other_seeds_and_one_synthesis() {
    let hold = missing("Hold 'clock_50'", "-0.007");
    let build = Build::run(&[&hold, &hold, MET, &hold], &[], "");
    assert!(build.passed, "{}", build.said);
    assert_eq!(build.file("gomoku.sof").unwrap(), "placed with seed 3\n");
    let log = build.file("assignments.log").unwrap();
    assert_eq!(["ran\tmap", "ran\tfit"].map(|step| log.matches(step).count()), [1, 3]);

    let build = Build::run(&[&hold, MET], &["7", "9"], "");
    assert_eq!(build.file("gomoku.sof").unwrap(), "placed with seed 9\n");
    Build::run(&[MET], &["x"], "").says("a seed is a whole number, not 'x'");
}

#[test]
fn a_clock_that_is_too_fast_gives_way_to_the_next_at_once() {
    let (slow, hold) = (missing("Setup 'pll|divclk'", "-0.8"), missing("Hold 'clock_50'", "-0.9"));
    for (summaries, failing, placements, chosen) in [
        (&[MET][..], "", "70/1", 70),
        (&[&slow, MET], "", "70/1 60/1", 60),
        (&[&(hold.clone() + &slow), &hold, MET], "", "70/1 60/1 60/2", 60),
        (&[&slow], "", "70/1 60/1 50/1", 50),
        (&[&hold, &hold, &hold, &hold, MET], "", "70/1 70/2 70/3 70/4 60/1", 60),
        (&[MET], "fit 70", "70/1 60/1", 60),
    ] {
        let build = Build::run(summaries, &[], failing);
        assert!(build.passed, "{}", build.said);
        assert_eq!(build.placements(), placements);
        build.says(&format!(", and the accelerator at {chosen} MHz."));
    }
    let without_pll = MET.split_inclusive("\n\n").next().unwrap();
    Build::run(&[without_pll], &[], "").fails_with("no set-up slack for *pll*divclk");
}

#[test]
fn failed_or_missing_timing_leaves_no_bitstream_and_says_what_to_do() {
    let hold = |slack| missing("Hold 'clock_50'", slack);
    for (summary, words) in [
        (hold("-0.007"), "slack of -0.007 ns. Try more seeds: quartus_sh -t build.tcl 5 6 7 8."),
        (hold("-0.000").replace('\n', "\r\n"), "a slack of -0.000 ns"),
        (missing("Setup 'clock_50'", "-3.0") + &hold("-0.1"), "needs a register more"),
    ] {
        let build = Build::run(&[&summary], &[], "");
        build.fails_with(words);
        build.says("ALMs 21345 of 32070");
        assert!(build.file("output_files/gomoku.sof").is_some());
    }
    Build::run(&[" "], &[], "").fails_with("timing was not analysed");
}

#[test]
fn a_failed_step_names_its_report_and_shows_no_older_figures() {
    let build = Build::run(&[MET], &[], "map");
    build.fails_with("gomoku.map.rpt");
    build.says("ALMs unknown");
    let build = Build::run(&[MET], &[], "fit");
    build.fails_with("gomoku.fit.rpt");
    build.says("M10K 251 of 397");
    build.says("MHz unknown");
}

#[test]
fn the_loader_sends_the_sof_to_the_second_chip_on_the_chain() {
    let load = |path: &str, unplugged: &str| {
        let mut script = Command::new(source("scripts/load"));
        let output = with_stand_ins(script.arg(PROJECT.join(path)).env("UNPLUGGED", unplugged), "");
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    for path in [".", "output_files/gomoku.sof"] {
        assert_eq!(load(path, ""), (true, "placed with seed 1\n".into()));
    }
    for (path, unplugged, cause) in [
        (".", "yes", "USB-Blaster"),
        ("absent", "", "there is no"),
        ("gomoku.qsf", "", "not a .sof"),
    ] {
        let (passed, message) = load(path, unplugged);
        assert!(!passed && message.contains(cause), "{message}");
    }
}
