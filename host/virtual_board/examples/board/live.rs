//! The board in a window. One thread compiles whenever a file is saved, and each design runs in another,
//! so that the window outlives a design that never returns.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use gomoku_bench::VgaCapture;
use gomoku_registers::CLOCK_HZ;
use gomoku_scene::Frame;
use gomoku_window::event::{MouseButton, WindowEvent};
use gomoku_window::keyboard::Key;
use gomoku_window::{Viewport, Window};

use crate::Options;
use crate::board::Board;
use crate::panel::{Control, Controls, Lights, Panel, SIZE, control_at};
use crate::project::{self, Compiled};

/// The shortest time that the design sees a key held: 1 ms.
const SLICE_CYCLES: u64 = 50_000;
const REFRESH: Duration = Duration::from_millis(25);
const FILE_POLL: Duration = Duration::from_millis(100);

enum Request {
    Set(Controls),
    Record,
}

/// What the running design shows.
struct Shown {
    picture: Result<Frame, String>,
    lights: Lights,
    status: String,
}

enum Build {
    Started,
    Ended(Result<Compiled>),
}

fn compile_on_each_save(options: &Options, builds: &Sender<Build>) -> Option<()> {
    loop {
        let stamp = project::stamp(&options.paths);
        builds.send(Build::Started).ok()?;
        builds.send(Build::Ended(project::compile(options))).ok()?;
        while project::stamp(&options.paths) == stamp {
            thread::sleep(FILE_POLL);
        }
        // An editor may save in several steps.
        thread::sleep(FILE_POLL);
    }
}

/// Runs the board, at most as fast as the real one, until the requests' sender is dropped.
fn simulate(
    mut board: Board,
    name: &str,
    requests: &Receiver<Request>,
    shown: &Sender<Shown>,
) -> Result<()> {
    let (mut status, mut last_shown) = (name.to_owned(), Instant::now());
    let mut measured_from = (Instant::now(), 0);
    loop {
        let start = Instant::now();
        match requests.try_recv() {
            Ok(Request::Set(controls)) => {
                board.set("SW", controls.switches);
                board.set("KEY", !controls.keys);
            }
            Ok(Request::Record) => board.record()?,
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return Ok(()),
        }
        board.run(SLICE_CYCLES)?;
        thread::sleep(
            (Duration::from_secs(SLICE_CYCLES) / CLOCK_HZ).saturating_sub(start.elapsed()),
        );
        let seconds = measured_from.0.elapsed().as_secs_f64();
        if seconds >= 1.0 {
            let rate = (board.model().cycles() - measured_from.1) as f64 / seconds;
            let (percent, frames) =
                (100.0 * rate / f64::from(CLOCK_HZ), rate / VgaCapture::FRAME_CYCLES as f64);
            status = format!("{name}: {percent:.0}% of real speed, {frames:.1} frames a second");
            measured_from = (Instant::now(), board.model().cycles());
        }
        if last_shown.elapsed() >= REFRESH {
            last_shown = Instant::now();
            shown
                .send(Shown {
                    picture: board.picture(),
                    lights: board.lights(),
                    status: status.clone(),
                })
                .ok();
        }
    }
}

/// Powers a design on, in a thread of its own.
fn start(
    compiled: &Compiled,
    options: &Options,
    controls: Controls,
) -> (Sender<Request>, Receiver<Shown>) {
    let ((requests, received), (sender, shown)) = (mpsc::channel(), mpsc::channel());
    requests.send(Request::Set(controls)).ok();
    let (compiled, options) = (compiled.clone(), options.clone());
    thread::spawn(move || {
        let board = Board::power_on(&compiled, &options);
        if let Err(error) = board.and_then(|it| simulate(it, &compiled.name, &received, &sender)) {
            eprintln!("board: {error:#}");
            let status = "Stopped: see the terminal. R starts again.".into();
            sender
                .send(Shown { picture: Err(error.to_string()), lights: Lights::default(), status })
                .ok();
        }
    });
    (requests, shown)
}

