//! Trains the player's own opponent, and shows its curve.

use super::{Action, Choice, Go, MENU_HINTS, Route, Screen, cover, cycle};
use crate::{
    Answer, Assignment, Button, Opponent,
    context::Context,
    view::{Graph, Layout, Row, Tone, View, Widget},
    words,
};

const LENGTHS: [u64; 6] = [20, 100, 300, 1000, 3000, 10_000];
/// The least gain, in Elo, that fills the graph's height.
const LEAST_SCALE: f32 = 400.0;

#[derive(Default)]
pub(super) struct Train {
    choice: Choice,
    /// How many games to train for, if not the usual number.
    length: Option<u64>,
    /// The games done so far, while training runs.
    done: Option<u64>,
    curve: Vec<(u64, f32)>,
}

impl Train {
    fn length(&self) -> u64 {
        self.length.unwrap_or(LENGTHS[2])
    }

    /// The games done so far, if training is still going on.
    fn running(&self, context: &Context) -> Option<u64> {
        self.done.filter(|_| context.awaited.is_some())
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = vec![Row::plain("Train"), Row::setting("Games", self.length().to_string())];
        rows.extend((self.curve.len() > 1).then(|| Row::plain("Play your trainee")));
        rows
    }
}

impl Screen for Train {
    fn name(&self) -> &'static str {
        "train"
    }

    fn enter(&mut self, context: &mut Context) {
        // Training for no games fetches the curve so far.
        (self.done, self.choice) = (None, Choice::default());
        context.ask(Assignment::Train(context.settings().rules, 0));
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Go {
        if self.running(context).is_some() {
            if matches!(action, Action::Press(_, Button::B | Button::Start)) {
                context.cancel();
            }
            return Go::Stay;
        }
        match (self.choice.follow(action, self.rows().len()), self.choice.0) {
            (Some(Button::B | Button::Start), _) => return Go::Back,
            (Some(Button::A), 0) => {
                self.done = Some(0);
                context.ask(Assignment::Train(context.settings().rules, self.length()));
            }
            (Some(button @ (Button::A | Button::Left | Button::Right)), 1) => {
                self.length = Some(cycle(&LENGTHS, self.length(), button != Button::Left));
            }
            (Some(Button::A), _) => {
                return Go::Replace(Route::Setup(Opponent::Trained));
            }
            _ => {}
        }
        Go::Stay
    }

    fn is_busy(&self, context: &Context) -> bool {
        self.running(context).is_some()
    }

    fn answer(&mut self, answer: Answer, context: &mut Context) -> Go {
        match answer {
            Answer::Trained(games) => self.done = self.done.map(|done| done.max(games)),
            Answer::Curve(curve) => {
                context.memory.trained |= curve.len() > 1;
                self.curve = curve;
            }
            _ => {}
        }
        Go::Stay
    }

    fn view(&self, context: &Context) -> View {
        let rules = context.settings().rules;
        let scale = self.curve.iter().map(|&(_, elo)| elo * 1.1).fold(LEAST_SCALE, f32::max);
        let values: Vec<_> = self.curve.iter().map(|&(_, elo)| (elo / scale).max(0.0)).collect();
        let standing = match self.curve.last() {
            Some(&(games @ 1.., elo)) => format!("{elo:+.0} Elo after {games} games"),
            _ => "Not trained yet".to_owned(),
        };
        let span = values.len() + usize::from(self.running(context).is_some());
        let mut panel = vec![
            Widget::heading("Your trainee"),
            Widget::Text(standing, Tone::Accent),
            Widget::Graph(Graph { values, span, cursor: None, flags: Vec::new() }),
        ];
        let mut hints = MENU_HINTS.to_vec();
        match self.running(context) {
            Some(done) => {
                let text = format!("Playing itself: {done} of {} games", self.length());
                let share = done as f32 / self.length() as f32;
                panel.extend([
                    Widget::Gap,
                    Widget::Text(text, Tone::Plain),
                    Widget::Progress(share),
                ]);
                hints = vec![(Button::B, "Stop, and keep what it has learnt")];
            }
            None => panel.push(Widget::Menu(self.rows(), self.choice.0)),
        }
        let about =
            format!("It starts from nothing and learns {} by playing itself.", words::rules(rules));
        panel.extend([Widget::Spring, Widget::Text(about, Tone::Quiet)]);
        View { layout: Layout::Page, board: cover(), panel, hints }
    }
}
