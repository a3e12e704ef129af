//! Steps through a game beside its evaluation graph.

use gomoku_engine::{Game, Score};
use gomoku_records::Tree;

use super::{Action, PlayMode, Route, Screen, Transition};
use crate::{
    Button, Computer, GameState, Reply, Seek, Task,
    context::Context,
    review::{self, MoveVerdict, Reason, Subject, describe},
    serde_as::Named,
    view::{BoardView, Graph, Mark, MoveList, Tone, View, Widget},
    words,
};

pub(super) struct Review {
    subject: Subject,
    /// The game's tree, with any comments and variations.
    tree: Tree,
    /// How many moves are on the board.
    shown: usize,
    /// How many stones of that move's reason are, while it is being stepped through.
    stepped: Option<usize>,
    /// A first score for black after each move, and the share of the work that is done...
    progress: (Vec<Score>, f32),
    /// ...until there is this.
    review: Option<review::Review>,
    /// Present if the marks depend on a rule that nobody has named.
    rule_note: Option<String>,
}

impl Review {
    pub fn new(game: Game, tree: Tree) -> Self {
        let (shown, subject) = (game.history().len(), Subject::new(game, &tree));
        let (stepped, progress, review, rule_note) = Default::default();
        Self { subject, tree, shown, stepped, progress, review, rule_note }
    }

    fn length(&self) -> usize {
        self.subject.game.history().len()
    }

    fn verdicts(&self) -> &[MoveVerdict] {
        self.review.as_ref().map_or(&[], |review| &review.moves)
    }

    /// The verdict on the move that shows.
    fn verdict(&self) -> Option<&MoveVerdict> {
        self.verdicts().get(self.shown.checked_sub(1)?)
    }

    /// Why the move that shows is marked, if it is.
    fn reason(&self) -> Option<&Reason> {
        self.verdict()?.reason.as_ref()
    }

    /// The numbers of the moves that had something wrong with them, with their signs.
    fn faults(&self) -> impl DoubleEndedIterator<Item = (usize, char)> {
        let numbered = self.verdicts().iter().enumerate();
        numbered.filter_map(|(index, verdict)| Some((index + 1, verdict.fault?.sign())))
    }

    fn finish(&mut self, review: review::Review, context: &mut Context) {
        let game = &self.subject.game;
        if self.tree.is_rule_assumed()
            && let Some(Named(other)) = review.other_rule
        {
            let note = format!(
                "No rule is named, so this is for {}; under {other} it would differ.",
                game.rules().rule()
            );
            context.notify(format!("{note} The menu of Your games chooses the rule."));
            self.rule_note = Some(note);
        }
        self.review = Some(review);
    }

    /// Lets the person play the move that shows again. At the end of a lost game, it is the move that
    /// lost it or, until that is known, the loser's last.
    fn retry(&self) -> Transition {
        let Subject { game, winner, .. } = &self.subject;
        let losers_last = game.turns().rposition(|(stone, _)| Some(!stone) == *winner);
        let losing = self.review.as_ref().and_then(|it| it.turning_point).map(|number| number - 1);
        let is_end = self.shown == self.length() && self.reason().is_none();
        let turns =
            losing.or(losers_last).filter(|_| is_end).unwrap_or(self.shown.saturating_sub(1));
        let state = GameState::practice(game.after(turns), Computer::STRONGEST);
        Transition::Push(Route::Play(state, PlayMode::Retry))
    }

    fn annotated(&self) -> Tree {
        let annotate =
            |review: &review::Review| review.annotate(&self.subject.game, self.tree.clone());
        self.review.as_ref().map_or_else(|| self.tree.clone(), annotate)
    }

    /// The analysis board, with the reasons as comments and their lines as variations.
    fn analyse(&self) -> Transition {
        let mut tree = self.annotated();
        tree.close_main_line();
        let shown = review::nodes(&self.subject.game, &tree)[self.shown];
        let path = std::iter::successors(shown, |&node| tree.parent(node));
        let moves = path.filter(|&node| tree.played(node).is_some()).count();
        Transition::Push(Route::Analysis(tree, moves))
    }

    /// What the panel says of the move that shows.
    fn remarks(&self, review: &review::Review) -> Vec<Widget> {
        let mut remarks =
            Vec::from_iter(self.verdict().map(|it| Widget::Text(describe(it.score), Tone::Plain)));
        remarks.extend(review.opening_remark(self.shown).map(|it| Widget::Text(it, Tone::Quiet)));
        let Some(MoveVerdict { fault: Some(fault), reason: Some(reason), best, .. }) =
            self.verdict()
        else {
            let is_end = self.shown == self.length();
            let summary = review.summary(&self.subject.game).filter(|_| is_end);
            remarks.extend(summary.map(|it| Widget::Text(it, Tone::Plain)));
            remarks.extend(
                self.rule_note.iter().filter(|_| is_end).map(|it| Widget::text(it, Tone::Quiet)),
            );
            return remarks;
        };
        let turning =
            if review.turning_point == Some(self.shown) { ": the turning point" } else { "" };
        remarks.extend([
            Widget::Text(words::capital(fault) + turning, Tone::Bad),
            Widget::text(&reason.sentence, Tone::Plain),
            Widget::Legend(Mark::Hint, format!("Better: {best}")),
        ]);
        remarks
    }

