//! The program's event file, read as it grows.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::Value;

pub const EVENTS: &str = "/rig/run/events";

pub struct Events {
    file: BufReader<File>,
    line: String,
}

impl Events {
    pub fn open() -> Result<Self> {
        Ok(Self { file: BufReader::new(File::open(EVENTS)?), line: String::new() })
    }

    /// The next one, if it comes within `wait`.
    pub fn next(&mut self, wait: Duration) -> Result<Option<Value>> {
        let deadline = Instant::now() + wait;
        loop {
            self.file.read_line(&mut self.line)?;
            if self.line.ends_with('\n') {
                return Ok(Some(serde_json::from_str(&std::mem::take(&mut self.line))?));
            }
            if Instant::now() >= deadline {
                return Ok(None);
            }
            thread::sleep(Duration::from_millis(20));
        }
    }
}
