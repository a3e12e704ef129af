//! Somebody at a console, with pads, keys, a mouse and a finger.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use gomoku_console::Console;
use gomoku_console::view::{Target, View};
use gomoku_engine::Point;
use gomoku_input::{Button, Input, Source};
use gomoku_paint::{HitTester, Pixel};

use super::{engine::next_point, station::Station};

const SOURCES: [Source; 3] = [Source::Keys, Source::Pad(0), Source::Pad(1)];
const KEYS: [&str; 11] = [
    "ArrowUp",
    "ArrowDown",
    "ArrowLeft",
    "ArrowRight",
    "Enter",
    " ",
    "Backspace",
    "r",
    "h",
    "Escape",
    "é",
];
/// The most presses that the way back to the title screen may take.
const MAX_EXIT_STEPS: usize = 200;

#[derive(Default)]
pub struct User {
    hit_tester: HitTester,
    mouse: Pixel,
    /// How often each row and hint of each screen has been chosen.
    chosen: BTreeMap<(&'static str, String), usize>,
}

impl User {
    /// Does one thing, most often one that gets somewhere.
    pub fn step(&mut self, station: &mut Station, random: &mut Rng) {
        let view = &station.seen.view;
        let stays = if station.seen.game.is_some() { 70 } else { 35 };
        match random.u8(..100) {
            0..4 => self.use_pointer(station, random),
            4..10 => self.use_keys(station, random),
            10..22 => self.use_pad(station, random),
            _ if view.wants_text() && random.bool() => {
                station.act(|it| it.input(Input::Character(random.alphanumeric())));
                station.act(|it| it.tap(Button::Start));
            }
            _ if view.board.cursor.is_some() && random.u8(..100) < stays => {
                let point = next_point(&view.board.game, random);
                station.act(|it| it.input(Input::Typed(point)));
            }
            _ if view.menu().is_some() && view.board.cursor.is_none() && random.u8(..4) > 0 => {
                self.choose_row(station, random)
            }
            _ => {
                let hint =
                    self.rarest(station.seen.screen, view.hints.iter().map(|it| it.1), random);
                let (button, _) =
                    view.hints[if random.bool() { hint } else { random.usize(..view.hints.len()) }];
                station.act(|it| it.tap(button));
            }
        }
    }

    /// The index of the label that has been chosen least.
    fn rarest<'a>(
        &mut self,
        screen: &'static str,
        labels: impl Iterator<Item = &'a str>,
        random: &mut Rng,
    ) -> usize {
        let mut keys = Vec::from_iter(labels.map(|it| (screen, it.to_owned())).enumerate());
        random.shuffle(&mut keys);
        let rarest = keys.into_iter().min_by_key(|(_, key)| self.chosen.get(key).copied());
        let (index, key) = rarest.unwrap_or_default();
        *self.chosen.entry(key).or_default() += 1;
        index
    }

    fn choose_row(&mut self, station: &mut Station, random: &mut Rng) {
        let (screen, (rows, _)) = (station.seen.screen, station.seen.view.menu().unwrap());
        let labels = || rows.iter().map(|row| row.label.as_str());
        // Games are what there is most to lose in.
        let is_playing = |label: &str| {
            ["Play the", "Play a", "Start", "Continue", "Resume"]
                .iter()
                .any(|it| label.starts_with(it))
        };
        let playing = random.choice(Vec::from_iter(labels().filter(|it| is_playing(it))));
        let label = playing
            .filter(|_| random.u8(..3) == 0)
            .or_else(|| labels().nth(self.rarest(screen, labels(), random)));
        let Some(label) = label.map(str::to_owned) else { return };
        station.act(|it| it.choose_row(&label));
        if random.u8(..5) > 0 {
            station.act(|it| it.tap(Button::A));
        }
    }

    fn use_pad(&mut self, station: &mut Station, random: &mut Rng) {
        let (source, button) = (SOURCES[random.usize(..3)], Button::ALL[random.usize(..9)]);
        let pad = random.u8(..2);
        let inputs = match random.u8(..40) {
            0 => vec![Input::PadLost(pad)],
            1..3 => vec![Input::PadConnected(pad)],
            3 => vec![Input::Stick { pad, x: random.i16(..), y: random.i16(..) }],
            4..7 => vec![Input::Stick { pad, x: 0, y: 0 }],
            7 => vec![Input::Typed(Point::new(random.u8(..26), random.u8(..26)))],
            8 => vec![Input::Pressed(source, button)],
            _ => vec![Input::Pressed(source, button), Input::Released(source, button)],
        };
        inputs.into_iter().for_each(|input| station.act(|it| it.input(input)));
    }

