//! Trains the player's own opponent, and shows its curve.

use super::{Action, MENU_HINTS, Route, Screen, Selection, Transition, cover, cycle};
use crate::{
    Button, Opponent, Reply, Task,
    context::{Context, Request},
    view::{Graph, Row, Tone, View, Widget},
    words,
};

const LENGTHS: [u64; 6] = [20, 100, 300, 1000, 3000, 10_000];
/// The least gain, in Elo, that fills the graph's height.
const LEAST_SCALE: f32 = 400.0;

#[derive(Default)]
pub(super) struct Train {
    selection: Selection,
    request: Request,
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
        self.done.filter(|_| self.request.is_pending(context))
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
        (self.done, self.selection) = (None, Selection::default());
        self.request.start(Task::Train(context.settings().rules, 0), context);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if self.running(context).is_some() {
            if matches!(action, Action::Press(_, Button::B | Button::Start)) {
                self.request.cancel(context);
            }
            return Transition::Stay;
        }
        match (self.selection.update(action, self.rows().len()), self.selection.0) {
            (Some(Button::B | Button::Start), _) => return Transition::Back,
            (Some(Button::A), 0) => {
                self.done = Some(0);
                self.request.start(Task::Train(context.settings().rules, self.length()), context);
            }
            (Some(button @ (Button::A | Button::Left | Button::Right)), 1) => {
                self.length = Some(cycle(&LENGTHS, self.length(), button != Button::Left));
            }
            (Some(Button::A), _) => {
                return Transition::Replace(Route::Setup(Opponent::Trained));
            }
            _ => {}
        }
        Transition::Stay
    }

    fn is_busy(&self, context: &Context) -> bool {
        self.running(context).is_some()
    }

    fn reply(&mut self, reply: Reply, context: &mut Context) -> Transition {
        match reply {
            Reply::Trained(games) => self.done = self.done.map(|done| done.max(games)),
            Reply::Curve(curve) => {
                context.store.has_trainee |= curve.len() > 1;
                self.curve = curve;
            }
            _ => {}
        }
        Transition::Stay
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
            None => panel.push(Widget::Menu(self.rows(), self.selection.0)),
        }
        let about =
            format!("It starts from nothing and learns {} by playing itself.", words::rules(rules));
        panel.extend([Widget::Stretch, Widget::Text(about, Tone::Quiet)]);
        View::small_board(cover(), panel, hints)
    }
}
