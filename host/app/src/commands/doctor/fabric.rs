//! The doctor's steps from the device file to the accelerator.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gomoku_board::{
    Bridge, BridgeError, Card, Device, LinuxImage, Remote, check_identity, check_scratch,
};
use gomoku_engine::{BOARD_HANDOFF, Engine, Game, Limits, Rule, Rules, Settings};
use gomoku_registers::system::{
    SCRATCH, STATUS, STATUS_CODEC_READY, STATUS_TIMED_OUT, VERSION_VALUE,
};
use gomoku_registers::video::{SWAP, SWAP_PENDING};
use gomoku_registers::{Bus, BusError, CLOCK_HZ, SharedBus};
use gomoku_scene::Display;

use super::picture::test_picture;
use super::report::{Findings, Problem};
use crate::accelerators::Connection;
use crate::hardware;

const REBUILD: &str = BridgeError::REBUILD;
const WITH_NO_PLL: &str = "build the bitstream again with no PLL: in its build.tcl, make the line \
    `set rates` read `set rates {50}`, or export it with --mhz 50";

/// Runs the steps in order. After a failure the next access might hang Linux, so none is made.
pub fn check(report: &mut Findings, image: &LinuxImage) -> Option<()> {
    let bus = connect(report)?;
    report.step("identity", check_identity(&*bus), |()| {
        format!("our design, with register map {VERSION_VALUE}")
    })?;
    report.step("scratch", check_scratch(&*bus), |()| "all 32 bits hold both values".into())?;
    report.step("bus cost", bus_cost(&*bus), |[write, read]| {
        format!(
            "{} ns a write and {} ns a read; a board should take about 420",
            write.as_nanos(),
            read.as_nanos()
        )
    })?;
    report.step("picture", show_picture(&bus), |()| {
        "the monitor should show eight named colour bars and three ramps inside a white frame"
            .into()
    })?;
    let mhz =
        report.step("clock", clock(&*bus), |mhz| format!("the accelerator runs at {mhz} MHz"))?;
    let status =
        report.step("status", status(&*bus), |_| "every page has answered in time".into())?;
    if STATUS_CODEC_READY.get(status) == 0 {
        let fix = match image.card {
            Card::Own => "switch the board off and on",
            _ => "see that U-Boot and Linux leave HPS_I2C_CONTROL (GPIO 48) low",
        };
        let fix = format!("{fix}; all but sound works without the codec");
        report.warn("sound", Problem::new("the audio codec did not acknowledge its set-up", fix));
    }
    report.step("accelerator", compare_with_model(bus, mhz), |nodes| {
        format!("equal to the model over {nodes} nodes")
    })?;
    Some(())
}

fn connect(report: &mut Findings) -> Option<SharedBus> {
    if let Some(socket) = hardware::simulation() {
        let remote = Remote::connect(&socket);
        let remote =
            report.step("bridge", remote, |_| format!("simulated, at {}", socket.display()));
        return Some(Arc::new(remote?));
    }
    let board = gomoku_board::on_board().then_some(()).ok_or(BridgeError::NotABoard);
    report.step("board", board, |()| "a Cyclone V SoC".into())?;
    let device = report.step("permissions", Device::open(), |device| {
        format!("{} is open", device.path().display())
    })?;
    let bridge = report.step("bridge", Bridge::open(device), |_| {
        "the FPGA is configured, and the bridge answers".into()
    })?;
    Some(Arc::new(bridge))
}

/// The time of a write and of a read: the mean of the fastest batch, which nothing interrupted.
fn bus_cost(bus: &dyn Bus) -> Result<[Duration; 2], BusError> {
    const BATCH: u32 = 500;
    let time = |access: &dyn Fn() -> Result<(), BusError>| {
        (0..4).try_fold(Duration::MAX, |best, _| {
            let start = Instant::now();
            (0..BATCH).try_for_each(|_| access())?;
            Ok::<_, BusError>(best.min(start.elapsed() / BATCH))
        })
    };
    Ok([time(&|| bus.write(SCRATCH.address, 0))?, time(&|| bus.read(SCRATCH.address).map(drop))?])
}

/// The accelerator's clock in MHz. Zero means that the PLL has stopped, since with no PLL the
/// accelerator shares the clock of the bus, which has just answered.
fn clock(bus: &dyn Bus) -> Result<u32, Problem> {
    match gomoku_accelerator::clock_mhz(bus)? {
        0 => Err(Problem::new("the accelerator's PLL gives no clock", WITH_NO_PLL)),
        mhz => Ok(mhz),
    }
}

fn show_picture(bus: &SharedBus) -> Result<(), Problem> {
    const OVER_A_FRAME: Duration = Duration::from_millis(18);
    let (scene, art) = test_picture();
    Display::new(Arc::clone(bus)).show(&scene, &art)?;
    bus.wait(OVER_A_FRAME)?;
    match SWAP_PENDING.get(bus.read(SWAP.address)?) {
        0 => Ok(()),
        _ => Err(Problem::new("the video timing is not running", REBUILD)),
    }
}

fn status(bus: &dyn Bus) -> Result<u32, Problem> {
    let status = bus.read(STATUS.address)?;
    match STATUS_TIMED_OUT.get(status) {
        0 => Ok(status),
        _ => Err(Problem::new("a register page has failed to answer since power-on", REBUILD)),
    }
}

/// Searches the same positions on the fabric and on the model, and gives the nodes compared.
fn compare_with_model(bus: SharedBus, mhz: u32) -> Result<u64, Problem> {
    const POSITIONS: [(Rule, &str); 2] =
        [(Rule::Freestyle, "h8i9j8i8i7g9j6k5h9"), (Rule::Standard, "b2c3d2c2c1a3e2d4")];
    let fix = if mhz * 1_000_000 > CLOCK_HZ { WITH_NO_PLL } else { REBUILD };
    let problem = |cause: String| Problem::new(cause, fix);
    let settings = || Settings {
        threads: 1,
        seed: Some(0),
        handoff: Some(BOARD_HANDOFF),
        ..Settings::default()
    };
    let mut fabric = Connection::new(bus).engine(settings());
    let mut model = Engine::new(settings());
    let mut nodes = 0;
    for (rule, moves) in POSITIONS {
        let rules = Rules::new(rule, 15, 5).expect("these rules exist");
        let game = Game::parse(rules, moves).expect("these moves are legal");
        let [found, expected] = [&mut fabric, &mut model].map(|engine| {
            let result = engine.best(&game, Limits { depth: Some(6), ..Limits::default() });
            result.map(|result| (result.best, result.score, result.nodes))
        });
        // After a fault the engine finishes on the model, and would agree with it.
        if let Some(fault) = fabric.take_fault() {
            return Err(problem(fault));
        }
        if found != expected {
            return Err(problem(format!("the fabric and the model differ on {rule} {moves}")));
        }
        nodes += expected.map_or(0, |(_, _, nodes)| nodes);
    }
    Ok(nodes)
}
