//! How a game in progress looks.

use std::time::Duration;

use gomoku_engine::{Duty, NamedOpening, Point, Stage, Stone};

use super::{DROP, DialogKind, LINE, PlayMode, Playing};
use crate::{
    Button, Puzzle, Seat,
    coach::Advice,
    context::Context,
    review,
    view::{BoardView, Card, Mark, Tone, View, Widget},
    words,
};

const ANY_WIN: &str = "Keep making threats until you have five. Any way of winning counts.";

impl Playing {
    pub(super) fn show(&self, context: &Context) -> View {
        let mut panel = match self.mode {
            PlayMode::Puzzle(index) => {
                let grade = Puzzle::GRADES[Puzzle::all()[index].grade];
                let heading = Widget::heading(format!("Puzzle {}", index + 1));
                vec![
                    heading,
                    Widget::text(grade, Tone::Quiet),
                    Widget::Gap,
                    Widget::text(ANY_WIN, Tone::Plain),
                ]
            }
            _ => Seat::BOTH.map(|seat| Widget::Card(self.card(seat, context))).to_vec(),
        };
        match &self.dialog {
            Some(dialog) => panel.extend(self.dialog_panel(dialog, context)),
            None => panel.extend(self.status(context)),
        }
        View::large_board(self.board(context), panel, self.hints())
    }

    fn board(&self, context: &Context) -> BoardView {
        let game = &self.state.game;
        let since = |start: Duration, span: Duration| {
            (context.now.saturating_sub(start).as_secs_f32() / span.as_secs_f32()).min(1.0)
        };
        let mut board = BoardView::of(game, context.settings().numbers);
        let active = self.state.people() > 0 && self.dialog.is_none() && !self.is_over();
        board.cursor = active.then_some(self.cursor);
        board.falling = self.drop_start.map(|drop_start| since(drop_start, DROP));
        if self.is_over() {
            board.line = since(self.changed_at + DROP, LINE);
        }
        board.remark.clone_from(&self.remark);
        if let Some(Advice { threat, offers, .. }) = self.coaching(context) {
            board.marks.extend(threat.iter().map(|&point| (point, Mark::Threat)));
            board.marks.extend(offers.iter().map(|&point| (point, Mark::Suggestion)));
        }
        board.marks.extend(game.forbidden().into_iter().map(|point| (point, Mark::Forbidden)));
        let offers = self.state.stage().into_iter().flat_map(Stage::offers);
        board.marks.extend(offers.map(|point| (point, Mark::Proposal(Stone::Black))));
        board.marks.extend(self.hint().map(|(point, _)| (point, Mark::Hint)));
        board.marks.extend(self.ghost.map(|point| (point, Mark::Ghost(game.to_move()))));
        board
    }

    fn coaching(&self, context: &Context) -> Option<&Advice> {
        self.engine.advice.as_ref().filter(|_| self.coaches(context))
    }

    /// The move, and what it does.
    fn hint(&self) -> Option<(Point, &str)> {
        let advice = self.engine.advice.as_ref().filter(|_| self.engine.hint_wanted)?;
        advice.hint.as_ref().map(|(point, why)| (*point, &why[..]))
    }

    fn card(&self, seat: Seat, context: &Context) -> Card {
        let mut state = self.state.clone();
        state.charge(self.thinking_time(context));
        let mut card = Card::of(&state, seat);
        if let Some(pad) = self.pad(seat, context) {
            card.detail = format!("{}, pad {}", card.detail, u32::from(pad) + 1);
        }
        if self.mode == PlayMode::Remote && !state.clock.is_timed() {
            return Card { clock: String::new(), ..card };
        }
        // An untimed game's clocks move only with the stones, so an idle board draws nothing.
        if !state.clock.is_timed() {
            card.clock =
                words::minutes(Duration::from_secs((self.used_ms[seat as usize] / 1000).into()));
        }
        card
    }

