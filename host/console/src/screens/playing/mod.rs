//! The screen on which stones are played: games, puzzles, second tries and the title's demo.

mod clock;
mod computer;
mod dialog;
mod person;
mod remote;
mod show;

use std::time::Duration;

use dialog::{Dialog, DialogKind};
use gomoku_engine::{Act, Game, Point, Score};
use gomoku_records::Tree;

use super::{Action, PlayMode, Route, Screen, Transition};
use crate::{
    Button, Computer, GameState, Opponent, PlayEvent, Puzzle, Reply, Rumble, SearchReport, Seat,
    Settings, Sound, Source, Termination,
    coach::Advice,
    context::{Context, Request},
    link::PlayerAction,
    store::Place,
    view::{MoveList, View},
};

/// How long a stone falls.
const DROP: Duration = Duration::from_millis(160);
/// How long the winning line takes to draw, and how long the finished board then stays up.
const LINE: Duration = Duration::from_millis(500);
const LINGER: Duration = Duration::from_millis(1100);
/// How long a remark stays up.
const REMARK_TIME: Duration = Duration::from_secs(5);
/// The time between pictures of an animation.
const FRAME: Duration = Duration::from_millis(16);

/// The engine's results for the current position.
#[derive(Default)]
struct EngineResults {
    advice: Option<Advice>,
    evaluated: bool,
    /// Whether the advice's best move shows, with the reason, once there is any.
    hint_wanted: bool,
    /// The computer's chosen move, until its delay has passed.
    acts: Vec<Act>,
    /// How long it took to choose.
    thought_for: Duration,
}

pub(super) struct Playing {
    state: GameState,
    mode: PlayMode,
    cursor: Point,
    /// A stone that waits for its second press.
    ghost: Option<Point>,
    dialog: Option<Dialog>,
    /// Why the last press did nothing.
    remark: Option<String>,
    /// When that goes by itself, as a mouse can think on with no press.
    remark_until: Duration,
    engine: EngineResults,
    /// The latest score for black. It stays up until the next one comes.
    score: Option<Score>,
    /// The computer's latest search.
    search: Option<SearchReport>,
    /// In a puzzle, the moves that the win still takes, if one is proved, after each defence.
    remaining: Vec<Option<usize>>,
    draw_offered: bool,
    request: Request,
    /// The task of that request, and when it was made.
    asked: Option<crate::Task>,
    asked_at: Duration,
    /// The game as it was when its clocks were last saved, until something happens in it.
    unstarted: Option<Box<GameState>>,
    /// When the last stone's drop animation began, while it runs.
    drop_start: Option<Duration>,
    /// When the position last changed.
    changed_at: Duration,
    /// The time up to which the player's clock has been run.
    charged: Duration,
    /// The time that each seat had used when the position last changed.
    used_ms: [u32; 2],
    /// The same at the last move or input, to go back to if the game is abandoned.
    last_input_used_ms: [u32; 2],
}

impl Playing {
    pub fn new(state: GameState, mode: PlayMode) -> Self {
        Self {
            cursor: state.game.rules().centre(),
            used_ms: state.clock.used_ms,
            last_input_used_ms: state.clock.used_ms,
            state,
            mode,
            ghost: None,
            dialog: None,
            remark: None,
            remark_until: Duration::ZERO,
            engine: EngineResults::default(),
            score: None,
            search: None,
            remaining: Vec::new(),
            draw_offered: false,
            request: Request::default(),
            asked: None,
            asked_at: Duration::ZERO,
            unstarted: None,
            drop_start: None,
            changed_at: Duration::ZERO,
            charged: Duration::ZERO,
        }
    }

    pub fn play_from(opponent: Opponent, game: Game, context: &Context) -> Self {
        let settings = Settings {
            opening: None,
            opponent,
            clock: None,
            serious: false,
            head_start: 0,
            ..context.settings().clone()
        };
        let state = GameState::new(&settings, game.clone(), game.to_move());
        Self::new(context.store.seat_players(state), PlayMode::Game)
    }

    pub fn taken_back(state: GameState, mode: PlayMode, context: &mut Context) -> Self {
        let mut playing = Self::new(state, mode);
        playing.take_back(context);
        playing
    }

    pub fn puzzle(index: usize) -> Self {
        let state = GameState::practice(Puzzle::all()[index].game.clone(), Computer::STRONGEST);
        Self::new(state, PlayMode::Puzzle(index))
    }

    pub fn puzzle_from(index: usize, game: Game, remaining: Vec<Option<usize>>) -> Self {
        let mut playing = Self { remaining, ..Self::puzzle(index) };
        playing.state.game = game;
        playing
    }

