//! The loop that feeds the console and carries out its effects.

use std::io::{self, IsTerminal};
use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};
use std::{array, env};

use anyhow::{Result, bail};
use gomoku_board::{Pads, clock_is_synchronised, on_board};
use gomoku_console::link::{LinkCommand, LinkEvent, OTHER_VERSION_NOTICE};
use gomoku_console::store::SaveStatus;
use gomoku_console::{
    Console, Effect, Exit, PlayEvent, Reply, RequestId, TaskRunner,
    view::{Target, View},
};
use gomoku_input::DeviceEvent;
use gomoku_paint::{HitTester, Pixel, Pointer};

use super::calendar::Calendar;
use super::network::{EventSender, Network, SocketEvent};
use super::saver::{Deferred, Saver};
use super::{Events, Frontend, POLL, UserFolder, signals, worker::Worker};
use crate::say;

/// Names the program that shuts the machine down. Only the board's service sets it.
const POWER_OFF: &str = "GOMOKU_POWER_OFF";

/// What the other threads tell the loop.
enum Message {
    Device(DeviceEvent),
    Reply(RequestId, Reply),
    Link(EventSender, SocketEvent),
    /// The engine's thread has panicked.
    WorkerLost,
}

/// A console with its devices, storage and engine.
pub struct Session {
    pub console: Console,
    pub network: Network,
    /// Why the last attempt to connect failed.
    pub last_error: Option<String>,
    pub has_quit: bool,
    /// Whether to shut the machine down, once the picture says so.
    powers_off: bool,
    worker: Worker,
    saver: Saver,
    events: Option<Events>,
    pads: Option<Pads>,
    frontends: Vec<Box<dyn Frontend>>,
    shown: Option<View>,
    hit_tester: HitTester,
    /// None if the display has a pointer of its own.
    pointer: Option<Pointer>,
    shown_pointer: Option<Pixel>,
    created: Instant,
    sender: Sender<Message>,
    inbox: Receiver<Message>,
}

impl Session {
    pub fn new(
        mut console: Console,
        runner: TaskRunner<UserFolder>,
        saver: Saver,
        events: Option<Events>,
    ) -> Self {
        let (sender, inbox) = mpsc::channel();
        let [replies, loss, socket_events] = array::from_fn(|_| sender.clone());
        let worker = Worker::spawn(
            runner,
            move |id, reply| drop(replies.send(Message::Reply(id, reply))),
            move || drop(loss.send(Message::WorkerLost)),
        );
        let network = Network::new(move |events, event| {
            drop(socket_events.send(Message::Link(events, event)))
        });
        let can_power_off = env::var_os(POWER_OFF).is_some();
        console.offer_exit(if can_power_off { Exit::PowerOff } else { Exit::Quit });
        Self {
            console,
            network,
            last_error: None,
            has_quit: false,
            powers_off: false,
            worker,
            saver,
            events,
            pads: None,
            frontends: Vec::new(),
            shown: None,
            hit_tester: HitTester::default(),
            pointer: None,
            shown_pointer: None,
            created: Instant::now(),
            sender,
            inbox,
        }
    }

    pub fn attach(&mut self, frontend: Box<dyn Frontend>) {
        if frontend.has_keyboard() {
            self.console.use_keyboard();
        }
        self.frontends.push(frontend);
    }

    /// Starts to listen to pads, and says how many are plugged in. With `peripherals` it takes
    /// every keyboard, mouse and tablet too.
    pub fn watch_pads(&mut self, peripherals: bool) -> usize {
        let sender = self.sender.clone();
        let send = move |event| drop(sender.send(Message::Device(event)));
        let pads = if peripherals {
            self.pointer = Some(Pointer::default());
            Pads::with_peripherals(send)
        } else {
            Pads::spawn(send)
        };
        self.pads.insert(pads).connected().len()
    }

