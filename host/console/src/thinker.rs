//! Does the console's assignments with the engine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gomoku_engine::{
    Engine, Game, Level, Limits, Means, Point, Proof, Rules, Settings, Stone, Swap2Choice, Thought,
    Weights, solve,
};

use crate::review::{self, MoveVerdict, nodes};
use crate::{Answer, Assignment, Computer, SearchReport, Unused, coach};

/// Advice is limited by nodes, so that it is the same on every machine.
const EVALUATION_NODES: u64 = 30_000;
const ADVICE_NODES: u64 = 200_000;

const PROOF_NODES: u64 = 3_000_000;
/// On a clock, a hard move may take this many times the usual time.
const LONGEST_THOUGHT: f32 = 2.5;

/// The least time between reports of a search, which keeps their figures readable.
const REPORT_PERIOD: Duration = Duration::from_millis(250);

/// Finds the weights that the player has trained for some rules.
pub type Trainee = Box<dyn Fn(Rules) -> Option<Weights> + Send>;

/// The FPGA that the player was given.
struct Fabric {
    /// The nodes that its search unit has searched, as its driver counts them.
    nodes: Arc<AtomicU64>,
    is_on: bool,
    /// The engine that is not the player: with the FPGA while that is off, and else without.
    other: Option<Engine>,
}

/// The console's opponent and its adviser.
pub struct Thinker {
    /// Plays and scores points, on the accelerator if there is one.
    player: Engine,
    /// Advises, at full strength whatever the opponent's level.
    adviser: Engine,
    limits: Limits,
    weights: Option<Weights>,
    trainee: Trainee,
    fabric: Option<Fabric>,
    /// The last notice about the set-up, which is not repeated.
    told: Option<String>,
}

impl Thinker {
    /// How long the computer thinks unless it is told otherwise.
    pub const TIME: Duration = Duration::from_secs(1);

    /// `player` moves within `limits`. With none, it takes [`Thinker::TIME`] or what a clock allows.
    pub fn new(player: Engine, limits: Limits, trainee: Trainee) -> Self {
        let Settings { seed, weights, .. } = player.settings().clone();
        let adviser =
            Settings { seed: seed.or(Some(0)), level: Level::Master, ..Settings::default() };
        let adviser = Engine::new(adviser);
        Self { player, adviser, limits, weights, trainee, fabric: None, told: None }
    }

    /// Has it report each search for a move. The player's accelerator adds its own to `nodes`.
    pub fn count_fabric_nodes(&mut self, nodes: Arc<AtomicU64>) {
        self.fabric = Some(Fabric { nodes, is_on: true, other: None });
    }

    /// Switches that accelerator on or off, for the assignments that follow.
    pub fn use_fabric(&mut self, is_on: bool) {
        if let Some(fabric) = self.fabric.as_mut().filter(|fabric| fabric.is_on != is_on) {
            let software = || Engine::new(self.player.settings().clone());
            std::mem::swap(fabric.other.get_or_insert_with(software), &mut self.player);
            fabric.is_on = is_on;
        }
    }

    /// The seed that fixes the computer's play, if there is one.
    pub fn seed(&self) -> Option<u64> {
        self.player.settings().seed
    }

    /// Does `assignment` until `stop` is raised, short of the final [`Answer::Done`]. Training and
    /// files are left to the caller, as they need a folder.
    pub fn work(
        &mut self,
        assignment: &Assignment,
        stop: &AtomicBool,
        send: &mut dyn FnMut(Answer),
    ) {
        let answer = match assignment {
            Assignment::Move(game, computer, share) => {
                self.seat(*computer, game.rules(), send);
                let limits = self.within(share.map(|usual| usual.mul_f32(LONGEST_THOUGHT)));
                let usual = Limits {
                    time: share.filter(|&it| Some(it) < limits.time),
                    ..Limits::default()
                };
                let thought = self.think(game, [limits, usual], stop, send);
                thought.map(|thought| Answer::Stones(vec![thought.best]))
            }
            Assignment::Open(rules, computer) => {
                self.seat(*computer, *rules, send);
                Some(Answer::Stones(
                    self.player.swap2_opening(*rules, self.within(None), stop).to_vec(),
                ))
            }
            Assignment::Choose(game, computer) => {
                self.seat(*computer, game.rules(), send);
                Some(Answer::Colour(
                    match self.player.swap2_choice(game, self.within(None), stop) {
                        Swap2Choice::TakeBlack => Stone::Black,
                        Swap2Choice::PlayWhite(_) => Stone::White,
                    },
                ))
            }
            Assignment::Opening(game, stage, computer, share) => {
                self.seat(*computer, game.rules(), send);
                Some(Answer::Acts(self.player.open(game, *stage, self.within(*share), stop)))
            }
            Assignment::Analyse(game, question, time) => {
                self.seat(Computer::STRONGEST, game.rules(), send);
                let limits = if self.limits == Limits::default() {
                    self.within(Some(*time))
                } else {
                    self.limits
                };
                let progress = &mut |lines: &[Thought]| send(Answer::Lines(lines.to_vec()));
                Some(Answer::Lines(self.player.analyse(game, question, limits, stop, progress)))
            }
            &Assignment::Coach(ref game, is_thorough) => {
                let win = is_thorough.then(|| proof(game, game.to_move(), stop)).flatten();
                let limits = nodes(if is_thorough { ADVICE_NODES } else { EVALUATION_NODES });
                self.adviser.clear();
                Some(Answer::Counsel(coach::counsel(&mut self.adviser, game, win, limits, stop)))
            }
            Assignment::Prove(game) => {
                let solution =
                    solve(game, game.to_move(), Means::ThreesAndFours, nodes(PROOF_NODES), stop);
                Some(Answer::Proof(solution.proof))
            }
            Assignment::Defend(game) => self.defend(game, stop),
            Assignment::Hint(game) => self.next_move(game, game.to_move(), stop).map(Answer::Hint),
            Assignment::Evaluate(game) => {
                self.advise(game, EVALUATION_NODES, stop).map(|thought| {
                    Answer::Evaluation(review::for_black(thought.score, game.to_move()))
                })
            }
            Assignment::Draw(game, stone) => self.advise(game, ADVICE_NODES, stop).map(|thought| {
                let own = if game.to_move() == *stone { thought.score } else { -thought.score };
                Answer::Draw(own.accepts_draw(game))
            }),
            Assignment::Survey(game) => Some(Answer::Survey(self.player.survey(game))),
            Assignment::Review(game) => {
                let mut progress = |score| send(Answer::Evaluation(score));
                let limits = nodes(MoveVerdict::NODES);
                let verdicts =
                    review::verdicts(&mut self.adviser, game, limits, stop, &mut progress);
                let verdicts = verdicts.unwrap_or_default();
                send(Answer::Reasons(review::reasons(
                    &mut self.adviser,
                    game,
                    &verdicts,
                    limits,
                    stop,
                )));
                verdicts.into_iter().map(Answer::Verdict).for_each(&mut *send);
                None
            }
            Assignment::Train(..) | Assignment::Files => None,
        };
        if let Some(fault) = self.player.take_fault() {
            send(Answer::Notice(format!(
                "The accelerator failed, so the model takes over: {fault}"
            )));
        }
        answer.into_iter().for_each(send);
    }

