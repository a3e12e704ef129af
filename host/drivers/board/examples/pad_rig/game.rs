//! A running `gomoku play`, seen from outside through its event file.

use std::collections::HashSet;
use std::fs::File;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use crate::events::{EVENTS, Events};
use crate::gadget::{A, Control, D_PAD, Gadget, TIMEOUT};

/// A column and a row, both from 1.
pub type Place = (u8, u8);

pub fn name((column, row): Place) -> String {
    format!("{}{row}", char::from(b'a' + column - 1))
}

pub struct Game {
    child: Child,
    events: Events,
    cursor: Place,
    stones: HashSet<String>,
}

impl Game {
    pub fn start(arguments: &[&str]) -> Result<Self> {
        File::create(EVENTS)?;
        let events = Events::open()?;
        let mut play = Command::new("gomoku");
        play.args(["play", "--accel", "model", "--events", EVENTS])
            .args(arguments)
            .stdin(Stdio::null());
        Ok(Self { child: play.spawn()?, events, cursor: (8, 8), stones: HashSet::new() })
    }

    /// The next event of one of these kinds.
    pub fn next(&mut self, kinds: &[&str]) -> Result<Value> {
        loop {
            let Some(event) = self.events.next(TIMEOUT)? else {
                bail!("no event came of {kinds:?}; gomoku's exit is {:?}", self.child.try_wait()?)
            };
            if event["event"] == "move" {
                self.stones.insert(event["point"].as_str().context("no point")?.to_owned());
            }
            if kinds.iter().any(|&kind| event["event"] == kind) {
                return Ok(event);
            }
        }
    }

    /// Plugs the pad in, and waits until the program has given it this slot.
    pub fn plug(&mut self, pad: &mut Gadget, slot: &str) -> Result<()> {
        pad.plug()?;
        let event = self.next(&["pad"])?;
        ensure!(event["state"] == "connected" && event["slot"] == slot, "unexpected {event}");
        Ok(())
    }

    pub fn is_empty(&self, place: Place) -> bool {
        !self.stones.contains(&name(place))
    }

    /// Steers to `target` with `arrows`, presses A, and checks that the stone lands there.
    pub fn place(&mut self, pad: &mut Gadget, arrows: [Control; 4], target: Place) -> Result<()> {
        let ([up, down, left, right], (column, row)) = (arrows, self.cursor);
        let across = (if target.0 < column { left } else { right }, target.0.abs_diff(column));
        let along = (if target.1 < row { down } else { up }, target.1.abs_diff(row));
        for (arrow, steps) in [across, along] {
            (0..steps).try_for_each(|_| pad.tap(arrow))?;
        }
        pad.tap(A)?;
        self.cursor = target;
        let event = self.next(&["move"])?;
        ensure!(event["point"] == name(target), "aimed at {}, but got {event}", name(target));
        Ok(())
    }

    /// Unplugs the pad while it holds the cursor against the bottom edge.
    pub fn pull_while_holding(&mut self, pad: &mut Gadget) -> Result<()> {
        let down = D_PAD[1];
        (1..self.cursor.1).try_for_each(|_| pad.tap(down))?;
        self.cursor.1 = 1;
        pad.hold(&[down])?;
        thread::sleep(Duration::from_millis(500));
        pad.unplug()?;
        ensure!(self.next(&["pad"])?["state"] == "lost");
        Ok(())
    }

    /// Runs `act` while the program is stopped, so that its events pile up in the kernel.
    pub fn while_stopped(&self, act: impl FnOnce() -> Result<()>) -> Result<()> {
        // SAFETY: the process is our child, and has not been waited for.
        let signal = |signal| unsafe { libc::kill(self.child.id() as libc::pid_t, signal) };
        signal(libc::SIGSTOP);
        let result = act();
        signal(libc::SIGCONT);
        result
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