    fn step_through(&mut self, stones: usize, button: Button) -> Transition {
        let most = self.reason().map_or(0, |reason| reason.line.len());
        self.stepped = match button {
            Button::Left => Some(stones.saturating_sub(1)),
            Button::Right | Button::A | Button::X => Some(most.min(stones + 1)),
            Button::Up => Some(0),
            Button::Down => Some(most),
            Button::B | Button::Start | Button::Y => None,
        };
        Transition::Stay
    }
}

impl Screen for Review {
    fn name(&self) -> &'static str {
        "review"
    }

    fn enter(&mut self, context: &mut Context) {
        if self.review.is_none() {
            self.progress = Default::default();
            match context.store.review(&self.subject) {
                Some(review) => self.finish(review, context),
                None => drop(context.start_task(Task::Review(self.subject.clone()))),
            }
        }
    }

    fn seek(&mut self, seek: Seek, _: &mut Context) -> bool {
        (self.shown, self.stepped) = (seek.from(self.shown, self.length()), None);
        true
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        let Action::Press(_, button) = action else { return Transition::Stay };
        match (self.stepped, button) {
            (Some(stones), _) => return self.step_through(stones, button),
            (None, Button::X) => self.stepped = self.reason().map(|_| 1),
            _ => {}
        }
        let faults = || self.faults().map(|(number, _)| number);
        self.shown = match button {
            Button::Left => self.shown.saturating_sub(1),
            Button::Right => self.length().min(self.shown + 1),
            Button::Up => faults().rfind(|&number| number < self.shown).unwrap_or(0),
            Button::Down => faults().find(|&number| number > self.shown).unwrap_or(self.length()),
            Button::A => return self.retry(),
            Button::B | Button::Start => return Transition::Back,
            Button::Y => return self.analyse(),
            Button::X => self.shown,
        };
        Transition::Stay
    }

    fn reply(&mut self, reply: Reply, context: &mut Context) -> Transition {
        match reply {
            Reply::Evaluation(score) => self.progress.0.push(score),
            Reply::Reviewing(share) => self.progress.1 = share,
            Reply::Review(review) => {
                context.store.save_review(&self.subject.game, &review);
                self.finish(review, context);
            }
            _ => {}
        }
        Transition::Stay
    }

    fn tree(&self, _: &Context) -> Option<Tree> {
        Some(self.annotated())
    }

    fn moves(&self) -> Option<MoveList> {
        Some(MoveList { game: self.subject.game.clone(), shown: self.shown })
    }

    fn view(&self, context: &Context) -> View {
        let game = &self.subject.game;
        let mut board = BoardView::of(&game.after(self.shown), context.settings().numbers);
        let scores = self.verdicts().iter().map(|verdict| verdict.score);
        let scores = scores.chain(self.progress.0.iter().copied().skip(self.verdicts().len()));
        let graph = Graph {
            values: [0.5].into_iter().chain(scores.map(Score::expectation)).collect(),
            span: self.length() + 1,
            cursor: Some(self.shown),
            flags: self.faults().collect(),
        };
        let played = board.game.turns().next_back();
        let played = played
            .map(|(stone, played)| format!("{}. {} {played}", self.shown, words::capital(stone)));
        let mut panel = vec![
            Widget::heading("Review"),
            Widget::text("Black's chances", Tone::Quiet),
            Widget::Graph(graph),
            Widget::Gap,
            Widget::Text(played.unwrap_or("The start".to_owned()), Tone::Accent),
        ];
        panel.extend(self.review.iter().flat_map(|review| self.remarks(review)));
        board.marks.extend(self.reason().and(self.verdict()).map(|it| (it.best, Mark::Hint)));
        panel.push(Widget::Stretch);
        if self.review.is_none() {
            panel.extend([
                Widget::text("Analysing...", Tone::Quiet),
                Widget::Progress(self.progress.1),
            ]);
        } else if self.stepped.is_some() {
            panel.push(Widget::text(
                "The numbered stones are the engine's line, not the game.",
                Tone::Accent,
            ));
        } else {
            let key = ["?  Mistake", "x  Blunder", "!  Missed win"];
            panel.extend(key.map(|line| Widget::text(line, Tone::Quiet)));
        }
        let mut hints = vec![(Button::Left, "Step"), (Button::Up, "Mistakes")];
        hints.extend([(Button::A, "Try again"), (Button::Y, "Analyse"), (Button::B, "Back")]);
        hints.extend(self.reason().map(|_| (Button::X, "Why")));
        if let Some((stones, Reason { from, line, .. })) = self.stepped.zip(self.reason()) {
            board = BoardView::with_line(&game.after(*from), &line[..stones.min(line.len())]);
            hints = vec![
                (Button::Left, "Step"),
                (Button::Up, "Start or end"),
                (Button::B, "Back to the game"),
            ];
        }
        View::large_board(board, panel, hints)
    }
}
