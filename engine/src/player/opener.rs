//! The computer's part in an opening procedure. Whatever it lays, the other player may take, so it
//! lays even positions; and it takes the better side of theirs.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Engine, Level};
use crate::opening::twins;
use crate::{
    Act, Aim, Duty, Game, Limits, Point, Procedure, Question, Score, Stage, Stone, Thought,
};

/// Ways to start a run of stones that are weighed, each with its most even last stone.
const TRIALS: u32 = 6;
/// What it is worth to leave an opening that the other player has prepared, in evaluation points.
/// A choice that differs by less is also free to vary.
const SURPRISE: i32 = 60;

struct Opener<'a> {
    engine: &'a mut Engine,
    stop: &'a AtomicBool,
    random: fastrand::Rng,
}

/// Acts, and how far from even they leave the game.
type Offer = (i32, Vec<Act>);

impl Engine {
    /// What the player at `stage` does next: one choice, or the stones up to the other's.
    pub fn open(
        &mut self,
        game: &Game,
        stage: Stage,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Vec<Act> {
        // A level that cannot judge a position at all would give every opening away.
        let limits = self.settings.level.max(Level::Strong).limits(limits);
        let random = self.random(game.stone_count() as u64);
        let mut opener = Opener { engine: self, stop, random };
        let stones = |lines: Vec<Thought>| lines.iter().map(|line| Act::Stone(line.best)).collect();
        match stage.duty() {
            Duty::Lay(_) => opener.even_turn(game, stage, limits).1,
            Duty::Choose | Duty::ChooseOrBranch => opener.choose(game, stage, limits),
            Duty::Declare(most) => opener.declare(game, most, limits).1,
            Duty::Offer => {
                let left = usize::from(stage.fifths()) - stage.offers().count();
                let offered = stage.offers().flat_map(|offer| twins(game, offer)).collect();
                stones(opener.fifths(game, left, offered, limits))
            }
            Duty::Pick => {
                let mut lines = opener.lines(game, stage, Aim::Best(usize::MAX), limits);
                stones(lines.pop().into_iter().collect())
            }
        }
    }

    /// Two stones, one of each colour, that leave the side to move a score near `target`.
    pub fn balancing_pair(
        &mut self,
        game: &Game,
        target: Score,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Option<[Point; 2]> {
        let mut ask = |game: &Game, target, lines, limits| {
            self.analyse(game, &Aim::Nearest(target, lines).into(), limits, stop, &mut |_| ())
        };
        let limits = share(limits, TRIALS + 1);
        let firsts = ask(game, target, TRIALS as usize, limits);
        let pairs = firsts.into_iter().filter_map(|first| {
            let second = ask(&after(game, first.best), -target, 1, limits).pop()?;
            Some(((second.score.0 + target.0).abs(), [first.best, second.best]))
        });
        pairs.min().map(|(_, pair)| pair)
    }
}

impl Opener<'_> {
    /// The answer to `aim` among the points that `stage` allows.
    fn lines(&mut self, game: &Game, stage: Stage, aim: Aim, limits: Limits) -> Vec<Thought> {
        let excluded = game.rules().points().filter(|&it| stage.check(game, it).is_err()).collect();
        self.engine.analyse(game, &Question { aim, excluded }, limits, self.stop, &mut |_| ())
    }

    /// The best `count` moves of different shapes, best first.
    fn fifths(
        &mut self,
        game: &Game,
        count: usize,
        mut excluded: Vec<Point>,
        limits: Limits,
    ) -> Vec<Thought> {
        let centre = game.rules().centre();
        let is_spare = |&point: &Point| {
            twins(game, point).into_iter().min_by_key(|it| it.distance(centre)) != Some(point)
        };
        excluded.extend(game.board().empty_points().filter(is_spare));
        let question = Question { aim: Aim::Best(count), excluded };
        self.engine.analyse(game, &question, limits, self.stop, &mut |_| ())
    }

    /// White picks the worst of the offers, so the number asked for sets the score.
    fn declare(&mut self, game: &Game, most: u8, limits: Limits) -> Offer {
        let fifths = self.fifths(game, most.into(), Vec::new(), limits);
        let evenest =
            fifths.iter().zip(1..).map(|(fifth, count)| (fifth.score.0.abs(), count)).min();
        let (lead, count) = evenest.unwrap_or((0, 1));
        (lead, vec![Act::Declare(count)])
    }

    /// The stones that are due from this player, and the number of fifths if that is due too.
    fn even_turn(&mut self, game: &Game, stage: Stage, limits: Limits) -> Offer {
        let turn: Vec<_> = stage.turn().collect();
        if let [_] = turn[..] {
            let lines = self.lines(game, stage, Aim::Nearest(Score(0), 3), limits);
            let least = lines.first().map_or(0, |line| line.score.0.abs());
            let even: Vec<_> =
                lines.iter().filter(|it| it.score.0.abs() <= least + SURPRISE / 4).collect();
            let chosen = self.random.choice(even);
            return chosen.map_or((0, vec![]), |it| (it.score.0.abs(), vec![Act::Stone(it.best)]));
        }
        let limits = share(limits, TRIALS + 1);
        let starts: Vec<Vec<Point>> = if let [_, Duty::Declare(_)] = turn[..] {
            let fourths = self.lines(game, stage, Aim::Best(TRIALS as usize), limits);
            fourths.iter().map(|fourth| vec![fourth.best]).collect()
        } else {
            (0..TRIALS).map(|_| self.random_start(game, stage, turn.len() - 1)).collect()
        };
        let mut offers: Vec<Offer> = Vec::new();
        for start in starts {
            let (acts, mut game): (Vec<_>, _) =
                (start.into_iter().map(Act::Stone).collect(), game.clone());
            let last =
                acts.iter().try_fold(stage, |stage, &act| stage.after(&mut game, act).ok()?);
            let (lead, rest) = match last.map(|last| (last, last.duty())) {
                Some((_, Duty::Declare(most))) => self.declare(&game, most, limits),
                Some((last, _)) => self.even_turn(&game, last, limits),
                None => continue,
            };
            offers.push((lead, [acts, rest].concat()));
            if self.stop.load(Relaxed) {
                break;
            }
        }
        offers.into_iter().min_by_key(|offer| offer.0).unwrap_or_default()
    }

    /// `count` stones that `stage` allows, near each other and any that lie already.
    fn random_start(&mut self, game: &Game, stage: Stage, count: usize) -> Vec<Point> {
        let (mut game, mut stage, mut start) = (game.clone(), Some(stage), Vec::new());
        while let Some(now) = stage.filter(|_| start.len() < count) {
            let mut points: Vec<_> =
                game.rules().points().filter(|&it| now.check(&game, it).is_ok()).collect();
            self.random.shuffle(&mut points);
            let is_far = |&point: &Point| game.stones().all(|(stone, _)| stone.distance(point) > 3);
            let Some(point) = points.into_iter().min_by_key(is_far) else { break };
            start.push(point);
            stage = now.after(&mut game, Act::Stone(point)).ok().flatten();
        }
        start
    }

    fn choose(&mut self, game: &Game, stage: Stage, limits: Limits) -> Vec<Act> {
        let (holder, may_branch) = (stage.holder(), stage.duty() == Duty::ChooseOrBranch);
        let follow = |act| stage.after(&mut game.clone(), act).ok().flatten();
        let limits = if may_branch { share(limits, 2) } else { limits };
        // The score of whoever lays the next stone, or makes the next move.
        let score = match follow(Act::Take(holder)) {
            None => {
                let best =
                    self.engine.analyse(game, &Aim::Best(1).into(), limits, self.stop, &mut |_| ());
                best.first().map_or(0, |line| line.score.0)
            }
            Some(next) if next.duty() == Duty::Offer => self.last_fifth(game, next, limits),
            Some(next) => -self.even_turn(game, next, limits).0,
        };
        let plain = match follow(Act::Take(holder)) {
            Some(next) if next.duty() != Duty::Offer && score.abs() < SURPRISE => {
                Stone::after(self.random.usize(..2))
            }
            _ if score >= 0 => game.to_move(),
            _ => !game.to_move(),
        };
        match follow(Act::Branch) {
            Some(next) if stage.procedure() == Procedure::Swap2 && score.abs() < SURPRISE => {
                let (lead, stones) = self.even_turn(game, next, limits);
                if SURPRISE - lead > score.abs() {
                    return [vec![Act::Branch], stones].concat();
                }
            }
            Some(next)
                if next.duty() == Duty::Offer
                    && self.last_fifth(game, next, limits) > score.abs() =>
            {
                return vec![Act::Branch];
            }
            _ => {}
        }
        vec![Act::Take(plain)]
    }

    /// Black's score, if it must offer the fifths of `stage`.
    fn last_fifth(&mut self, game: &Game, stage: Stage, limits: Limits) -> i32 {
        let fifths = self.fifths(game, stage.fifths().into(), Vec::new(), limits);
        fifths.last().map_or(0, |fifth| fifth.score.0)
    }
}

fn share(limits: Limits, parts: u32) -> Limits {
    Limits {
        nodes: limits.nodes.map(|nodes| nodes.div_ceil(parts.into())),
        time: limits.time.map(|time| time / parts),
        ..limits
    }
}

fn after(game: &Game, point: Point) -> Game {
    let mut next = game.clone();
    next.play(point).ok();
    next
}
