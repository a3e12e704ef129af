//! `gomoku play`.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use gomoku_console::link::{Endpoint, Role, Terms};
use gomoku_console::{
    Console, GameState, HardwareInfo, Opponent, Settings, Store, TaskRunner, TimeControl,
};
use gomoku_engine::{Game, Level, Limits, Procedure, Rules};

use super::options::{EngineOptions, LimitOptions};
use super::position::PositionOptions;
use crate::accelerators::Accel;
use crate::hardware;
use crate::inputs::Inputs;
use crate::play::{
    self, BoardFrontend, Events, Frontend, Saver, Script, Session, Terminal, UserFolder, Video,
    VideoKind,
};
use crate::say;

#[derive(Args)]
pub struct Play {
    /// Skip the menu
    #[arg(long, value_enum)]
    mode: Option<Mode>,
    /// Play on from these moves (h8i9), this diagram (h8i8/a1/w) or this game file [default mode: ai]
    #[arg(long)]
    position: Option<String>,
    /// Go on with the last unfinished game
    #[arg(long, conflicts_with = "position")]
    resume: bool,
    /// Host a game with another console, and have black in the first
    #[arg(long, value_name = "[ADDRESS:]PORT", group = "link", conflicts_with_all = ["mode", "position"], value_parser = listening_place)]
    host: Option<SocketAddr>,
    /// Join the console that hosts there
    #[arg(long, value_name = "ADDRESS:PORT", group = "link", conflicts_with_all = ["mode", "position"], requires = "code")]
    join: Option<String>,
    /// What admits the guest: up to 16 letters and digits [default for a host: a random one]
    #[arg(long, requires = "link", value_parser = code)]
    code: Option<String>,
    /// Time the game: minutes for each player and seconds for each move, as in 10+5
    #[arg(long, value_name = "MIN[+SEC]")]
    clock: Option<TimeControl>,
    /// Start by a tournament's procedure: swap2, soosyrv-8 or taraguchi-10
    #[arg(long, value_name = "PROCEDURE", conflicts_with = "position")]
    opening: Option<Procedure>,
    /// Allow no hints, take-backs, coach or analysis
    #[arg(long)]
    serious: bool,
    /// What draws the picture [default: fpga on the board, else rtl if it is built in, else model]
    #[arg(long, value_enum)]
    video: Option<VideoKind>,
    /// Fill the screen; F11 and Alt+Enter switch
    #[arg(long, conflicts_with_all = ["script", "terminal"])]
    fullscreen: bool,
    /// Play in the terminal
    #[arg(long, conflicts_with = "script")]
    terminal: bool,
    /// Take buttons from this file (- is standard input), with no window
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Write a line of JSON to this file (- is standard output) for each thing that happens
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    #[command(flatten)]
    reader: PositionOptions,
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Mode {
    /// Two people
    Pvp,
    /// A person, who moves first, against the computer
    Ai,
    /// The computer against itself
    Demo,
    /// The analysis board
    Analysis,
}

fn listening_place(text: &str) -> Result<SocketAddr, &'static str> {
    let everywhere = text.parse().map(|port| SocketAddr::from(([0; 4], port)));
    everywhere
        .or(text.parse())
        .map_err(|_| "expected a port up to 65535, or an IP address and a port")
}

fn code(text: &str) -> Result<String, &'static str> {
    let is_plain = text.chars().all(|it| it.is_ascii_alphanumeric() || "-_.".contains(it));
    let fits = (1..=Endpoint::CODE_CHARS).contains(&text.len());
    (is_plain && fits).then(|| text.to_owned()).ok_or("expected up to 16 letters and digits")
}

