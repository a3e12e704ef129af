//! A seeded random walk over two consoles, with kills, restarts and failed writes.
//!
//! After every input, tick and answer it checks that the store holds each game and analysis that the
//! screen has shown, once; that records equal the games; and that the clocks add up.

mod clocks;
mod disk;
mod engine;
mod ledger;
mod station;
mod user;
mod wire;

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use fastrand::Rng;
use gomoku_console::link::{Endpoint, Role};
use gomoku_console::{Console, PlayerId, Settings, Termination, TimeControl};
use gomoku_engine::Procedure;
use gomoku_records::{Record, Tree};
use station::{Seen, Station};
use user::User;
use wire::Wire;

/// Each seed starts with empty folders, and takes this many steps.
const STEPS: usize = 2500;

const SCREENS: &str = "address analysis analysis-menu code comment defence demo draw-offer editor game \
    games games-menu help lesson lessons lobby name network note opening options pause players puzzle puzzles \
    question quit remove resign retry review setup solution swap2 title train winner";

/// What a walk has met.
#[derive(Debug, Default)]
struct Tally {
    screens: BTreeSet<&'static str>,
    counts: BTreeMap<&'static str, usize>,
}

impl Tally {
    fn add(&mut self, what: &'static str, has_happened: bool) {
        *self.counts.entry(what).or_default() += usize::from(has_happened);
    }

    fn follow(&mut self, [before, after]: [&Seen; 2]) {
        self.screens.insert(after.screen);
        let was_over = before.game.as_ref().is_none_or(|it| it.outcome().is_some());
        let ended = after.game.as_ref().filter(|it| it.outcome().is_some() && !was_over);
        self.add("finished games", ended.is_some());
        self.add("over the network", ended.is_some_and(|it| it.series.is_some()));
        self.add("between two named players", ended.is_some_and(|it| it.owners[1].is_some()));
        self.add(
            "lost on time",
            ended.is_some_and(|it| matches!(it.termination, Some(Termination::OutOfTime(_)))),
        );
        self.add(
            "edits",
            before
                .analysis
                .as_ref()
                .zip(after.analysis.as_ref())
                .is_some_and(|(old, new)| old != new),
        );
        self.add("checks", true);
    }

    fn merge(&mut self, other: Self) {
        self.screens.extend(other.screens);
        other
            .counts
            .into_iter()
            .for_each(|(what, count)| *self.counts.entry(what).or_default() += count);
    }
}

struct Walk {
    random: Rng,
    stations: [Station; 2],
    user: User,
    wire: Wire,
    /// Whether a console has just restarted in the middle of a network game.
    reconnects: bool,
}

impl Walk {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        // The console draws a series' id from this one.
        fastrand::seed(seed);
        let clock = TimeControl { minutes: 1, increment: random.u8(..3) * 15 };
        let settings = Settings {
            clock: (random.u8(..3) > 0).then_some(clock),
            opening: Procedure::ALL.get(random.usize(..6)).copied(),
            friend: Some(PlayerId::FIRST),
            ..Settings::default()
        };
        let mut stations = [(); 2].map(|()| Station::new(&settings));
        if random.bool() {
            user::add_player(&mut stations[0]);
        }
        Self { random, stations, user: User::default(), wire: Wire::default(), reconnects: false }
    }

    fn step(&mut self) {
        if std::mem::take(&mut self.reconnects) || self.random.u16(..1200) == 0 {
            self.meet();
        }
        let Self { random, stations, user, wire, reconnects } = self;
        // The second console is only there to be played against.
        let active = if wire.is_up() { 2 } else { 1 };
        let station = &mut stations[random.usize(..active)];
        match random.u16(..1000) {
            0..8 => {
                restart(station, random);
                *reconnects = wire.is_up();
            }
            8..14 => station.disk.failure_rate = [0, 0, 0, 30, 100][random.usize(..5)],
            14..18 if !wire.is_up() => user::leave(station, random),
            18..22 => station.act(Console::pause),
            22 | 23 => open_from_elsewhere(station, random),
            24..28 => station.paint(),
            _ => user.step(station, random),
        }
        let longest = if random.u8(..60) == 0 { 130_000 } else { 800 };
        let time = Duration::from_millis(random.u64(..longest));
        for station in &mut stations[..active] {
            station.wait(time);
            if random.u8(..4) > 0 {
                station.think(random);
            }
            if random.bool() {
                station.write(random);
            }
        }
        wire.step(stations, random);
    }

    /// One console hosts and the other joins, as the command line makes them.
    fn meet(&mut self) {
        self.wire.cut(&mut self.stations);
        let mut roles = [Role::Host, Role::Guest];
        roles.rotate_left(usize::from(self.random.u8(..4) == 0));
        for (station, role) in self.stations.iter_mut().zip(roles) {
            user::leave(station, &mut self.random);
            let endpoint = Endpoint { role, address: String::new(), code: "K".into(), peer: None };
            station.act(|it| it.connect(endpoint, Some(it.settings().into())));
        }
        (0..10).for_each(|_| self.wire.step(&mut self.stations, &mut self.random));
    }
}

