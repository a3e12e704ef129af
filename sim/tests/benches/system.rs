//! The system page: keys, lights and status.

use std::time::Duration;

use fastrand::Rng;
use gomoku_bench::{Master, Model};
use gomoku_registers::Bus;
use gomoku_registers::system::*;
use gomoku_sim::{PageBus, designs};

use crate::pins::{drive, get};

fn page(seed: u64) -> PageBus {
    let bus = PageBus::page(&designs::SYSTEM_PAGE, PAGE.base);
    bus.master().model().record("system", seed);
    drive(&bus, "key_n", 0xf, 1);
    bus
}

/// The lit segments of each display, from the left, by letter.
fn displays(bus: &PageBus) -> Vec<String> {
    let hex = get(bus, "hex");
    let lit =
        |display: usize| (0..7).filter(move |segment| hex >> (7 * display + segment) & 1 == 0);
    (0..6)
        .rev()
        .map(|display| lit(display).map(|segment| char::from(b'a' + segment as u8)).collect())
        .collect()
}

#[test]
fn every_press_between_two_polls_is_counted_even_across_a_reset() {
    let (bus, mut rng) = (page(3), Rng::with_seed(3));
    let (mut held, mut presses) = (0, [0; 4]);
    for poll in 0..200 {
        for _ in 0..rng.u8(..12) {
            let now = rng.u32(..16);
            (0..4).for_each(|key| presses[key] += (now & !held) >> key & 1);
            held = now;
            drive(&bus, "key_n", !held, rng.u64(1..4));
        }
        let switches = rng.u32(..1024);
        drive(&bus, "sw", switches, 1);
        drive(&bus, "reset", u32::from(poll % 16 == 5), 1);
        let counts = presses.iter().rfold(0, |word, count| word << 4 | (count % 16));
        let expected = KEYS_HELD.put(held) | KEYS_SWITCHES.put(switches) | KEYS_PRESSES.put(counts);
        assert_eq!(bus.read(KEYS.address).unwrap(), expected);
        assert_eq!(get(&bus, "ledr") >> 6, u64::from(held));
    }
}

#[test]
fn the_displays_greet_until_the_host_lights_one() {
    const SHAPES: [u64; 16] = [
        0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f, 0x77, 0x7c, 0x39, 0x5e, 0x79,
        0x71,
    ];
    let bus = page(0);
    let greeting = ["abefg", "def", "abcefg", "bcdfg", "", "acdfg"];
    assert_eq!(displays(&bus), greeting);
    for (digit, shape) in (0..).zip(SHAPES) {
        let place = digit % 6;
        let word = DIGITS_LIT.put(1 << place) | digit << (4 * place);
        bus.write(DIGITS.address, word).unwrap();
        assert_eq!(get(&bus, "hex") ^ ((1 << 42) - 1), shape << (7 * place));
        assert_eq!(bus.read(DIGITS.address).unwrap(), word);
    }
    drive(&bus, "reset", 1, 1);
    assert_eq!(displays(&bus), greeting);
}

#[test]
fn a_timeout_is_remembered_until_reset() {
    let bus = page(0);
    drive(&bus, "timed_out", 1, 1);
    drive(&bus, "timed_out", 0, 1);
    assert_eq!(
        (bus.read(STATUS.address).unwrap(), get(&bus, "ledr")),
        (STATUS_TIMED_OUT.put(1), 1 << 4)
    );
    drive(&bus, "reset", 1, 1);
    drive(&bus, "reset", 0, 1);
    drive(&bus, "codec_ready", 1, 1);
    assert_eq!(
        (bus.read(STATUS.address).unwrap(), get(&bus, "ledr")),
        (STATUS_CODEC_READY.put(1), 1 << 5)
    );
}

#[test]
fn traffic_is_stretched_and_the_heartbeat_blinks() {
    let bus = PageBus::fast(Model::new(&designs::SYSTEM_PAGE), PAGE.base);
    drive(&bus, "key_n", 0xf, 8);
    drive(&bus, "traffic", 3, 1);
    drive(&bus, "traffic", 0, 1);
    let leds = [42, 43, 245, 10].map(|milliseconds| {
        bus.wait(Duration::from_millis(milliseconds)).unwrap();
        get(&bus, "ledr")
    });
    assert_eq!(leds, [0b1100, 0, 0, 1]);
}