    fn status(&self, context: &Context) -> Vec<Widget> {
        let game = &self.state.game;
        let (headline, tone) = self.headline(context);
        let mut panel = vec![Widget::Text(headline, tone)];
        if self.engine.hint_wanted && self.engine.advice.is_none() {
            panel.push(Widget::text("Looking for a hint...", Tone::Quiet));
        } else if let Some((point, why)) = self.hint() {
            panel.push(Widget::Legend(Mark::Hint, format!("Try {point}.")));
            panel.push(Widget::Text(format!("It {why}."), Tone::Plain));
        } else if let Some(advice) = self.coaching(context) {
            panel.extend(
                advice
                    .offers
                    .first()
                    .map(|_| Widget::Legend(Mark::Suggestion, "Good moves".into())),
            );
            panel.extend(
                advice.threat.first().map(|_| Widget::Legend(Mark::Threat, "Their threat".into())),
            );
        }
        if !game.forbidden().is_empty() {
            panel.push(Widget::Legend(Mark::Forbidden, "Forbidden".into()));
        }
        panel.push(Widget::Stretch);
        // A short search would give away a proved win, and no search a deliberate weak move.
        let search = self.search.filter(|_| !self.state.serious).zip(context.hardware);
        panel.extend(search.map(|(search, hardware)| search.widget(hardware)));
        if let Some(score) =
            self.score.filter(|_| self.shows_evaluation(context) && !self.is_over())
        {
            panel.push(Widget::EvaluationBar(score.expectation()));
            let (verdict, is_chance) = (review::describe(score), score.plies_to_end().is_none());
            let unit = if is_chance && verdict.ends_with('%') { " to win" } else { "" };
            panel.push(Widget::Text(verdict + unit, Tone::Plain));
        }
        let opening = NamedOpening::of(game).filter(|_| self.state.procedure().is_some());
        panel.extend(opening.map(|name| Widget::Text(name.to_string(), Tone::Quiet)));
        panel.extend(words::last_move(game).map(|line| Widget::Text(line, Tone::Quiet)));
        panel.push(Widget::Text(words::rules(game.rules()), Tone::Quiet));
        panel
    }

    fn headline(&self, context: &Context) -> (String, Tone) {
        let state = &self.state;
        let name = state.display_name(state.actor());
        let situation = self.coaching(context).and_then(|advice| advice.situation.clone());
        if let Some(link_status) =
            self.link_status(context).filter(|_| !self.is_over() && self.mode == PlayMode::Remote)
        {
            return link_status;
        }
        let text = match (self.mode, state.stage()) {
            _ if self.is_over() => state.reason(),
            (PlayMode::Attract, _) => "Demo".to_owned(),
            _ if self.draw_offered => "The computer weighs your offer...".to_owned(),
            _ if !self.is_persons_turn() => return ("Thinking...".to_owned(), Tone::Quiet),
            _ if self.ghost.is_some() => "Press again to play".to_owned(),
            _ if Card::of(state, state.actor()).hurried => {
                return ("Hurry! Your time is nearly up.".to_owned(), Tone::Bad);
            }
            _ if situation.is_some() => situation.unwrap_or_default(),
            (PlayMode::Puzzle(index), _) => return self.task(index),
            (_, Some(stage)) => self.duty(stage),
            _ if state.people() == 1 => "Your turn".to_owned(),
            _ => format!("{name} to play"),
        };
        (text, Tone::Accent)
    }

    fn duty(&self, stage: Stage) -> String {
        let (game, procedure) = (&self.state.game, stage.procedure().title());
        let place = match stage.duty() {
            Duty::Offer => {
                let (number, total) = (stage.offers().count() + 1, stage.fifths());
                return format!("{procedure}: offer fifth move {number} of {total}");
            }
            Duty::Pick => return format!("{procedure}: pick black's fifth move"),
            Duty::Lay(Some(0)) => " in the centre".to_owned(),
            Duty::Lay(Some(reach)) => format!(" in the central {0} x {0}", 2 * reach + 1),
            _ => String::new(),
        };
        format!("{procedure}: lay stone {}, {}{place}", game.moves().len() + 1, game.to_move())
    }

    fn task(&self, index: usize) -> (String, Tone) {
        let latest = self.defences().checked_sub(1).and_then(|last| self.remaining.get(last));
        match latest {
            None => (Puzzle::all()[index].task(), Tone::Accent),
            Some(&Some(moves)) => (format!("Good. Now win in {moves}"), Tone::Good),
            Some(None) => ("No forced win in sight. Take back, or play on.".to_owned(), Tone::Bad),
        }
    }

    fn hints(&self) -> Vec<(Button, &'static str)> {
        match &self.dialog {
            _ if self.mode == PlayMode::Attract => {
                vec![(Button::A, "Press any button to play")]
            }
            Some(dialog) => {
                let leave = if dialog.kind == DialogKind::Opening {
                    (Button::Start, "Pause")
                } else {
                    (Button::B, "Back")
                };
                vec![(Button::Up, "Choose"), (Button::A, "Select"), leave]
            }
            None if self.state.people() == 0 => vec![(Button::Start, "Pause")],
            None if self.ghost.is_some() => vec![(Button::A, "Confirm"), (Button::B, "Cancel")],
            None if self.state.serious => vec![(Button::A, "Place"), (Button::Start, "Pause")],
            None if self.mode == PlayMode::Remote => {
                vec![
                    (Button::A, "Place"),
                    (Button::B, "Ask to take back"),
                    (Button::Y, "Hint"),
                    (Button::Start, "Menu"),
                ]
            }
            None => vec![
                (Button::A, "Place"),
                (Button::B, "Take back"),
                (Button::X, "Redo"),
                (Button::Y, "Hint"),
                (Button::Start, "Pause"),
            ],
        }
    }
}
