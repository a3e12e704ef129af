//! Swap2 and Soosõrv-8 openings, through Gomocup's commands and Yixin-Board's.

use gomoku_engine::{Act, Game, Goal, Limits, Move, Point, Procedure, Stage, Stone};

use super::board_state::{BoardState, CommandError};
use super::point_list::ListKind;
use super::search::SearchContext;
use super::session::{BrainSession, Handler, Response};
use crate::wire::numbers;

/// Choosing not to swap. Each of Yixin-Board's steps replays the opening from its start, so earlier
/// swaps do not matter.
const KEEP: Act = Act::Take(Stone::Black);

impl<'a> BrainSession<'a> {
    pub(super) fn opening_handler(word: &str) -> Option<Handler<'a>> {
        Some(match word {
            "YXSWAP2STEP1" => |session, _| session.yixin_step(Procedure::Swap2, Ok(Vec::new())),
            "YXSWAP2STEP2" | "YXSWAP2STEP3" => |session, _| {
                let acts = session.swap2_acts();
                session.yixin_step(Procedure::Swap2, acts)
            },
            "YXSOOSORVSTEP1" => |session, _| session.soosyrv(1, 0, Ok(Vec::new())),
            "YXSOOSORVSTEP2" => |session, _| session.open_list(ListKind::Soosyrv(2, 0)),
            "YXSOOSORVSTEP3" => |session, _| session.open_list(ListKind::Soosyrv(3, 0)),
            "YXSOOSORVSTEP4" => {
                |session, rest| session.open_list(ListKind::Soosyrv(4, count(rest)))
            }
            "YXSOOSORVSTEP5" => {
                |session, rest| session.open_list(ListKind::Soosyrv(5, count(rest)))
            }
            "YXSOOSORVSTEP6" => |session, _| session.open_list(ListKind::Soosyrv(6, 0)),
            _ => return None,
        })
    }

    /// The answer to `SWAP2BOARD`: stones, or `SWAP` to take black.
    pub(super) fn swap2(&mut self) -> Response {
        if self.follow_primary(|_| true) {
            return Ok(None);
        }
        let before = self.swap2_acts()?;
        let stage = self.replay_opening(Procedure::Swap2, &before)?;
        let points = self.run_search(|SearchContext { engine, game, limits, stop, .. }| {
            // White's move is part of the answer, and takes half of the time.
            let is_choice = !stage.wants_point();
            let time = limits.time.map(|time| time / (1 + u32::from(is_choice)));
            let limits = Limits { time, ..limits };
            match &engine.open(game, stage, limits, stop)[..] {
                [Act::Take(Stone::White)] => engine
                    .think(game, Goal::Move, limits, stop, &mut |_| ())
                    .map(|it| it.best)
                    .into_iter()
                    .collect(),
                acts => acts.iter().filter_map(point_of).collect::<Vec<_>>(),
            }
        })?;
        if points.is_empty() {
            return Ok(Some("SWAP".to_owned()));
        }
        let played = points.into_iter().map(|point| self.play_move(Move::At(point)));
        Ok(Some(played.collect::<Result<Vec<_>, _>>()?.join(" ")))
    }

    fn swap2_acts(&mut self) -> Result<Vec<Act>, CommandError> {
        let mut acts: Vec<_> = self.game()?.moves().iter().copied().map(Act::Stone).collect();
        if acts.len() > 3 {
            acts.insert(3, Act::Branch);
        }
        Ok(acts)
    }

    pub(super) fn soosyrv(
        &mut self,
        step: u8,
        fifths: u8,
        points: Result<Vec<Point>, CommandError>,
    ) -> Response {
        let acts = points.and_then(|points| {
            let stones: Vec<_> = points.into_iter().map(Act::Stone).collect();
            let (first, rest) = stones.split_at(stones.len().min(3));
            Ok(match (step, first.len(), rest) {
                (1, 0, []) | (2, 3, []) => stones.clone(),
                (3, 3, []) => [first, &[KEEP]].concat(),
                (4, 3, &[fourth]) => [first, &[KEEP, fourth, Act::Declare(fifths)]].concat(),
                (5, 3, &[fourth]) => [first, &[KEEP, fourth, Act::Declare(fifths), KEEP]].concat(),
                (6, 3, &[fourth, ref offers @ ..]) => {
                    let declared = Act::Declare(offers.len().try_into().unwrap_or(u8::MAX));
                    [first, &[KEEP, fourth, declared, KEEP], offers].concat()
                }
                _ => return Err(format!("step {step} does not take {} stones", stones.len())),
            })
        });
        self.yixin_step(Procedure::Soosyrv8, acts)
    }

    /// Starts a new game, replays the opening's `acts`, and returns the stage reached.
    fn replay_opening(
        &mut self,
        procedure: Procedure,
        acts: &[Act],
    ) -> Result<Stage, CommandError> {
        let size = self.position()?.size();
        let (mut game, mut stage) = (Game::new(self.rules(size)?), Stage::first(procedure));
        for &act in acts {
            let next =
                stage.after(&mut game, act).map_err(|error| format!("{procedure}: {error}"))?;
            stage = next.ok_or("the opening is over")?;
        }
        self.position = Some(BoardState::empty(size));
        game.moves().iter().try_for_each(|&point| self.play_move(Move::At(point)).map(drop))?;
        Ok(stage)
    }

    fn yixin_step(
        &mut self,
        procedure: Procedure,
        before: Result<Vec<Act>, CommandError>,
    ) -> Response {
        let stage = before.and_then(|acts| self.replay_opening(procedure, &acts));
        if self.follow_primary(ends_step) {
            return Ok(None);
        }
        let (stage, stones) = (stage?, self.position()?.count());
        let acts = self.run_search(|it| it.engine.open(it.game, stage, it.limits, it.stop))?;
        let size = self.position()?.size();
        let messages = messages(stage, stones, &acts, size);
        messages.iter().for_each(|message| self.follow_opening(message));
        let lines: Vec<_> = messages.iter().map(|message| format!("MESSAGE {message}")).collect();
        Ok(Some(lines.join("\n")))
    }

    /// Plays the stone of a message such as `SWAP2 MOVE4 7 8`. An offered fifth move is not played.
    pub(super) fn follow_opening(&mut self, message: &str) {
        if let [procedure, what, x, y, ..] = message.split(' ').collect::<Vec<_>>()[..]
            && (procedure, what) != ("SOOSORV", "MOVE5")
        {
            self.play(&format!("{x},{y}")).ok();
        }
    }
}

