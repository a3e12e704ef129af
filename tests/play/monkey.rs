//! Monkey testing. Random replies that come late or never replace the engine, which tries more
//! orders of events than the real one would.

use std::{collections::BTreeSet, time::Duration};

use fastrand::Rng;
use gomoku_console::coach::Advice;
use gomoku_console::review::{Cause, Fault, Motif, MoveVerdict, Reason};
use gomoku_console::view::Widget;
use gomoku_console::{
    Console, Effect, Exit, HardwareInfo, IdleReason, Reply, RequestId, SearchReport, Store, Task,
    store::Memory,
};
use gomoku_engine::{Act, Game, Point, Proof, Score, SearchResult, Stone};
use gomoku_input::{Button, Input, Source};
use gomoku_paint::{HitTester, Painter};

const PRESSES: usize = 100_000;
/// The way back to the title screen is tried after this many presses, and must take no more than
/// [`MAX_EXIT_STEPS`] steps.
const EXIT_PERIOD: usize = 400;
const MAX_EXIT_STEPS: usize = 100;

const SOURCES: [Source; 3] = [Source::Keys, Source::Pad(0), Source::Pad(1)];

struct Monkey {
    console: Console,
    storage: Memory,
    random: Rng,
    now: Duration,
    task: Option<(RequestId, Task)>,
}

impl Monkey {
    fn random_point(&mut self, game: &Game) -> Point {
        self.random.choice(game.board().empty_points().collect::<Vec<_>>()).unwrap()
    }

    fn replies(&mut self, task: &Task) -> Vec<Reply> {
        let score = Score(self.random.i32(-8000..=8000));
        vec![match task {
            Task::Move(game, ..) => {
                let nodes = self.random.u64(..100_000);
                let fpga_nodes = Some(nodes / 2)
                    .filter(|_| self.random.bool())
                    .ok_or(IdleReason::UnsupportedRules);
                let report = SearchReport {
                    level: 15,
                    depth: 23,
                    nodes,
                    fpga_nodes,
                    time: Duration::from_millis(7),
                };
                return vec![
                    Reply::Search(report),
                    Reply::Acts(vec![Act::Stone(self.random_point(game))]),
                ];
            }
            Task::Opening(game, stage, ..) => {
                let choices = [Act::Take(Stone::Black), Act::Take(Stone::White), Act::Branch];
                let acts = game
                    .rules()
                    .points()
                    .map(Act::Stone)
                    .chain(choices)
                    .chain((1..9).map(Act::Declare));
                let allowed: Vec<_> =
                    acts.filter(|&act| stage.after(&mut game.clone(), act).is_ok()).collect();
                Reply::Acts(vec![self.random.choice(allowed).unwrap()])
            }
            Task::Analyse(game, ..) => {
                let line = |best| SearchResult { best, score, depth: 63, nodes: 1, pv: vec![best] };
                Reply::Lines(
                    game.board().empty_points().take(self.random.usize(..30)).map(line).collect(),
                )
            }
            Task::Prove(game) if self.random.bool() => {
                Reply::Proof(Proof::Win(vec![self.random_point(game)]))
            }
            Task::Prove(_) => Reply::Proof(Proof::Unknown),
            Task::Coach(game, _) => {
                let situation = Some("White has threats that no one stone can stop.".to_owned());
                let (threat, why) =
                    (game.moves().to_vec(), "makes a four, which must be blocked".to_owned());
                Reply::Advice(Advice {
                    situation,
                    threat,
                    offers: vec![self.random_point(game)],
                    why,
                })
            }
            Task::Defend(game) => {
                Reply::Defence(self.random_point(game), self.random.bool().then_some(3))
            }
            Task::Evaluate(_) => Reply::Evaluation(score),
            Task::Draw(..) => Reply::Draw(self.random.bool()),
            Task::Review(game) => {
                let verdict =
                    |&best| MoveVerdict { score, best, fault: Some(Fault::MissedWin(12)) };
                let reason = |(from, &point)| {
                    let motif = Motif::Fours(12);
                    let sentence = format!("It missed {}.", motif.at(point));
                    Some(Reason { cause: Cause::Missed(motif), sentence, from, line: vec![point] })
                };
                let reasons = Reply::Reasons(game.moves().iter().enumerate().map(reason).collect());
                let verdicts = game.moves().iter().map(verdict).map(Reply::Verdict);
                return [reasons].into_iter().chain(verdicts).collect();
            }
            Task::Train(_, games) => Reply::Curve(vec![(0, 0.0), (*games, score.0 as f32)]),
        }]
    }

    /// Lets time pass, and answers the task in hand if `reply` says so.
    fn advance(&mut self, milliseconds: u64, reply: bool) {
        self.now += Duration::from_millis(milliseconds);
        self.console.advance(self.now);
        assert!(self.console.wake().is_none_or(|wake| wake > self.now), "a loop would spin");
        for effect in self.console.effects() {
            match effect {
                Effect::Start(id, task) => self.task = Some((id, task)),
                Effect::Put(put) => {
                    self.storage.put(&put);
                    self.console.answer_put(put.id, Ok(()));
                }
                Effect::Warning(text) => panic!("{text}"),
                _ => {}
            }
        }
        if let Some((id, task)) = self.task.take_if(|_| reply) {
            for reply in self.replies(&task).into_iter().chain([Reply::Done]) {
                self.console.reply(id, reply);
            }
        }
    }

