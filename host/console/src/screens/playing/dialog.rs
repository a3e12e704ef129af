//! The menus that open over a game.

use gomoku_engine::{Act, Duty, Procedure, Stone};

use super::{Action, PlayMode, Playing, Transition};
use crate::{
    Button, Seat, Source, Termination,
    context::Context,
    link::{PlayerAction, Proposal},
    screens::{Route, Screen, Selection},
    view::{Row, Tone, Widget},
    words,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DialogKind {
    Pause,
    Resign,
    /// One person offers the other a draw.
    Draw,
    /// A choice in the opening procedure.
    Opening,
    /// What the other console has asked for.
    Question,
}

pub(super) struct Dialog {
    pub kind: DialogKind,
    /// Who is being asked.
    seat: Seat,
    selection: Selection,
}

impl Dialog {
    pub fn new(kind: DialogKind, seat: Seat) -> Self {
        Self { kind, seat, selection: Selection::default() }
    }
}

#[derive(Clone, Copy)]
enum MenuItem {
    PlayOn,
    OfferDraw,
    AcceptDraw,
    AskToResign,
    Resign(Seat),
    Options,
    Restart(usize),
    Leave,
    Analyse,
    Solution(usize),
    Request(PlayerAction),
    Do(Act),
}

impl Playing {
    pub(super) fn dialog_name(&self, kind: DialogKind) -> &'static str {
        let is_swap2 = self.state.procedure() == Some(Procedure::Swap2);
        ["pause", "resign", "draw-offer", if is_swap2 { "swap2" } else { "opening" }, "question"]
            [kind as usize]
    }

    /// The label of the procedure's alternative to choosing a colour.
    pub(super) fn branch(&self) -> &'static str {
        if self.state.procedure() == Some(Procedure::Swap2) {
            "Add two stones"
        } else {
            "Offer ten fifths"
        }
    }

    fn opening_items(&self) -> Vec<(MenuItem, String)> {
        let take =
            Stone::BOTH.map(|stone| (MenuItem::Do(Act::Take(stone)), format!("Take {stone}")));
        let declare =
            |count| (MenuItem::Do(Act::Declare(count)), words::count(count.into(), "move"));
        match self.state.stage().map(|stage| stage.duty()) {
            Some(Duty::Declare(most)) => (1..=most).map(declare).collect(),
            Some(Duty::ChooseOrBranch) => take
                .into_iter()
                .chain([(MenuItem::Do(Act::Branch), self.branch().to_owned())])
                .collect(),
            _ => take.into(),
        }
    }

    /// What is asked in the opening, of a player who is called `name` unless they play alone.
    fn opening_question(&self, name: &str) -> String {
        let (alone, stage) = (self.state.people() == 1, self.state.stage());
        let mover = words::capital(self.state.game.to_move());
        let next = stage
            .and_then(|it| it.after(&mut self.state.game.clone(), Act::Take(it.holder())).ok()?);
        let next_step = match (stage.map(|it| it.duty()), next) {
            (Some(Duty::Declare(_)), _) => "How many fifth moves must black offer?".to_owned(),
            (_, Some(next)) if next.duty() == Duty::Offer => {
                format!("Black then offers {}.", words::count(next.fifths().into(), "fifth move"))
            }
            _ => format!("{mover} moves next."),
        };
        if alone { format!("Choose. {next_step}") } else { format!("{name} chooses. {next_step}") }
    }

    /// Whether two people share the controls, so that either may have opened the menu.
    fn shares_controls(&self, context: &Context) -> bool {
        self.state.people() == 2 && self.pad(Seat::First, context).is_none()
    }

    fn items(&self, kind: DialogKind, seat: Seat, context: &Context) -> Vec<(MenuItem, String)> {
        use MenuItem::*;
        let (resume, options) = ((PlayOn, "Resume"), (Options, "Options"));
        let analyse = (!self.state.serious).then_some((Analyse, "Analyse"));
        let items = match (kind, self.mode) {
            (DialogKind::Pause, PlayMode::Puzzle(index)) => {
                vec![
                    resume,
                    (Restart(index), "Start again"),
                    (Solution(index), "The solution"),
                    options,
                    (Leave, "All puzzles"),
                ]
            }
            (DialogKind::Pause, PlayMode::Retry) => {
                vec![resume, options, (Leave, "Back to review")]
            }
            (DialogKind::Pause, _) => {
                let (mut items, is_played) = (vec![resume], self.state.people() > 0);
                let ends = [(OfferDraw, "Offer a draw"), (AskToResign, "Resign")];
                items
                    .extend(ends.into_iter().filter(|_| is_played).chain([options]).chain(analyse));
                items.push((Leave, if is_played { "Save and leave" } else { "Leave" }));
                items
            }
            (DialogKind::Resign, _) if self.shares_controls(context) => {
                let labels = ["Resign as black", "Resign as white"];
                let resign = |seat| (Resign(seat), labels[self.state.stone(seat).index()]);
                vec![(PlayOn, "Play on"), resign(seat), resign(!seat)]
            }
            (DialogKind::Resign, _) => vec![(PlayOn, "Play on"), (Resign(seat), "Resign")],
            (DialogKind::Draw, _) => vec![(PlayOn, "Play on"), (AcceptDraw, "Accept")],
            (DialogKind::Question, _) => {
                let yes = question(context).map(|it| (Request(PlayerAction::Propose(it)), "Yes"));
                [(Request(PlayerAction::Decline), "No")].into_iter().chain(yes).collect()
            }
            (DialogKind::Opening, _) => return self.opening_items(),
        };
        items.into_iter().map(|(choose, label)| (choose, label.to_owned())).collect()
    }

    pub(super) fn on_dialog_action(&mut self, action: Action, context: &mut Context) -> Transition {
        let Some(&Dialog { kind, seat, mut selection }) = self.dialog.as_ref() else {
            return Transition::Stay;
        };
        match action {
            Action::Pause | Action::Press(_, Button::Start) if kind == DialogKind::Opening => {
                let source =
                    if let Action::Press(source, _) = action { source } else { Source::Keys };
                self.pause(source, context);
                return Transition::Stay;
            }
            // Nobody answers a question that was put to the other person.
            Action::Press(source, _)
                if kind != DialogKind::Pause && self.holder(source, context) == Some(!seat) =>
            {
                return Transition::Stay;
            }
            _ => {}
        }
        let items = self.items(kind, seat, context);
        let button = selection.update(action, items.len());
        self.dialog = Some(Dialog { kind, seat, selection });
        match button {
            Some(Button::A) => return self.choose(items[selection.0].0, seat, context),
            Some(Button::B) if kind == DialogKind::Opening => self.take_back(context),
            Some(Button::B | Button::Start) if kind == DialogKind::Question => {
                context.submit(PlayerAction::Decline)
            }
            Some(Button::B | Button::Start) => self.dialog = None,
            _ => {}
        }
        Transition::Stay
    }

    fn choose(&mut self, choose: MenuItem, seat: Seat, context: &mut Context) -> Transition {
        match choose {
            MenuItem::PlayOn => self.dialog = None,
            MenuItem::Request(action) => context.submit(action),
            MenuItem::OfferDraw | MenuItem::Resign(_) if self.mode == PlayMode::Remote => {
                self.dialog = None;
                context.submit(if matches!(choose, MenuItem::Resign(_)) {
                    PlayerAction::Resign
                } else {
                    PlayerAction::Propose(Proposal::Draw)
                });
            }
            MenuItem::Solution(index) => {
                self.dialog = None;
                return Transition::Push(Route::Solution(index));
            }
            MenuItem::OfferDraw if self.state.is_person(!seat) => {
                self.dialog = Some(Dialog::new(DialogKind::Draw, !seat));
            }
            MenuItem::OfferDraw => (self.dialog, self.draw_offered) = (None, true),
            MenuItem::AcceptDraw => self.stop(Termination::Agreed, context),
            MenuItem::AskToResign => self.dialog = Some(Dialog::new(DialogKind::Resign, seat)),
            MenuItem::Resign(seat) => self.stop(Termination::Resigned(seat), context),
            MenuItem::Options => return Transition::Push(Route::Options),
            MenuItem::Restart(index) => return Transition::Replace(Route::Puzzle(index)),
            MenuItem::Leave => {
                self.leave(context);
                return Transition::Back;
            }
            MenuItem::Analyse => {
                return Transition::Push(Route::Analysis(self.state.tree(), usize::MAX));
            }
            MenuItem::Do(act) => {
                self.state.undone.clear();
                self.perform(&[act], context);
            }
        }
        Transition::Stay
    }

    pub(super) fn dialog_panel(&self, dialog: &Dialog, context: &Context) -> Vec<Widget> {
        let name = self.state.display_name(dialog.seat);
        let (heading, question) = match dialog.kind {
            DialogKind::Pause if self.mode == PlayMode::Remote => ("Menu", None),
            DialogKind::Pause => ("Paused", None),
            DialogKind::Question => {
                let (heading, wish) = match question(context) {
                    Some(Proposal::TakeBack) => ("Take back?", "would like to take a move back"),
                    _ => ("A draw?", "offers a draw"),
                };
                (heading, Some(format!("{} {wish}.", self.state.display_name(Seat::Second))))
            }
            DialogKind::Resign if self.state.people() == 1 => {
                ("Resign?", Some("You lose this game.".into()))
            }
            DialogKind::Resign if self.shares_controls(context) => {
                ("Resign?", Some("Who gives up?".into()))
            }
            DialogKind::Resign => ("Resign?", Some(format!("{name} loses this game."))),
            DialogKind::Draw => ("A draw?", Some(format!("{name}, do you accept?"))),
            DialogKind::Opening => ("Opening", Some(self.opening_question(&name))),
        };
        let rows = self
            .items(dialog.kind, dialog.seat, context)
            .into_iter()
            .map(|(_, label)| Row::plain(label));
        let mut panel = vec![Widget::heading(heading)];
        panel.extend(question.map(|question| Widget::Text(question, Tone::Plain)));
        panel.push(Widget::Menu(rows.collect(), dialog.selection.0));
        panel
    }
}

fn question(context: &Context) -> Option<Proposal> {
    context.shared()?.asked.map(|(_, proposal)| proposal)
}
