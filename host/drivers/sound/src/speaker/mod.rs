//! Sound on a PC.

#[cfg_attr(any(windows, target_os = "macos"), path = "device.rs")]
mod player;

use std::sync::mpsc::{self, SyncSender};

use crate::Sound;

/// Plays the model's samples in the background. With nothing to play them on it is silent.
pub struct Speaker {
    queue: SyncSender<Sound>,
}

impl Speaker {
    /// Starts a thread that ends with the speaker.
    pub fn spawn() -> Self {
        // A stone and the chime after it may queue; more than that would lag behind the game.
        let (queue, sounds) = mpsc::sync_channel::<Sound>(2);
        std::thread::spawn(move || sounds.iter().for_each(|sound| player::play(sound.samples())));
        Self { queue }
    }

    /// Plays the sound after those that are waiting, or drops it if too many are.
    pub fn play(&self, sound: Sound) {
        let _ = self.queue.try_send(sound);
    }
}
