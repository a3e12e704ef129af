//! The items of a list of games: their rows, and what is read when one is chosen.

use std::rc::Rc;

use gomoku_engine::{Game, Outcome, Stone};
use gomoku_records::{Opened, Record, Tree};

use super::{Scope, sentence};
use crate::store::{Header, Id, ImportedFile, Store};
use crate::view::{Row, Tone, Widget};
use crate::{GameState, PlayerKind, Seat, words};

/// A larger file's row has only its name and size.
const ROW_BYTES: u64 = 8 << 10;

#[derive(Clone)]
pub(super) enum Item {
    Stored(Id),
    /// The way to the other players' games.
    Others,
    /// An imported file, by name.
    File(String),
    /// One game of a file of many.
    InFile(Rc<ImportedFile>, usize),
}

pub(super) enum Content {
    Unread,
    Unreadable(String),
    List(Scope),
    Game(Box<Preview>),
}

pub(super) struct Preview {
    pub game: Game,
    pub tree: Tree,
    /// Of a game that was played here.
    pub state: Option<GameState>,
    /// Black's name and white's.
    names: [String; 2],
    /// What its row leaves out.
    origin: String,
    /// What the reader left out or assumed.
    pub notes: String,
}

impl Item {
    pub fn id(&self) -> Option<Id> {
        if let Self::Stored(id) = self { Some(*id) } else { None }
    }

    /// The imported file that it is, or is in.
    pub fn file_name(&self) -> Option<&str> {
        match self {
            Self::File(name) => Some(name),
            Self::InFile(file, _) => Some(&file.name),
            Self::Stored(_) | Self::Others => None,
        }
    }

    pub fn row(&self, store: &Store) -> Row {
        match self {
            Self::Stored(id) => match store.header(*id) {
                Some(header) => Row::noted(header.title(*id), standing(header, store)),
                None => Row::plain("Damaged"),
            },
            Self::Others => Row::plain("Others' games"),
            Self::InFile(file, index) => game_row(file, *index, format!("Game {}", index + 1)),
            Self::File(name) => {
                let (label, size) = (ImportedFile::label(name), store.size(name));
                match (size <= ROW_BYTES).then(|| store.read_imported(name)) {
                    None if size < 1_000_000 => Row::noted(label, format!("{} kB", size / 1000)),
                    None => Row::noted(label, format!("{} MB", size / 1_000_000)),
                    Some(Err(_)) => Row::noted(label, "Unreadable"),
                    Some(Ok(file)) if file.count() == 1 => game_row(&file, 0, label),
                    Some(Ok(file)) => Row::noted(label, words::count(file.count(), "game")),
                }
            }
        }
    }

    /// Reads it, unless that means reading more than `most_bytes`.
    pub fn read(&self, most_bytes: u64, store: &mut Store) -> Content {
        let read = match self {
            Self::Others => return Content::List(Scope::Others),
            Self::Stored(id) if store.size(&id.to_string()) > most_bytes => return Content::Unread,
            Self::File(name) if store.size(name) > most_bytes => return Content::Unread,
            Self::Stored(id) => Preview::stored(*id, store).ok_or("it cannot be read".to_owned()),
            Self::InFile(file, index) => Preview::imported(file, *index),
            Self::File(name) => match store.read_imported(name) {
                Ok(file) if file.count() > 1 => return Content::List(Scope::File(file.into())),
                file => file.and_then(|file| Preview::imported(&file, 0)),
            },
        };
        read.map_or_else(
            |cause| Content::Unreadable(sentence(&[cause])),
            |it| Content::Game(it.into()),
        )
    }
}

fn game_row(file: &ImportedFile, index: usize, label: String) -> Row {
    let Ok(Opened { record, tree, .. }) = file.open(index) else {
        return Row::noted(label, "Unreadable");
    };
    let (players, moves) = (&record.players, words::count(record.game.history().len(), "move"));
    // The games of one match have the same players and date.
    let origin =
        if players.iter().any(String::is_empty) { "".into() } else { format!("{label}. ") };
    let detail = format!("{origin}{}, {moves}", result(record.outcome()));
    let label = match players {
        [black, white] if !black.is_empty() && !white.is_empty() => format!("{black} v {white}"),
        _ => label,
    };
    let date: String = tree.date().unwrap_or_default().chars().take(10).collect();
    Row { detail, ..Row::noted(words::one_line(&label), words::one_line(&date)) }
}