    /// Chooses a move, and reports the search if there is an FPGA.
    fn think(
        &mut self,
        game: &Game,
        [limits, usual]: [Limits; 2],
        stop: &AtomicBool,
        send: &mut dyn FnMut(Answer),
    ) -> Option<Thought> {
        let Some(Fabric { nodes, is_on, .. }) = &self.fabric else {
            return self.player.think_paced(game, limits, usual, stop, &mut |_| ());
        };
        let unused = |player: &Engine| match is_on {
            false => Some(Unused::SwitchedOff),
            true if !has_accelerator(player) => Some(Unused::Failed),
            true => (!player.accelerated(game.rules())).then_some(Unused::UnsupportedRules),
        };
        let (start, before, mut due) = (Instant::now(), nodes.load(Relaxed), REPORT_PERIOD);
        let level = self.player.settings().level.number();
        let mut report = |thought: &Thought, unused: Option<Unused>| {
            let fabric_nodes = unused.map_or(Ok(nodes.load(Relaxed) - before), Err);
            let (depth, nodes, time) = (thought.depth, thought.nodes, start.elapsed());
            send(Answer::Search(SearchReport { level, depth, nodes, fabric_nodes, time }));
        };
        let at_first = unused(&self.player);
        let thought = self.player.think_paced(game, limits, usual, stop, &mut |thought| {
            if start.elapsed() >= due {
                due = start.elapsed() + REPORT_PERIOD;
                report(thought, at_first);
            }
        });
        thought.inspect(|thought| report(thought, unused(&self.player)))
    }

    /// The limits, with at most `time` if a clock or an assignment sets one.
    fn within(&self, time: Option<Duration>) -> Limits {
        let usual = (self.limits == Limits::default() && time.is_none()).then_some(Self::TIME);
        Limits { time: self.limits.time.into_iter().chain(time).chain(usual).min(), ..self.limits }
    }

    /// Makes the player play as `computer`.
    fn seat(&mut self, computer: Computer, rules: Rules, send: &mut dyn FnMut(Answer)) {
        let mut notice = (has_accelerator(&self.player) && !self.player.accelerated(rules))
            .then(|| format!("The accelerator does not serve {rules}, so the model takes over."));
        let weights = if computer.trained {
            (self.trainee)(rules).or_else(|| {
                notice = Some(format!("Your trainee has not yet learnt {rules}."));
                Some(Weights::zero(rules))
            })
        } else {
            self.weights.clone()
        };
        self.player.configure(|settings| {
            (settings.level, settings.style, settings.weights) =
                (computer.level, computer.style, weights);
        });
        if notice != self.told {
            notice.iter().cloned().map(Answer::Notice).for_each(send);
            self.told = notice;
        }
    }

    fn advise(&mut self, game: &Game, budget: u64, stop: &AtomicBool) -> Option<Thought> {
        // An earlier assignment may have been cut short at any point; what it learnt must not show.
        self.adviser.clear();
        self.adviser.appraise(game, nodes(budget), stop)
    }

    /// The next move of a proved win by `attacker`, against the longest defence. If the solver finds
    /// none, the engine's best.
    fn next_move(&mut self, game: &Game, attacker: Stone, stop: &AtomicBool) -> Option<Point> {
        let proved = proof(game, attacker, stop).and_then(|line| line.first().copied());
        proved.or_else(|| Some(self.advise(game, ADVICE_NODES, stop)?.best))
    }

    fn defend(&mut self, game: &Game, stop: &AtomicBool) -> Option<Answer> {
        let attacker = !game.to_move();
        let reply = self.next_move(game, attacker, stop)?;
        let mut next = game.clone();
        next.play(reply).ok()?;
        Some(Answer::Defence(
            reply,
            proof(&next, attacker, stop).map(|line| line.len().div_ceil(2)),
        ))
    }
}

fn has_accelerator(engine: &Engine) -> bool {
    engine.accelerated(Rules::default())
}

fn proof(game: &Game, attacker: Stone, stop: &AtomicBool) -> Option<Vec<Point>> {
    match solve(game, attacker, Means::ThreesAndFours, nodes(ADVICE_NODES), stop).proof {
        Proof::Win(line) => Some(line),
        _ => None,
    }
}
