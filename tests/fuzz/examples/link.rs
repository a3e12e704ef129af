//! What another console may send, to a host and to a guest.

#![no_main]

use std::time::Duration;

use gomoku_console::link::{Meeting, News, Role, Terms};
use gomoku_console::{Button, Console, Input, Memory, Settings, Source};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    for role in [Role::Host, Role::Guest] {
        let mut console = Console::new(Memory::default(), 1);
        let meeting = Meeting { role, address: String::new(), code: "K".into() };
        console.meet(meeting, Some(Terms::from(&Settings::default())));
        console.hear(News::Up);
        // A line that names a button or a point is this console's own player.
        for (line, second) in text.lines().zip(1..) {
            if let Some(button) = Button::ALL.into_iter().find(|button| button.name() == line) {
                console.input(Input::Pressed(Source::Keys, button));
                console.input(Input::Released(Source::Keys, button));
            } else if let Ok(point) = line.parse() {
                console.input(Input::Typed(point));
            } else if line.is_empty() {
                console.hear(News::Down("cut".into()));
                console.hear(News::Up);
            } else {
                console.hear(News::Line(line.to_owned()));
            }
            console.advance(Duration::from_secs(second));
            console.effects();
        }
        console.showing();
    }
});
