//! The console's program in the place of the ARM cores, on the bridge of `gomoku_core`.

use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use gomoku_bench::{AxiMaster, Master};
use gomoku_registers::{Bus, BusError, CLOCK_HZ, socket};
use tempfile::TempDir;

/// A program's next access comes within this time, unless it has other things to do.
const PATIENCE: Duration = Duration::from_micros(200);
/// How long the fabric then runs alone.
const IDLE_CYCLES: u64 = 2000;

type Answer = Result<u32, BusError>;
type Request = Box<dyn FnOnce(&mut AxiMaster) -> Answer + Send>;

/// Hands each access to the thread that runs the fabric.
struct Relay(Sender<(Request, Sender<Answer>)>);

impl Relay {
    fn ask(&self, request: impl FnOnce(&mut AxiMaster) -> Answer + Send + 'static) -> Answer {
        let (reply, answer) = mpsc::channel();
        self.0.send((Box::new(request), reply)).ok();
        answer.recv().unwrap_or_else(|_| Err(BusError::Fault("the board is off".into())))
    }
}

impl Bus for Relay {
    fn read(&self, address: u32) -> Answer {
        self.ask(move |master| master.access(address, None))
    }

    fn write(&self, address: u32, value: u32) -> Result<(), BusError> {
        self.ask(move |master| master.access(address, Some(value))).map(drop)
    }

    fn wait(&self, time: Duration) -> Result<(), BusError> {
        let run = move |master: &mut AxiMaster| {
            master.model().run((time * CLOCK_HZ).as_secs());
            Ok(0)
        };
        self.ask(run).map(drop)
    }
}

pub struct Hps {
    program: Child,
    requests: Receiver<(Request, Sender<Answer>)>,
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
        Ok(Self { program, requests, _socket_folder: folder })
    }

    /// Runs the fabric for at least `cycles`, with the program's accesses.
    pub fn serve(&mut self, master: &mut AxiMaster, cycles: u64) -> Result<()> {
        let end = master.model().cycles() + cycles;
        while master.model().cycles() < end {
            match self.requests.recv_timeout(PATIENCE) {
                Ok((request, reply)) => drop(reply.send(request(master))),
                Err(_) => master.model().run(IDLE_CYCLES),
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
