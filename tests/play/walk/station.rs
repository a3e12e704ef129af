//! One console with its disk and engine. Everything that is done to it is checked.

use std::collections::{BTreeSet, VecDeque};
use std::time::Duration;

use fastrand::Rng;
use gomoku_console::link::LinkCommand;
use gomoku_console::store::SaveStatus;
use gomoku_console::view::{View, Widget};
use gomoku_console::{
    Console, Effect, Exit, GameState, HardwareInfo, Reply, RequestId, Settings, Store, Task,
    save_format,
};
use gomoku_paint::Painter;

use super::clocks::{Clocks, Search};
use super::{Tally, disk::Disk, engine, ledger::Ledger};

const TRAIL_LENGTH: usize = 8;

/// What the screen shows.
pub struct Seen {
    pub screen: &'static str,
    pub view: View,
    pub game: Option<GameState>,
    /// The analysis board's tree, as SGF.
    pub analysis: Option<String>,
}

impl Seen {
    fn of(console: &Console) -> Self {
        let screen = console.screen();
        let is_analysis = ["analysis", "analysis-menu", "comment", "editor"].contains(&screen);
        let (view, game) = (console.view(), console.game().cloned());
        Self { screen, view, game, analysis: is_analysis.then(|| console.sgf()) }
    }
}

pub struct Station {
    pub console: Console,
    pub seen: Seen,
    pub disk: Disk,
    /// What it has asked of its sockets.
    pub link: VecDeque<LinkCommand>,
    pub tally: Tally,
    /// How many puts it has asked for.
    pub puts: usize,
    now: Duration,
    has_quit: bool,
    ledger: Ledger,
    /// The latest task, and when it was started.
    task: Option<(RequestId, Task, Duration)>,
    clocks: Clocks,
    painted: BTreeSet<&'static str>,
    /// The latest screens, to show with a failure.
    pub trail: VecDeque<&'static str>,
}

fn switch_on(disk: &Disk) -> Console {
    let mut console = Console::new(Store::load(disk.files.clone()), 7);
    console.offer_exit(Exit::PowerOff);
    console.describe_hardware(HardwareInfo {
        is_simulated: true,
        is_arm: false,
        gives_speed: true,
    });
    console
}

impl Station {
    pub fn new(settings: &Settings) -> Self {
        let disk = Disk::default();
        disk.files.insert(save_format::SETTINGS, save_format::encode(settings));
        let console = switch_on(&disk);
        Self {
            seen: Seen::of(&console),
            console,
            disk,
            link: VecDeque::new(),
            tally: Tally::default(),
            puts: 0,
            now: Duration::ZERO,
            has_quit: false,
            ledger: Ledger::default(),
            task: None,
            clocks: Clocks::default(),
            painted: BTreeSet::new(),
            trail: VecDeque::new(),
        }
    }

    /// Does something that takes no time.
    pub fn act<T>(&mut self, action: impl FnOnce(&mut Console) -> T) -> T {
        let result = action(&mut self.console);
        self.check(Duration::ZERO);
        result
    }

    pub fn wait(&mut self, time: Duration) {
        self.now += time;
        self.console.advance(self.now);
        assert!(self.console.wake().is_none_or(|wake| wake > self.now), "a loop would spin");
        self.check(time);
    }

    /// Answers the latest task, even if it has been cancelled.
    pub fn think(&mut self, random: &mut Rng) {
        let Some((id, task, started)) = self.task.take() else { return };
        if let Task::Move(.., share) | Task::Opening(.., share) = task {
            self.clocks.search = Search { took: self.now - started, share };
        }
        let replies = engine::replies(&task, random).into_iter().chain([Reply::Done]);
        self.act(|console| replies.for_each(|reply| console.reply(id, reply)));
    }

    /// Answers puts until there are none.
    pub fn write(&mut self, random: &mut Rng) {
        while let Some((id, result)) = self.disk.work(random) {
            self.tally.add("failed writes", result.is_err());
            self.act(|console| console.answer_put(id, result));
        }
    }

    /// Quits, and waits for the disk.
    pub fn quit(&mut self, random: &mut Rng) {
        self.write(random);
        self.has_quit = true;
        self.act(Console::shut_down);
        self.write(random);
        if self.disk.failure_rate == 0 {
            assert_eq!(self.console.store().status(), SaveStatus::Saved, "a write was given up");
        }
    }

    /// Kills the program, and starts it again.
    pub fn restart(&mut self, random: &mut Rng) {
        self.disk.interrupt(random);
        (self.console, self.now, self.task) = (switch_on(&self.disk), Duration::ZERO, None);
        self.has_quit = false;
        self.clocks.restart();
        self.ledger = Ledger::reopened(&self.disk.written, self.console.store());
        self.seen = Seen::of(&self.console);
        self.link.push_back(LinkCommand::Close);
        self.trail.push_front("a restart");
        self.check(Duration::ZERO);
    }

    fn check(&mut self, elapsed: Duration) {
        let mut puts = Vec::new();
        for effect in self.console.effects() {
            match effect {
                Effect::Put(put) => puts.push(put),
                Effect::Start(id, task) => self.task = Some((id, task, self.now)),
                Effect::Link(command) => self.link.push_back(command),
                Effect::Warning(text) => assert!(text.starts_with("Cannot save"), "{text}"),
                _ => {}
            }
        }
        let before = std::mem::replace(&mut self.seen, Seen::of(&self.console));
        if before.screen != self.seen.screen {
            self.trail.truncate(TRAIL_LENGTH);
            self.trail.push_front(self.seen.screen);
        }
        let (change, store) = ([&before, &self.seen], self.console.store());
        let ids = Vec::from_iter(puts.iter().filter_map(|put| put.name.parse().ok()));
        self.ledger.follow(change, &ids, store);
        self.clocks.check(change, elapsed, &ids, store);
        self.puts += puts.len();
        self.disk.queue(&puts, &self.ledger.entries);
        let is_written = self.disk.written == self.ledger.entries;
        assert!(is_written || store.status() != SaveStatus::Saved, "called saved, and not written");
        self.tally.follow(change);
        self.check_screen();
    }

    fn check_screen(&mut self) {
        let Seen { screen, view, .. } = &self.seen;
        assert!(!view.hints.is_empty());
        let waits = |it: &Widget| matches!(it, Widget::Text(text, _) if text == "Thinking...");
        let will_move = self.has_quit || self.console.thinking() || self.console.animating();
        assert!(
            *screen != "game" || will_move || !view.panel.iter().any(waits),
            "nobody will move"
        );
        if self.painted.insert(screen) {
            self.paint();
        }
    }

    pub fn paint(&self) {
        let mut painter = Painter::default();
        painter.paint(&self.seen.view);
        assert_eq!(painter.missing_glyphs(), 0, "{} needs too many glyphs", self.seen.screen);
    }
}
