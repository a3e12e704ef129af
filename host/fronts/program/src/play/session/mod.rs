//! The loop that feeds the console and carries out its effects.

use std::io::{self, IsTerminal};
use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant, SystemTime};
use std::{array, env};

use anyhow::{Result, bail};
use gomoku_board::{Pads, clock_is_synchronised, on_board};
use gomoku_console::link::{News, Order};
use gomoku_console::{
    Answer, Assignment, Console, Effect, Exit, Input, PlayEvent, Thinker, Ticket, view::Showing,
};

use super::calendar::Calendar;
use super::network::{Network, Outbox, Signal};
use super::saver::{Deferred, Saver};
use super::{Events, Front, POLL, Store, signals, worker::Worker};
use crate::say;

/// Names the program that shuts the machine down. Only the board's service sets it.
const POWER_OFF: &str = "GOMOKU_POWER_OFF";

/// What the other threads tell the loop.
enum Message {
    Input(Input),
    Answer(Ticket, Answer),
    Link(Outbox, Signal),
    /// The engine's thread has panicked.
    WorkerLost,
}

/// A console and all that is wired to it.
pub struct Session {
    pub console: Console,
    pub network: Network,
    /// Why a call was last not answered.
    pub trouble: Option<String>,
    pub has_quit: bool,
    /// Whether to shut the machine down, once the picture says so.
    powers_off: bool,
    worker: Worker,
    saver: Saver,
    events: Option<Events>,
    pads: Option<Pads>,
    fronts: Vec<Box<dyn Front>>,
    shown: Option<Showing>,
    sender: Sender<Message>,
    inbox: Receiver<Message>,
}

impl Session {
    pub fn new(
        mut console: Console,
        thinker: Thinker,
        store: Store,
        events: Option<Events>,
    ) -> Self {
        let (sender, inbox) = mpsc::channel();
        let [answers, loss, signals] = array::from_fn(|_| sender.clone());
        let worker = Worker::spawn(
            thinker,
            store.training(),
            store.games(),
            move |ticket, answer| drop(answers.send(Message::Answer(ticket, answer))),
            move || drop(loss.send(Message::WorkerLost)),
        );
        let network =
            Network::new(move |outbox, signal| drop(signals.send(Message::Link(outbox, signal))));
        console.offer_exit(if env::var_os(POWER_OFF).is_some() {
            Exit::PowerOff
        } else {
            Exit::Quit
        });
        Self {
            console,
            network,
            trouble: None,
            has_quit: false,
            powers_off: false,
            worker,
            saver: Saver::spawn(store),
            events,
            pads: None,
            fronts: Vec::new(),
            shown: None,
            sender,
            inbox,
        }
    }

    pub fn attach(&mut self, front: Box<dyn Front>) {
        if front.has_keyboard() {
            self.console.use_keyboard();
        }
        self.fronts.push(front);
    }

