//! Coming back to a stored analysis, and leaving one only once it is saved.

use gomoku_engine::Game;
use gomoku_records::{NodeId, Tree};

use super::{Action, Analysis, Editor, Focus, Selection, Transition};
use crate::store::{Bookmark, Id, ImportedFile, SaveStatus};
use crate::{Button, context::Context};

pub(super) const LEAVE_OPTIONS: [&str; 3] = ["Save and leave", "Just leave", "Stay"];

impl Analysis {
    /// At `bookmark`, or at the start if that is no longer there.
    pub fn stored(id: Id, tree: Tree, bookmark: &Bookmark) -> Self {
        let mut analysis = Self { id: Some(id), ..Self::new(tree, 0) };
        let tree = &analysis.tree;
        let node =
            bookmark.path.iter().try_fold(NodeId::ROOT, |at, &index| tree.children(at).nth(index));
        if let Some((node, Ok(game))) = node.map(|node| (node, tree.game_at(node))) {
            let edited =
                bookmark.diagram.as_ref().and_then(|it| Game::parse(game.rules(), it).ok());
            let editor = edited.map(|edited| Editor::resumed(&game, &edited));
            analysis.focus = editor.map_or(Focus::Board, |editor| Focus::Editor(editor.into()));
            analysis.cursor = game.moves().last().copied().unwrap_or(analysis.cursor);
            (analysis.node, analysis.game) = (node, game);
        }
        analysis
    }

    pub(super) fn bookmark(&self) -> Bookmark {
        let (mut path, mut node) = (Vec::new(), self.node);
        while let Some(parent) = self.tree.parent(node) {
            path.extend(self.tree.children(parent).position(|child| child == node));
            node = parent;
        }
        path.reverse();
        let diagram = match &self.focus {
            Focus::Editor(editor) => Some(editor.diagram().to_string()),
            _ => None,
        };
        Bookmark { path, diagram }
    }

    pub(super) fn leave(&mut self, context: &mut Context) -> Transition {
        context.store.retry();
        self.focus = Focus::Leaving(Selection::default());
        self.follow_save(context)
    }

    /// Does what was waiting for the analysis to be saved, if it now is.
    pub(super) fn follow_save(&mut self, context: &mut Context) -> Transition {
        let is_saved = self.id.is_none_or(|id| context.store.is_saved(id));
        match (self.id.filter(|_| self.awaits_save), context.store.status()) {
            (Some(id), _) if is_saved => {
                let name = ImportedFile::label(&id.to_string());
                context.notify(format!("Saved in Your games as {name}."));
                self.awaits_save = false;
            }
            (Some(id), SaveStatus::Failed(cause)) if context.store.has_failed(id) => {
                context.notify(format!("Cannot save: {cause}."));
                self.awaits_save = false;
            }
            _ => {}
        }
        match self.focus {
            Focus::Leaving(_) if is_saved => Transition::Back,
            _ => Transition::Stay,
        }
    }

    pub(super) fn on_leave_action(
        &mut self,
        mut selection: Selection,
        action: Action,
        context: &mut Context,
    ) -> Transition {
        match (selection.update(action, LEAVE_OPTIONS.len()), selection.0) {
            (Some(Button::A), 0) => return self.leave(context),
            (Some(Button::A), 1) => return Transition::Back,
            (Some(Button::A | Button::B | Button::Start), _) => self.focus = Focus::Board,
            _ => self.focus = Focus::Leaving(selection),
        }
        Transition::Stay
    }
}
