//! What the analysis board's menu offers.

use gomoku_engine::{Move, Rules};
use gomoku_records::{NodeId, Tree};

use super::{Action, Analysis, Deletion, Editor, Focus, Query, Selection, Transition};
use crate::screens::{Route, setting::Setting};
use crate::{Button, Opponent, context::Context, view::Row, words};

/// A page of a comment has this many lines of this many columns, which fit the panel in any letters
/// but a run of the widest.
const PAGE_LINES: usize = 16;
const LINE_COLUMNS: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Command {
    Ask(Query),
    Exclude,
    Change(Setting),
    SetUp,
    Pass,
    NextVariation,
    ShowSetUp,
    Promote,
    Delete,
    Undo,
    Read,
    Note,
    AddToBook,
    PlayOn,
    Save,
    Leave,
}

impl Analysis {
    fn siblings(&self) -> Vec<NodeId> {
        self.tree.parent(self.node).map_or(Vec::new(), |it| self.branches(it).collect())
    }

    fn is_blank(&self) -> bool {
        self.branches(NodeId::ROOT).next().is_none()
            && self.game.stone_count() == 0
            && self.deleted.is_empty()
    }

    pub(super) fn commands(&self) -> Vec<Command> {
        use Command::*;
        let in_play = self.game.outcome().is_none();
        let is_blank = self.is_blank();
        let offers = [
            (Ask(Query::Best), true),
            (Ask(Query::Defences), true),
            (Ask(Query::Balance), true),
            (Ask(Query::Proof), true),
            (Ask(Query::Book), true),
            (Exclude, in_play && self.game.board().get(self.cursor).is_none()),
            (SetUp, true),
            (Change(Setting::Rule), true),
            (Change(Setting::Size), is_blank),
            (Pass, in_play),
            (NextVariation, self.siblings().len() > 1),
            (ShowSetUp, self.set_up_branch().is_some()),
            (Promote, self.tree.main_line().all(|node| node != self.node)),
            (Delete, self.node != NodeId::ROOT),
            (Undo, !self.deleted.is_empty()),
            (Read, !self.comment_pages().is_empty()),
            (Note, true),
            (AddToBook, !is_blank),
            (PlayOn, in_play),
            (Save, true),
            (Leave, true),
        ];
        offers.into_iter().filter_map(|(command, applies)| applies.then_some(command)).collect()
    }

    pub(super) fn row(&self, command: Command, context: &Context) -> Row {
        Row::plain(match command {
            Command::Ask(query) => query.name(),
            Command::Exclude => {
                let verb = if self.excluded.contains(&self.cursor) { "Allow" } else { "Exclude" };
                return Row::plain(format!("{verb} {}", self.cursor));
            }
            Command::Change(setting) => {
                return setting.row(&self.settings(context), &context.store);
            }
            Command::SetUp => "Set up stones",
            Command::Pass => "Pass",
            Command::NextVariation => "Next variation",
            Command::ShowSetUp => "Show set-up",
            Command::Promote => "Make main line",
            Command::Delete => "Delete from here",
            Command::Undo => "Undo delete",
            Command::Read => "Read comment",
            Command::Note => "Write a note",
            Command::AddToBook => "Add to book",
            Command::PlayOn => "Play from here",
            Command::Save => "Save as SGF",
            Command::Leave => "Leave",
        })
    }

    fn settings(&self, context: &Context) -> crate::Settings {
        crate::Settings { rules: self.tree.rules(), ..context.settings().clone() }
    }

    pub(super) fn on_menu_action(
        &mut self,
        mut selection: Selection,
        action: Action,
        context: &mut Context,
    ) -> Transition {
        let commands = self.commands();
        let button = selection.update(action, commands.len());
        self.focus = Focus::Menu(selection);
        match (button, commands[selection.0]) {
            (Some(Button::B | Button::Start), _) => self.focus = Focus::Board,
            (
                Some(button @ (Button::A | Button::Left | Button::Right)),
                Command::Change(setting),
            ) => {
                let mut settings = self.settings(context);
                setting.change(&mut settings, button != Button::Left, &context.store);
                self.change_rules(settings.rules, context);
                let row = self.commands().iter().position(|&it| it == Command::Change(setting));
                self.focus = Focus::Menu(Selection(row.unwrap_or(0)));
            }
            (Some(Button::A), command) => return self.run_command(command, context),
            _ => {}
        }
        Transition::Stay
    }

