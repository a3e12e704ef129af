//! The menu of a list of games: renaming, deleting, and how a file is read.

use gomoku_engine::Rule;

use super::{Action, Content, Games, Item, Mode, Scope, Selection};
use crate::save_format::Label;
use crate::screens::cycle;
use crate::screens::text_field::{TextField, Typed};
use crate::serde_as::Named;
use crate::store::{BookFile, Id, ImportedFile, Reading};
use crate::view::{Row, Widget};
use crate::{Button, context::Context, words};

/// The encodings on offer, by their labels in the WHATWG's Encoding Standard.
const ENCODINGS: [&str; 8] =
    ["UTF-8", "GBK", "Big5", "Shift_JIS", "EUC-KR", "Windows-1250", "Windows-1251", "Windows-1252"];

#[derive(Clone, Copy)]
enum Command {
    Rename(Id),
    Delete,
    Rule,
    Encoding,
    AddToBook,
    Undo,
    Close,
}

impl Games {
    fn commands(&self, context: &Context) -> Vec<Command> {
        use Command::*;
        let store = &context.store;
        let mut commands = match self.chosen() {
            Some(Item::Stored(id)) if store.header(id).is_some_and(|it| store.may_change(it)) => {
                vec![Rename(id), Delete]
            }
            Some(Item::File(name)) if ImportedFile::is_copy(&name) => vec![Rule, Encoding, Delete],
            Some(Item::File(_)) => vec![Rule, Encoding],
            Some(Item::InFile(file, _)) if store.size(&file.name) > 0 => vec![Rule, Encoding],
            _ => Vec::new(),
        };
        commands.extend(self.chosen().and_then(|it| it.file_name().map(|_| AddToBook)));
        commands.extend(store.last_deleted().map(|_| Undo));
        commands.push(Close);
        commands
    }

    fn reading(&self, context: &Context) -> Reading {
        let reading = self.chosen().and_then(|it| Some(context.store.reading(it.file_name()?)));
        reading.unwrap_or_default()
    }

    pub(super) fn menu_panel(&self, chosen: usize, context: &Context) -> Vec<Widget> {
        let Reading { rule, encoding } = self.reading(context);
        let setting = |label, value: Option<String>| {
            Row::setting(label, value.map_or("Automatic".into(), |it| words::one_line(&it)))
        };
        let row = |command| match command {
            Command::Rename(_) => Row::plain("Rename"),
            Command::Delete => Row::plain("Delete"),
            Command::Rule => setting("Rule", rule.map(|rule| words::capital(rule.0))),
            Command::Encoding => setting("Encoding", encoding.clone()),
            Command::AddToBook => Row::plain("Add to book"),
            Command::Undo => {
                Row::plain(format!("Undo deleting {}", context.store.last_deleted().unwrap_or("")))
            }
            Command::Close => Row::plain("Back"),
        };
        let mut panel = vec![Widget::heading(self.heading())];
        let item = self.page.1.get(self.selection.0 - self.page.0);
        panel.extend(item.map(|item| Widget::Excerpt(item.label.clone(), 1)));
        panel.push(Widget::Menu(self.commands(context).into_iter().map(row).collect(), chosen));
        panel.push(Widget::Stretch);
        match &self.content {
            Content::Game(it) if !it.notes.is_empty() => {
                panel.push(Widget::Excerpt(it.notes.clone(), 10))
            }
            Content::Unreadable(cause) => panel.push(Widget::Excerpt(cause.clone(), 10)),
            _ => {}
        }
        panel
    }

