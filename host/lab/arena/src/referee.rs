//! One game between two players.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use gomoku_engine::{Game, Outcome, Rules, Stone, Symmetry};
use gomoku_records::{Record, Ruling};

use crate::{Entrant, Fault, FaultKind, Player, Reply};

/// A finished game. Sides are numbered as the match's entrants are.
#[derive(Clone, Debug)]
pub struct Played {
    /// Moves, names, times and result.
    pub record: Record,
    /// The side that had black.
    pub black: usize,
    /// Each side's moves after the opening.
    pub replies: [Vec<Reply>; 2],
    /// The side that forfeited, and why.
    pub forfeit: Option<(usize, Fault)>,
}

impl Played {
    /// The first side's points: 0, 0.5 or 1.
    pub fn points(&self) -> f64 {
        self.record.outcome().map_or(0.5, |outcome| outcome.points(Stone::BOTH[self.black]))
    }

    /// A hash of who had black and of the last position. Games that differ only by a rotation, a
    /// reflection or the order of their moves have the same.
    pub(crate) fn fingerprint(&self) -> u64 {
        let game = &self.record.game;
        let image = |symmetry: Symmetry| {
            let place = |(point, stone): (_, Stone)| {
                let point = symmetry.point(point, game.rules().size());
                (point.row, point.column, stone.index())
            };
            let mut stones: Vec<_> = game.stones().map(place).collect();
            stones.sort_unstable();
            stones
        };
        let mut hasher = DefaultHasher::new();
        (self.black, Symmetry::ALL.map(image).iter().min()).hash(&mut hasher);
        hasher.finish()
    }

    fn side_with(&self, stone: Stone) -> usize {
        self.black ^ stone.index()
    }
}

/// An entrant's place on one thread. Its player lasts from game to game until it fails.
pub struct Seat<'a> {
    entrant: &'a Entrant,
    player: Option<Box<dyn Player>>,
}

impl<'a> Seat<'a> {
    pub fn new(entrant: &'a Entrant) -> Self {
        Self { entrant, player: None }
    }

    fn player(&mut self) -> Result<&mut dyn Player, Fault> {
        let player = self.player.take().map_or_else(&self.entrant.make, Ok);
        let player = player.map_err(|error| FaultKind::Crash.fault(format!("{error:#}")))?;
        Ok(self.player.insert(player).as_mut())
    }

    /// A player that was left in a bad state by the last game gets a fresh start, not a forfeit.
    pub fn begin(&mut self, rules: Rules, seed: u64) -> Result<(), Fault> {
        self.player.take_if(|player| player.begin(rules, seed).is_err());
        if self.player.is_some() { Ok(()) } else { self.player()?.begin(rules, seed) }
    }

    fn play(&mut self, game: &mut Game) -> Result<Reply, Fault> {
        let timeout = self.entrant.timeout();
        let reply = self.player()?.reply(game, timeout)?;
        if reply.time > timeout {
            return Err(FaultKind::Time.fault(format!("a move took {} ms", reply.time.as_millis())));
        }
        game.play(reply.point).map_err(|error| FaultKind::Illegal.fault(error))?;
        Ok(reply)
    }
}

/// Plays `opening` out, with side `black` as black.
pub fn play(seats: &mut [Seat; 2], opening: &Game, black: usize, seed: u64) -> Played {
    let record = Record {
        players: [black, black ^ 1].map(|side| seats[side].entrant.name.clone()),
        times: vec![Duration::ZERO; opening.history().len()],
        ..Record::new(opening.clone())
    };
    let mut played = Played { record, black, replies: Default::default(), forfeit: None };
    if let Err((side, fault)) = play_out(seats, &mut played, seed) {
        seats[side].player = None;
        let winner = if side == black { Stone::White } else { Stone::Black };
        let reason = fault.kind.to_string();
        played.record.ruling = Some(Ruling { outcome: Outcome::Win(winner), reason });
        played.forfeit = Some((side, fault));
    }
    played
}

fn play_out(seats: &mut [Seat; 2], played: &mut Played, seed: u64) -> Result<(), (usize, Fault)> {
    for (side, seat) in seats.iter_mut().enumerate() {
        seat.begin(played.record.game.rules(), seed).map_err(|fault| (side, fault))?;
    }
    while played.record.game.outcome().is_none() {
        let side = played.side_with(played.record.game.to_move());
        let reply = seats[side].play(&mut played.record.game).map_err(|fault| (side, fault))?;
        played.record.times.push(reply.time);
        played.replies[side].push(reply);
    }
    Ok(())
}