fn restart(station: &mut Station, random: &mut Rng) {
    let quits = random.u8(..3) == 0;
    if quits {
        station.quit(random);
    }
    station.tally.add(if quits { "restarts" } else { "kills" }, true);
    station.restart(random);
    match random.u8(..3) {
        0 => drop(station.act(Console::resume)),
        1 => {
            station.act(Console::restore);
            station.act(Console::stop_clock);
        }
        _ => {}
    }
}

/// Follows a link to the position on the screen, or opens a file that is hard to show.
fn open_from_elsewhere(station: &mut Station, random: &mut Rng) {
    if station.seen.analysis.is_some() {
        return;
    }
    station.act(Console::pause);
    if random.bool() {
        let tree = Tree::from(&Record::new(station.seen.view.board.game.clone()));
        return station.act(|it| it.analyse(tree));
    }
    let text = "Wide WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW, 五子棋 и рэндзю.\u{1b}[2J ".repeat(8);
    let sgf = format!("(;SZ[15]PB[{text}]PW[?]C[{text}];B[hh](;W[ig]C[{text}])(;W[hh]))");
    station.act(|it| it.import("五子棋.sgf", sgf.as_bytes()));
}

/// Walks from each seed until the tally `is_enough`, and names the seed and the step of each failure.
fn walk(seeds: impl Iterator<Item = u64>, is_enough: fn(&Tally) -> bool) -> Tally {
    let (mut tally, mut failures) = (Tally::default(), Vec::new());
    for seed in seeds {
        let mut walk = Walk::new(seed);
        for step in 0..STEPS {
            if panic::catch_unwind(AssertUnwindSafe(|| walk.step())).is_err() {
                let trails = walk.stations.each_ref().map(|station| &station.trail);
                println!("seed {seed}, step {step}, after these screens, latest first: {trails:?}");
                failures.push(seed);
                break;
            }
            tally.add("steps", true);
        }
        walk.stations.into_iter().for_each(|station| tally.merge(station.tally));
        if is_enough(&tally) {
            break;
        }
    }
    println!("{} screens, {:?}", tally.screens.len(), tally.counts);
    assert!(failures.is_empty(), "these seeds failed: {failures:?}");
    tally
}

#[test]
fn a_short_walk_over_every_screen_loses_and_miscounts_nothing() {
    let is_complete = |tally: &Tally| {
        tally.screens == SCREENS.split(' ').collect() && tally.counts.values().all(|&it| it > 0)
    };
    let tally = walk(0..30, is_complete);
    assert!(is_complete(&tally), "{tally:?}");
}

/// `GOMOKU_SEEDS="7 12"` walks from those seeds alone.
#[test]
#[ignore = "takes minutes"]
fn a_million_steps_lose_and_miscount_nothing() {
    match std::env::var("GOMOKU_SEEDS") {
        Ok(seeds) => walk(seeds.split_whitespace().map(|seed| seed.parse().unwrap()), |_| false),
        Err(_) => walk(0..(1_000_000 / STEPS) as u64, |_| false),
    };
}
