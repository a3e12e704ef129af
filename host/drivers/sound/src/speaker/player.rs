//! Pipes samples to an audio player that a Linux desktop already has, since linking ALSA would need
//! its `-dev` package.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::SAMPLE_HZ;

/// PulseAudio's player, which PipeWire desktops have too, then ALSA's. The rate is added last.
const PLAYERS: [(&str, &[&str]); 2] = [
    ("paplay", &["--raw", "--format=s16le", "--channels=1", "--rate"]),
    ("aplay", &["--quiet", "--file-type=raw", "--format=S16_LE", "--channels=1", "--rate"]),
];

/// Returns once they have been heard.
pub fn play(samples: Vec<i16>) {
    let bytes: Vec<u8> = samples.into_iter().flat_map(i16::to_le_bytes).collect();
    for (player, options) in PLAYERS {
        if pipe(player, options, &bytes).unwrap_or(false) {
            return;
        }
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
