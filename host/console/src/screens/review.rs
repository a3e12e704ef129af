//! Steps through a game beside its evaluation graph.

use gomoku_engine::{Game, Move, Score};
use gomoku_records::Tree;

use super::{Action, PlayMode, Route, Screen, Transition};
use crate::{
    Button, Computer, GameState, Reply, Seek, Task,
    context::Context,
    review::{MoveVerdict, Reason, describe},
    view::{BoardView, Graph, Mark, MoveList, Tone, View, Widget},
    words,
};

pub(super) struct Review {
    game: Game,
    /// Its tree, with any comments and variations.
    tree: Tree,
    /// How many moves are on the board.
    shown: usize,
    /// How many stones of that move's reason are, while it is being stepped through.
    stepped: Option<usize>,
    /// For black after each move that has been looked at so far.
    scores: Vec<Score>,
    /// One of each for each move, once all have been.
    verdicts: Vec<MoveVerdict>,
    reasons: Vec<Option<Reason>>,
}

impl Review {
    pub fn new(game: Game, tree: Tree) -> Self {
        Self {
            shown: game.history().len(),
            game,
            tree,
            stepped: None,
            scores: Vec::new(),
            verdicts: Vec::new(),
            reasons: Vec::new(),
        }
    }

    fn length(&self) -> usize {
        self.game.history().len()
    }

    /// Why the move that shows is marked, if it is.
    fn reason(&self) -> Option<&Reason> {
        self.reasons.get(self.shown.checked_sub(1)?)?.as_ref()
    }

    /// The numbers of the moves that had something wrong with them, with their signs.
    fn faults(&self) -> impl DoubleEndedIterator<Item = (usize, char)> {
        let numbered = self.verdicts.iter().enumerate();
        numbered.filter_map(|(index, verdict)| Some((index + 1, verdict.fault?.sign())))
    }

    /// Lets the person play the move that shows again.
    fn retry(&self) -> Transition {
        let state =
            GameState::practice(self.game.after(self.shown.saturating_sub(1)), Computer::STRONGEST);
        Transition::Push(Route::Play(state, PlayMode::Retry))
    }

    /// The analysis board, with the reasons as comments and their lines as variations.
    fn analyse(&self) -> Transition {
        let mut tree = self.tree.clone();
        let moves: Vec<_> = tree.main_line().filter(|&node| tree.played(node).is_some()).collect();
        tree.close_main_line();
        // A file that edits its board has moves before those of the game.
        let skipped = moves.len().saturating_sub(self.length());
        for (turns, (reason, &node)) in self.reasons.iter().zip(&moves[skipped..]).enumerate() {
            let Some(Reason { sentence, from, line, .. }) = reason else { continue };
            tree.set_comment(node, format!("{sentence} {}", tree.comment(node)).trim_end());
            let start = if *from > turns { Some(node) } else { tree.parent(node) };
            line.iter()
                .try_fold(start.unwrap_or(node), |at, &point| tree.play(at, Move::At(point)))
                .ok();
        }
        Transition::Push(Route::Analysis(tree, skipped + self.shown))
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
        if self.verdicts.len() < self.length() {
            self.scores.clear();
            self.verdicts.clear();
            context.start_task(Task::Review(self.game.clone()));
        }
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

    fn seek(&mut self, seek: Seek, _: &mut Context) -> bool {
        (self.shown, self.stepped) = (seek.from(self.shown, self.length()), None);
        true
    }

    fn reply(&mut self, reply: Reply, _: &mut Context) -> Transition {
        match reply {
            Reply::Evaluation(score) => self.scores.push(score),
            Reply::Reasons(reasons) => self.reasons = reasons,
            Reply::Verdict(verdict) => self.verdicts.push(verdict),
            _ => {}
        }
        Transition::Stay
    }

    fn tree(&self, _: &Context) -> Option<Tree> {
        Some(self.tree.clone())
    }

    fn moves(&self) -> Option<MoveList> {
        Some(MoveList { game: self.game.clone(), shown: self.shown })
    }

    fn view(&self, context: &Context) -> View {
        let mut board = BoardView::of(&self.game.after(self.shown), context.settings().numbers);
        let scores = self.verdicts.iter().map(|verdict| verdict.score);
        let scores = scores.chain(self.scores.iter().copied().skip(self.verdicts.len()));
        let graph = Graph {
            values: [0.5].into_iter().chain(scores.map(Score::expectation)).collect(),
            span: self.length() + 1,
            cursor: Some(self.shown),
            flags: self.faults().collect(),
        };
        let mut panel = vec![
            Widget::heading("Review"),
            Widget::text("Black's chances", Tone::Quiet),
            Widget::Graph(graph),
            Widget::Gap,
        ];
        match board.game.turns().next_back() {
            None => panel.push(Widget::text("The start", Tone::Accent)),
            Some((stone, played)) => {
                let colour = words::capital(stone);
                panel
                    .push(Widget::Text(format!("{}. {colour} {played}", self.shown), Tone::Accent));
            }
        }
        if let Some(verdict) = self.shown.checked_sub(1).and_then(|index| self.verdicts.get(index))
        {
            panel.push(Widget::Text(describe(verdict.score), Tone::Plain));
            if let Some(fault) = verdict.fault {
                panel.push(Widget::Text(words::capital(fault), Tone::Bad));
                panel
                    .extend(self.reason().map(|it| Widget::Text(it.sentence.clone(), Tone::Plain)));
                panel.push(Widget::Legend(Mark::Hint, format!("Better: {}", verdict.best)));
                board.marks.push((verdict.best, Mark::Hint));
            }
        }
        panel.push(Widget::Stretch);
        if self.verdicts.len() < self.length() {
            panel.push(Widget::text("Analysing...", Tone::Quiet));
            panel.push(Widget::Progress(self.scores.len() as f32 / self.length() as f32));
        } else {
            let key = ["?  Mistake", "x  Blunder", "!  Missed win"];
            panel.extend(key.map(|line| Widget::text(line, Tone::Quiet)));
        }
        let mut hints = vec![(Button::Left, "Step"), (Button::Up, "Mistakes")];
        hints.extend([(Button::A, "Try again"), (Button::Y, "Analyse"), (Button::B, "Back")]);
        hints.extend(self.reason().map(|_| (Button::X, "Why")));
        if let Some((stones, Reason { from, line, .. })) = self.stepped.zip(self.reason()) {
            board = BoardView::with_line(&self.game.after(*from), &line[..stones.min(line.len())]);
            hints = vec![
                (Button::Left, "Step"),
                (Button::Up, "Start or end"),
                (Button::B, "Back to the game"),
            ];
        }
        View::large_board(board, panel, hints)
    }
}
