//! Trains the player's own opponent, and shows its curve.

use gomoku_engine::Rules;

use super::{Action, MENU_HINTS, Route, Screen, Selection, Transition, cover, cycle};
use crate::{
    Button, Opponent, Reply, Task,
    context::{Context, Request},
    view::{Graph, Row, Tone, View, Widget},
    words,
};

const LENGTHS: [u64; 6] = [20, 100, 300, 1000, 3000, 10_000];

#[derive(Clone, Copy)]
enum Item {
    Train,
    Games,
    Play,
    Rules,
}

#[derive(Default)]
pub(super) struct Train {
    selection: Selection,
    request: Request,
    /// How many games to train for, if not the usual number.
    length: Option<u64>,
    /// The games done so far, while training runs.
    done: Option<u64>,
    curve: Vec<(u64, f32)>,
    first_rules: Option<Rules>,
}

impl Train {
    fn length(&self) -> u64 {
        self.length.unwrap_or(LENGTHS[2])
    }

    /// The games done so far, if training is still going on.
    fn running(&self, context: &Context) -> Option<u64> {
        self.done.filter(|_| self.request.is_pending(context))
    }

    fn items(&self, context: &Context) -> Vec<Item> {
        let mut items = vec![Item::Train, Item::Games];
        items.extend((self.all_rules(context).len() > 1).then_some(Item::Rules));
        items.extend(
            context.store.trainees.contains(&context.settings().rules).then_some(Item::Play),
        );
        items
    }

    /// The rules that have a trainee, and those that the screen opened with.
    fn all_rules(&self, context: &Context) -> Vec<Rules> {
        let mut all = context.store.trainees.clone();
        all.extend(self.first_rules.filter(|rules| !context.store.trainees.contains(rules)));
        all
    }

    fn row(&self, item: Item, context: &Context) -> Row {
        match item {
            Item::Train => Row::plain("Train"),
            Item::Games => Row::setting("Games", self.length().to_string()),
            Item::Play => Row::plain("Play your trainee"),
            Item::Rules => Row::setting("Rule", words::capital(context.settings().rules.rule())),
        }
    }

    /// Training for no games fetches the curve so far.
    fn fetch_curve(&mut self, context: &mut Context) {
        (self.done, self.curve) = (None, Vec::new());
        self.request.start(Task::Train(context.settings().rules, 0), context);
    }
}

impl Screen for Train {
    fn name(&self) -> &'static str {
        "train"
    }

    fn enter(&mut self, context: &mut Context) {
        (self.first_rules, self.selection) = (Some(context.settings().rules), Selection::default());
        self.fetch_curve(context);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if self.running(context).is_some() {
            if matches!(action, Action::Press(_, Button::B | Button::Start)) {
                self.request.cancel(context);
            }
            return Transition::Stay;
        }
        let items = self.items(context);
        match (self.selection.update(action, items.len()), items.get(self.selection.0)) {
            (Some(Button::B | Button::Start), _) => return Transition::Back,
            (Some(Button::A), Some(Item::Train)) => {
                self.done = Some(0);
                self.request.start(Task::Train(context.settings().rules, self.length()), context);
            }
            (Some(button @ (Button::A | Button::Left | Button::Right)), Some(Item::Games)) => {
                self.length = Some(cycle(&LENGTHS, self.length(), button != Button::Left));
            }
            (Some(button @ (Button::A | Button::Left | Button::Right)), Some(Item::Rules)) => {
                let rules = cycle(
                    &self.all_rules(context),
                    context.settings().rules,
                    button != Button::Left,
                );
                context.store.change_settings(|settings| settings.rules = rules);
                self.fetch_curve(context);
            }
            (Some(Button::A), Some(Item::Play)) => {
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
                let rules = context.settings().rules;
                if !curve.is_empty() && !context.store.trainees.contains(&rules) {
                    context.store.trainees.push(rules);
                }
                self.curve = curve;
            }
            _ => {}
        }
        Transition::Stay
    }

    fn view(&self, context: &Context) -> View {
        let rules = context.settings().rules;
        let values: Vec<_> = self.curve.iter().map(|&(_, share)| share).collect();
        let standing = match self.curve.last() {
            Some((games, share)) => format!("Scores {:.0}% after {games} games", 100.0 * share),
            None if self.all_rules(context).len() > 1 => "Not trained for this rule".to_owned(),
            None => "Not trained yet".to_owned(),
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
            None => {
                let rows = self.items(context).into_iter().map(|item| self.row(item, context));
                panel.push(Widget::Menu(rows.collect(), self.selection.0));
            }
        }
        let about = format!(
            "It learns {} by playing itself. The graph is its score against the built-in table.",
            words::rules(rules)
        );
        panel.extend([Widget::Stretch, Widget::Text(about, Tone::Quiet)]);
        View::small_board(cover(), panel, hints)
    }
}
