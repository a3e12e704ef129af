//! The screen on which stones are played: games, puzzles, second tries and the title's demo.

mod computer;
mod dialog;
mod person;
mod remote;
mod show;

use std::time::Duration;

use dialog::{Dialog, Topic};
use gomoku_engine::{Act, Game, Point, Score};
use gomoku_records::Tree;

use super::{Action, Go, Purpose, Route, Screen};
use crate::{
    Answer, Computer, Contest, Opponent, PlayEvent, Puzzle, Rumble, SearchReport, Seat, Settings,
    Sound, Stoppage, coach::Counsel, context::Context, link::Deed, view::View,
};

/// How long a stone falls.
const DROP: Duration = Duration::from_millis(160);
/// How long the winning line takes to draw, and how long the finished board then stays up.
const LINE: Duration = Duration::from_millis(500);
const LINGER: Duration = Duration::from_millis(1100);
/// The time between pictures of an animation.
const FRAME: Duration = Duration::from_millis(16);

/// In demo mode, a player whose time runs out after this long a silence has walked away.
const ABSENCE: Duration = Duration::from_secs(30);

/// What the engine has said about the position as it stands.
#[derive(Default)]
struct Advice {
    counsel: Option<Counsel>,
    evaluated: bool,
    hint_wanted: bool,
    /// Whether the counsel is a hint's, whose first offer shows with its reason.
    hinted: bool,
    /// What the computer has decided, which waits for its moment.
    acts: Vec<Act>,
}

pub(super) struct Playing {
    contest: Contest,
    purpose: Purpose,
    cursor: Point,
    /// A stone that waits for its second press.
    ghost: Option<Point>,
    /// Stones that were taken back, the next to redo last.
    undone: Vec<Point>,
    dialog: Option<Dialog>,
    /// Why the last press did nothing.
    remark: Option<String>,
    advice: Advice,
    /// The latest score for black. It stays up until the next one comes.
    score: Option<Score>,
    /// The computer's latest search.
    search: Option<SearchReport>,
    /// In a puzzle, the moves that the win still takes, if one is proved, after each defence.
    remaining: Vec<Option<usize>>,
    draw_offered: bool,
    /// The assignment in hand.
    asked: Option<crate::Assignment>,
    /// Whether the saved game is this one.
    saved: bool,
    /// When the last stone was let go, while it falls.
    dropped: Option<Duration>,
    /// When the position last changed.
    changed: Duration,
    /// Up to when the clock has been charged.
    charged: Duration,
    /// The time that each seat had used when the position last changed.
    used_ms: [u32; 2],
    /// The same when it last changed or somebody pressed anything.
    attended_ms: [u32; 2],
}

impl Playing {
    pub fn new(contest: Contest, purpose: Purpose) -> Self {
        Self {
            cursor: contest.game.rules().centre(),
            used_ms: contest.used_ms,
            attended_ms: contest.used_ms,
            contest,
            purpose,
            ghost: None,
            undone: Vec::new(),
            dialog: None,
            remark: None,
            advice: Advice::default(),
            score: None,
            search: None,
            remaining: Vec::new(),
            draw_offered: false,
            asked: None,
            saved: false,
            dropped: None,
            changed: Duration::ZERO,
            charged: Duration::ZERO,
        }
    }

    pub fn onwards(opponent: Opponent, game: Game, context: &Context) -> Self {
        let mut settings = Settings {
            opponent,
            clock: None,
            serious: false,
            head_start: 0,
            ..context.settings().clone()
        };
        settings.set_procedure(None);
        let contest = Contest::new(&settings, game.clone(), game.to_move());
        Self::new(context.name_players(contest), Purpose::Game)
    }

    pub fn taken_back(contest: Contest, purpose: Purpose, context: &mut Context) -> Self {
        let mut playing = Self::new(contest, purpose);
        playing.take_back(context);
        playing
    }

    pub fn puzzle(index: usize) -> Self {
        let contest = Contest::practice(Puzzle::all()[index].game.clone(), Computer::STRONGEST);
        Self::new(contest, Purpose::Puzzle(index))
    }