    pub(super) fn on_menu_action(
        &mut self,
        mut selection: Selection,
        action: Action,
        context: &mut Context,
    ) {
        let commands = self.commands(context);
        let button = selection.update(action, commands.len());
        self.mode = Mode::Menu(selection);
        match (button, commands.get(selection.0).copied().unwrap_or(Command::Close)) {
            (Some(Button::B | Button::Start), _) | (Some(Button::A), Command::Close) => {
                self.mode = Mode::List
            }
            (
                Some(button @ (Button::A | Button::Left | Button::Right)),
                command @ (Command::Rule | Command::Encoding),
            ) => self.change_reading(command, button != Button::Left, context),
            (Some(Button::A), Command::Rename(id)) => {
                let title =
                    context.store.header(id).and_then(|header| header.label.title.as_deref());
                let title = words::one_line(title.unwrap_or_default());
                self.mode = Mode::Naming(id, TextField::name(&title, Label::TITLE_CHARS));
            }
            (Some(Button::A), Command::Delete) => self.delete(context),
            (Some(Button::A), Command::AddToBook) => self.add_to_book(context),
            (Some(Button::A), Command::Undo) => {
                let id = context.store.undo_delete();
                self.mode = Mode::List;
                self.reload(id, context);
            }
            _ => {}
        }
    }

    fn delete(&mut self, context: &mut Context) {
        let result = match self.chosen() {
            Some(Item::Stored(id)) => context.store.delete(id),
            Some(Item::File(name)) => context.store.delete_copy(&name),
            _ => return,
        };
        let title = context.store.last_deleted().unwrap_or_default();
        context.notify(match result {
            Ok(()) => format!("{title} is deleted. The menu can undo that."),
            Err(error) => format!("It cannot be deleted: {error}."),
        });
        self.mode = Mode::List;
        self.reload(None, context);
    }

    /// Adds the chosen file, or the chosen game of one.
    fn add_to_book(&mut self, context: &mut Context) {
        let (file, indexes) = match self.chosen() {
            Some(Item::InFile(file, index)) => (file, index..index + 1),
            Some(Item::File(name)) => match context.store.read_imported(&name) {
                Ok(file) => {
                    let all = 0..file.count();
                    (file.into(), all)
                }
                Err(cause) => return context.notify(super::sentence(&[cause])),
            },
            _ => return,
        };
        let mut notes = Vec::new();
        let games = indexes.filter_map(|index| file.open(index).map_err(|it| notes.push(it)).ok());
        let games = games.map(|opened| (opened.tree, opened.record));
        let added = context.store.add_to_book(BookFile::Library, |it| it.add_file(games));
        let mut text = vec![added.map_or_else(|error| format!("{error:#}"), words::added)];
        let unread = words::count(notes.len(), "game");
        text.extend(notes.first().map(|cause| format!("{unread} cannot be read: {cause}")));
        context.notify(super::sentence(&text));
        self.mode = Mode::List;
    }

    fn change_reading(&mut self, command: Command, forwards: bool, context: &mut Context) {
        let Some(name) = self.chosen().and_then(|it| it.file_name().map(str::to_owned)) else {
            return;
        };
        let mut reading = self.reading(context);
        if let Command::Rule = command {
            let all = Vec::from_iter([None].into_iter().chain(Rule::ALL.map(|it| Some(Named(it)))));
            reading.rule = cycle(&all, reading.rule, forwards);
        } else {
            let all = Vec::from_iter([None].into_iter().chain(ENCODINGS.map(Some)));
            reading.encoding =
                cycle(&all, reading.encoding.as_deref(), forwards).map(str::to_owned);
        }
        context.store.set_reading(&name, reading);
        if let Scope::File(file) = &mut self.scope {
            match context.store.read_imported(&name) {
                Ok(read) => *file = read.into(),
                Err(cause) => context.notify(super::sentence(&[cause])),
            }
        }
        self.reload(None, context);
    }

    pub(super) fn on_naming_action(&mut self, action: Action, context: &mut Context) {
        let Mode::Naming(id, field) = &mut self.mode else { return };
        match field.act(action) {
            Some(Typed::Done(title)) => context.store.rename(*id, &words::one_line(&title)),
            Some(Typed::Cancelled) => {}
            None => return,
        }
        self.mode = Mode::List;
        self.reload(None, context);
    }
}
