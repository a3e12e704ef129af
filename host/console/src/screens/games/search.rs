//! Narrowing a list of games to those whose rows hold some words.

use super::Games;
use crate::{context::Context, view::Row};

#[derive(Default)]
pub(super) struct Search {
    pub query: String,
    /// The indexes of the items that match, unless the query is blank.
    pub found: Option<Vec<usize>>,
    /// Each item's row in small letters. A row takes reading a game, so they are made only once.
    texts: Vec<String>,
}

impl Games {
    /// Applies the query to items that have changed.
    pub(super) fn search_afresh(&mut self, context: &Context) {
        self.search.texts.clear();
        self.apply_query(context);
    }

    pub(super) fn apply_query(&mut self, context: &Context) {
        let query = self.search.query.to_lowercase();
        self.search.found = None;
        if query.trim().is_empty() {
            return;
        } else if self.search.texts.is_empty() {
            let rows = (0..).map_while(|index| Some(self.item(index)?.row(&context.store)));
            let text = |row: Row| [row.label, row.value, row.detail].join(" ").to_lowercase();
            self.search.texts = rows.map(text).collect();
        }
        let matches = |text: &str| query.split_whitespace().all(|word| text.contains(word));
        let texts = self.search.texts.iter().enumerate();
        self.search.found = Some(texts.filter(|it| matches(it.1)).map(|it| it.0).collect());
    }
}