    fn random_input(&mut self) {
        let random = &mut self.random;
        // Chance alone would seldom get so deep.
        if random.u8(..8) == 0 {
            self.console
                .choose_row(["Read", "Opening", "The solution", "Set up"][random.usize(..4)]);
        }
        let source = SOURCES[random.usize(..3)];
        // A is pressed most and Start least, so that games get somewhere.
        let button = match Button::ALL[random.usize(..9)] {
            Button::Start | Button::B if random.u8(..3) > 0 => Button::A,
            button => button,
        };
        self.console.input(Input::Pressed(source, button));
        let pad = random.u8(..2);
        let next = match random.u16(..400) {
            0 => Some(Input::PadLost(pad)),
            1..4 => Some(Input::PadConnected(pad)),
            4 => {
                let pixel = (random.u16(..700), random.u16(..500));
                self.console.click(HitTester::default().target(self.console.view(), pixel), pixel);
                None
            }
            5..9 => Some(Input::Stick { pad, x: random.i16(..), y: random.i16(..) }),
            9..20 => Some(Input::Typed(Point::new(random.u8(..26), random.u8(..26)))),
            _ => Some(Input::Released(source, button)),
        };
        next.into_iter().for_each(|input| self.console.input(input));
        let longest = if random.u16(..200) == 0 { 70_000 } else { 400 };
        let (pause, reply) = (random.u64(..longest), random.bool());
        self.advance(pause, reply);
    }

    /// Lets go of every button, and does what the hints say until the title screen is back.
    fn leave(&mut self) {
        for source in SOURCES {
            Button::ALL
                .into_iter()
                .for_each(|button| self.console.input(Input::Released(source, button)));
        }
        for _ in 0..MAX_EXIT_STEPS {
            let view = self.console.view();
            let offers = |wanted| view.hints.iter().any(|&(button, _)| button == wanted);
            let last_row =
                |widget: &Widget| matches!(widget, Widget::Menu(rows, at) if at + 1 == rows.len());
            match self.console.screen() {
                "title" => return,
                "analysis-menu" if self.console.choose_row("Just leave") => {
                    self.console.tap(Button::A)
                }
                "analysis-menu" if self.console.choose_row("Leave") => self.console.tap(Button::A),
                "winner" => self.console.tap(Button::Start),
                "pause" if view.panel.iter().any(last_row) => self.console.tap(Button::A),
                "pause" => self.console.tap(Button::Down),
                "game" | "puzzle" | "retry" | "swap2" | "opening" | "analysis"
                    if offers(Button::Start) =>
                {
                    self.console.tap(Button::Start)
                }
                _ if offers(Button::B) => self.console.tap(Button::B),
                _ => self.console.tap(view.hints[0].0),
            }
            self.advance(500, true);
        }
        panic!("stranded on {}", self.console.screen());
    }
}

#[test]
fn a_hundred_thousand_random_presses_never_panic_or_strand_the_player() {
    let (storage, comment) = (
        Memory::default(),
        "Wide WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW, 五子棋 и рэндзю.\u{1b}[2J ".repeat(40),
    );
    let text = format!("(;SZ[15]PB[{comment}]PW[?]C[{comment}];B[hh](;W[ig]C[usual])(;W[hh]))");
    storage.insert(&format!("games/{comment}.sgf"), &text);
    let mut console = Console::new(Store::load(storage.clone()), 7);
    console.offer_exit(Exit::PowerOff);
    console.describe_hardware(HardwareInfo {
        is_simulated: true,
        is_arm: false,
        gives_speed: true,
    });
    let mut monkey =
        Monkey { console, storage, random: Rng::with_seed(7), now: Duration::ZERO, task: None };
    let (mut painter, mut seen) = (Painter::default(), BTreeSet::new());
    for press in 1..=PRESSES {
        monkey.random_input();
        let (view, screen) = (monkey.console.view(), monkey.console.screen());
        assert!(!view.hints.is_empty());
        if screen == "game" {
            let turn =
                |widget: &Widget| matches!(widget, Widget::Text(text, _) if text == "Thinking...");
            let waits = view.panel.iter().any(turn);
            assert!(
                !waits || monkey.console.thinking() || monkey.console.animating(),
                "nobody will move"
            );
        }
        if seen.insert(screen) || press % 101 == 0 {
            painter.paint(&view);
            assert_eq!(painter.missing_glyphs(), 0, "{screen} needs more glyphs than there are");
        }
        if press % EXIT_PERIOD == 0 {
            monkey.leave();
            (0..monkey.random.u8(..14)).for_each(|_| monkey.console.tap(Button::Down));
            if monkey.random.u8(..10) == 0 {
                monkey.console.import("a.sgf", text.as_bytes());
            }
        }
    }
    let all = "address analysis analysis-menu code comment defence demo draw-offer editor game \
               games games-menu help lesson lessons lobby name network opening options pause players \
               puzzle puzzles quit remove resign retry review setup solution swap2 title train \
               winner";
    assert_eq!(seen, all.split(' ').collect());
}
