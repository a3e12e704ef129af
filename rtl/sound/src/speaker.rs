//! Sound on a PC, through a player that the desktop already has.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, SyncSender};

use crate::{SAMPLE_HZ, Sound};

/// PulseAudio's player, which PipeWire desktops have too, then ALSA's. The rate is added last.
const PLAYERS: [(&str, &[&str]); 2] = [
    ("paplay", &["--raw", "--format=s16le", "--channels=1", "--rate"]),
    ("aplay", &["--quiet", "--file-type=raw", "--format=S16_LE", "--channels=1", "--rate"]),
];

/// Plays the model's samples in the background. With no player on the machine it is silent.
pub struct Speaker {
    queue: SyncSender<Sound>,
}

impl Speaker {
    /// Starts a thread that ends with the speaker.
    pub fn spawn() -> Self {
        // A stone and the chime after it may queue; more than that would lag behind the game.
        let (queue, sounds) = mpsc::sync_channel(2);
        std::thread::spawn(move || {
            for sound in sounds {
                let bytes: Vec<u8> =
                    Sound::samples(sound).into_iter().flat_map(i16::to_le_bytes).collect();
                if !PLAYERS
                    .iter()
                    .any(|(player, options)| pipe(player, options, &bytes).unwrap_or(false))
                {
                    return;
                }
            }
        });
        Self { queue }
    }

    /// Plays the sound after those that are waiting, or drops it if too many are.
    pub fn play(&self, sound: Sound) {
        let _ = self.queue.try_send(sound);
    }
}

/// Whether the player took the bytes and ended well.
fn pipe(player: &str, options: &[&str], bytes: &[u8]) -> std::io::Result<bool> {
    let mut command = Command::new(player);
    command.args(options).arg(SAMPLE_HZ.to_string());
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let written = child.stdin.take().is_some_and(|mut input| input.write_all(bytes).is_ok());
    Ok(child.wait()?.success() && written)
}
