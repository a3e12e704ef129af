//! The game files that the player has put in the games folder.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gomoku_console::{Answer, Filed};
use gomoku_records::Collection;

use crate::game_files;

/// Sends the games under `folder`, and a notice of the first thing that is left out.
pub fn list(folder: &Path, stop: &AtomicBool, send: &dyn Fn(Answer)) {
    let (mut games, mut trouble) = (Vec::new(), Vec::new());
    // The console writes a copy in SGF beside each game of its own.
    let paths = game_files::find(folder).unwrap_or_default();
    for path in paths.iter().filter(|path| !path.with_extension("json").exists()) {
        let name = path.strip_prefix(folder).unwrap_or(path).display().to_string();
        if stop.load(Relaxed) {
            return;
        }
        let file = Collection::read(path, None);
        if let Err(error) = file.and_then(|file| Filed::gather(&file, &name, &mut games)) {
            trouble.push(format!("{name}: {error}."));
        }
    }
    if let Some(first) = trouble.first() {
        let more = if trouble.len() > 1 {
            format!(" So for {} more.", trouble.len() - 1)
        } else {
            String::new()
        };
        send(Answer::Notice(format!("Not all is listed of {first}{more}")));
    }
    send(Answer::Files(games));
}
