//! Times the way from a changed scene to a picture off the pins, and saves the power-on picture.
//!
//! `cargo run --release -p gomoku-sim --example picture -- FILE.png`

use std::time::Instant;

use gomoku_scene::{Art, Cursor, Ink, Place, Scene};
use gomoku_sim::{Model, Monitor, Screen, designs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: picture FILE.png")?;
    let mut model = Model::new(&designs::LIVE_VIDEO);
    Monitor::new(&model).frame(&mut model)?.save_png(path)?;

    let (mut screen, mut scene, art) = (Screen::new(), Scene::power_on(), Art::default());
    let mut times = Vec::new();
    for column in 0..15 {
        scene.cursor = Some(Cursor { place: Place { column, row: 7 }, ink: Ink(3) });
        let start = Instant::now();
        screen.show(&scene, &art)?;
        times.push(start.elapsed());
    }
    times.sort();
    println!("scene to picture: best {:.0?}, median {:.0?}", times[0], times[times.len() / 2]);
    Ok(())
}
