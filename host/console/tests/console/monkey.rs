//! Random presses. The engine is stood in for by random answers that come late or never, which
//! tries more orders of events than the real one would.

use std::{collections::BTreeSet, time::Duration};

use fastrand::Rng;
use gomoku_console::coach::Counsel;
use gomoku_console::review::{Cause, Fault, Motif, MoveVerdict, Reason};
use gomoku_console::view::Widget;
use gomoku_console::{
    Answer, Assignment, Button, Console, Contest, Effect, Exit, Filed, Hardware, Input, Keep,
    Memory, Painter, SearchReport, Source, Ticket, Unused, stored,
};
use gomoku_engine::{Act, Game, Point, Proof, Score, Stone, Thought};
use gomoku_records::{Collection, RuleChoice};

const PRESSES: usize = 100_000;
/// The way back to the title screen is tried after this many presses, and must take no more than
/// [`WAY_OUT`] steps.
const STRETCH: usize = 400;
const WAY_OUT: usize = 100;

const SOURCES: [Source; 3] = [Source::Keys, Source::Pad(0), Source::Pad(1)];

struct Monkey {
    console: Console,
    random: Rng,
    now: Duration,
    assignment: Option<(Ticket, Assignment)>,
}

impl Monkey {
    fn free(&mut self, game: &Game) -> Point {
        self.random.choice(game.board().empty_points().collect::<Vec<_>>()).unwrap()
    }

    fn answers(&mut self, assignment: &Assignment) -> Vec<Answer> {
        let score = Score(self.random.i32(-8000..=8000));
        vec![match assignment {
            Assignment::Move(game, ..) => {
                let nodes = self.random.u64(..100_000);
                let fabric_nodes =
                    Some(nodes / 2).filter(|_| self.random.bool()).ok_or(Unused::UnsupportedRules);
                let report = SearchReport {
                    level: 15,
                    depth: 23,
                    nodes,
                    fabric_nodes,
                    time: Duration::from_millis(7),
                };
                return vec![Answer::Search(report), Answer::Stones(vec![self.free(game)])];
            }
            Assignment::Open(..)
            | Assignment::Choose(..)
            | Assignment::Hint(_)
            | Assignment::Survey(_) => {
                unreachable!("these are for other callers")
            }
            Assignment::Opening(game, stage, ..) => {
                let choices = [Act::Take(Stone::Black), Act::Take(Stone::White), Act::Branch];
                let acts = game
                    .rules()
                    .points()
                    .map(Act::Stone)
                    .chain(choices)
                    .chain((1..9).map(Act::Declare));
                let allowed: Vec<_> =
                    acts.filter(|&act| stage.after(&mut game.clone(), act).is_ok()).collect();
                Answer::Acts(vec![self.random.choice(allowed).unwrap()])
            }
            Assignment::Analyse(game, ..) => {
                let line = |best| Thought { best, score, depth: 63, nodes: 1, pv: vec![best] };
                Answer::Lines(
                    game.board().empty_points().take(self.random.usize(..30)).map(line).collect(),
                )
            }
            Assignment::Prove(game) if self.random.bool() => {
                Answer::Proof(Proof::Win(vec![self.free(game)]))
            }
            Assignment::Prove(_) => Answer::Proof(Proof::Unknown),
            Assignment::Coach(game, _) => {
                let situation = Some("White has threats that no one stone can stop.".to_owned());
                let (threat, why) =
                    (game.moves().to_vec(), "makes a four, which must be blocked".to_owned());
                Answer::Counsel(Counsel { situation, threat, offers: vec![self.free(game)], why })
            }
            Assignment::Files => {
                let comment =
                    "Wide WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW, 五子棋 и рэндзю.\u{1b}[2J ".repeat(40);
                let text = format!(
                    "(;SZ[15]PB[{comment}]PW[?]C[{comment}];B[hh](;W[ig]C[usual])(;W[hh]))"
                );
                let opened =
                    Collection::of_text(&text).unwrap().open(0, RuleChoice::default()).unwrap();
                let (date, tree) = (Some(comment.clone()), opened.tree.into());
                Answer::Files(vec![Filed { name: comment, record: opened.record, date, tree }])
            }
            Assignment::Defend(game) => {
                Answer::Defence(self.free(game), self.random.bool().then_some(3))
            }
            Assignment::Evaluate(_) => Answer::Evaluation(score),
            Assignment::Draw(..) => Answer::Draw(self.random.bool()),
            Assignment::Review(game) => {
                let verdict =
                    |&best| MoveVerdict { score, best, fault: Some(Fault::MissedWin(12)) };
                let reason = |(from, &point)| {
                    let motif = Motif::Fours(12);
                    let sentence = format!("It missed {}.", motif.at(point));
                    Some(Reason { cause: Cause::Missed(motif), sentence, from, line: vec![point] })
                };
                let reasons =
                    Answer::Reasons(game.moves().iter().enumerate().map(reason).collect());
                let verdicts = game.moves().iter().map(verdict).map(Answer::Verdict);
                return [reasons].into_iter().chain(verdicts).collect();
            }
            Assignment::Train(_, games) => Answer::Curve(vec![(0, 0.0), (*games, score.0 as f32)]),
        }]
    }