    fn use_keys(&mut self, station: &mut Station, random: &mut Rng) {
        let key = KEYS[random.usize(..KEYS.len())];
        station.act(|it| it.input(Input::KeyDown(key)));
        station.act(|it| it.input(Input::KeyUp(key)));
    }

    fn target(&mut self, station: &Station) -> Option<Target> {
        self.hit_tester.target(station.seen.view.clone(), self.mouse)
    }

    fn use_pointer(&mut self, station: &mut Station, random: &mut Rng) {
        let goal = match random.u8(..3) {
            0 => (random.u16(..300), random.u16(..440)),
            1 => (random.u16(..500), random.u16(440..470)),
            _ => (random.u16(..660), random.u16(..500)),
        };
        let is_finger = random.u8(..4) == 0;
        while self.mouse != goal && !is_finger {
            let step = |from: u16, to: u16| to.clamp(from.saturating_sub(60), from + 60);
            self.mouse = (step(self.mouse.0, goal.0), step(self.mouse.1, goal.1));
            self.hover(station);
        }
        self.mouse = goal;
        for _ in 0..random.u8(..4) {
            let (screen, target) = (station.seen.screen, self.target(station));
            let press = if is_finger { Console::touch } else { Console::click };
            let labels = |view: &View| {
                view.menu().map(|(rows, _)| Vec::from_iter(rows.iter().map(|it| it.label.clone())))
            };
            let before = labels(&station.seen.view);
            station.act(|it| press(it, target, goal));
            station.tally.add("clicks", true);
            let is_same_list =
                station.seen.screen == screen && labels(&station.seen.view) == before;
            if matches!(target, Some(Target::Row(..))) && is_same_list && screen != "opening" {
                assert_eq!(self.target(station), target, "a click moved a list on {screen}");
            }
            station.wait(Duration::from_millis(120));
        }
    }

    fn hover(&mut self, station: &mut Station) {
        let summary = |it: &Station| {
            let menu = it.seen.view.menu().map(|(rows, chosen)| (rows.to_vec(), chosen));
            (it.seen.screen, it.seen.view.board.clone(), menu, it.puts)
        };
        let (before, target) = (summary(station), self.target(station));
        station.act(|it| it.hover(target));
        if before.0 != "demo" {
            assert!(summary(station) == before, "pointing changed {}", before.0);
            assert_eq!(self.target(station), target, "pointing moved a list on {}", before.0);
        }
    }
}

/// From the title screen, and back to it.
pub fn add_player(station: &mut Station) {
    for label in ["Players", "New player"] {
        assert!(station.act(|it| it.choose_row(label)));
        station.act(|it| it.tap(Button::A));
    }
    station.act(|it| it.input(Input::Character('B')));
    [Button::Start, Button::B].into_iter().for_each(|button| station.act(|it| it.tap(button)));
}

/// Lets go of everything, and does what the hints say until the title screen is back.
pub fn leave(station: &mut Station, random: &mut Rng) {
    station.act(|console| {
        for source in SOURCES {
            Button::ALL.into_iter().for_each(|it| console.input(Input::Released(source, it)));
        }
    });
    for _ in 0..MAX_EXIT_STEPS {
        let (screen, view) = (station.seen.screen, station.seen.view.clone());
        let offers = |wanted| view.hints.iter().any(|&(button, _)| button == wanted);
        let mut choose = |label| station.act(|it| it.choose_row(label));
        let button = match screen {
            "title" => return,
            "analysis-menu" if choose("Just leave") || choose("Leave") => Button::A,
            "winner" | "editor" => Button::Start,
            "pause" if view.menu().is_some_and(|(rows, at)| at + 1 == rows.len()) => Button::A,
            "pause" => Button::Up,
            "game" | "puzzle" | "retry" | "swap2" | "opening" | "analysis"
                if offers(Button::Start) =>
            {
                Button::Start
            }
            _ if offers(Button::B) => Button::B,
            _ => view.hints[0].0,
        };
        station.act(|it| it.tap(button));
        station.wait(Duration::from_millis(500));
        station.think(random);
        station.write(random);
    }
    panic!("stranded on {}", station.seen.screen);
}