    pub fn resumed(state: GameState, context: &mut Context) -> Self {
        context.event(PlayEvent::Resume(state.game.moves().to_vec()));
        Self::new(state, PlayMode::Game)
    }

    fn is_over(&self) -> bool {
        self.state.outcome().is_some()
    }

    /// Whether a person may place a stone now.
    fn is_persons_turn(&self) -> bool {
        !self.is_over() && !self.state.choosing() && self.state.is_person(self.state.actor())
    }

    /// The pad that plays for `seat`, when two people have one each.
    fn pad(&self, seat: Seat, context: &Context) -> Option<u8> {
        let one_each = self.state.people() == 2 && context.pads.len() >= 2;
        context.pads.iter().nth(seat as usize).copied().filter(|_| one_each)
    }

    /// Performs `acts`, which must be legal, with their events and sounds.
    fn perform(&mut self, acts: &[Act], context: &mut Context) {
        if self.mode == PlayMode::Remote {
            self.ghost = None;
            return acts.iter().for_each(|&act| context.submit(PlayerAction::Play(act)));
        }
        let (mover, mut events) = (self.state.actor(), Vec::new());
        for &act in acts {
            let (stone, stones) = (self.state.game.to_move(), self.state.game.stone_count());
            match act {
                Act::Stone(point) => {
                    self.state.play(point).ok();
                    let is_laid = self.state.game.stone_count() > stones;
                    events.extend(is_laid.then_some(PlayEvent::Move(stone, point)));
                }
                _ => drop(self.state.perform(act)),
            }
        }
        self.drop_start = (!events.is_empty()).then_some(context.now);
        self.after_change(events, context);
        if !self.is_over() {
            let answered = self.signal_turn(mover, context) && !self.state.is_person(mover);
            context.sound(if answered { Sound::Turn } else { Sound::Stone });
        }
    }

    /// Rumbles the pad if the turn has passed from `mover` to a person, and says whether it has.
    fn signal_turn(&self, mover: Seat, context: &mut Context) -> bool {
        let next = self.state.actor();
        let passed = next != mover && self.state.is_person(next);
        if passed {
            context.rumble(self.pad(next, context), Rumble::Turn);
        }
        passed
    }

    fn stop(&mut self, termination: Termination, context: &mut Context) {
        self.state.termination = Some(termination);
        self.after_change(Vec::new(), context);
    }

    /// Follows any change to the game: saves it first, and only then reports `events`.
    fn after_change(&mut self, events: Vec<PlayEvent>, context: &mut Context) {
        self.engine = EngineResults::default();
        (self.ghost, self.dialog, self.draw_offered) = (None, None, false);
        (self.changed_at, self.used_ms) = (context.now, self.state.clock.used_ms);
        (self.last_input_used_ms, self.state.clock.is_paused) = (self.used_ms, false);
        self.save_game(context);
        events.into_iter().for_each(|event| context.event(event));
        let Some(outcome) = self.state.outcome() else { return };
        context.event(PlayEvent::Over(outcome));
        if self.state.people() > 0 {
            context.rumble(None, Rumble::End);
        }
        context.sound(self.state.end_sound());
        if let (PlayMode::Puzzle(index), Some(Seat::First)) = (self.mode, self.state.winner()) {
            context.solve(&Puzzle::all()[index].game);
        }
    }

    fn is_kept(&self) -> bool {
        self.mode == PlayMode::Game && self.state.people() > 0
    }

    fn save_game(&mut self, context: &mut Context) {
        if self.is_kept() {
            context.save_game(&mut self.state);
        }
    }

    /// Saves the time used since the last move. A game in which nothing has happened is not listed, and
    /// is kept only as the place to come back to.
    fn save_clocks(&mut self, context: &mut Context) {
        match self.state.id {
            _ if self.is_over() => {}
            Some(_) => self.save_game(context),
            None => self.unstarted = Some(self.state.clone().into()),
        }
    }

    /// When the winner screen replaces the finished board.
    fn winner_screen_time(&self) -> Option<Duration> {
        self.is_over().then_some(self.changed_at + DROP + LINE + LINGER)
    }
}

