//! The menus that open over a game.

use gomoku_engine::Stone;

use super::{Action, Go, Playing, Purpose};
use crate::{
    Button, Opening, Seat, Stoppage,
    context::Context,
    screens::{Choice, setup::Setup},
    view::{Row, Tone, Widget},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Pause,
    Resign,
    /// One person offers the other a draw.
    Draw,
    /// Swap2's choice.
    Colour,
}

impl Topic {
    pub fn name(self) -> &'static str {
        ["pause", "resign", "draw-offer", "swap2"][self as usize]
    }
}

pub(super) struct Dialog {
    pub topic: Topic,
    /// Who is being asked.
    seat: Seat,
    choice: Choice,
}

impl Dialog {
    pub fn new(topic: Topic, seat: Seat) -> Self {
        Self { topic, seat, choice: Choice::default() }
    }
}

#[derive(Clone, Copy)]
enum Reply {
    PlayOn,
    OfferDraw,
    AcceptDraw,
    AskToResign,
    Resign,
    Options,
    Restart(usize),
    Leave,
    Take(Stone),
    AddTwo,
}

impl Playing {
    fn replies(&self, topic: Topic) -> Vec<(Reply, &'static str)> {
        use Reply::*;
        let (resume, options) = ((PlayOn, "Resume"), (Options, "Options"));
        match (topic, self.purpose) {
            (Topic::Pause, Purpose::Puzzle(index)) => {
                vec![resume, (Restart(index), "Start again"), options, (Leave, "All puzzles")]
            }
            (Topic::Pause, Purpose::Retry) => vec![resume, options, (Leave, "Back to review")],
            (Topic::Pause, _) if self.contest.people() == 0 => {
                vec![resume, options, (Leave, "Leave")]
            }
            (Topic::Pause, _) => vec![
                resume,
                (OfferDraw, "Offer a draw"),
                (AskToResign, "Resign"),
                options,
                (Leave, "Save and leave"),
            ],
            (Topic::Resign, _) => vec![(PlayOn, "Play on"), (Resign, "Resign")],
            (Topic::Draw, _) => vec![(PlayOn, "Play on"), (AcceptDraw, "Accept")],
            (Topic::Colour, _) => {
                let colours =
                    [(Take(Stone::Black), "Take black"), (Take(Stone::White), "Take white")];
                let more =
                    (self.contest.opening == Opening::Three).then_some((AddTwo, "Add two stones"));
                colours.into_iter().chain(more).collect()
            }
        }
    }

    pub(super) fn converse(&mut self, action: Action, context: &mut Context) -> Go {
        let Some(&Dialog { topic, seat, mut choice }) = self.dialog.as_ref() else {
            return Go::Stay;
        };
        match action {
            Action::PadLost | Action::Press(_, Button::Start) if topic == Topic::Colour => {
                self.dialog = Some(Dialog::new(Topic::Pause, seat));
                return Go::Stay;
            }
            // Nobody answers a question that was put to the other person.
            Action::Press(source, _)
                if topic != Topic::Pause && self.holder(source, context) == Some(!seat) =>
            {
                return Go::Stay;
            }
            _ => {}
        }
        let replies = self.replies(topic);
        let button = choice.follow(action, replies.len());
        self.dialog = Some(Dialog { topic, seat, choice });
        match button {
            Some(Button::A) => return self.reply(replies[choice.0].0, seat, context),
            Some(Button::B) if topic == Topic::Colour => self.take_back(context),
            Some(Button::B | Button::Start) => self.dialog = None,
            _ => {}
        }
        Go::Stay
    }

    fn reply(&mut self, reply: Reply, seat: Seat, context: &mut Context) -> Go {
        match reply {
            Reply::PlayOn => self.dialog = None,
            Reply::OfferDraw if self.contest.is_person(!seat) => {
                self.dialog = Some(Dialog::new(Topic::Draw, !seat));
            }
            Reply::OfferDraw => (self.dialog, self.draw_offered) = (None, true),
            Reply::AcceptDraw => self.stop(Stoppage::Agreed, context),
            Reply::AskToResign => self.dialog = Some(Dialog::new(Topic::Resign, seat)),
            Reply::Resign => self.stop(Stoppage::Resigned(seat), context),
            Reply::Options => return Go::Push(Box::new(Setup::options())),
            Reply::Restart(index) => return Go::Replace(Box::new(Self::puzzle(index))),
            Reply::Leave => return Go::Back,
            Reply::Take(stone) => self.take(stone, context),
            Reply::AddTwo => {
                self.contest.opening = Opening::Five;
                self.moved_on(Vec::new(), context);
            }
        }
        Go::Stay
    }

    pub(super) fn dialog_panel(&self, dialog: &Dialog) -> Vec<Widget> {
        let name = self.contest.name(dialog.seat);
        let (heading, question) = match dialog.topic {
            Topic::Pause => ("Paused", None),
            Topic::Resign if self.contest.people() == 1 => {
                ("Resign?", Some("You lose this game.".into()))
            }
            Topic::Resign => ("Resign?", Some(format!("{name} loses this game."))),
            Topic::Draw => ("A draw?", Some(format!("{name}, do you accept?"))),
            Topic::Colour if self.contest.people() == 1 => {
                ("Swap2", Some("Choose. White moves next.".into()))
            }
            Topic::Colour => ("Swap2", Some(format!("{name} chooses. White moves next."))),
        };
        let rows = self.replies(dialog.topic).into_iter().map(|(_, label)| Row::plain(label));
        let mut panel = vec![Widget::heading(heading)];
        panel.extend(question.map(|question| Widget::Text(question, Tone::Plain)));
        panel.push(Widget::Menu(rows.collect(), dialog.choice.0));
        panel
    }
}