    /// Plays in real time until the player quits, or the system asks the program to end.
    pub fn run(mut self) -> Result<()> {
        let is_ending = signals::termination_flag()?;
        let (start, mut calendar) = (Instant::now(), Calendar::new(on_board()));
        loop {
            self.show()?;
            let wake = self.console.wake().map(|wake| wake.saturating_sub(start.elapsed()));
            let first = self.inbox.recv_timeout(wake.unwrap_or(Duration::MAX).min(POLL)).ok();
            let mut messages: Vec<_> = first.into_iter().chain(self.inbox.try_iter()).collect();
            let mut open = !self.has_quit && !is_ending.load(Relaxed);
            for frontend in &mut self.frontends {
                open &= frontend.poll(&mut |event| messages.push(Message::Device(event)))?;
            }
            // A mouse reports far more often than the ARM can find what lies under it.
            messages.dedup_by(|later, earlier| {
                let is_hover = |it: &Message| matches!(it, Message::Device(DeviceEvent::Hover(..)));
                let is_superseded = is_hover(later) && is_hover(earlier);
                if is_superseded {
                    std::mem::swap(later, earlier);
                }
                is_superseded
            });
            let now = start.elapsed();
            // While a save lasts the time is kept fresh, or a late warning would expire unseen.
            let is_quiet = messages.is_empty() && open && self.saver.is_idle();
            if is_quiet && self.console.wake().is_none_or(|wake| wake > now) {
                continue;
            }
            let today = calendar.date(SystemTime::now(), clock_is_synchronised);
            today.into_iter().for_each(|today| self.console.set_date(today));
            self.console.catch_up(now);
            messages.into_iter().try_for_each(|message| self.deliver(message))?;
            self.console.advance(now);
            if !open {
                return self.end();
            }
        }
    }

    /// Saves what is left, and says so if anything could not be.
    pub fn end(&mut self) -> Result<()> {
        self.console.shut_down();
        self.flush()?;
        if let SaveStatus::Failed(cause) = self.console.store().status() {
            say(format_args!("warning: some changes were not saved: {cause}"));
        }
        Ok(())
    }

    /// Carries out the console's effects, and waits until no save or task is pending.
    pub fn finish_thinking(&mut self) -> Result<()> {
        self.flush()?;
        while self.console.thinking() {
            self.deliver(self.inbox.recv()?)?;
            self.flush()?;
        }
        Ok(())
    }

    /// Waits up to `time` for a message, and takes it at the time that `now` then gives.
    pub fn serve_link(&mut self, time: Duration, now: impl FnOnce() -> Duration) -> Result<()> {
        let Ok(message) = self.inbox.recv_timeout(time) else { return Ok(()) };
        self.console.catch_up(now());
        self.deliver(message)
    }

    /// Carries out the console's effects and then, if the picture has changed, shows it.
    pub fn show(&mut self) -> Result<()> {
        self.carry_out()?;
        let pointer = self.pointer.as_ref().and_then(|it| it.pixel(self.created.elapsed()));
        let has_moved = std::mem::replace(&mut self.shown_pointer, pointer) != pointer;
        if !self.frontends.is_empty() && (self.console.take_dirty() || has_moved) {
            let view = self.console.view();
            if has_moved || self.shown.as_ref() != Some(&view) {
                self.frontends.iter_mut().try_for_each(|frontend| frontend.show(&view, pointer))?;
                self.shown = Some(view);
            }
        }
        if std::mem::take(&mut self.powers_off) {
            self.flush()?;
            self.power_off();
        }
        Ok(())
    }

    /// Every put has ended by now, and the system's shut-down flushes the rest.
    fn power_off(&mut self) {
        let program = env::var_os(POWER_OFF).unwrap_or_default();
        let failure = match Command::new(&program).status() {
            Ok(status) if status.success() => return,
            Ok(status) => status.to_string(),
            Err(error) => error.to_string(),
        };
        let text = "The board did not shut down. Do not cut its power yet.";
        say(format_args!("warning: {text} ({}: {failure})", program.display()));
        self.console.notify(text);
    }

    /// Prints to standard error, unless a terminal may be showing the game there.
    fn report(&self, text: impl std::fmt::Display) {
        if self.frontends.is_empty() || !io::stderr().is_terminal() {
            say(text);
        }
    }

    /// Moves the pointer to `pixel`, and returns what lies there.
    fn point_at(&mut self, pixel: Pixel) -> Option<Target> {
        self.pointer.iter_mut().for_each(|it| it.move_to(pixel, self.created.elapsed()));
        self.hit_tester.target(self.console.view(), pixel)
    }

