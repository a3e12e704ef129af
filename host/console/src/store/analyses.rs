//! Saving and reading analyses. Each is plain SGF, with its label in two properties.

use std::path::Path;

use gomoku_records::{Collection, RuleChoice, Tree};

use super::{Header, Id, Store};
use crate::PlayerId;
use crate::save_format::{Label, Labelled};

/// SGF's name of a game.
const TITLE: &str = "GN";
/// Our own: the sequence number, and after a space the owner if there is one.
const SAVED: &str = "SAVED";

impl Store {
    /// Saves an analysis under `id`, or else as a new one of the current player's.
    pub(crate) fn save_analysis(&mut self, id: Option<Id>, tree: &mut Tree) -> Id {
        let id = id.unwrap_or_else(|| self.free_id(Id::Analysis));
        let owners = self.headers.get(&id).map_or([Some(self.player().id), None], Header::owners);
        let (title, sequence) = (title(tree), self.next_sequence());
        self.put_analysis(id, Label { title, sequence, owners: Some(owners), origin: None }, tree);
        id
    }

    pub(super) fn put_analysis(&mut self, id: Id, label: Label, tree: &mut Tree) {
        let owner = label.owners.and_then(|[owner, _]| owner);
        let owner = owner.map_or(String::new(), |PlayerId(number)| format!(" {number}"));
        if label.title != title(tree) {
            tree.set_info(TITLE, label.title.as_deref().unwrap_or_default());
        }
        tree.set_info(SAVED, &format!("{}{owner}", label.sequence));
        self.values.put(&id.to_string(), tree.to_sgf());
        tree.set_info(SAVED, "");
        self.headers.insert(id, Header { label, game: None });
    }

    /// Reads an analysis.
    pub fn analysis(&self, id: Id) -> Option<Tree> {
        Some(self.read_analysis(id)?.content)
    }

    /// None if saving it again would lose anything. It is then listed as an imported file, and so is
    /// never written.
    pub(super) fn read_analysis(&self, id: Id) -> Option<Labelled<Tree>> {
        let name = id.to_string();
        let file = Collection::of_stream(self.values.get(&name).ok()?, Path::new(&name), None).ok();
        let file = file.filter(|file| file.count() == 1 && file.notes().is_empty())?;
        let mut tree = file.open(0, RuleChoice::default()).ok()?.tree;
        let saved = tree.info(SAVED).unwrap_or_default();
        tree.set_info(SAVED, "");
        let (sequence, owner) = saved.split_once(' ').unwrap_or((&saved, ""));
        let owners = Some([owner.parse().ok().map(PlayerId), None]);
        let sequence = sequence.parse().unwrap_or(0);
        let label = Label { title: title(&tree), sequence, owners, origin: None };
        Some(Labelled { label, content: tree })
    }
}

fn title(tree: &Tree) -> Option<String> {
    let title = tree.info(TITLE).filter(|title| !title.is_empty())?;
    Some(title.chars().take(Label::TITLE_CHARS).collect())
}
