//! The program on a mock FPGA: the Verilated accelerator behind a bus that injects faults.

use std::os::unix::net::UnixListener;
use std::process::ExitStatus;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::{thread, time::Duration};

use gomoku_bench::{Master, Model};
use gomoku_registers::accelerator::*;
use gomoku_registers::system::{
    ACCELERATOR_CLOCK, IDENTITY, IDENTITY_VALUE, SCRATCH, VERSION, VERSION_VALUE,
};
use gomoku_registers::video::SWAP;
use gomoku_registers::{ACCELERATOR_BASE, Bus, BusError, NO_ANSWER};
use gomoku_sim::{PageBus, designs};
use tempfile::TempDir;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    None,
    OtherDesign,
    OlderDesign,
    StoppedPll,
    /// This fault and those below begin in the middle of the computer's first move.
    StuckBusy,
    Unanswered,
    Reset,
    TakenPoint,
    WrongEvaluation,
    WrongVerdict,
    StoppedBeam,
}

struct Fpga {
    accelerator: PageBus,
    fault: Fault,
    scratch: AtomicU32,
    searches: AtomicU32,
}

impl Fpga {
    const GOOD_SEARCHES: u32 = 5;

    fn active_fault(&self) -> Fault {
        if self.searches.load(Relaxed) > Self::GOOD_SEARCHES { self.fault } else { Fault::None }
    }
}

impl Bus for Fpga {
    fn read(&self, address: u32) -> Result<u32, BusError> {
        let is = |register: gomoku_registers::Register| address == register.address;
        if address < ACCELERATOR_BASE {
            return Ok(match self.fault {
                Fault::OtherDesign => 0x1234_5678,
                _ if is(IDENTITY) => IDENTITY_VALUE,
                fault if is(VERSION) => VERSION_VALUE - u32::from(fault == Fault::OlderDesign),
                fault if is(ACCELERATOR_CLOCK) => 699 * u32::from(fault != Fault::StoppedPll),
                _ if is(SCRATCH) => self.scratch.load(Relaxed),
                _ => u32::from(is(SWAP) && self.active_fault() == Fault::StoppedBeam),
            });
        }
        let word = self.accelerator.read(address)?;
        Ok(match self.active_fault() {
            Fault::StuckBusy if is(UNIT) => word | UNIT_BUSY.put(1),
            Fault::Unanswered => NO_ANSWER,
            Fault::TakenPoint if is(MOVES) => MOVES_SCORE.put(99) | MOVES_SPOT.put(0x77),
            Fault::WrongEvaluation if is(REPORT) => word ^ REPORT_EVALUATION.put(4),
            Fault::WrongVerdict if is(UNIT) => word ^ UNIT_SCORE.put(4),
            _ => word,
        })
    }

    fn write(&self, address: u32, word: u32) -> Result<(), BusError> {
        if address < ACCELERATOR_BASE {
            self.scratch.store(word, Relaxed);
            return Ok(());
        }
        self.accelerator.write(address, word)?;
        if address == START.address
            && self.searches.fetch_add(1, Relaxed) == Self::GOOD_SEARCHES
            && self.fault == Fault::Reset
        {
            self.accelerator.master().model().pulse("reset");
        }
        Ok(())
    }

    fn wait(&self, time: Duration) -> Result<(), BusError> {
        // The display's long waits need no accelerator's cycles.
        self.accelerator.wait(time.min(Duration::from_micros(10)))
    }
}

