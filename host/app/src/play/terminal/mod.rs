//! The console in a terminal of 80 by 24, over SSH or a serial line.

mod draw;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use anyhow::Result;
use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::style::{Print, PrintStyledContent};
use crossterm::{cursor, execute, queue, terminal};
use draw::Line;
pub use draw::plain;
use gomoku_console::view::View;
use gomoku_input::{Button, DeviceEvent, Input, Seek};
use gomoku_paint::Pixel;

use super::Frontend;

/// The longest thing worth typing is a point such as `t20`.
const MAX_TYPED: usize = 3;

pub struct Terminal {
    events: Receiver<io::Result<Event>>,
    /// The point being typed.
    typed: String,
    /// A remark that stays until the next key.
    remark: Option<String>,
    view: Option<View>,
    /// What the terminal holds. Only lines that differ are sent, which matters at 115,200 baud.
    lines: Vec<Line>,
}

impl Terminal {
    /// Takes the terminal over. `fallback` says that a window was wanted.
    pub fn open(fallback: bool) -> Result<Self> {
        terminal::enable_raw_mode()?;
        let remark =
            fallback.then(|| "There is no display, so play is in the terminal.".to_owned());
        // Once the terminal is closed, crossterm's read never returns, even with a time limit.
        let (sender, events) = mpsc::channel();
        thread::spawn(move || while sender.send(event::read()).is_ok() {});
        let opened = Self { events, typed: String::new(), remark, view: None, lines: Vec::new() };
        let clear = terminal::Clear(terminal::ClearType::All);
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide,
            clear
        )?;
        Ok(opened)
    }

    fn redraw(&mut self) -> Result<()> {
        let Some(view) = &self.view else { return Ok(()) };
        let typed = (!self.typed.is_empty()).then(|| format!("> {}_", self.typed));
        let lines = draw::lines(view, typed.or(self.remark.clone()));
        let mut out = Vec::new();
        for (row, line) in
            lines.iter().enumerate().filter(|&(row, line)| self.lines.get(row) != Some(line))
        {
            queue!(out, cursor::MoveTo(0, row as u16))?;
            for span in line {
                queue!(out, PrintStyledContent(span.clone()))?;
            }
            queue!(out, Print(' '), terminal::Clear(terminal::ClearType::UntilNewLine))?;
        }
        self.lines = lines;
        io::stdout().write_all(&out)?;
        Ok(io::stdout().flush()?)
    }

    /// Takes a key. False if it means quit.
    fn key(&mut self, code: KeyCode, send: &mut dyn FnMut(DeviceEvent)) -> bool {
        self.remark = None;
        let mut button = None;
        let wants_text = self.view.as_ref().is_some_and(View::wants_text);
        match code {
            KeyCode::Char(character) if wants_text => send(Input::Character(character).into()),
            KeyCode::Enter if wants_text => button = Some(Button::Start),
            KeyCode::Esc if wants_text => button = Some(Button::X),
            KeyCode::Enter | KeyCode::Char(' ') => match std::mem::take(&mut self.typed).as_str() {
                "" => button = Some(Button::A),
                "r" => button = Some(Button::X),
                "h" => button = Some(Button::Y),
                "q" => return false,
                text => match text.parse() {
                    Ok(point) => send(Input::Typed(point).into()),
                    Err(error) => self.remark = Some(format!("{error}")),
                },
            },
            KeyCode::Backspace if self.typed.pop().is_some() => {}
            KeyCode::Esc if !self.typed.is_empty() => self.typed.clear(),
            KeyCode::Char(typed)
                if typed.is_ascii_alphanumeric() && self.typed.len() < MAX_TYPED =>
            {
                self.typed.push(typed.to_ascii_lowercase());
            }
            KeyCode::Up => button = Some(Button::Up),
            KeyCode::Down => button = Some(Button::Down),
            KeyCode::Left => button = Some(Button::Left),
            KeyCode::Right => button = Some(Button::Right),
            KeyCode::Backspace => button = Some(Button::B),
            KeyCode::Home => send(Input::Seek(Seek::Start).into()),
            KeyCode::End => send(Input::Seek(Seek::End).into()),
            KeyCode::Tab => button = Some(Button::X),
            KeyCode::Char('?') => button = Some(Button::Y),
            KeyCode::Esc => button = Some(Button::Start),
            _ => {}
        }
        // A terminal reports no releases, and repeats held keys by itself.
        button.into_iter().flat_map(Input::tap).for_each(|input| send(input.into()));
        true
    }
}

impl Frontend for Terminal {
    fn poll(&mut self, send: &mut dyn FnMut(DeviceEvent)) -> Result<bool> {
        while let Ok(event) = self.events.try_recv() {
            let open = match event? {
                Event::Key(key) if key.kind == KeyEventKind::Release => true,
                Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    match key.code {
                        KeyCode::Char('c' | 'd') => false,
                        // Serial terminals send these for Backspace and Enter.
                        KeyCode::Char('h') => self.key(KeyCode::Backspace, send),
                        KeyCode::Char('j') => self.key(KeyCode::Enter, send),
                        _ => {
                            self.lines.clear();
                            true
                        }
                    }
                }
                Event::Key(key) => self.key(key.code, send),
                _ => {
                    self.lines.clear();
                    true
                }
            };
            if !open {
                return Ok(false);
            }
            self.redraw()?;
        }
        Ok(true)
    }

    fn show(&mut self, view: &View, _: Option<Pixel>) -> Result<()> {
        self.view = Some(view.clone());
        self.redraw()
    }

    fn has_keyboard(&self) -> bool {
        false
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        execute!(
            io::stdout(),
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        )
        .ok();
        terminal::disable_raw_mode().ok();
    }
}
