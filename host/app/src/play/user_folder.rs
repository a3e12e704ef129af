//! The player's folder as the console's tasks read it: trainees, and game files that were added.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gomoku_console::{ImportedGame, Reply, UserFiles, save_format::GAMES};
use gomoku_engine::Weights;
use gomoku_records::Collection;
use gomoku_train::{Disk, Folder};

use crate::game_files;

pub struct UserFolder(pub PathBuf);

impl UserFiles for UserFolder {
    fn read_weights(&self, path: &Path) -> Option<Weights> {
        gomoku_train::read_weights(&self.0.join(path)).ok()
    }

    fn open_folder(&self, path: &Path, create: bool) -> anyhow::Result<Option<impl Folder>> {
        let path = self.0.join(path);
        (create || path.exists()).then(|| Disk::open(&path)).transpose()
    }

    /// Sends the games, and a notice of the first thing that is left out.
    fn list_games(&self, stop: &AtomicBool, send: &(dyn Fn(Reply) + Sync)) {
        let folder = &self.0.join(GAMES);
        let (mut games, mut trouble) = (Vec::new(), Vec::new());
        // The console writes a copy in SGF beside each game of its own.
        let paths = game_files::find(folder).unwrap_or_default();
        for path in paths.iter().filter(|path| !path.with_extension("json").exists()) {
            let name = path.strip_prefix(folder).unwrap_or(path).display().to_string();
            if stop.load(Relaxed) {
                return;
            }
            let file = Collection::read(path, None);
            if let Err(error) = file.and_then(|file| ImportedGame::import(&file, &name, &mut games))
            {
                trouble.push(format!("{name}: {error}."));
            }
        }
        if let Some(first) = trouble.first() {
            let more = if trouble.len() > 1 {
                format!(" So for {} more.", trouble.len() - 1)
            } else {
                String::new()
            };
            send(Reply::Notice(format!("Not all is listed of {first}{more}")));
        }
        send(Reply::Games(games));
    }
}
