//! The state of a game between two players: their colours, the clocks, the opening and the series
//! score.

mod clock;
mod opening;

use std::{ops::Not, time::Duration};

use gomoku_engine::{
    Act, Diagram, Game, Level, Move, MoveError, Outcome, Point, Procedure, Rules, Stone, Style,
};
use gomoku_records::{Record, Ruling, Tree};
use serde::{Deserialize, Serialize};

use crate::{
    PlayerId, serde_as,
    settings::{Opponent, Settings},
    store::Id,
    words,
};
pub use clock::Clock;

/// One of the two players of a series, whichever colour they have in this game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Seat {
    /// The person, against the computer.
    First,
    /// Their opponent.
    Second,
}

impl Seat {
    /// Both seats, in the order of `seat as usize`.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];
}

impl Not for Seat {
    type Output = Self;

    fn not(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

/// How the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Computer {
    /// Its strength.
    #[serde(with = "serde_as::by_name")]
    pub level: Level,
    /// Its playing style.
    #[serde(with = "serde_as::by_name")]
    pub style: Style,
    /// Whether it uses the weights that the player trained.
    pub trained: bool,
}

impl Computer {
    /// Full strength, in the balanced style.
    pub(crate) const STRONGEST: Self =
        Self { level: Level::Master, style: Style::Balanced, trained: false };
}

/// What kind of player has a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum PlayerKind {
    Person,
    Computer(Computer),
    /// A person at another console.
    Remote,
}

/// How far the opening procedure has got. The opener starts as black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningState {
    /// The colours are settled; this many stones cannot be taken back.
    Done(usize),
    /// Under way; [`GameState::acts`] holds the steps so far.
    Running,
}

/// A way for a game to end with no line on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Termination {
    /// This player gave up.
    Resigned(Seat),
    /// This player's clock ran out.
    OutOfTime(Seat),
    /// Both agreed to a draw.
    Agreed,
}

impl Termination {
    /// The word for it in a game file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Resigned(_) => "resignation",
            Self::OutOfTime(_) => "time",
            Self::Agreed => "agreement",
        }
    }
}

/// One game of a series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameState {
    /// What it is stored under, once it is.
    pub id: Option<Id>,
    /// The player in each seat, whose record it counts for.
    pub owners: [Option<PlayerId>; 2],
    /// Stones that were taken back, the next to redo last.
    pub undone: Vec<Point>,
    /// The moves.
    pub game: Game,
    /// Who sits where.
    pub players: [PlayerKind; 2],
    /// Who holds black.
    pub black: Seat,
    /// The state of the opening.
    pub opening: OpeningState,
    /// The time that each seat has used and earned.
    pub clock: Clock,
    /// The games that each seat won before this one.
    pub wins: [u16; 2],
    /// Why the game stopped early, if it did.
    pub termination: Option<Termination>,
    /// How the games of the series open.
    pub procedure: Option<Procedure>,
    /// The steps of that procedure so far.
    pub acts: Vec<Act>,
    /// Whether hints, take-backs, the coach and analysis are barred.
    pub serious: bool,
    /// The day that it began, as `2024-04-25`, if the console knew.
    pub date: Option<String>,
    /// Each seat's profile name, if it has one.
    pub player_names: [Option<String>; 2],
    /// The stones that the first seat starts each game with, or the second if it is negative.
    pub head_start: i8,
    /// In a network game: the id of the series, and the index of the log entry that began this
    /// game.
    pub series: Option<(u32, usize)>,
}

impl GameState {
    /// The first game of a series. It goes on from `game`, and the first seat has the colour
    /// `first`.
    pub fn new(settings: &Settings, game: Game, first: Stone) -> Self {
        let computer = PlayerKind::Computer(Computer {
            level: settings.computer_level(),
            style: settings.style,
            trained: settings.opponent == Opponent::Trained,
        });
        let is_new = Procedure::fits(game.rules()) && game == Game::new(game.rules());
        let head_start = if is_new { settings.head_start } else { 0 };
        let procedure = settings.opening.filter(|_| is_new && head_start == 0);
        let black = Seat::BOTH[first.index()];
        let clock = Clock::new(settings.clock, settings.second_clock());
        Self {
            clock: Clock { increments: moves_by_seat(&game, black), ..clock },
            game: if head_start == 0 { game } else { handicap(game.rules(), head_start, first) },
            players: match settings.opponent {
                Opponent::Computer | Opponent::Trained => [PlayerKind::Person, computer],
                Opponent::Friend => [PlayerKind::Person; 2],
                Opponent::Watch => [computer; 2],
            },
            black,
            opening: procedure.map_or(OpeningState::Done(0), |_| OpeningState::Running),
            id: None,
            owners: [None; 2],
            undone: Vec::new(),
            wins: [0; 2],
            termination: None,
            procedure,
            acts: Vec::new(),
            serious: settings.serious,
            date: None,
            player_names: [None, None],
            head_start,
            series: None,
        }
    }