/// How a stored game stands, as the current player would say it.
fn standing(header: &Header, store: &Store) -> String {
    let Some(game) = &header.game else {
        return if header.label.title.is_some() { "Analysis" } else { "" }.to_owned();
    };
    let Some(winner) = game.winner else { return result(game.is_over.then_some(Outcome::Draw)) };
    let verb = if winner == Seat::First { "won" } else { "lost" };
    match store.profiles().get(header.owners()[0]) {
        Some(player) if game.players[1] != PlayerKind::Person => {
            format!("{} {verb}", if player == store.player() { "You" } else { player.label() })
        }
        _ => result(Some(Outcome::Win(Stone::BOTH[usize::from(winner != game.black)]))),
    }
}

fn result(outcome: Option<Outcome>) -> String {
    match outcome {
        None => "Unfinished".to_owned(),
        Some(Outcome::Draw) => "Drawn".to_owned(),
        Some(Outcome::Win(stone)) => format!("{} won", words::capital(stone)),
    }
}

impl Preview {
    fn stored(id: Id, store: &mut Store) -> Option<Self> {
        if let Id::Analysis(_) = id {
            let tree = store.analysis(id)?;
            let line = Vec::from_iter(tree.main_line());
            let game = line.iter().rev().find_map(|&node| tree.game_at(node).ok());
            let game = game.unwrap_or(Game::new(tree.rules()));
            let origin = format!("An analysis, in {}", ImportedFile::label(&id.to_string()));
            let (names, notes) = (tree.players(), String::new());
            return Some(Self { game, tree, state: None, names, origin, notes });
        }
        let state = store.game(id)?;
        // Only the current player can be "You".
        let name = |seat: Seat| match (state.owners[seat as usize], state.display_name(seat)) {
            (owner, name) if name == "You" && owner != Some(store.player().id) => "Player 1".into(),
            (_, name) => name,
        };
        Some(Self {
            game: state.game.clone(),
            tree: state.tree(),
            names: [state.black, !state.black].map(name),
            origin: state.date.clone().unwrap_or_default(),
            notes: String::new(),
            state: Some(state),
        })
    }

    fn imported(file: &ImportedFile, index: usize) -> Result<Self, String> {
        let Opened { record, tree, notes, .. } = file.open(index)?;
        let place = match file.count() {
            1 => format!("in {}", ImportedFile::label(&file.name)),
            count => format!("game {} of {count}", index + 1),
        };
        let origin = format!("{}, {place}", result(record.outcome()));
        let Record { game, players: names, .. } = record;
        Ok(Self { game, tree, state: None, names, origin, notes: sentence(&notes) })
    }
}

impl Content {
    /// What the list says under its rows, with room for four lines so that the rows keep their places.
    pub fn details(&self) -> Vec<Widget> {
        let text =
            |text: &str| vec![Widget::Excerpt(String::new(), 3), Widget::text(text, Tone::Quiet)];
        let preview = match self {
            Self::Unread => return text("It is read when you open it."),
            Self::Unreadable(cause) => return vec![Widget::Excerpt(cause.clone(), 4)],
            Self::List(Scope::File(file)) => return text(&words::count(file.count(), "game")),
            Self::List(_) => return text("Those of the other players, past and present."),
            Self::Game(preview) => preview,
        };
        let Preview { game, names, origin, notes, .. } = preview.as_ref();
        let [black, white] = names.each_ref().map(|it| if it.is_empty() { "Unknown" } else { it });
        let (players, mut details) = (format!("{black} (black) v {white}"), Vec::new());
        let name_rows =
            if names.iter().all(String::is_empty) { 0 } else { 1 + usize::from(notes.is_empty()) };
        details
            .extend((name_rows > 0).then(|| Widget::Excerpt(words::one_line(&players), name_rows)));
        let about =
            if notes.is_empty() { words::one_line(origin) } else { format!("Note: {notes}") };
        details.push(Widget::Excerpt(about, 3 - name_rows));
        let moves = words::count(game.history().len(), "move");
        details.push(Widget::Text(format!("{}, {moves}", words::rules(game.rules())), Tone::Quiet));
        details
    }
}