    pub fn resumed(contest: Contest, context: &mut Context) -> Self {
        context.event(PlayEvent::Resume(contest.game.moves().to_vec()));
        Self { saved: true, ..Self::new(contest, Purpose::Game) }
    }

    fn over(&self) -> bool {
        self.contest.outcome().is_some()
    }

    fn clock_runs(&self) -> bool {
        !self.over() && self.dialog.as_ref().is_none_or(|dialog| dialog.topic == Topic::Opening)
    }

    /// Whether a person may place a stone now.
    fn persons_turn(&self) -> bool {
        !self.over() && !self.contest.choosing() && self.contest.is_person(self.contest.actor())
    }

    /// The pad that plays for `seat`, when two people have one each.
    fn pad(&self, seat: Seat, context: &Context) -> Option<u8> {
        let one_each = self.contest.people() == 2 && context.pads.len() >= 2;
        context.pads.iter().nth(seat as usize).copied().filter(|_| one_each)
    }

    /// Does `acts`, which are allowed, and tells the world.
    fn perform(&mut self, acts: &[Act], context: &mut Context) {
        if self.purpose == Purpose::Remote {
            self.ghost = None;
            return acts.iter().for_each(|&act| context.request(Deed::Play(act)));
        }
        let (mover, mut events) = (self.contest.actor(), Vec::new());
        for &act in acts {
            let (stone, stones) = (self.contest.game.to_move(), self.contest.game.stone_count());
            match act {
                Act::Stone(point) => {
                    self.contest.play(point).ok();
                    let is_laid = self.contest.game.stone_count() > stones;
                    events.extend(is_laid.then_some(PlayEvent::Move(stone, point)));
                }
                _ => drop(self.contest.perform(act)),
            }
        }
        self.dropped = (!events.is_empty()).then_some(context.now);
        self.moved_on(events, context);
        if !self.over() {
            let answered = self.hand_over(mover, context) && !self.contest.is_person(mover);
            context.sound(if answered { Sound::Turn } else { Sound::Stone });
        }
    }

    /// Shakes the pad if the turn has passed from `mover` to a person, and says whether it has.
    fn hand_over(&self, mover: Seat, context: &mut Context) -> bool {
        let next = self.contest.actor();
        let passed = next != mover && self.contest.is_person(next);
        if passed {
            context.rumble(self.pad(next, context), Rumble::Turn);
        }
        passed
    }

    fn stop(&mut self, stoppage: Stoppage, context: &mut Context) {
        self.contest.stoppage = Some(stoppage);
        self.moved_on(Vec::new(), context);
    }

    /// Follows up any change to the game: saves it first, and only then tells of `events`.
    fn moved_on(&mut self, events: Vec<PlayEvent>, context: &mut Context) {
        self.advice = Advice::default();
        (self.ghost, self.dialog, self.draw_offered) = (None, None, false);
        (self.changed, self.used_ms) = (context.now, self.contest.used_ms);
        self.attended_ms = self.used_ms;
        self.save(context);
        events.into_iter().for_each(|event| context.event(event));
        let Some(outcome) = self.contest.outcome() else { return };
        context.event(PlayEvent::Over(outcome));
        if self.contest.people() > 0 {
            context.rumble(None, Rumble::End);
        }
        context.sound(self.contest.last_sound());
        if let (Purpose::Puzzle(index), Some(Seat::First)) = (self.purpose, self.contest.winner()) {
            context.solve(&Puzzle::all()[index].game);
        }
    }

    fn save(&mut self, context: &mut Context) {
        if self.purpose != Purpose::Game || self.contest.people() == 0 {
            return;
        }
        // A game that this one displaces goes to the list, from where it can be taken up again.
        if let Some(displaced) = context.memory.unfinished.clone().filter(|_| !self.saved) {
            context.shelve(displaced);
        }
        if !std::mem::replace(&mut self.saved, true) && self.contest.date.is_none() {
            self.contest.date.clone_from(&context.today);
        }
        if self.over() {
            context.shelve(self.contest.clone());
        }
        context.save(Some(self.contest.clone()).filter(|_| !self.over()));
    }