    /// An untimed game that goes on from `game`: a person, to move, against `computer`.
    pub(crate) fn practice(game: Game, computer: Computer) -> Self {
        let (first, fixed) = (game.to_move(), game.moves().len());
        Self {
            players: [PlayerKind::Person, PlayerKind::Computer(computer)],
            opening: OpeningState::Done(fixed),
            ..Self::new(&Settings::default(), game, first)
        }
    }

    /// The next game of the series. The loser takes black; after a draw the colours change.
    pub fn rematch(&self) -> Self {
        let black = !self.winner().unwrap_or(self.black);
        Self {
            game: handicap(self.game.rules(), self.head_start, Stone::BOTH[black as usize]),
            black,
            id: None,
            undone: Vec::new(),
            player_names: self.player_names.clone(),
            opening: self.procedure().map_or(OpeningState::Done(0), |_| OpeningState::Running),
            clock: Clock { controls: self.clock.controls, ..Clock::default() },
            wins: Seat::BOTH.map(|seat| self.score(seat)),
            termination: None,
            procedure: self.procedure(),
            acts: Vec::new(),
            date: None,
            ..*self
        }
    }

    /// Whether it has neither a result nor a stone beyond its head start.
    pub(crate) fn is_blank(&self) -> bool {
        self.outcome().is_none() && self.game.stone_count() <= self.head_start.unsigned_abs().into()
    }

    /// Whether it is a serious game that is not over.
    pub(crate) fn bars_help(&self) -> bool {
        self.serious && self.outcome().is_none()
    }

    /// Who sits in `seat`.
    pub fn player(&self, seat: Seat) -> PlayerKind {
        self.players[seat as usize]
    }

    /// Whether a person sits in `seat`.
    pub(crate) fn is_person(&self, seat: Seat) -> bool {
        self.player(seat) == PlayerKind::Person
    }

    /// How many of the players are people.
    pub fn people(&self) -> usize {
        Seat::BOTH.into_iter().filter(|&seat| self.is_person(seat)).count()
    }

    /// Whether the one person here has lost, to the computer or to another console.
    pub(crate) fn is_lost(&self) -> bool {
        self.people() == 1 && self.winner().is_some_and(|seat| !self.is_person(seat))
    }

    /// The sound for the end of the game on this console.
    pub(crate) fn end_sound(&self) -> crate::Sound {
        if self.is_lost() { crate::Sound::Loss } else { crate::Sound::End }
    }

    /// What the screen calls `seat`.
    pub fn display_name(&self, seat: Seat) -> String {
        let player_names = self.player_names[seat as usize].as_deref().map(words::name);
        player_names
            .filter(|name| !name.is_empty())
            .unwrap_or_else(|| self.default_name(seat).to_owned())
    }

