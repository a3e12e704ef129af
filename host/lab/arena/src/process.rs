//! A child process that talks in lines and can never hold us up.

use std::{
    io::{self, Write},
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use gomoku_protocol::wire::Lines;

/// Lines that wait to be read before a talkative child is made to wait.
const BACKLOG_LINES: usize = 4096;
/// How long a child has to leave by itself.
const GRACE: Duration = Duration::from_millis(500);

/// Killed when dropped, unless it has left by then.
pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<(Instant, String)>,
}

impl Process {
    pub fn spawn(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        end_with_this_thread(&mut command);
        let mut child = command.spawn()?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (input, to_write) = mpsc::channel::<String>();
        thread::spawn(move || {
            to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes()))
        });
        let (read, output) = mpsc::sync_channel(BACKLOG_LINES);
        thread::spawn(move || Lines::new(stdout).try_for_each(|l| read.send((Instant::now(), l))));
        Ok(Self { child, input, output })
    }

    /// Queues `text` and a line end. If the child has gone, [`Process::receive`] tells.
    pub fn send(&self, text: &str) {
        self.input.send(format!("{text}\n")).ok();
    }

    /// The next line and when it came, unless that is after `deadline`.
    pub fn receive(&self, deadline: Instant) -> Result<(Instant, String), RecvTimeoutError> {
        let (at, line) =
            self.output.recv_timeout(deadline.saturating_duration_since(Instant::now()))?;
        if at > deadline { Err(RecvTimeoutError::Timeout) } else { Ok((at, line)) }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let deadline = Instant::now() + GRACE;
        while self.receive(deadline).is_ok() {}
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Several engines spin for ever at the end of their input, so they must not outlive a killed
/// match.
#[cfg(target_os = "linux")]
fn end_with_this_thread(command: &mut Command) {
    use std::os::unix::process::CommandExt;
    // SAFETY: the closure makes one system call, which is all that is allowed between fork and
    // exec.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
}

#[cfg(not(target_os = "linux"))]
fn end_with_this_thread(_: &mut Command) {}
