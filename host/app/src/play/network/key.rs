//! The console's lasting private key, by which another console knows it again.

use std::io::{self, ErrorKind, Read};

use gomoku_console::save_format::SERIES;
use gomoku_console::store::{Put, PutId, Storage};

use crate::play::UserFolder;
use crate::say;

/// An X25519 key: any 32 random bytes.
pub type PrivateKey = [u8; 32];

/// The file is this line, which has its version, and then the key.
const HEADER: &[u8] = b"gomoku key 1\n";

/// The key that `folder` keeps, or else a new one. If that cannot be kept, it lasts for this run.
pub fn load(folder: &UserFolder) -> io::Result<PrivateKey> {
    let (name, mut key) = (format!("{SERIES}/console.key"), PrivateKey::default());
    getrandom::fill(&mut key).map_err(io::Error::other)?;
    let kept = match read(folder, &name) {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            let value = Some([HEADER, &key].concat().into());
            let put = Put { id: PutId(0), name: name.clone(), value, is_private: true };
            folder.put(&put).map(|()| key)
        }
        kept => kept,
    };
    Ok(kept.unwrap_or_else(|error| {
        say(format_args!("warning: {name}: {error}; a network game cannot go on after a restart"));
        key
    }))
}

fn read(folder: &UserFolder, name: &str) -> io::Result<PrivateKey> {
    let mut bytes = Vec::new();
    folder.get(name)?.take(1024).read_to_end(&mut bytes)?;
    let key = bytes.strip_prefix(HEADER).and_then(|key| key.try_into().ok());
    key.ok_or_else(|| io::Error::other("it is damaged or from a newer version"))
}
