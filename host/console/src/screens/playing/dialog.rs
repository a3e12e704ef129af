//! The menus that open over a game.

use gomoku_engine::{Act, Duty, Procedure, Stone};

use super::{Action, Go, Playing, Purpose};
use crate::{
    Button, Seat, Stoppage,
    context::Context,
    link::{Deed, Proposal},
    screens::{Choice, Route},
    view::{Row, Tone, Widget},
    words,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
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
    Analyse,
    Solution(usize),
    Request(Deed),
    Do(Act),
}

impl Playing {
    pub(super) fn dialog_name(&self, topic: Topic) -> &'static str {
        let is_swap2 = self.contest.procedure() == Some(Procedure::Swap2);
        ["pause", "resign", "draw-offer", if is_swap2 { "swap2" } else { "opening" }, "question"]
            [topic as usize]
    }

    /// What the procedure's other way is called.
    pub(super) fn branch(&self) -> &'static str {
        if self.contest.procedure() == Some(Procedure::Swap2) {
            "Add two stones"
        } else {
            "Offer ten fifths"
        }
    }

    fn opening_replies(&self) -> Vec<(Reply, String)> {
        let take = Stone::BOTH.map(|stone| (Reply::Do(Act::Take(stone)), format!("Take {stone}")));
        let declare = |count| (Reply::Do(Act::Declare(count)), words::count(count.into(), "move"));
        match self.contest.stage().map(|stage| stage.duty()) {
            Some(Duty::Declare(most)) => (1..=most).map(declare).collect(),
            Some(Duty::ChooseOrBranch) => take
                .into_iter()
                .chain([(Reply::Do(Act::Branch), self.branch().to_owned())])
                .collect(),
            _ => take.into(),
        }
    }

    /// What is asked in the opening, of a player who is called `name` unless they play alone.
    fn opening_question(&self, name: &str) -> String {
        let (alone, stage) = (self.contest.people() == 1, self.contest.stage());
        let mover = words::capital(self.contest.game.to_move());
        let next = stage.and_then(|it| {
            it.after(&mut self.contest.game.clone(), Act::Take(it.holder())).ok()?
        });
        let sequel = match (stage.map(|it| it.duty()), next) {
            (Some(Duty::Declare(_)), _) => "How many fifth moves must black offer?".to_owned(),
            (_, Some(next)) if next.duty() == Duty::Offer => {
                format!("Black then offers {}.", words::count(next.fifths().into(), "fifth move"))
            }
            _ => format!("{mover} moves next."),
        };
        if alone { format!("Choose. {sequel}") } else { format!("{name} chooses. {sequel}") }
    }

    fn replies(&self, topic: Topic, context: &Context) -> Vec<(Reply, String)> {
        use Reply::*;
        let (resume, options) = ((PlayOn, "Resume"), (Options, "Options"));
        let analyse = (!self.contest.serious).then_some((Analyse, "Analyse"));
        let replies = match (topic, self.purpose) {
            (Topic::Pause, Purpose::Puzzle(index)) => {
                vec![
                    resume,
                    (Restart(index), "Start again"),
                    (Solution(index), "The solution"),
                    options,
                    (Leave, "All puzzles"),
                ]
            }
            (Topic::Pause, Purpose::Retry) => vec![resume, options, (Leave, "Back to review")],
            (Topic::Pause, _) => {
                let (mut replies, is_played) = (vec![resume], self.contest.people() > 0);
                let ends = [(OfferDraw, "Offer a draw"), (AskToResign, "Resign")];
                replies
                    .extend(ends.into_iter().filter(|_| is_played).chain([options]).chain(analyse));
                replies.push((Leave, if is_played { "Save and leave" } else { "Leave" }));
                replies
            }
            (Topic::Resign, _) => vec![(PlayOn, "Play on"), (Resign, "Resign")],
            (Topic::Draw, _) => vec![(PlayOn, "Play on"), (AcceptDraw, "Accept")],
            (Topic::Question, _) => {
                let yes = question(context).map(|it| (Request(Deed::Propose(it)), "Yes"));
                [(Request(Deed::Decline), "No")].into_iter().chain(yes).collect()
            }
            (Topic::Opening, _) => return self.opening_replies(),
        };
        replies.into_iter().map(|(reply, label)| (reply, label.to_owned())).collect()
    }

    pub(super) fn converse(&mut self, action: Action, context: &mut Context) -> Go {
        let Some(&Dialog { topic, seat, mut choice }) = self.dialog.as_ref() else {
            return Go::Stay;
        };
        match action {
            Action::PadLost | Action::Press(_, Button::Start) if topic == Topic::Opening => {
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
        let replies = self.replies(topic, context);
        let button = choice.follow(action, replies.len());
        self.dialog = Some(Dialog { topic, seat, choice });
        match button {
            Some(Button::A) => return self.reply(replies[choice.0].0, seat, context),
            Some(Button::B) if topic == Topic::Opening => self.take_back(context),
            Some(Button::B | Button::Start) if topic == Topic::Question => {
                context.request(Deed::Decline)
            }
            Some(Button::B | Button::Start) => self.dialog = None,
            _ => {}
        }
        Go::Stay
    }

    fn reply(&mut self, reply: Reply, seat: Seat, context: &mut Context) -> Go {
        match reply {
            Reply::PlayOn => self.dialog = None,
            Reply::Request(deed) => context.request(deed),
            Reply::OfferDraw | Reply::Resign if self.purpose == Purpose::Remote => {
                self.dialog = None;
                context.request(if matches!(reply, Reply::Resign) {
                    Deed::Resign
                } else {
                    Deed::Propose(Proposal::Draw)
                });
            }
            Reply::Solution(index) => {
                self.dialog = None;
                return Go::Push(Route::Solution(index));
            }
            Reply::OfferDraw if self.contest.is_person(!seat) => {
                self.dialog = Some(Dialog::new(Topic::Draw, !seat));
            }
            Reply::OfferDraw => (self.dialog, self.draw_offered) = (None, true),
            Reply::AcceptDraw => self.stop(Stoppage::Agreed, context),
            Reply::AskToResign => self.dialog = Some(Dialog::new(Topic::Resign, seat)),
            Reply::Resign => self.stop(Stoppage::Resigned(seat), context),
            Reply::Options => return Go::Push(Route::Options),
            Reply::Restart(index) => return Go::Replace(Route::Puzzle(index)),
            Reply::Leave => return Go::Back,
            Reply::Analyse => {
                return Go::Push(Route::Analysis(self.contest.tree(), usize::MAX));
            }
            Reply::Do(act) => {
                self.undone.clear();
                self.perform(&[act], context);
            }
        }
        Go::Stay
    }

    pub(super) fn dialog_panel(&self, dialog: &Dialog, context: &Context) -> Vec<Widget> {
        let name = self.contest.title(dialog.seat);
        let (heading, question) = match dialog.topic {
            Topic::Pause if self.purpose == Purpose::Remote => ("Menu", None),
            Topic::Pause => ("Paused", None),
            Topic::Question => {
                let (heading, wish) = match question(context) {
                    Some(Proposal::TakeBack) => ("Take back?", "would like to take a move back"),
                    _ => ("A draw?", "offers a draw"),
                };
                (heading, Some(format!("{} {wish}.", self.contest.title(Seat::Second))))
            }
            Topic::Resign if self.contest.people() == 1 => {
                ("Resign?", Some("You lose this game.".into()))
            }
            Topic::Resign => ("Resign?", Some(format!("{name} loses this game."))),
            Topic::Draw => ("A draw?", Some(format!("{name}, do you accept?"))),
            Topic::Opening => ("Opening", Some(self.opening_question(&name))),
        };
        let rows =
            self.replies(dialog.topic, context).into_iter().map(|(_, label)| Row::plain(label));
        let mut panel = vec![Widget::heading(heading)];
        panel.extend(question.map(|question| Widget::Text(question, Tone::Plain)));
        panel.push(Widget::Menu(rows.collect(), dialog.choice.0));
        panel
    }
}

fn question(context: &Context) -> Option<Proposal> {
    context.table()?.asked.map(|(_, proposal)| proposal)
}