    /// Saves the time used since the last move, if the saved game is this one.
    fn save_clocks(&mut self, context: &mut Context) {
        if self.saved && !self.over() {
            self.save(context);
        }
    }

    /// When the finished board gives way to the winner screen.
    fn curtain(&self) -> Option<Duration> {
        self.over().then_some(self.changed + DROP + LINE + LINGER)
    }
}

impl Screen for Playing {
    fn name(&self) -> &'static str {
        match (&self.dialog, self.purpose) {
            (Some(dialog), _) => self.dialog_name(dialog.topic),
            (None, Purpose::Game | Purpose::Remote) => "game",
            (None, Purpose::Attraction) => "demo",
            (None, Purpose::Puzzle(_)) => "puzzle",
            (None, Purpose::Retry) => "retry",
        }
    }

    fn enter(&mut self, context: &mut Context) {
        (self.changed, self.charged, self.asked) = (context.now, context.now, None);
        context.muted = self.purpose == Purpose::Attraction;
        if let Some(outcome) = self.contest.outcome().filter(|_| self.purpose != Purpose::Remote) {
            context.event(PlayEvent::Over(outcome));
        }
        self.plan(context);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Go {
        self.attended_ms = self.contest.used_ms;
        self.remark.take_if(|_| !matches!(action, Action::Stir));
        let go = match self.dialog {
            _ if self.purpose == Purpose::Attraction => return Go::Back,
            _ if self.over() => Go::Stay,
            Some(_) => self.converse(action, context),
            None => {
                self.obey(action, context);
                Go::Stay
            }
        };
        self.plan(context);
        go
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        // Whole milliseconds are charged, and the rest is carried to the next tick.
        let elapsed = Duration::from_millis((context.now - self.charged).as_millis() as u64);
        self.charged += elapsed;
        if self.clock_runs() && self.purpose != Purpose::Remote {
            self.contest.charge(elapsed);
            let actor = self.contest.actor();
            if self.contest.left(actor).is_some_and(|left| left.is_zero()) {
                if context.settings().demo && context.now >= context.attended + ABSENCE {
                    return Go::Abandon;
                }
                self.stop(Stoppage::OutOfTime(actor), context);
            }
        }
        self.dropped.take_if(|dropped| *dropped + DROP <= context.now);
        self.plan(context);
        match self.curtain() {
            Some(time) if time > context.now => Go::Stay,
            Some(_) if self.purpose == Purpose::Attraction => Go::Back,
            Some(_) => Go::Replace(Route::Winner(self.contest.clone(), self.purpose)),
            None => Go::Stay,
        }
    }

    fn answer(&mut self, answer: Answer, context: &mut Context) -> Go {
        self.hear(answer, context);
        self.plan(context);
        Go::Stay
    }

    fn switch_off(&mut self, context: &mut Context) {
        self.save_clocks(context);
    }

    /// The time that it took to notice is given back.
    fn abandon(&mut self, context: &mut Context) {
        self.contest.used_ms = self.attended_ms;
        self.save_clocks(context);
    }

    fn is_busy(&self, context: &Context) -> bool {
        let is_cut_off = context.link.as_ref().is_some_and(|link| !link.is_up());
        self.clock_runs() && !self.contest.is_person(self.contest.actor()) && !is_cut_off
    }

    fn tree(&self, _: &Context) -> Option<Tree> {
        Some(self.contest.tree())
    }

    fn view(&self, context: &Context) -> View {
        self.show(context)
    }

    fn wake(&self, context: &Context) -> Option<Duration> {
        let drawing = self.over() && context.now < self.changed + DROP + LINE;
        let frame = (self.dropped.is_some() || drawing).then_some(context.now + FRAME);
        let left = self.contest.left(self.contest.actor()).filter(|_| self.clock_runs());
        let second = left.map(|left| {
            self.charged + Duration::from_millis((left.as_millis() as u64 + 999) % 1000 + 1)
        });
        [frame, second, self.curtain(), self.computers_moment()].into_iter().flatten().min()
    }

    fn animating(&self, _: &Context) -> bool {
        self.purpose != Purpose::Attraction
            && (self.dropped.is_some() || self.over() || self.computers_moment().is_some())
    }
}