/// Stops a design, and gives it a moment to close its waveform and end its program.
fn stop(running: Option<(Sender<Request>, Receiver<Shown>)>) {
    if let Some((requests, shown)) = running {
        drop(requests);
        while shown.recv_timeout(Duration::from_secs(1)).is_ok() {}
    }
}

/// The mouse and the keyboard.
#[derive(Default)]
struct Input {
    controls: Controls,
    pointed: Option<Control>,
    requests: Vec<Request>,
    restarts: bool,
}

impl Input {
    fn translate(&mut self, event: &WindowEvent, viewport: Viewport) {
        let before = self.controls;
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointed = viewport.pixel([position.x, position.y]).and_then(control_at);
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } => {
                match self.pointed.filter(|_| state.is_pressed()) {
                    Some(control) => self.operate(control, true),
                    None => self.controls.keys = 0,
                }
            }
            WindowEvent::Focused(false) => self.controls.keys = 0,
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                let Key::Character(text) = &event.logical_key else { return };
                let (text, is_down) = (text.to_lowercase(), event.state.is_pressed());
                match ("0123456789".find(&text), "fdsa".find(&text), text.as_str()) {
                    (Some(index), ..) => self.operate(Control::Switch(index), is_down),
                    (_, Some(index), _) => self.operate(Control::Key(index), is_down),
                    (.., "r") => self.restarts |= is_down,
                    (.., "w") if is_down => self.requests.push(Request::Record),
                    _ => {}
                }
            }
            _ => {}
        }
        self.requests.extend((self.controls != before).then_some(Request::Set(self.controls)));
    }

    fn operate(&mut self, control: Control, is_down: bool) {
        let Controls { switches, keys } = &mut self.controls;
        match control {
            Control::Switch(index) => *switches ^= u64::from(is_down) << index,
            Control::Key(index) => *keys = *keys & !(1 << index) | u64::from(is_down) << index,
        }
    }
}

pub fn run(options: Options) -> Result<()> {
    project::check(&options.paths)?;
    let mut window = Window::open("Virtual DE1-SoC", SIZE, false)
        .context("cannot open a window, and --script needs none")?;
    let ((sender, builds), watched) = (mpsc::channel(), options.clone());
    thread::spawn(move || compile_on_each_save(&watched, &sender));

    let (mut panel, mut input) = (Panel::new(), Input::default());
    let (mut compiled, mut running, mut notice) = (None, None, None);
    let off = || Shown {
        picture: Err("no design is running".into()),
        lights: Lights::default(),
        status: String::new(),
    };
    let mut shown = off();
    while window.poll(|event, viewport| input.translate(event, viewport))? {
        match builds.try_recv() {
            Ok(Build::Started) => notice = Some("Compiling..."),
            Ok(Build::Ended(Ok(design))) => {
                (compiled, notice, input.restarts) = (Some(design), None, true)
            }
            Ok(Build::Ended(Err(error))) => {
                eprintln!("board: {error:#}");
                // The old design's picture would pass for the new one's.
                stop(running.take());
                (compiled, shown) = (None, Shown { picture: Err(error.to_string()), ..off() });
                notice = Some("See the terminal, mend the file and save it.");
            }
            Err(_) => {}
        }
        if let Some(design) = compiled.as_ref().filter(|_| input.restarts) {
            stop(running.take());
            running = Some(start(design, &options, input.controls));
        }
        input.restarts = false;
        for request in input.requests.drain(..) {
            running.as_ref().and_then(|(requests, _)| requests.send(request).ok());
        }
        shown = running.as_ref().and_then(|(_, shown)| shown.try_iter().last()).unwrap_or(shown);
        let status = notice.unwrap_or(&shown.status);
        window.show(panel.draw(&shown.picture, shown.lights, input.controls, status))?;
        thread::sleep(REFRESH);
    }
    stop(running);
    Ok(())
}