    /// Starts to listen to pads, and says how many are plugged in. With `peripherals` it takes
    /// every keyboard, mouse and tablet too.
    pub fn watch_pads(&mut self, peripherals: bool) -> usize {
        let sender = self.sender.clone();
        let send = move |input| drop(sender.send(Message::Input(input)));
        let pads = if peripherals {
            self.console.draw_pointer();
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
            for front in &mut self.fronts {
                open &= front.poll(&mut |input| messages.push(Message::Input(input)))?;
            }
            // A mouse reports far more often than the ARM can find what lies under it.
            messages.dedup_by(|later, earlier| {
                let is_hover = |it: &Message| matches!(it, Message::Input(Input::Hover(..)));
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
                self.console.switch_off();
                return self.flush();
            }
        }
    }

    /// Carries out the console's effects, and waits until it has no save or assignment in hand.
    pub fn finish_thinking(&mut self) -> Result<()> {
        self.flush()?;
        while self.console.thinking() {
            self.deliver(self.inbox.recv()?)?;
            self.flush()?;
        }
        Ok(())
    }

    /// Waits up to `time` for a message, and takes it.
    pub fn listen(&mut self, time: Duration) -> Result<()> {
        self.inbox.recv_timeout(time).map_or(Ok(()), |message| self.deliver(message))
    }

    /// Carries out the console's effects and then, if the picture has changed, shows it.
    pub fn show(&mut self) -> Result<()> {
        self.carry_out()?;
        if !self.fronts.is_empty() && self.console.take_stirred() {
            let showing = self.console.showing();
            if self.shown.as_ref() != Some(&showing) {
                self.fronts.iter_mut().try_for_each(|front| front.show(&showing))?;
                self.shown = Some(showing);
            }
        }
        if std::mem::take(&mut self.powers_off) {
            self.flush()?;
            self.power_off();
        }
        Ok(())
    }

    /// Every save is on the disk by now, and the system's shut-down flushes the rest.
    fn power_off(&mut self) {
        let program = env::var_os(POWER_OFF).unwrap_or_default();
        let failure = match Command::new(&program).status() {
            Ok(status) if status.success() => return,
            Ok(status) => status.to_string(),
            Err(error) => error.to_string(),
        };
        let text = "The board did not shut down. Do not cut its power yet.";
        say(format_args!("warning: {text} ({}: {failure})", program.display()));
        self.console.tell(text);
    }

    /// A terminal may be showing the game, and then shows the news too.
    fn report(&self, text: impl std::fmt::Display) {
        if self.fronts.is_empty() || !io::stderr().is_terminal() {
            say(text);
        }
    }

    fn deliver(&mut self, message: Message) -> Result<()> {
        match message {
            Message::Input(input) => self.console.input(input),
            Message::Answer(ticket, answer) => {
                if let Answer::Notice(text) = &answer {
                    self.report(text);
                }
                self.console.answer(ticket, answer);
            }
            Message::Link(outbox, signal) => {
                // What was meant for the last connection must not go down the next.
                self.carry_out()?;
                self.release(!matches!(signal, Signal::News(News::Line(_))))?;
                let Some(news) = self.network.hear(&outbox, signal) else { return Ok(()) };
                if let News::Down(why) = &news {
                    self.trouble = Some(why.clone());
                }
                self.console.hear(news);
            }
            Message::WorkerLost => bail!("the engine has failed; the game is saved"),
        }
        Ok(())
    }

    fn carry_out(&mut self) -> Result<()> {
        for effect in self.console.effects() {
            match effect {
                Effect::Start(ticket, assignment) => {
                    // The list is to hold what has just been saved.
                    self.release(assignment == Assignment::Files)?;
                    self.worker.start(ticket, assignment, self.console.settings().fabric);
                }
                Effect::Cancel => self.worker.cancel(),
                Effect::Keep(keep) => self.saver.keep(keep),
                Effect::Sound(sound) => {
                    self.fronts.iter_mut().try_for_each(|front| front.sound(sound))?
                }
                Effect::Link(Order::Send(line)) => self.saver.defer(Deferred::Message(line)),
                Effect::Link(order) => {
                    self.release(true)?;
                    self.network.obey(order);
                }
                Effect::Exit(Exit::Quit) => self.has_quit = true,
                Effect::Exit(Exit::PowerOff) => self.powers_off = true,
                Effect::Event(event) => {
                    if let PlayEvent::Hosting(address, code) = &event {
                        self.report(format_args!("hosting at {address} with the code {code}"));
                    }
                    if self.events.is_some() {
                        let game = self.console.showing().view.board.game;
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
        self.release(false)
    }

    /// Carries out the console's effects, and waits for its saves.
    fn flush(&mut self) -> Result<()> {
        self.carry_out()?;
        self.release(true)
    }

    /// Sends out what was behind the saves that have ended. It `waits` for them all, or for none.
    fn release(&mut self, waits: bool) -> Result<()> {
        while let Some(deferred) = self.saver.due(waits)? {
            match deferred {
                Deferred::Event(line) => {
                    self.events.iter_mut().try_for_each(|it| it.write(&line))?
                }
                Deferred::Message(line) => self.network.obey(Order::Send(line)),
                Deferred::Notice(text) => self.console.tell(text),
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
