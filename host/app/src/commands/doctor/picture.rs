//! A picture on which a swapped colour, a dead colour bit or a cropped edge is plain to see.

use gomoku_scene::{Art, COLUMNS, Cell, Colour, Ink, ROWS, Scene};

const BARS: [(&str, u32); 8] = [
    ("white", 0xffffff),
    ("yellow", 0xffff00),
    ("cyan", 0x00ffff),
    ("green", 0x00ff00),
    ("magenta", 0xff00ff),
    ("red", 0xff0000),
    ("blue", 0x0000ff),
    ("black", 0x000000),
];
const WHITE: Ink = Ink(1);
const BLACK: Ink = Ink(BARS.len() as u8);

/// Each ramp's name and brightest colour. Its steps halve, so each lights one wire of the DAC.
const RAMPS: [(&str, u32); 3] = [("red", 0x800000), ("green", 0x008000), ("blue", 0x000080)];
/// The palette has no room for the eighth, which no eye could tell from black.
const STEPS: usize = 7;

pub fn test_picture() -> (Scene, Art) {
    let (mut scene, mut art) = (Scene::default(), Art::default());
    let mut inks = 0;
    let mut ink = |rgb| {
        inks += 1;
        art.palette.inks[usize::from(inks)] = Colour::hex(rgb);
        Ink(inks)
    };
    let bars = BARS.map(|(name, rgb)| (name, ink(rgb)));
    fill(&mut scene, (0, 0), (COLUMNS, ROWS), WHITE);
    fill(&mut scene, (1, 1), (COLUMNS - 2, ROWS - 2), BLACK);
    scene.print(27, 2, "gomoku doctor: test picture", WHITE);
    for (index, (name, paper)) in bars.into_iter().enumerate() {
        fill(&mut scene, (4 + 9 * index, 4), (9, 10), paper);
        scene.print(5 + 9 * index, 14, name, WHITE);
    }
    for (index, (name, rgb)) in RAMPS.into_iter().enumerate() {
        let row = 17 + 3 * index;
        scene.print(5, row + 1, name, WHITE);
        for step in 0..STEPS {
            fill(&mut scene, (13 + 9 * step, row), (9, 3), ink(rgb >> step));
        }
    }
    scene.print(14, 26, "each step should be darker than the one before", WHITE);
    (scene, art)
}

fn fill(scene: &mut Scene, (left, top): (usize, usize), (wide, high): (usize, usize), paper: Ink) {
    for row in &mut scene.text[top..top + high] {
        row[left..left + wide].fill(Cell { paper, ..Cell::default() });
    }
}