    /// Lets time pass, and answers the assignment in hand if `answer` says so.
    fn pass(&mut self, milliseconds: u64, answer: bool) {
        self.now += Duration::from_millis(milliseconds);
        self.console.advance(self.now);
        assert!(self.console.wake().is_none_or(|wake| wake > self.now), "a loop would spin");
        for effect in self.console.effects() {
            match effect {
                Effect::Start(ticket, assignment) => self.assignment = Some((ticket, assignment)),
                Effect::Keep(Keep::Unfinished(Some(contest)) | Keep::Played(contest)) => {
                    assert_eq!(
                        stored::decode::<Contest>(&stored::encode(&contest)).unwrap(),
                        contest
                    );
                }
                _ => {}
            }
        }
        if let Some((ticket, assignment)) = self.assignment.take_if(|_| answer) {
            for answer in self.answers(&assignment).into_iter().chain([Answer::Done]) {
                self.console.answer(ticket, answer);
            }
        }
    }

    fn tap(&mut self, button: Button) {
        self.console.input(Input::Pressed(Source::Keys, button));
        self.console.input(Input::Released(Source::Keys, button));
    }

    fn fidget(&mut self) {
        let random = &mut self.random;
        // Chance alone would seldom get so deep.
        if random.u8(..8) == 0 {
            self.console.choose_row(["Read", "Opening", "The solution"][random.usize(..3)]);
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
            0 => Input::PadLost(pad),
            1..4 => Input::PadConnected(pad),
            4 => Input::Click(random.u16(..700), random.u16(..500)),
            5..9 => Input::Stick { pad, x: random.i16(..), y: random.i16(..) },
            9..20 => Input::Typed(Point::new(random.u8(..26), random.u8(..26))),
            _ => Input::Released(source, button),
        };
        self.console.input(next);
        let longest = if random.u16(..200) == 0 { 70_000 } else { 400 };
        let (pause, answer) = (random.u64(..longest), random.bool());
        self.pass(pause, answer);
    }

    /// Lets go of every button, and does what the hints say until the title screen is back.
    fn leave(&mut self) {
        for source in SOURCES {
            Button::ALL
                .into_iter()
                .for_each(|button| self.console.input(Input::Released(source, button)));
        }
        for _ in 0..WAY_OUT {
            let view = self.console.showing().view;
            let offers = |wanted| view.hints.iter().any(|&(button, _)| button == wanted);
            let last_row =
                |widget: &Widget| matches!(widget, Widget::Menu(rows, at) if at + 1 == rows.len());
            match self.console.screen() {
                "title" => return,
                "analysis-menu" if self.console.choose_row("Just leave") => self.tap(Button::A),
                "analysis-menu" if self.console.choose_row("Leave") => self.tap(Button::A),
                "winner" => self.tap(Button::Start),
                "pause" if view.panel.iter().any(last_row) => self.tap(Button::A),
                "pause" => self.tap(Button::Down),
                "game" | "puzzle" | "retry" | "swap2" | "opening" | "analysis"
                    if offers(Button::Start) =>
                {
                    self.tap(Button::Start)
                }
                _ if offers(Button::B) => self.tap(Button::B),
                _ => self.tap(view.hints[0].0),
            }
            self.pass(500, true);
        }
        panic!("stranded on {}", self.console.screen());
    }
}

#[test]
fn a_hundred_thousand_random_presses_never_panic_or_strand_the_player() {
    let mut console = Console::new(Memory::default(), 7);
    console.offer_exit(Exit::PowerOff);
    console.describe_hardware(Hardware { is_simulated: true, is_arm: false, gives_speed: true });
    let mut monkey =
        Monkey { console, random: Rng::with_seed(7), now: Duration::ZERO, assignment: None };
    let (mut painter, mut seen) = (Painter::default(), BTreeSet::new());
    for press in 1..=PRESSES {
        monkey.fidget();
        let (showing, screen) = (monkey.console.showing(), monkey.console.screen());
        assert!(!showing.view.hints.is_empty());
        if screen == "game" {
            let turn =
                |widget: &Widget| matches!(widget, Widget::Text(text, _) if text == "Thinking...");
            let waits = showing.view.panel.iter().any(turn);
            assert!(
                !waits || monkey.console.thinking() || monkey.console.animating(),
                "nobody will move"
            );
        }
        if seen.insert(screen) || press % 101 == 0 {
            painter.paint(&showing);
            assert_eq!(painter.left_out(), 0, "{screen} needs more glyphs than there are");
        }
        if press % STRETCH == 0 {
            monkey.leave();
            (0..monkey.random.u8(..14)).for_each(|_| monkey.tap(Button::Down));
        }
    }
    let all = "address analysis analysis-menu code comment defence demo draw-offer editor game \
               games help lesson lessons lobby name network opening options pause players \
               puzzle puzzles quit remove resign retry review setup solution swap2 title train \
               winner";
    assert_eq!(seen, all.split(' ').collect());
}
