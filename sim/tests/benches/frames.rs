//! The picture on the pins equals the software renderer's.

use std::sync::Arc;

use fastrand::Rng;
use gomoku_bench::{Master, Model, Monitor};
use gomoku_registers::video::{self, SWAP, SWAP_FRAMES, SWAP_PENDING};
use gomoku_registers::{Bus, BusError};
use gomoku_scene::{Art, Cursor, Display, Ink, Place, Scene, Stone, render};
use gomoku_sim::{PageBus, Screen, designs};

use crate::scenes::{assert_same_picture, random_art, random_scene};

#[test]
fn random_scenes_of_every_size_equal_the_model() {
    let mut screen = Screen::new();
    let mut art = Art::default();
    for seed in 0..18 {
        let mut rng = Rng::with_seed(seed);
        if seed % 4 == 1 {
            art = random_art(&mut rng);
        }
        let mut scene = random_scene(&mut rng, 3 + seed as u8);
        if seed % 11 == 10 {
            scene.board = None;
        }
        let (pins, model) = (screen.show(&scene, &art).unwrap(), render(&scene, &art));
        if let Some(pixel) = pins.pixels.iter().zip(&model.pixels).position(|(a, b)| a != b) {
            // Recording slows the model, so only now sweep again, to just past the wrong pixel.
            let mut master = screen.bus().master();
            master.model().record("frames", seed);
            let monitor = Monitor::new(master.model());
            let samples = std::iter::repeat_with(|| monitor.pixel(master.model())).take(500_000);
            samples.filter(|sample| sample.visible).nth(pixel + 8);
        }
        assert_same_picture(&format!("frames-seed-{seed}"), &pins, &model);
    }
}

#[test]
fn a_stone_costs_a_few_words_and_one_frame_and_no_change_costs_nothing() {
    let (mut screen, mut scene, art) = (Screen::new(), Scene::power_on(), Art::default());
    for column in 0..4 {
        scene.board.as_mut().unwrap()[Place { column, row: 0 }].stone = Some(Stone::White);
        let (accesses, cycles) = (screen.bus().accesses(), screen.bus().cycles());
        assert_same_picture("stone", &screen.show(&scene, &art).unwrap(), &render(&scene, &art));
        // The first two fill the banks. Then: a poll, this stone, the last one and the swap.
        if column >= 2 {
            assert_eq!(screen.bus().accesses() - accesses, 4);
            assert_eq!(screen.bus().cycles() - cycles, 800 * 525);
        }
    }
    let cycles = screen.bus().cycles();
    assert_same_picture("unchanged", &screen.show(&scene, &art).unwrap(), &render(&scene, &art));
    assert_eq!(screen.bus().cycles(), cycles);
}

#[test]
fn a_refresh_equals_the_model_and_sweeps_only_what_changed() {
    let (mut screen, mut rng) = (Screen::new(), Rng::with_seed(7));
    let (mut scene, art) = (random_scene(&mut rng, 15), random_art(&mut rng));
    for turn in 0..12 {
        scene.cursor =
            Some(Cursor { place: Place { column: turn % 5, row: turn / 5 }, ink: Ink(turn) });
        scene.text[[0, 29][usize::from(turn % 2)]][79].paper = Ink(turn);
        let cycles = screen.bus().cycles();
        // The two ways leave the beam in different places, and must work after each other.
        let whole = turn == 6;
        let pins = if whole { screen.show(&scene, &art) } else { screen.refresh(&scene, &art) };
        assert_same_picture("refresh-seed-7", &pins.unwrap(), &render(&scene, &art));
        assert!(turn == 0 || whole || screen.bus().cycles() - cycles < 80_000);
    }
}

#[test]
fn a_scene_sent_in_mid_frame_waits_for_the_next() {
    let bus = Arc::new(PageBus::page(&designs::LIVE_VIDEO, video::PAGE.base));
    let (art, mut display) = (Art::default(), Display::new(bus.clone()));
    let monitor = Monitor::new(bus.master().model());
    let [old, new] = [9, 15].map(|size| random_scene(&mut Rng::with_seed(size.into()), size));
    display.show(&old, &art).unwrap();
    monitor.frame(bus.master().model()).unwrap();

    let frame_end = bus.cycles() + 800 * 525;
    bus.master().model().run(46 * 800);
    let frames = SWAP_FRAMES.get(bus.read(SWAP.address).unwrap());
    display.show(&new, &art).unwrap();
    assert_eq!(SWAP_PENDING.get(bus.read(SWAP.address).unwrap()), 1);
    let to_come = (frame_end - bus.cycles()) as usize;
    let mut master = bus.master();
    let samples = std::iter::repeat_with(|| monitor.pixel(master.model())).take(to_come);
    let rest: Vec<_> =
        samples.filter(|sample| sample.visible).map(|sample| sample.colour).collect();
    assert!(rest.len() > 100 * 640 && render(&old, &art).pixels.ends_with(&rest));
    assert_same_picture("swapped", &monitor.frame(master.model()).unwrap(), &render(&new, &art));
    drop(master);
    assert_eq!(bus.read(SWAP.address).unwrap(), SWAP_FRAMES.put(frames + 1));
}

#[test]
fn the_driver_gives_up_on_a_stopped_beam_and_recovers() {
    let mut model = Model::new(&designs::LIVE_VIDEO);
    let reset = model.pin("reset");
    model.set(reset, true);
    let (mut screen, mut scene, art) = (Screen::on(model), Scene::power_on(), Art::default());
    assert!(matches!(screen.show(&scene, &art), Err(BusError::Fault(_))));
    scene.print(0, 0, "again", Ink(3));
    assert!(matches!(screen.show(&scene, &art), Err(BusError::Timeout(_))));
    screen.bus().master().model().set(reset, false);
    assert_same_picture("recovered", &screen.show(&scene, &art).unwrap(), &render(&scene, &art));
}