    fn deliver(&mut self, message: Message) -> Result<()> {
        match message {
            Message::Device(DeviceEvent::Input(input)) => self.console.input(input),
            Message::Device(DeviceEvent::Hover(x, y)) => {
                let target = self.point_at((x, y));
                self.console.hover(target);
            }
            Message::Device(DeviceEvent::Click(x, y)) => {
                let target = self.point_at((x, y));
                self.console.click(target, (x, y));
            }
            Message::Reply(id, reply) => {
                if let Reply::Notice(text) = &reply {
                    self.report(text);
                }
                self.console.reply(id, reply);
            }
            Message::Link(events, event) => {
                // What was meant for the last connection must not go down the next.
                self.carry_out()?;
                self.release(!matches!(event, SocketEvent::Link(LinkEvent::Line(_))))?;
                let Some(event) = self.network.receive(&events, event) else {
                    return Ok(());
                };
                match &event {
                    LinkEvent::Down(why) => self.last_error = Some(why.clone()),
                    LinkEvent::OtherVersion => self.report(OTHER_VERSION_NOTICE),
                    _ => {}
                }
                self.console.on_link_event(event);
            }
            Message::WorkerLost => bail!("the engine has failed"),
        }
        Ok(())
    }

    /// Says whether there was anything to do or to wait for, which may bring more effects.
    fn carry_out(&mut self) -> Result<bool> {
        let effects = self.console.effects();
        let is_busy = !effects.is_empty() || !self.saver.is_idle();
        for effect in effects {
            match effect {
                Effect::Start(id, task) => {
                    self.worker.start(id, task, self.console.settings().fabric);
                }
                Effect::Cancel(id) => self.worker.cancel(id),
                Effect::Put(put) => self.saver.put(put),
                Effect::Warning(text) => say(format_args!("warning: {text}")),
                Effect::Sound(sound) => {
                    self.frontends.iter_mut().try_for_each(|frontend| frontend.sound(sound))?
                }
                Effect::Link(LinkCommand::Send(line)) => self.saver.defer(Deferred::Message(line)),
                Effect::Link(command) => {
                    self.release(true)?;
                    self.network.execute(command);
                }
                Effect::Exit(Exit::Quit) => self.has_quit = true,
                Effect::Exit(Exit::PowerOff) => self.powers_off = true,
                Effect::Event(event) => {
                    if let PlayEvent::Hosting(address, code) = &event {
                        self.events.iter().for_each(Events::make_private);
                        // A screen shows the code, and standard error may then be a log.
                        if self.frontends.is_empty() {
                            say(format_args!("hosting at {address} with the code {code}"));
                        }
                    }
                    if self.events.is_some() {
                        let game = self.console.view().board.game;
                        self.saver.defer(Deferred::Event(Events::of_event(&event, &game)));
                    }
                }
                Effect::Rumble(pad, rumble) => {
                    if let Some(pads) = &self.pads {
                        let slots = pads.connected().into_iter().map(|(slot, _)| slot);
                        for slot in slots.filter(|&slot| pad.is_none_or(|pad| pad == slot)) {
                            pads.rumble(slot, rumble);
                        }
                    }
                    self.saver.defer(Deferred::Event(Events::of_rumble(rumble)));
                }
            }
        }
        self.release(false).map(|()| is_busy)
    }

    /// Carries out the console's effects, and waits for its puts and for those that their answers bring.
    fn flush(&mut self) -> Result<()> {
        while self.carry_out()? {
            self.release(true)?;
        }
        Ok(())
    }

    /// Sends the events and messages whose earlier saves have ended. With `waits` it first waits
    /// for all saves.
    fn release(&mut self, waits: bool) -> Result<()> {
        while let Some(deferred) = self.saver.due(waits)? {
            match deferred {
                Deferred::Event(line) => {
                    self.events.iter_mut().try_for_each(|it| it.write(&line))?
                }
                Deferred::Message(line) => self.network.execute(LinkCommand::Send(line)),
                Deferred::Answer(id, result) => self.console.answer_put(id, result),
            }
        }
        Ok(())
    }
}

impl Drop for Session {
    /// An error that ends play must not take the last moves with it.
    fn drop(&mut self) {
        if self.flush().is_err() {
            while let Ok(Some(_)) = self.saver.due(true) {}
        }
    }
}

#[cfg(all(test, unix))]
mod tests;
