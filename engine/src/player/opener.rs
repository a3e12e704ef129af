//! The computer's play in an opening procedure. The opponent may take either side of what it lays,
//! so it lays balanced positions. When it has the choice, it takes the better side. The
//! [`OpeningBook`] stands in for a search wherever it has the answer.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::engine::Engine;
use super::level::Level;
use crate::eval::Score;
use crate::game::{Game, Point, Rule, Stone, Symmetry};
use crate::opening::{
    Act, Duty, OpeningBook, Procedure, Stage, duplicate_fifths, equivalent_moves,
};
use crate::search::{Aim, Limits, MultiPv, SearchResult};

/// When several stones are due, this many starts are tried, each with the last stone that balances
/// it best.
const TRIALS: u32 = 6;
/// This many of them are then searched again.
const CHECKED_TRIALS: u32 = 2;
/// The worth of leaving an opening that the opponent has prepared, in evaluation points. Between
/// choices that differ by less, the computer picks at random.
const PREPARATION_VALUE: i32 = 60;
/// A turn from the book is laid if its score is this near to zero: a chance of 44% to 56%.
const BOOK_IMBALANCE: i32 = 100;
/// About what a PC searches in a second. With more time than the book had, a search is trusted instead.
const NODES_A_SECOND: f32 = 1e6;

struct Opener<'a> {
    engine: &'a mut Engine,
    stop: &'a AtomicBool,
    random: fastrand::Rng,
    book: &'static OpeningBook,
}

/// The distance of the resulting score from zero, and the acts that lead to it.
type Proposal = (i32, Vec<Act>);

impl Engine {
    /// The next acts of the player at `stage`: one choice, or all the stones of its turn.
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
        let mut opener = Opener { engine: self, stop, random, book: OpeningBook::shipped() };
        let stones =
            |lines: Vec<SearchResult>| lines.iter().map(|line| Act::Stone(line.best)).collect();
        match stage.duty() {
            Duty::Lay(_) => opener.balanced_turn(game, stage, limits).1,
            Duty::Choose | Duty::ChooseOrBranch => opener.choose(game, stage, limits),
            Duty::Declare(most) => opener.declare(game, most, limits).1,
            Duty::Offer => {
                let left = usize::from(stage.fifths()) - stage.offers().count();
                let offered =
                    stage.offers().flat_map(|offer| equivalent_moves(game, offer)).collect();
                stones(opener.fifths(game, left, offered, limits))
            }
            Duty::Pick => {
                let mut lines = opener.lines(game, stage, Aim::Best(usize::MAX), limits);
                stones(lines.pop().into_iter().collect())
            }
        }
    }

    /// The first of `candidates` that searches of each of `nodes` in turn all score within
    /// `tolerance` of zero, or else the one that came nearest. Finished games are skipped.
    pub fn most_balanced(
        &mut self,
        candidates: impl Iterator<Item = Game>,
        nodes: &[u64],
        tolerance: i32,
    ) -> Option<Game> {
        let mut rejected = Vec::new();
        for game in candidates.filter(|game| game.outcome().is_none()) {
            let imbalance = |&nodes| Some(self.best(&game, Limits::nodes(nodes))?.score.0.abs());
            match nodes.iter().filter_map(imbalance).find(|&it| it > tolerance) {
                Some(imbalance) => rejected.push((imbalance, game)),
                None => return Some(game),
            }
        }
        rejected.into_iter().min_by_key(|(imbalance, _)| *imbalance).map(|(_, game)| game)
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
        let limits = limits.share(TRIALS + 1);
        let firsts = ask(game, target, TRIALS as usize, limits);
        let pairs = firsts.into_iter().filter_map(|first| {
            let second = ask(&after(game, first.best), -target, 1, limits).pop()?;
            Some(((second.score.0 + target.0).abs(), [first.best, second.best]))
        });
        pairs.min().map(|(_, pair)| pair)
    }
}