    /// Keeps the stones, and goes back to where the game ends if that is now sooner.
    fn change_rules(&mut self, rules: Rules, context: &mut Context) {
        if self.is_blank() {
            (self.tree, self.node, self.cursor) = (Tree::new(rules), NodeId::ROOT, rules.centre());
        } else if rules.size() == self.tree.rules().size() {
            self.tree.change_rules(rules);
        } else {
            return context.notify("That rule needs a larger board.");
        }
        self.has_changed = self.id.is_some() || !self.is_blank();
        let mut path = std::iter::successors(Some(self.node), |&node| self.tree.parent(node));
        let node = path.find(|&node| self.tree.game_at(node).is_ok());
        self.go_to(node.unwrap_or(NodeId::ROOT), context);
    }

    fn run_command(&mut self, command: Command, context: &mut Context) -> Transition {
        self.focus = Focus::Board;
        match command {
            Command::Ask(query) => {
                self.query = query;
                self.restart_search(context);
            }
            Command::Exclude => {
                let same = [vec![self.cursor], self.game.twins(self.cursor)].concat();
                match self.excluded.contains(&self.cursor) {
                    true => self.excluded.retain(|point| !same.contains(point)),
                    false => self.excluded.extend(same),
                }
                self.restart_search(context);
            }
            Command::Change(_) => {}
            Command::SetUp => self.focus = Focus::Editor(Box::new(Editor::of(&self.game))),
            Command::Pass => self.play(Move::Pass, context),
            Command::NextVariation => {
                self.go_to(crate::screens::cycle(&self.siblings(), self.node, true), context);
            }
            Command::ShowSetUp => {
                self.set_up_branch().into_iter().for_each(|it| self.go_to(it, context))
            }
            Command::Promote => {
                self.tree.promote(self.node);
                self.tree.set_ruling(None);
                self.has_changed = true;
            }
            Command::Delete => self.delete(context),
            Command::Undo => self.undo_delete(context),
            Command::Read => self.focus = Focus::Comment(0),
            Command::Note => self.start_note(context),
            Command::AddToBook => self.add_tree_to_book(context),
            Command::PlayOn => {
                return Transition::Push(Route::PlayFrom(Opponent::Computer, self.game.clone()));
            }
            Command::Save => (self.has_changed, self.awaits_save) = (true, true),
            Command::Leave => return self.leave(context),
        }
        Transition::Stay
    }

    fn delete(&mut self, context: &mut Context) {
        let (node, parent) = (self.node, self.tree.parent(self.node).unwrap_or(NodeId::ROOT));
        let index = self.tree.children(parent).position(|child| child == node).unwrap_or(0);
        let ruling = self.tree.ruling().filter(|_| self.tree.main_line().any(|it| it == node));
        if ruling.is_some() {
            self.tree.set_ruling(None);
        }
        self.tree.remove(node);
        self.deleted.push(Deletion { node, index, ruling });
        (self.has_changed, self.redo_stack) = (true, Vec::new());
        self.go_to(parent, context);
        context.notify("Deleted. The menu can undo that.");
    }

    fn undo_delete(&mut self, context: &mut Context) {
        let Some(Deletion { node, index, ruling }) = self.deleted.pop() else { return };
        self.tree.restore(node, index);
        if ruling.is_some() && self.tree.main_line().any(|it| it == node) {
            self.tree.set_ruling(ruling.as_ref());
        }
        self.has_changed = true;
        self.go_to(node, context);
    }

    pub(super) fn comment_pages(&self) -> Vec<String> {
        let comment = words::one_line(&self.known.comment);
        let lines = words::wrap(&comment, |line| words::columns(line) <= LINE_COLUMNS);
        // Each page is cut from the text itself, since a line may end where that has no space.
        let mut rest = &comment[..];
        let page = |lines: &[String]| {
            let start = rest.trim_start();
            rest = lines.iter().fold(start, |rest, line| &rest.trim_start()[line.len()..]);
            start[..start.len() - rest.len()].to_owned()
        };
        lines.chunks(PAGE_LINES).map(page).filter(|page| !page.is_empty()).collect()
    }

    pub(super) fn on_comment_action(&mut self, page: usize, action: Action) {
        let pages = self.comment_pages().len();
        self.focus = match action {
            Action::Press(_, Button::B | Button::Start) => Focus::Board,
            Action::Press(_, Button::A | Button::Right | Button::Down) => {
                Focus::Comment((page + 1) % pages)
            }
            Action::Press(_, Button::Left | Button::Up) => {
                Focus::Comment((page + pages - 1) % pages)
            }
            _ => return,
        };
    }
}

impl Query {
    pub fn name(self) -> &'static str {
        ["Best moves", "Defences", "Even moves", "Prove a win", "Book"][self as usize]
    }
}
