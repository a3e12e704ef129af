//! The top level, `gomoku_core`, through its AXI port.

use std::{sync::Arc, time::Duration};

use fastrand::Rng;
use gomoku_bench::{Burst, BurstKind, Master, Monitor};
use gomoku_registers::accelerator::{QUERY, QUERY_AFTER_SPOT, REPORT};
use gomoku_registers::system::*;
use gomoku_registers::{Bus, NO_ANSWER, PAGE_BYTES, PAGES, SPARE_BASE, video};
use gomoku_scene::{Display, render};
use gomoku_sim::{Core, designs};
use gomoku_tunes::Sound;

use crate::pins::{drive, get};
use crate::scenes::{assert_same_picture, random_art, random_scene};

fn core(bench: &str) -> Core {
    let core = Core::power_on();
    core.master().model().record(bench, 0);
    core
}

/// `scripts/plant-faults` is too slow for every change, and would go stale unnoticed.
#[test]
#[cfg_attr(feature = "faults", ignore = "the faults have taken those places")]
fn every_fault_to_plant_has_its_place_in_the_verilog() {
    let verilog = std::fs::read_to_string(designs::GOMOKU_CORE.verilog).unwrap();
    for fault in include_str!("../../build/faults.txt").lines().filter(|it| !it.starts_with('#')) {
        let place = fault.split(" :: ").nth(2).unwrap().replace('`', "");
        assert!(verilog.contains(&place), "sim/build/faults.txt: no Verilog is left for {fault}");
    }
}

#[test]
fn unmapped_words_read_zero_and_writes_to_them_reach_nothing() {
    let core = core("unmapped");
    assert_eq!(get(&core, "identity"), u64::from(IDENTITY_VALUE));
    assert_eq!(core.read(IDENTITY.address).unwrap(), IDENTITY_VALUE);
    assert_eq!(core.read(VERSION.address).unwrap(), VERSION_VALUE);
    core.write(SCRATCH.address, 0xa5c3_0ff1).unwrap();
    let other_pages = (SPARE_BASE / PAGE_BYTES..16).map(|page| page * PAGE_BYTES);
    let aliases = (5..17).flat_map(|bit| [1 << bit, video::PAGE.base + (1 << bit) + 16]);
    for address in other_pages.chain(aliases).flat_map(|base| [base, base + SCRATCH.address]) {
        core.write(address, u32::MAX).unwrap();
        assert_eq!(core.read(address).unwrap(), 0, "{address:#x}");
    }
    assert_eq!(core.read(SCRATCH.address).unwrap(), 0xa5c3_0ff1);
    assert_eq!(core.read(video::SWAP.address).unwrap(), 0);
    assert_eq!(core.read(STATUS.address).unwrap(), 0);
}

#[test]
fn the_spare_page_is_an_avalon_master_that_gives_up_on_a_slave_that_hangs() {
    let core = core("spare");
    let requests = || ["spare_read", "spare_write"].map(|port| get(&core, port));
    drive(&core, "spare_readdata", 0x1234_5678, 0);
    assert_eq!(core.read(SPARE_BASE + 8).unwrap(), 0x1234_5678);
    assert_eq!((requests(), core.read(STATUS.address).unwrap()), ([0, 0], 0));

    drive(&core, "spare_waitrequest", 1, 0);
    let mut master = core.master();
    let model = master.model();
    let burst =
        Burst { id: 0, address: SPARE_BASE + 0x1_fffc, beats: 1, size: 2, kind: BurstKind::Fixed };
    burst.offer(model, "aw");
    for (port, value) in [("axi_wdata", 77_u8), ("axi_wvalid", 1)] {
        model.drive(port, value);
    }
    model.run(20);
    let ports = ["spare_read", "spare_write", "spare_address", "spare_writedata"];
    assert_eq!(ports.map(|port| model.read(port)), [0, 1, 0x7fff, 77]);
    for port in ["axi_awvalid", "axi_wvalid", "spare_waitrequest"] {
        model.drive(port, false);
    }
    model.tick();
    assert_eq!(model.read("spare_write"), 0);
    model.run(4);
    drop(master);

    drive(&core, "spare_waitrequest", 1, 0);
    assert_eq!(core.read(SPARE_BASE).unwrap(), NO_ANSWER);
    assert_eq!((requests(), STATUS_TIMED_OUT.get(core.read(STATUS.address).unwrap())), ([0, 0], 1));
}