impl Screen for Playing {
    fn name(&self) -> &'static str {
        match (&self.dialog, self.mode) {
            (Some(dialog), _) => self.dialog_name(dialog.kind),
            (None, PlayMode::Game | PlayMode::Remote) => "game",
            (None, PlayMode::Attract) => "demo",
            (None, PlayMode::Puzzle(_)) => "puzzle",
            (None, PlayMode::Retry) => "retry",
        }
    }

    fn enter(&mut self, context: &mut Context) {
        (self.changed_at, self.charged, self.asked) = (context.now, context.now, None);
        context.muted = self.mode == PlayMode::Attract;
        if self.state.id.is_none() {
            self.save_clocks(context);
        }
        if let Some(outcome) = self.state.outcome().filter(|_| self.mode != PlayMode::Remote) {
            context.event(PlayEvent::Over(outcome));
        } else if self.state.clock.is_paused && self.dialog.is_none() {
            self.pause(Source::Keys, context);
        }
        self.update(context);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.last_input_used_ms = self.state.clock.used_ms;
        if !matches!(action, Action::PointerMoved) {
            (self.remark, self.remark_until) = (None, context.now + REMARK_TIME);
        }
        let transition = match self.dialog {
            _ if self.mode == PlayMode::Attract => return Transition::Back,
            _ if self.is_over() => Transition::Stay,
            Some(_) => self.on_dialog_action(action, context),
            None => {
                self.on_board_action(action, context);
                Transition::Stay
            }
        };
        if matches!(transition, Transition::Stay) {
            self.update(context);
        }
        transition
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        if let Transition::Abandon = self.run_clock(context) {
            return Transition::Abandon;
        }
        self.remark.take_if(|_| self.remark_until <= context.now);
        self.drop_start.take_if(|drop_start| *drop_start + DROP <= context.now);
        self.update(context);
        match self.winner_screen_time() {
            Some(time) if time > context.now => Transition::Stay,
            Some(_) if self.mode == PlayMode::Attract => Transition::Back,
            Some(_) => Transition::Replace(Route::Winner(self.state.clone(), self.mode)),
            None => Transition::Stay,
        }
    }

    fn reply(&mut self, reply: Reply, context: &mut Context) -> Transition {
        self.on_reply(reply, context);
        self.update(context);
        Transition::Stay
    }

    fn place(&self) -> Option<Place> {
        match (self.mode, &self.unstarted) {
            (PlayMode::Puzzle(index), _) if !self.is_over() => {
                let (game, remaining) = (self.state.game.clone(), self.remaining.clone());
                Some(Place::Puzzle { index, game, remaining })
            }
            (_, Some(state)) if self.is_kept() && self.state.id.is_none() => {
                Some(Place::NewGame(state.clone(), state.owners))
            }
            _ => (self.is_kept() || self.mode == PlayMode::Remote).then_some(Place::Game),
        }
    }

    fn shut_down(&mut self, context: &mut Context) {
        self.save_clocks(context);
    }

    fn leave(&mut self, context: &mut Context) {
        // Whoever chooses Continue is ready to play.
        self.state.clock.is_paused = false;
        self.save_clocks(context);
        // A position to play on from is kept even if no move has been added to it.
        if self.state.id.is_none() && !self.state.is_blank() {
            self.save_game(context);
        }
    }

    /// A choice in the opening is made by looking at the board, and cannot be put off.
    fn dialog(&self) -> Option<Button> {
        self.is_paused().then_some(Button::B)
    }

    fn moves(&self) -> Option<MoveList> {
        (self.mode == PlayMode::Game).then(|| MoveList::of(&self.state.game))
    }

    /// The idle time before the time-out is not charged to the player.
    fn abandon(&mut self, context: &mut Context) {
        self.state.clock.used_ms = self.last_input_used_ms;
        self.save_clocks(context);
    }

    fn is_busy(&self, context: &Context) -> bool {
        let is_cut_off = context.link.as_ref().is_some_and(|link| !link.is_up());
        self.clock_runs() && !self.state.is_person(self.state.actor()) && !is_cut_off
    }

    fn runs_clock(&self) -> bool {
        self.clock_runs() && self.state.clock.is_timed()
    }

    fn game(&self) -> Option<&GameState> {
        (self.is_kept() || self.mode == PlayMode::Remote).then_some(&self.state)
    }

    fn tree(&self, _: &Context) -> Option<Tree> {
        Some(self.state.tree())
    }

    fn view(&self, context: &Context) -> View {
        self.show(context)
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        let drawing = self.is_over() && context.now < self.changed_at + DROP + LINE;
        let frame = (self.drop_start.is_some() || drawing).then_some(context.now + FRAME);
        let remark = self.remark.as_ref().map(|_| self.remark_until);
        [
            frame,
            remark,
            self.next_second(context),
            self.winner_screen_time(),
            self.computer_move_time(),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    fn animating(&self, _: &Context) -> bool {
        self.mode != PlayMode::Attract
            && (self.drop_start.is_some() || self.is_over() || self.computer_move_time().is_some())
    }
}
