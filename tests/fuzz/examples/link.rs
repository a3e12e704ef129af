//! What another console may send, to a host and to a guest.

#![no_main]

use std::time::Duration;

use gomoku_console::link::{Endpoint, LinkEvent, Role, Terms};
use gomoku_console::{Console, SavedData, Settings};
use gomoku_input::{Button, Input};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    for role in [Role::Host, Role::Guest] {
        let mut console = Console::new(SavedData::default(), 1);
        let endpoint = Endpoint { role, address: String::new(), code: "K".into() };
        console.connect(endpoint, Some(Terms::from(&Settings::default())));
        console.on_link_event(LinkEvent::Up);
        // A line that names a button or a point is this console's own player.
        for (line, second) in text.lines().zip(1..) {
            if let Some(button) = Button::from_name(line) {
                console.tap(button);
            } else if let Ok(point) = line.parse() {
                console.input(Input::Typed(point));
            } else if line.is_empty() {
                console.on_link_event(LinkEvent::Down("cut".into()));
                console.on_link_event(LinkEvent::Up);
            } else {
                console.on_link_event(LinkEvent::Line(line.to_owned()));
            }
            console.advance(Duration::from_secs(second));
            console.effects();
        }
        console.view();
    }
});