impl Play {
    pub fn run(mut self) -> Result<()> {
        let standard_input = Some(Path::new("-"));
        ensure!(
            self.position.as_deref().map(Path::new) != standard_input
                || self.script.as_deref() != standard_input,
            "--position and --script cannot both read standard input"
        );
        let inputs = self.inputs();
        self.events.iter().try_for_each(|events| inputs.check_output(events))?;
        let script = self.script.as_deref().map(|path| Script::open(path, &inputs)).transpose()?;
        let kind = self.choose_back_ends();
        let video = Video::new(kind)?;
        let mut session = self.session()?;
        if kind == VideoKind::Fpga {
            session.attach(Box::new(BoardFrontend::new(hardware::fpga()?)));
        }
        if let Some(script) = script {
            return script.run(session, video, false);
        }
        // The device tree decides: a PC that plays on a simulated FPGA keeps its keyboard.
        let pads = session.watch_pads(kind == VideoKind::Fpga && gomoku_board::on_board());
        if self.terminal || kind != VideoKind::Fpga {
            match self.frontend(video, kind) {
                Some(frontend) => session.attach(frontend?),
                None if kind == VideoKind::Fpga => {}
                // Nobody would see a game played on the pads.
                None if hardware::on_board() && !hardware::usable() => {
                    return hardware::fpga().map(drop).context("there is no terminal to play in");
                }
                None if pads > 0 => {}
                None => {
                    return Script::open("-".as_ref(), &inputs)?.run(
                        session,
                        Video::new(kind)?,
                        true,
                    );
                }
            }
        }
        session.run()
    }

    fn inputs(&self) -> Inputs {
        let inputs = Inputs::default().with_position(self.position.as_deref().unwrap_or_default());
        inputs
            .with(self.script.as_ref())
            .with(self.engine.weights.as_ref())
            .with_saves(|path| UserFolder::usual().holds(path))
    }

    /// Settles the accelerator and the threads, and returns the video.
    fn choose_back_ends(&mut self) -> VideoKind {
        let (mut video, mut accel) =
            (self.video.unwrap_or_default(), self.engine.accel.unwrap_or_default());
        if hardware::on_board() {
            // The board's second core has nothing else to do, but two threads cannot keep to a seed.
            if self.engine.seed.is_none() {
                self.engine.threads.get_or_insert(2);
            }
            if video == VideoKind::Fpga && !hardware::usable() {
                video = VideoKind::Model;
            }
            if accel == Accel::Fpga && !hardware::usable() {
                accel = Accel::Model;
            }
            self.engine.accel = Some(accel);
        } else if self.video.is_none() && video == VideoKind::Model {
            say("this build has no simulated hardware, so it plays on the software models");
        }
        video
    }

    /// A window or else the terminal, if there is either.
    fn frontend(&self, video: Video, kind: VideoKind) -> Option<Result<Box<dyn Frontend>>> {
        if !self.terminal {
            let accel = self.engine.accel.map(|accel| format!(", accelerator: {accel:?}"));
            let title =
                format!("Gomoku (video: {kind:?}{})", accel.unwrap_or_default()).to_lowercase();
            match play::window(&gomoku_console::words::capital(title), video, self.fullscreen) {
                Ok(window) => return Some(Ok(window)),
                Err(error) => say(format_args!("no display ({error}), so play is in the terminal")),
            }
        }
        let interactive = io::stdin().is_terminal() && io::stdout().is_terminal();
        interactive.then(|| Ok(Box::new(Terminal::open(!self.terminal)?) as _))
    }

