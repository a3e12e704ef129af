//! One pad's event node.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use evdev::raw_stream::RawDevice;
use evdev::{FFEffect, FFEffectData, FFEffectKind, FFReplay, FFTrigger, KeyCode};
use gomoku_input::{Input, Rumble};

use super::controls::{AXES, Keymap, PadDecoder, State, keymap};

/// An open pad. The crate's self-synchronising `Device` is not used, because it reports the state
/// after lost events only when the next event arrives, and a direction would stay held till then.
pub struct Pad {
    device: RawDevice,
    controls: PadDecoder,
}

impl Pad {
    /// Whether the device is a pad. Names vary between kernels, so only capabilities count.
    pub fn matches(device: &RawDevice) -> bool {
        let has_key = |key| device.supported_keys().is_some_and(|keys| keys.contains(key));
        let has_axis = |axis| device.supported_absolute_axes().is_some_and(|a| a.contains(axis));
        let points = AXES.into_iter().any(has_axis)
            || [KeyCode::BTN_DPAD_UP, KeyCode::BTN_TRIGGER_HAPPY3].into_iter().any(has_key);
        has_key(KeyCode::BTN_SOUTH) && has_key(KeyCode::BTN_EAST) && points
    }

    pub fn open(device: RawDevice, slot: u8) -> io::Result<Self> {
        let axes = device.get_abs_state()?;
        let travel = [0, 1].map(|i| &axes[usize::from(AXES[i].0)]).map(|a| a.minimum..=a.maximum);
        let controls = PadDecoder::new(slot, keymap_of(&device), travel, read_state(&device)?);
        Ok(Self { device, controls })
    }

    pub fn name(&self) -> &str {
        self.device.name().unwrap_or("unnamed pad")
    }

    /// Reads the waiting events; blocks if there are none. Fails once the pad is unplugged.
    pub fn read(&mut self, send: &mut impl FnMut(Input)) -> io::Result<()> {
        let events: Vec<_> = self.device.fetch_events()?.collect();
        self.controls.feed(events, || read_state(&self.device), send)
    }

    /// Uploads both rumbles, once: a pad has only 16 slots for effects.
    pub fn upload_rumbles(&mut self) -> io::Result<Rumbles> {
        let mut upload = |rumble: Rumble| {
            let motors = rumble.motors();
            self.device.upload_ff_effect(FFEffectData {
                direction: 0,
                trigger: FFTrigger::default(),
                replay: FFReplay { length: motors.milliseconds, delay: 0 },
                kind: FFEffectKind::Rumble {
                    strong_magnitude: motors.strong,
                    weak_magnitude: motors.weak,
                },
            })
        };
        Ok(Rumbles { turn: upload(Rumble::Turn)?, end: upload(Rumble::End)? })
    }
}

impl AsFd for Pad {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.device.as_fd()
    }
}

fn keymap_of(device: &RawDevice) -> Keymap {
    keymap(device.input_id().vendor(), device.input_id().product())
}

fn read_state(device: &RawDevice) -> io::Result<State> {
    let (keys, axes) = (device.get_key_state()?, device.get_abs_state()?);
    Ok(State {
        keys: keymap_of(device).map(|(key, _)| keys.contains(key)),
        axes: AXES.map(|axis| axes[usize::from(axis.0)].value),
    })
}

/// The effects uploaded to a pad.
pub struct Rumbles {
    turn: FFEffect,
    end: FFEffect,
}

impl Rumbles {
    pub fn play(&mut self, rumble: Rumble) -> io::Result<()> {
        match rumble {
            Rumble::Turn => self.turn.play(1),
            Rumble::End => self.end.play(1),
        }
    }
}
