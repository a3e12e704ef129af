//! The console's program in the place of the ARM cores, on the bridge of `gomoku_core` with two clocks.

use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gomoku_bench::{AxiMaster, Master};
use gomoku_registers::{ACCELERATOR_BASE, Bus, BusError, CLOCK_HZ, PAGE_BYTES, socket};
use tempfile::TempDir;

/// A program's next access comes within this time, unless it has other things to do.
const PATIENCE: Duration = Duration::from_micros(200);
/// How long the fabric then runs alone.
const IDLE_CYCLES: u64 = 2000;

/// The accelerator is most of the simulation's work, so its clock runs only for this long after an
/// access to its page. Its driver polls far more often, and clearing at power-on takes less.
const ACCELERATOR_CYCLES: u64 = 25_000;

type Answer = Result<u32, BusError>;

enum Request {
    /// An address, and the word if it is a write.
    Access(u32, Option<u32>),
    Wait(Duration),
}

/// Hands each access to the thread that runs the fabric.
struct Relay(Sender<(Request, Sender<Answer>)>);

impl Relay {
    fn ask(&self, request: Request) -> Answer {
        let (reply, answer) = mpsc::channel();
        self.0.send((request, reply)).ok();
        answer.recv().unwrap_or_else(|_| Err(BusError::Fault("the board is off".into())))
    }
}

impl Bus for Relay {
    fn read(&self, address: u32) -> Answer {
        self.ask(Request::Access(address, None))
    }

    fn write(&self, address: u32, value: u32) -> Result<(), BusError> {
        self.ask(Request::Access(address, Some(value))).map(drop)
    }

    fn wait(&self, time: Duration) -> Result<(), BusError> {
        self.ask(Request::Wait(time)).map(drop)
    }
}

pub struct Hps {
    program: Child,
    requests: Receiver<(Request, Sender<Answer>)>,
    /// The cycle in which the accelerator's clock stops.
    clocked_until: u64,
    _socket_folder: TempDir,
}

impl Hps {
    pub fn start(program: &Path) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("bridge");
        let (listener, (sender, requests)) = (UnixListener::bind(&path)?, mpsc::channel());
        thread::spawn(move || socket::serve(&Relay(sender), listener.accept().ok()?.0).ok());
        let started = Command::new(program)
            .arg("play")
            .env("GOMOKU_BRIDGE", path)
            .stdin(Stdio::null())
            .spawn();
        let program = started.with_context(|| format!("cannot run {}", program.display()))?;
        Ok(Self { program, requests, clocked_until: ACCELERATOR_CYCLES, _socket_folder: folder })
    }

    /// Runs the fabric for at least `cycles`, with the program's accesses.
    pub fn serve(&mut self, master: &mut AxiMaster, cycles: u64) -> Result<()> {
        let end = master.model().cycles() + cycles;
        master.model().drive("pll_locked_0", true);
        while master.model().cycles() < end {
            let (request, model) = (self.requests.recv_timeout(PATIENCE).ok(), master.model());
            if let Some((Request::Access(address, _), _)) = request
                && address / PAGE_BYTES == ACCELERATOR_BASE / PAGE_BYTES
            {
                self.clocked_until = model.cycles() + ACCELERATOR_CYCLES;
            }
            let percent = if model.cycles() < self.clocked_until { 100 } else { 0 };
            model.add_clock(model.pin("pll_clock_0"), percent);
            match request {
                Some((Request::Access(address, word), reply)) => {
                    drop(reply.send(master.access(address, word)))
                }
                Some((Request::Wait(time), reply)) => {
                    model.run((time * CLOCK_HZ).as_secs());
                    reply.send(Ok(0)).ok();
                }
                None => model.run(IDLE_CYCLES),
            }
        }
        match self.program.try_wait()? {
            Some(status) => bail!("the console's program has ended ({status})"),
            None => Ok(()),
        }
    }
}

impl Drop for Hps {
    fn drop(&mut self) {
        self.program.kill().ok();
        self.program.wait().ok();
    }
}