    fn session(&self) -> Result<Session> {
        let given = self.position.as_deref();
        let mode = self.mode.or(given.map(|_| Mode::Ai));
        // A game that skips the menu takes its rules from the command line alone.
        let position = given.unwrap_or("");
        let opened = mode.map(|mode| self.reader.opened(position, matches!(mode, Mode::Analysis)));
        let opened = opened.transpose()?.map(|(opened, _)| opened);
        let game = opened.as_ref().map(|opened| &opened.record.game);
        let saver = Saver::spawn(UserFolder::usual())?;
        let mut store = Store::load(UserFolder::usual());
        let unfinished = store.unfinished();
        let endpoint = self.endpoint(&store, unfinished.is_some());
        let resumed = unfinished.filter(|_| self.resume && endpoint.is_none());
        let settings = store.run_settings();
        settings.rules = match &game {
            Some(game) => game.rules(),
            None => self.reader.rules.over(settings.rules)?,
        };
        let rules = resumed.map_or(settings.rules, |state| state.game.rules());
        ensure!(self.reader.rules.over(rules)? == rules, "the unfinished game is {rules}");
        // A limit of one's own would mean little under a level's tighter one.
        let limited = self.limits.or(Limits::default()) != Limits::default();
        if let Some(level) = self.engine.level.or(limited.then_some(Level::Master)) {
            (settings.level, settings.watch_level) = (level, None);
        }
        settings.style = self.engine.style.unwrap_or(settings.style);
        let fits = self.opening.is_none() || Procedure::fits(rules);
        ensure!(fits, "an opening procedure needs a board of 9 or more and a line of 5 or more");
        settings.opening = self.opening.or(settings.opening);
        (settings.clock, settings.serious) =
            (self.clock.or(settings.clock), self.serious || settings.serious);
        let settings = settings.clone();
        let (runner, hardware) = self.runner(rules)?;
        let events = self.events.as_deref().map(Events::create).transpose()?;
        let mut console =
            Console::new(store, self.engine.seed.unwrap_or_else(|| fastrand::u64(..)));
        hardware.into_iter().for_each(|hardware| console.describe_hardware(hardware));
        if let Some(endpoint) = endpoint {
            let rules = self.reader.rules.over(Rules::default())?;
            let terms = Terms::from(&self.given(Settings { rules, ..settings }));
            console.connect(endpoint, self.host.map(|_| terms));
        } else if !(self.resume && console.resume()) {
            if self.resume {
                let warning = "There is no unfinished game to resume.";
                say(format_args!("warning: {warning}"));
                console.notify(warning);
            }
            match mode.zip(opened) {
                Some((Mode::Analysis, opened)) => console.analyse(opened.tree),
                Some((mode, opened)) => {
                    console.start_game(self.state(mode, opened.record.game, settings))
                }
                None => {}
            }
        }
        Ok(Session::new(console, runner, saver, events))
    }

    /// The task runner, and a description of the hardware if there is an FPGA.
    fn runner(&self, rules: Rules) -> Result<(TaskRunner<UserFolder>, Option<HardwareInfo>)> {
        let (settings, accel) =
            (self.engine.settings(rules)?, self.engine.accel_or(Accel::available));
        let connection = accel.connect()?;
        let mut engine = self.engine.engine_on(connection.as_ref(), settings);
        if connection.is_some() {
            engine.prepare(rules);
        }
        let mut runner =
            TaskRunner::new(engine, self.limits.or(Limits::default()), UserFolder::usual());
        let hardware = connection.map(|connection| {
            runner.count_fpga_nodes(connection.nodes.searched);
            HardwareInfo {
                is_simulated: accel == Accel::Rtl || hardware::simulation().is_some(),
                is_arm: gomoku_board::on_board(),
                gives_speed: self.script.is_none() || self.engine.seed.is_none(),
            }
        });
        Ok((runner, hardware))
    }

    /// This console's end of a network game, if any. `--resume` alone goes back to the player's latest series,
    /// unless there is a game of one's own to resume.
    fn endpoint(&self, store: &Store, has_own_game: bool) -> Option<Endpoint> {
        let mut saved = store.series().filter(|it| it.is_unfinished()).map(|it| &it.endpoint);
        let mut own = store.own_series().filter(|it| it.is_unfinished());
        let (role, address) = match (self.host, &self.join) {
            (Some(place), _) => (Role::Host, place.to_string()),
            (_, Some(address)) => (Role::Guest, address.clone()),
            _ if self.resume && !has_own_game => return Some(own.next()?.endpoint.clone()),
            _ => return None,
        };
        // A guest that is waiting for this host to come back has the old code.
        let code =
            self.code.clone().or_else(|| Some(saved.find(|it| it.role == role)?.code.clone()));
        Some(Endpoint { role, address, code: code.unwrap_or_default(), peer: None })
    }

    /// A game that skips the menu takes only the rules, level and style from the settings.
    fn given(&self, Settings { rules, level, watch_level, style, .. }: Settings) -> Settings {
        let (clock, opening, serious) = (self.clock, self.opening, self.serious);
        Settings {
            rules,
            level,
            watch_level,
            style,
            clock,
            opening,
            serious,
            ..Settings::default()
        }
    }

    fn state(&self, mode: Mode, game: Game, settings: Settings) -> GameState {
        let opponent = match mode {
            Mode::Pvp => Opponent::Friend,
            Mode::Demo => Opponent::Watch,
            Mode::Ai | Mode::Analysis => Opponent::Computer,
        };
        GameState::new(&Settings { opponent, ..self.given(settings) }, game.clone(), game.to_move())
    }
}