impl Opener<'_> {
    fn analyse(
        &mut self,
        game: &Game,
        aim: Aim,
        excluded: Vec<Point>,
        limits: Limits,
    ) -> Vec<SearchResult> {
        let request = MultiPv { aim, excluded };
        (self.book_lines(game, &request, limits))
            .unwrap_or_else(|| self.engine.analyse(game, &request, limits, self.stop, &mut |_| ()))
    }

    /// The book's answer to `request`, if it has all of it, from a search that `limits` would not exceed.
    fn book_lines(
        &self,
        game: &Game,
        request: &MultiPv,
        limits: Limits,
    ) -> Option<Vec<SearchResult>> {
        let nodes = self.book.nodes(game)?;
        let by_time = limits.time.map(|time| (time.as_secs_f32() * NODES_A_SECOND) as u64);
        limits.nodes.into_iter().chain(by_time).min().filter(|&allowed| allowed <= nodes)?;
        let mut allowed: Vec<_> = game.board().empty_points().collect();
        allowed.retain(|point| !request.excluded.contains(point));
        let mut lines = Vec::new();
        for (point, score) in self.book.moves(game) {
            let Some(score) = score else { continue };
            let same = equivalent_moves(game, point);
            let best = [point].iter().chain(&same).copied().find(|it| allowed.contains(it));
            allowed.retain(|it| !same.contains(it));
            lines.extend(best.map(|best| SearchResult {
                best,
                score,
                depth: 0,
                nodes,
                pv: vec![best],
            }));
        }
        // A search lists the best moves. Which is the nearest to a score is known only from all of them.
        let count = match request.aim {
            Aim::Best(count) if count <= lines.len() && game.stone_count() > 2 => count,
            _ if !allowed.is_empty() => return None,
            Aim::Best(count) => count,
            Aim::Defences => usize::MAX,
            Aim::Nearest(target, count) => {
                lines.sort_by_key(|line| line.score.0.abs_diff(target.0));
                count
            }
        };
        lines.truncate(count);
        Some(lines)
    }

    /// The balanced ways that the book knows to finish the turn at `stage`.
    fn book_turns(&self, game: &Game, stage: Stage) -> Vec<Proposal> {
        let scores = |game: &Game| self.book.moves(game).into_iter().filter_map(|(_, score)| score);
        if let Duty::Declare(most) = stage.duty() {
            let proposals = scores(game).zip(1..=most);
            let evenest = proposals.map(|(score, count)| (score.0.abs(), count)).min();
            let evenest = evenest.filter(|&(imbalance, _)| imbalance <= BOOK_IMBALANCE);
            return Vec::from_iter(evenest.map(|(it, count)| (it, vec![Act::Declare(count)])));
        }
        let mut turns = Vec::new();
        for (point, score) in self.book.moves(game) {
            let (act, mut next) = (Act::Stone(point), game.clone());
            let Ok(Some(following)) = stage.after(&mut next, act) else { continue };
            let rests = if stage.turn().count() > 1 {
                self.book_turns(&next, following)
            } else if stage.procedure() == Procedure::Soosyrv8 {
                // Black's advantage can be evened by asking for more fifth moves, but white's cannot.
                // The opponent may leave white to us, so the book must know a fourth move that does it.
                let fourth = following.after(&mut next, Act::Take(Stone::White)).ok().flatten();
                let evenest =
                    fourth.and_then(|it| self.book_turns(&next, it).iter().map(|it| it.0).min());
                let is_sound = score.is_some_and(|score| score.0 >= -BOOK_IMBALANCE);
                Vec::from_iter(evenest.filter(|_| is_sound).map(|it| (it, Vec::new())))
            } else {
                let imbalance = score.map(|score| score.0.abs()).filter(|&it| it <= BOOK_IMBALANCE);
                Vec::from_iter(imbalance.map(|it| (it, Vec::new())))
            };
            turns.extend(rests.into_iter().map(|(it, rest)| (it, [vec![act], rest].concat())));
        }
        turns
    }

    /// One of those at random, in any orientation that the stones on the board allow.
    fn book_turn(&mut self, game: &Game, stage: Stage) -> Option<Proposal> {
        // Only two of renju's named openings are even as they lie, and an opponent would learn both.
        if stage.procedure() == Procedure::Swap2 && game.rules().rule() == Rule::Renju {
            return None;
        }
        let (imbalance, mut acts) = self.random.choice(self.book_turns(game, stage))?;
        let symmetry: Symmetry = self.random.choice(game.symmetries())?;
        for act in &mut acts {
            if let Act::Stone(point) = act {
                *point = symmetry.point(*point, game.rules().size());
            }
        }
        Some((imbalance, acts))
    }

    /// The answer to `aim` among the points that `stage` allows.
    fn lines(&mut self, game: &Game, stage: Stage, aim: Aim, limits: Limits) -> Vec<SearchResult> {
        let excluded = game.rules().points().filter(|&it| stage.check(game, it).is_err()).collect();
        self.analyse(game, aim, excluded, limits)
    }

    /// The best `count` fifth moves of which no two are mirror images, best first.
    fn fifths(
        &mut self,
        game: &Game,
        count: usize,
        mut excluded: Vec<Point>,
        limits: Limits,
    ) -> Vec<SearchResult> {
        excluded.extend(duplicate_fifths(game));
        self.analyse(game, Aim::Best(count), excluded, limits)
    }

    /// Declares the number of fifth moves that balances the game best. White will pick the worst of
    /// them, so that one sets the score.
    fn declare(&mut self, game: &Game, most: u8, limits: Limits) -> Proposal {
        let fifths = self.fifths(game, most.into(), Vec::new(), limits);
        let evenest =
            fifths.iter().zip(1..).map(|(fifth, count)| (fifth.score.0.abs(), count)).min();
        let (imbalance, count) = evenest.unwrap_or((0, 1));
        (imbalance, vec![Act::Declare(count)])
    }

    /// The most balanced way to lay the stones that are due, and to declare any number of fifth
    /// moves.
    fn balanced_turn(&mut self, game: &Game, stage: Stage, limits: Limits) -> Proposal {
        if let Some(proposal) = self.book_turn(game, stage) {
            return proposal;
        }
        let turn: Vec<_> = stage.turn().collect();
        if let [_] = turn[..] {
            let lines = self.lines(game, stage, Aim::Nearest(Score(0), 3), limits);
            let least = lines.first().map_or(0, |line| line.score.0.abs());
            let even: Vec<_> = lines
                .iter()
                .filter(|it| it.score.0.abs() <= least + PREPARATION_VALUE / 4)
                .collect();
            let chosen = self.random.choice(even);
            return chosen.map_or((0, vec![]), |it| (it.score.0.abs(), vec![Act::Stone(it.best)]));
        }
        let declares = matches!(turn[..], [_, Duty::Declare(_)]);
        let limits = limits.share(TRIALS + if declares { 1 } else { CHECKED_TRIALS });
        let starts: Vec<Vec<Point>> = if declares {
            let fourths = self.lines(game, stage, Aim::Best(TRIALS as usize), limits);
            fourths.iter().map(|fourth| vec![fourth.best]).collect()
        } else {
            (0..TRIALS).map(|_| self.random_start(game, stage, turn.len() - 1)).collect()
        };
        let mut proposals: Vec<Proposal> = Vec::new();
        for start in starts {
            let (acts, mut game): (Vec<_>, _) =
                (start.into_iter().map(Act::Stone).collect(), game.clone());
            let last =
                acts.iter().try_fold(stage, |stage, &act| stage.after(&mut game, act).ok()?);
            let (imbalance, rest) = match last.map(|last| (last, last.duty())) {
                Some((_, Duty::Declare(most))) => self.declare(&game, most, limits),
                Some((last, _)) => self.balanced_turn(&game, last, limits),
                None => continue,
            };
            proposals.push((imbalance, [acts, rest].concat()));
            if self.stop.load(Relaxed) {
                break;
            }
        }
        // The most even of many short searches is often one that erred. So the best two get a search
        // of their own, unless a declaration follows, which decides their worth.
        proposals.sort_by_key(|proposal| proposal.0);
        proposals.truncate(CHECKED_TRIALS as usize);
        for (imbalance, acts) in proposals.iter_mut().filter(|_| !declares) {
            let stones = acts
                .iter()
                .filter_map(|&act| if let Act::Stone(it) = act { Some(it) } else { None });
            let game = stones.fold(game.clone(), |game, point| after(&game, point));
            let best = self.analyse(&game, Aim::Best(1), Vec::new(), limits).pop();
            *imbalance = best.map_or(*imbalance, |it| it.score.0.abs());
        }
        proposals.into_iter().min_by_key(|proposal| proposal.0).unwrap_or_default()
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

    /// Takes the better colour, or the alternative sequence if that promises more.
    fn choose(&mut self, game: &Game, stage: Stage, limits: Limits) -> Vec<Act> {
        let (holder, may_branch) = (stage.holder(), stage.duty() == Duty::ChooseOrBranch);
        let follow = |act| stage.after(&mut game.clone(), act).ok().flatten();
        let limits = if may_branch { limits.share(2) } else { limits };
        // The score of whoever lays the next stone, or makes the next move.
        let score = match follow(Act::Take(holder)) {
            None => self
                .analyse(game, Aim::Best(1), Vec::new(), limits)
                .first()
                .map_or(0, |it| it.score.0),
            Some(next) if next.duty() == Duty::Offer => self.last_fifth(game, next, limits),
            Some(next) => -self.balanced_turn(game, next, limits).0,
        };
        let colour = match follow(Act::Take(holder)) {
            Some(next) if next.duty() != Duty::Offer && score.abs() < PREPARATION_VALUE => {
                Stone::after(self.random.usize(..2))
            }
            _ if score >= 0 => game.to_move(),
            _ => !game.to_move(),
        };
        match follow(Act::Branch) {
            Some(next)
                if stage.procedure() == Procedure::Swap2 && score.abs() < PREPARATION_VALUE =>
            {
                let (imbalance, stones) = self.balanced_turn(game, next, limits);
                if PREPARATION_VALUE - imbalance > score.abs() {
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
        vec![Act::Take(colour)]
    }

    /// Black's score, if it must offer the fifths of `stage`.
    fn last_fifth(&mut self, game: &Game, stage: Stage, limits: Limits) -> i32 {
        let fifths = self.fifths(game, stage.fifths().into(), Vec::new(), limits);
        fifths.last().map_or(0, |fifth| fifth.score.0)
    }
}

fn after(game: &Game, point: Point) -> Game {
    let mut next = game.clone();
    next.play(point).ok();
    next
}
