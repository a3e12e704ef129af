//! The network between two consoles. It connects a host to a guest, delays lines and drops.

use std::collections::VecDeque;

use fastrand::Rng;
use gomoku_console::link::{ConsoleId, LinkCommand, LinkEvent, Role};

use super::station::Station;

#[derive(Default)]
pub struct Wire {
    roles: [Option<Role>; 2],
    is_up: bool,
    /// The lines on their way to each console.
    lines: [VecDeque<String>; 2],
    /// Whether they were held back at the last step. Real sockets would drop a longer silence.
    is_late: bool,
}

impl Wire {
    pub fn is_up(&self) -> bool {
        self.is_up
    }

    pub fn step(&mut self, stations: &mut [Station; 2], random: &mut Rng) {
        for end in 0..2 {
            while let Some(command) = stations[end].link.pop_front() {
                match command {
                    LinkCommand::Send(line) => {
                        self.lines[1 - end].extend(self.is_up.then_some(line))
                    }
                    LinkCommand::Open(endpoint) => {
                        self.roles[end] = None;
                        self.cut(stations);
                        self.roles[end] = Some(endpoint.role);
                    }
                    _ => {
                        self.roles[end] = None;
                        self.cut(stations);
                    }
                }
            }
        }
        if self.is_up && random.u8(..200) == 0 {
            self.cut(stations);
        } else if let (false, [Some(one), Some(other)]) = (self.is_up, self.roles)
            && one != other
        {
            self.is_up = true;
            for (station, other) in stations.iter_mut().zip(["second", "first"]) {
                station.act(|it| it.on_link_event(LinkEvent::Up(ConsoleId(other.into()))));
            }
        }
        self.is_late = !self.is_late && random.u8(..3) == 0;
        for (lines, station) in self.lines.iter_mut().zip(stations) {
            for line in lines.drain(..if self.is_late { 0 } else { lines.len() }) {
                station.act(|it| it.on_link_event(LinkEvent::Line(line)));
            }
        }
    }

    pub fn cut(&mut self, stations: &mut [Station; 2]) {
        self.lines = Default::default();
        if std::mem::take(&mut self.is_up) {
            for (station, _) in stations.iter_mut().zip(self.roles).filter(|it| it.1.is_some()) {
                station.act(|it| it.on_link_event(LinkEvent::Down("cut".into())));
            }
        }
    }
}
