//! `--script`: buttons from a file.
//!
//! A script has its own clock, which moves only for animations and for `wait`, unless it is linked
//! to another console. A run is therefore quick, and its pictures are the same on every machine.

mod words;

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, bail, ensure};
use gomoku_console::THINKING_TIME;
use gomoku_input::{Button, Input, Seek};

use super::{Session, Video, terminal};
use crate::{inputs::Inputs, say};
use words::Words;

/// The longest `wait`, in milliseconds: an hour.
const MAX_WAIT: u32 = 3_600_000;
/// Words that are read ahead, so that the link is served while the script's writer thinks.
const WORDS_AHEAD: usize = 64;
const LINK_POLL: Duration = Duration::from_millis(10);
/// How long a guest tries to make its first connection.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);

pub struct Script {
    /// Each word, with its line number.
    words: Receiver<(usize, Result<String>)>,
    /// The line number of the last word.
    line: usize,
    now: Duration,
    /// Whether another console has been connected.
    has_connected: bool,
    /// What no `shot` may replace.
    inputs: Inputs,
}

impl Script {
    pub fn open(path: &Path, inputs: &Inputs) -> Result<Self> {
        let reader: Box<dyn Read + Send> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
        };
        let (sender, words) = mpsc::sync_channel(WORDS_AHEAD);
        thread::Builder::new().spawn(move || {
            let mut words = Words::new(BufReader::new(reader));
            while let Some(word) = words.word().transpose() {
                let is_last = word.is_err();
                if sender.send((words.line, word)).is_err() || is_last {
                    break;
                }
            }
        })?;
        Ok(Self {
            words,
            line: 1,
            now: Duration::ZERO,
            has_connected: false,
            inputs: inputs.clone(),
        })
    }

    /// Plays to the end of the script. For a `person` at the other end of a pipe it prints the
    /// board as text before each word, and forgives words that it does not know.
    pub fn run(mut self, mut session: Session, mut video: Video, person: bool) -> Result<()> {
        session.console.limit_analysis(THINKING_TIME);
        session.network.discovers = person;
        loop {
            self.settle(&mut session)?;
            if person {
                self.await_peer(&mut session, true)?;
                writeln!(io::stdout(), "{}", terminal::plain(&session.console.view()))?;
            }
            let word = if session.has_quit { None } else { self.word(&mut session)? };
            if word.as_ref().is_none_or(|word| !word.eq_ignore_ascii_case("peek")) {
                self.await_peer(&mut session, word.is_none())?;
            }
            let Some(word) = word else {
                return session.end();
            };
            match self.execute(&word, &mut session, &mut video) {
                Err(error) if person => say(format_args!("{error:#}")),
                result => result.with_context(|| format!("script line {}", self.line))?,
            }
        }
    }

    fn execute(&mut self, word: &str, session: &mut Session, video: &mut Video) -> Result<()> {
        let lower = word.to_lowercase();
        if let Some(button) = Button::from_name(&lower) {
            session.console.tap(button);
        } else if let Ok(point) = word.parse() {
            session.console.input(Input::Typed(point));
        } else if lower == "home" || lower == "end" {
            session.console.input(Input::Seek(if lower == "home" {
                Seek::Start
            } else {
                Seek::End
            }));
        } else if lower == "shot" || lower == "peek" {
            let path = self.word(session)?.with_context(|| format!("{lower} needs a file name"))?;
            self.inputs.check_output(path.as_ref())?;
            let mut png = Vec::new();
            video.whole_frame(&session.console.view())?.write_png(&mut png)?;
            gomoku_files::replace(path.as_ref(), png)
                .with_context(|| format!("cannot write {path}"))?;
        } else if lower == "row" {
            let label = self.word(session)?.context("row needs a label")?;
            let screen = session.console.screen();
            ensure!(session.console.choose_row(&label), "the {screen} screen has no row {label:?}");
        } else if lower == "type" {
            let text = self.word(session)?.context("type needs a text")?;
            text.chars().for_each(|character| session.console.input(Input::Character(character)));
        } else if lower == "wait" {
            let time = self
                .word(session)?
                .and_then(|word| word.parse::<u32>().ok())
                .filter(|&ms| ms <= MAX_WAIT);
            let time =
                time.with_context(|| format!("wait needs milliseconds, up to {MAX_WAIT}"))?;
            let until = self.now + Duration::from_millis(time.into());
            while self.now < until && session.network.is_open() {
                self.serve_link(session)?;
            }
            while self.now < until {
                self.advance(session, session.console.wake().unwrap_or(until).min(until))?;
            }
        } else {
            let shown: String = word.chars().take(20).collect();
            bail!(
                "unknown word {shown:?}: use up, down, left, right, a, b, x, y, start, home, end, a point, row, type, shot, peek or wait"
            );
        }
        Ok(())
    }

    fn advance(&mut self, session: &mut Session, to: Duration) -> Result<()> {
        self.now = self.now.max(to);
        session.console.advance(self.now);
        session.finish_thinking()
    }

    /// Lets the console finish what it can without another word or another console.
    fn settle(&mut self, session: &mut Session) -> Result<()> {
        session.finish_thinking()?;
        while let Some(wake) = session.console.wake().filter(|_| session.console.animating()) {
            self.advance(session, wake)?;
        }
        session.show()
    }

    /// Serves the link for a moment, in real time, since the other console's clock is real.
    fn serve_link(&mut self, session: &mut Session) -> Result<()> {
        let start = Instant::now();
        session.serve_link(LINK_POLL, || self.now + start.elapsed())?;
        self.advance(session, self.now + start.elapsed())?;
        self.has_connected |= session.console.is_linked().map_err(Error::msg)?;
        self.settle(session)
    }

    /// Waits for the other console's turn to end. At the end of the script, only while that console
    /// stays.
    fn await_peer(&mut self, session: &mut Session, is_last: bool) -> Result<()> {
        let start = Instant::now();
        while session.console.awaits_peer()
            && !(is_last && self.has_connected && session.console.is_linked() == Ok(false))
        {
            let is_late = !self.has_connected && start.elapsed() > CONNECT_TIMEOUT;
            if let Some(last_error) = session.last_error.as_ref().filter(|_| is_late) {
                bail!("no game within {} s: {last_error}", CONNECT_TIMEOUT.as_secs());
            }
            self.serve_link(session)?;
        }
        Ok(())
    }

    fn word(&mut self, session: &mut Session) -> Result<Option<String>> {
        let next = loop {
            if !session.network.is_open() {
                break self.words.recv().ok();
            }
            match self.words.try_recv() {
                Err(TryRecvError::Empty) => self.serve_link(session)?,
                next => break next.ok(),
            }
        };
        let Some((line, word)) = next else { return Ok(None) };
        self.line = line;
        word.map(Some).context("cannot read the script")
    }
}
