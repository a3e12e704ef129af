//! Game pads through `gilrs`: XInput on Windows, and on macOS HID, which has no rumble.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, Event, EventType, GamepadId, Gilrs};
use gomoku_input::{Button, ButtonState, DeviceEvent, Input, Motors, Rumble, Source};

/// How soon the thread notices that it is no longer wanted.
const POLL_PERIOD: Duration = Duration::from_millis(250);

/// In the order of [`Button::ALL`].
const BUTTONS: [gilrs::Button; 9] = {
    use gilrs::Button::*;
    [DPadUp, DPadDown, DPadLeft, DPadRight, South, East, West, North, Start]
};

/// Every pad on the machine, watched by a thread that ends when this is dropped.
pub struct Pads(Arc<Mutex<Slots>>);

type Slots = BTreeMap<u8, Pad>;

struct Pad {
    id: GamepadId,
    name: String,
    held: ButtonState,
    /// By [`Rumble`], if it has motors.
    effects: [Option<Effect>; 2],
}

impl Pads {
    /// Starts watching. Pads that are already plugged in are sent before this returns.
    pub fn spawn(mut send: impl FnMut(DeviceEvent) + Send + 'static) -> Self {
        let mut send = move |input: Input| send(input.into());
        let (slots, (scanning, scanned)) = (Arc::default(), mpsc::channel::<()>());
        let pads = Self(Arc::clone(&slots));
        thread::spawn(move || {
            let Ok(mut gilrs) = Gilrs::new() else { return };
            for id in gilrs.gamepads().map(|(id, _)| id).collect::<Vec<_>>() {
                add_pad(&mut gilrs, id, &mut lock(&slots), &mut send);
            }
            drop(scanning);
            while Arc::strong_count(&slots) > 1 {
                if let Some(event) = gilrs.next_event_blocking(Some(POLL_PERIOD)) {
                    handle_event(&mut gilrs, event, &mut lock(&slots), &mut send);
                }
            }
        });
        scanned.recv().ok();
        pads
    }

    /// The same: here keyboards and mice are always the window system's.
    pub fn with_peripherals(send: impl FnMut(DeviceEvent) + Send + 'static) -> Self {
        Self::spawn(send)
    }

    /// Starts a rumble on the pad in `slot`, and says whether the pad accepted it. It does not wait
    /// for the motors.
    pub fn rumble(&self, slot: u8, rumble: Rumble) -> bool {
        let slots = lock(&self.0);
        let effect = slots.get(&slot).and_then(|pad| pad.effects[rumble as usize].as_ref());
        effect.is_some_and(|effect| effect.play().is_ok())
    }

    /// The slot and name of each pad.
    pub fn connected(&self) -> Vec<(u8, String)> {
        lock(&self.0).iter().map(|(&slot, pad)| (slot, pad.name.clone())).collect()
    }

    /// Whether some device was closed to this user, which these systems do not tell.
    pub fn denied(&self) -> bool {
        false
    }
}

fn lock(slots: &Mutex<Slots>) -> MutexGuard<'_, Slots> {
    slots.lock().unwrap_or_else(PoisonError::into_inner)
}

fn add_pad(gilrs: &mut Gilrs, id: GamepadId, slots: &mut Slots, send: &mut impl FnMut(Input)) {
    let Some(slot) = (0..=u8::MAX).find(|slot| !slots.contains_key(slot)) else { return };
    let effects = [Rumble::Turn, Rumble::End].map(|rumble| effect(gilrs, id, rumble.motors()));
    let (name, held) =
        (gilrs.gamepad(id).name().to_owned(), ButtonState::new(Source::Pad(slot), []));
    slots.insert(slot, Pad { id, name, held, effects });
    send(Input::PadConnected(slot));
}

fn effect(gilrs: &mut Gilrs, id: GamepadId, motors: Motors) -> Option<Effect> {
    let play_for = Ticks::from_ms(motors.milliseconds.into());
    let scheduling = Replay { play_for, ..Replay::default() };
    let motor = |kind| BaseEffect { kind, scheduling, ..BaseEffect::default() };
    (EffectBuilder::new().gamepads(&[id]).repeat(Repeat::For(play_for)))
        .add_effect(motor(BaseEffectType::Strong { magnitude: motors.strong }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: motors.weak }))
        .finish(gilrs)
        .ok()
}

fn handle_event(gilrs: &mut Gilrs, event: Event, slots: &mut Slots, send: &mut impl FnMut(Input)) {
    let Some((&slot, pad)) = slots.iter_mut().find(|(_, pad)| pad.id == event.id) else {
        if event.event == EventType::Connected {
            add_pad(gilrs, event.id, slots, send);
        }
        return;
    };
    let state = gilrs.gamepad(event.id);
    match event.event {
        EventType::Disconnected => {
            slots.remove(&slot);
            send(Input::PadLost(slot));
        }
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            let travel = |axis| (state.value(axis) * f32::from(i16::MAX)) as i16;
            let (x, up) = (travel(Axis::LeftStickX), travel(Axis::LeftStickY));
            send(Input::Stick { pad: slot, x, y: up.saturating_neg() });
        }
        _ => {
            let down = Button::ALL.into_iter().filter(|&it| state.is_pressed(BUTTONS[it as usize]));
            pad.held.update(down, send);
        }
    }
}