/// The messages for `acts`, which were made at `stage` with this many `stones` on the board.
fn messages(stage: Stage, stones: usize, acts: &[Act], size: u8) -> Vec<String> {
    use gomoku_engine::Duty::{Offer, Pick};
    let is_swap2 = stage.procedure() == Procedure::Swap2;
    let (mut texts, mut numbers) = (Vec::<String>::new(), stones + 1..);
    for act in acts {
        match (*act, stage.duty()) {
            (Act::Stone(point), duty) => {
                let (x, y) = point.to_top(size);
                texts.push(match duty {
                    Offer => format!("MOVE5 {x} {y}"),
                    Pick => format!("MOVE5C {x} {y}"),
                    _ => format!("MOVE{} {x} {y}", numbers.next().unwrap_or(0)),
                });
            }
            (Act::Declare(count), _) => {
                texts.iter_mut().for_each(|text| *text += &format!(" {count}"))
            }
            (Act::Take(stone), _) => {
                // Yixin-Board words swap2's second choice from white's side, although black makes
                // it.
                let swaps = if is_swap2 { stone == Stone::Black } else { stone != stage.holder() };
                let (which, answer) =
                    (if stones == 3 { 1 } else { 2 }, if swaps { "YES" } else { "NO" });
                texts.push(format!("SWAP{which} {answer}"));
            }
            (Act::Branch, _) => {}
        }
    }
    if stage.duty() == Offer {
        texts = [vec!["MOVE5 REFRESH".to_owned()], texts, vec!["MOVE5 DONE".to_owned()]].concat();
    }
    let procedure = if is_swap2 { "SWAP2" } else { "SOOSORV" };
    texts.iter().map(|text| format!("{procedure} {text}")).collect()
}

/// Whether `line` is the last message of a step.
fn ends_step(line: &str) -> bool {
    match line.split(' ').collect::<Vec<_>>()[..] {
        [_, _, "MOVE1" | "MOVE2", ..] | [_, "SWAP2", "MOVE4", ..] => false,
        [_, "SOOSORV", "MOVE5", what, ..] => what == "DONE",
        _ => true,
    }
}

fn point_of(act: &Act) -> Option<Point> {
    if let Act::Stone(point) = *act { Some(point) } else { None }
}

/// Zero, which the procedure refuses, if `text` is no count.
fn count(text: &str) -> u8 {
    numbers(text).and_then(|[count]| count.try_into().ok()).unwrap_or(0)
}