/// Runs the program on an FPGA with `fault`, and returns its status, output and messages.
fn run(fault: Fault, arguments: &str, input: &str) -> (ExitStatus, String, String) {
    let home = TempDir::new().unwrap();
    let socket = home.path().join("fpga");
    let listener = UnixListener::bind(&socket).unwrap();
    thread::spawn(move || {
        let accelerator = PageBus::fast(Model::new(&designs::ACCELERATOR), ACCELERATOR_BASE);
        let fpga = Fpga { accelerator, fault, scratch: 0.into(), searches: 0.into() };
        listener
            .incoming()
            .try_for_each(|client| gomoku_registers::socket::serve(&fpga, client.unwrap()))
    });
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("gomoku");
    command.args(arguments.split(' ')).env("GOMOKU_HOME", home.path()).env("GOMOKU_BRIDGE", socket);
    let output = command.env_remove("DISPLAY").write_stdin(input).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status, stdout, stderr)
}

/// Loses a game against the computer, and returns what the player was told.
fn play(fault: Fault) -> String {
    let arguments = "play --mode ai --depth 3 --handoff 2 --seed 1 --script - --events -";
    let (status, events, told) = run(fault, arguments, "h8 a1 o15 a15 o1 a8 o8 h1 h15 c1");
    assert!(
        status.success() && events.contains(r#""over","result":"white""#),
        "{fault:?}: {told}{events}"
    );
    told
}

#[test]
fn a_working_fpga_plays_with_no_message() {
    assert_eq!(play(Fault::None), "");
}

#[test]
fn after_each_fault_the_player_is_told_once_and_the_game_is_played_out() {
    for (fault, message) in [
        (Fault::OtherDesign, "holds another design"),
        (Fault::OlderDesign, &format!("has register map {},", VERSION_VALUE - 1)),
        (Fault::StuckBusy, "did not finish a search in time"),
        (Fault::Unanswered, "impossible state"),
        (Fault::Reset, "it was reset"),
        (Fault::TakenPoint, "impossible move"),
        (Fault::WrongEvaluation, "differ from the model's"),
        (Fault::WrongVerdict, "search differs from the model's"),
        (Fault::StoppedBeam, "the picture has stopped"),
    ] {
        let told = play(fault);
        assert!(told.contains(message) && told.lines().count() == 1, "{fault:?}: {told}");
    }
}

#[test]
fn every_command_that_searches_tells_of_a_fault_and_answers() {
    for command in ["best", "analyse", "review"] {
        let arguments = format!("{command} h8i9j8i8 --depth 5 --handoff 2");
        let (status, _, told) = run(Fault::Unanswered, &arguments, "");
        assert!(
            status.success() && told.matches("the model took over").count() == 1,
            "{command}: {told}"
        );
    }
}

#[test]
fn a_search_leaves_a_wrong_bitstream_for_the_model_unless_the_fpga_was_asked_for() {
    let (status, answer, told) = run(Fault::OtherDesign, "best h8 --depth 2", "");
    assert!(
        status.success() && answer.contains("depth 2") && told.contains("in software"),
        "{told}"
    );
    let (status, _, told) = run(Fault::OtherDesign, "best h8 --depth 2 --accel fpga", "");
    assert!(!status.success() && told.contains("holds another design"), "{told}");
}

#[test]
fn with_no_terminal_play_fails_with_a_status_that_tells_the_service_whether_to_try_again() {
    for (fault, code) in [(Fault::OtherDesign, 75), (Fault::OlderDesign, 69)] {
        let (status, _, told) = run(fault, "play", "");
        assert!(status.code() == Some(code) && told.contains("no terminal"), "{status}: {told}");
    }
}

#[test]
fn the_doctor_measures_the_clock_and_blames_a_pll_only_where_it_may_be_at_fault() {
    for (fault, finding, blames_the_pll) in [
        (Fault::None, "ok      clock        the accelerator runs at 70 MHz", false),
        (Fault::OlderDesign, "failed  identity", false),
        (Fault::StoppedPll, "failed  clock", true),
        (Fault::Unanswered, "failed  accelerator", true),
    ] {
        let (status, said, _) = run(fault, "doctor", "");
        assert!(said.contains(finding) && status.success() == (fault == Fault::None), "{said}");
        assert_eq!(said.contains("--mhz 50"), blames_the_pll, "{said}");
    }
}