    /// What the screen calls a player who has no name.
    fn default_name(&self, seat: Seat) -> &'static str {
        match (self.player(seat), self.people()) {
            (PlayerKind::Remote, _) => "Your friend",
            (PlayerKind::Person, 1) => "You",
            (PlayerKind::Person, _) => ["Player 1", "Player 2"][seat as usize],
            (PlayerKind::Computer(_), 0) => ["Computer 1", "Computer 2"][seat as usize],
            (PlayerKind::Computer(Computer { trained: true, .. }), _) => "Your trainee",
            (PlayerKind::Computer(_), _) => "Computer",
        }
    }

    /// The colour that `seat` holds.
    pub fn stone(&self, seat: Seat) -> Stone {
        if seat == self.black { Stone::Black } else { Stone::White }
    }

    /// Who holds `stone`.
    pub fn seat(&self, stone: Stone) -> Seat {
        if stone == Stone::Black { self.black } else { !self.black }
    }

    /// Black's name and white's.
    pub fn names(&self) -> [String; 2] {
        // Both consoles of a shared game must write the same.
        let name = |seat| match self.player_names[seat as usize].as_deref() {
            Some("") if self.series.is_some() => String::new(),
            _ => self.display_name(seat),
        };
        Stone::BOTH.map(|stone| name(self.seat(stone)))
    }

    /// The game as other programs read it.
    pub fn tree(&self) -> Tree {
        let ruling = |(termination, outcome): (Termination, _)| Ruling {
            outcome,
            reason: termination.name().to_owned(),
        };
        let ruling = self.termination.zip(self.outcome()).map(ruling);
        let mut tree =
            Tree::from(&Record { players: self.names(), ruling, ..Record::new(self.game.clone()) });
        tree.set_info("DT", self.date.as_deref().unwrap_or_default());
        if let Some(procedure) = self.procedure() {
            let all = self.game.moves().len();
            tree.set_opening(
                procedure,
                if let OpeningState::Done(laid) = self.opening { laid } else { all },
            );
        }
        tree
    }

    /// Plays the next stone or, in an opening, offers or picks the point.
    ///
    /// # Errors
    /// If the game is over, or the point is not free for that.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        match self.termination {
            Some(_) => Err(MoveError::GameOver(point)),
            None if self.stage().is_some() => {
                self.perform(Act::Stone(point)).map_err(|_| MoveError::Occupied(point))
            }
            None => {
                let actor = self.actor();
                self.game.play(point)?;
                self.clock.earn(actor, self.game.history().len());
                Ok(())
            }
        }
    }

    /// How many stones a take-back removes after the opening: enough to reach a person's turn, or
    /// none. It never goes back past a pass, which only the starting position can hold.
    pub(crate) fn take_back_length(&self) -> usize {
        let played = self.game.moves().len();
        let in_turn = self.game.history().iter().rev().take_while(|&&turn| turn != Move::Pass);
        let before_pass = played - in_turn.count();
        let mover_after = |moves| Stone::after(self.game.to_move().index() + played - moves);
        let person_after = |moves| self.is_person(self.seat(mover_after(moves)));
        let OpeningState::Done(fixed) = self.opening else { return 0 };
        let target = (fixed.max(before_pass)..played).rev().find(|&moves| person_after(moves));
        played - target.unwrap_or(played)
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.termination {
            Some(Termination::Resigned(seat) | Termination::OutOfTime(seat)) => {
                Some(Outcome::Win(self.stone(!seat)))
            }
            Some(Termination::Agreed) => Some(Outcome::Draw),
            None => self.game.outcome(),
        }
    }

    /// Who won, if anybody has.
    pub fn winner(&self) -> Option<Seat> {
        match self.outcome()? {
            Outcome::Win(stone) => Some(self.seat(stone)),
            Outcome::Draw => None,
        }
    }

    /// The games that `seat` has won, this one included.
    pub fn score(&self, seat: Seat) -> u16 {
        self.wins[seat as usize].saturating_add(u16::from(self.winner() == Some(seat)))
    }

    /// Charges `time` to the player who must act.
    pub(crate) fn charge(&mut self, time: Duration) {
        self.clock.charge(self.actor(), time);
    }

    /// How the game ended, in a few words.
    pub fn reason(&self) -> String {
        let colour = |seat| words::capital(self.stone(seat));
        match (self.termination, self.game.outcome(), self.game.winning_line()) {
            (Some(Termination::Resigned(seat)), ..) => format!("{} resigned", colour(seat)),
            (Some(Termination::OutOfTime(seat)), ..) => format!("{} ran out of time", colour(seat)),
            (Some(Termination::Agreed), ..) => "Draw agreed".to_owned(),
            (None, None, _) => "Not finished".to_owned(),
            (None, Some(Outcome::Draw), _) => "The board is full".to_owned(),
            (None, _, Some(line)) => format!("{} in a row", line.len()),
            (None, _, None) => "Forbidden move".to_owned(),
        }
    }
}

/// How many of the moves of `game` are in each seat's colour.
pub(crate) fn moves_by_seat(game: &Game, black: Seat) -> [u16; 2] {
    Seat::BOTH.map(|seat| {
        let own = game.turns().filter(|&(stone, _)| (stone == Stone::Black) == (seat == black));
        own.count().try_into().unwrap_or(u16::MAX)
    })
}

/// The board on which the first seat, which holds `first`, has a head start of this many stones.
fn handicap(rules: Rules, head_start: i8, first: Stone) -> Game {
    /// From the centre: near enough to help, and too far apart to be a threat.
    const PLACES: [(i8, i8); Settings::MAX_HEAD_START as usize] =
        [(-2, -2), (2, 2), (-2, 2), (2, -2)];
    let (centre, mut diagram) = (rules.centre(), Diagram::default());
    let place = |&(right, up): &(i8, i8)| {
        Point::new(centre.column.wrapping_add_signed(right), centre.row.wrapping_add_signed(up))
    };
    let stone = if head_start > 0 { first } else { !first };
    diagram.stones[stone.index()] =
        PLACES.iter().take(head_start.unsigned_abs().into()).map(place).collect();
    Game::from_diagram(rules, &diagram).unwrap_or_else(|_| Game::new(rules))
}