#[test]
fn a_write_reaches_its_own_page_and_no_other() {
    // A register of each page, and the one whose reading a write to it changes.
    for (written, shown) in [(SCRATCH, SCRATCH), (video::SWAP, video::SWAP), (QUERY, REPORT)] {
        let core = core("pages");
        // The accelerator clears its memories after power-on.
        core.wait(Duration::from_micros(450)).unwrap();
        let (before, word) = (core.read(shown.address).unwrap(), QUERY_AFTER_SPOT.put(0x77));
        let aliases = PAGES.iter().map(|page| page.base + written.address % PAGE_BYTES);
        for alias in aliases.filter(|&alias| alias != written.address) {
            core.write(alias, word).unwrap();
            assert_eq!(core.read(shown.address).unwrap(), before, "{alias:#x}");
        }
        core.write(written.address, word).unwrap();
        assert_ne!(core.read(shown.address).unwrap(), before, "{}", written.name);
    }
}

#[test]
fn every_page_is_acknowledged_in_reset() {
    let core = core("reset");
    core.write(SCRATCH.address, 7).unwrap();
    drive(&core, "reset", 1, 8);
    for address in (0..16).map(|page| page * PAGE_BYTES) {
        core.write(address + 4, 0).unwrap();
        core.read(address).unwrap();
    }
    assert_eq!(core.read(IDENTITY.address).unwrap(), IDENTITY_VALUE);
    assert_eq!((get(&core, "vga_blank_n"), get(&core, "ledr") & 0b1110), (0, 0b1110));
    drive(&core, "reset", 0, 8);
    assert_eq!(core.read(SCRATCH.address).unwrap(), 0);
}

/// The HPS leaves reset before the slave's synchroniser does, and may ask at once.
#[test]
fn an_access_at_any_time_after_the_bridges_reset_or_power_on_is_answered() {
    for delay in 0..6 {
        let core = core("bridge-reset");
        core.master().model().run(delay);
        assert_eq!(core.read(IDENTITY.address).unwrap(), IDENTITY_VALUE);
        for written in [None, Some(delay as u32 + 1)] {
            drive(&core, "axi_reset", 1, 2);
            drive(&core, "axi_reset", 0, delay);
            if let Some(word) = written {
                core.write(SCRATCH.address, word).unwrap();
            }
            assert_eq!(core.read(SCRATCH.address).unwrap(), written.unwrap_or(0));
        }
    }
}

#[test]
fn keys_displays_and_sound_reach_their_pins() {
    let core = core("pins");
    drive(&core, "key_n", 0b1011, 8);
    drive(&core, "sw", 0x201, 8);
    let keys = core.read(KEYS.address).unwrap();
    assert_eq!((KEYS_HELD.get(keys), KEYS_SWITCHES.get(keys)), (0b0100, 0x201));
    assert_eq!(get(&core, "ledr"), 0b01_0000_0100);

    core.write(DIGITS.address, DIGITS_LIT.put(0x3f) | 0x54_3210).unwrap();
    let lit = [0, 1, 2, 3, 4, 5].map(|display| get(&core, &format!("hex{display}")) ^ 0x7f);
    assert_eq!(lit, [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d]);

    Sound::Turn.play(&core).unwrap();
    assert_eq!(core.read(STATUS.address).unwrap(), STATUS_SOUNDING.put(1));
    assert!((0..400).any(|_| {
        core.master().model().run(8);
        get(&core, "aud_dacdat") == 1
    }));
}

#[test]
fn a_scene_sent_over_axi_reaches_the_pins() {
    let core = Arc::new(Core::power_on());
    let mut rng = Rng::with_seed(1);
    let (scene, art) = (random_scene(&mut rng, 15), random_art(&mut rng));
    Display::new(core.clone()).show(&scene, &art).unwrap();
    let mut master = core.master();
    let pins = Monitor::new(master.model()).frame(master.model()).unwrap();
    assert_same_picture("core-seed-1", &pins, &render(&scene, &art));
}
