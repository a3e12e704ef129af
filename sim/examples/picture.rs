//! Times the way from a changed scene to a picture off the pins, and saves the power-on picture.
//!
//! `scripts/cargo run --release -p gomoku-sim --example picture -- FILE.png`

use std::time::Instant;

use gomoku_bench::{Model, Monitor};
use gomoku_registers::BusError;
use gomoku_scene::{Art, Colour, Cursor, Frame, Ink, Place, Scene};
use gomoku_sim::{Screen, designs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: picture FILE.png")?;
    let mut model = Model::new(&designs::LIVE_VIDEO);
    Monitor::new(&model).frame(&mut model)?.save_png(path)?;

    let (mut screen, mut scene, mut art) = (Screen::new(), Scene::power_on(), Art::default());
    report("whole frame", |column| screen.show(with_cursor(&mut scene, column), &art))?;
    report("refresh, cursor moved", |column| {
        screen.refresh(with_cursor(&mut scene, column), &art)
    })?;
    report("refresh, every line changed", |turn| {
        art.palette.backdrop = [Colour::hex(turn.into()); 32];
        screen.refresh(&scene, &art)
    })?;
    Ok(())
}

fn with_cursor(scene: &mut Scene, column: u8) -> &Scene {
    scene.cursor = Some(Cursor { place: Place { column, row: 7 }, ink: Ink(3) });
    scene
}

fn report(name: &str, mut draw: impl FnMut(u8) -> Result<Frame, BusError>) -> Result<(), BusError> {
    let mut times = Vec::new();
    for turn in 0..15 {
        let start = Instant::now();
        draw(turn)?;
        times.push(start.elapsed());
    }
    times.sort();
    println!("{name}: best {:.0?}, median {:.0?}", times[0], times[times.len() / 2]);
    Ok(())
}
