//! Random scenes and art, and the comparison of frames.

use fastrand::Rng;
use gomoku_bench::failure_path;
use gomoku_scene::*;

/// Fails, leaving both pictures and their difference, unless the pins showed what the model drew.
pub fn assert_same_picture(name: &str, pins: &Frame, model: &Frame) {
    let wrong = |index: &usize| pins.pixels[*index] != model.pixels[*index];
    let Some(first) = (0..WIDTH * HEIGHT).find(wrong) else { return };
    let marked =
        |index| if wrong(&index) { 0xff00ff } else { (model.pixels[index] >> 2) & 0x3f3f3f };
    let difference = Frame { pixels: (0..WIDTH * HEIGHT).map(marked).collect() };
    let path = |kind: &str| failure_path(&format!("{name}-{kind}.png")).unwrap();
    for (kind, frame) in [("pins", pins), ("model", model), ("difference", &difference)] {
        frame.save_png(path(kind)).unwrap();
    }
    panic!(
        "{} pixels differ, first at {}, {}: {:06x} on the pins, {:06x} in the model; see {}",
        (0..WIDTH * HEIGHT).filter(wrong).count(),
        first % WIDTH,
        first / WIDTH,
        pins.pixels[first],
        model.pixels[first],
        path("difference").display()
    );
}

/// Noise in every colour and bitmap, so that any wrong address or bit shows.
pub fn random_art(rng: &mut Rng) -> Art {
    fn colours<const N: usize>(rng: &mut Rng) -> [Colour; N] {
        std::array::from_fn(|_| Colour { rgb: rng.u32(..1 << 24), opacity: rng.u8(..=18) })
    }
    fn mask<const W: usize, const H: usize>(rng: &mut Rng) -> Mask<W, H> {
        Mask::from_fn(|_, _| rng.u8(..))
    }
    fn image(rng: &mut Rng) -> Image {
        Image::from_fn(|_, _| Texel { shade: rng.u8(..64), cover: rng.u8(..) })
    }
    Art {
        palette: Palette {
            inks: colours(rng),
            tints: colours(rng),
            grid: colours::<1>(rng)[0],
            border: colours(rng),
            backdrop: colours(rng),
            surface: colours(rng),
            black: colours(rng),
            white: colours(rng),
        },
        glyphs: Box::new(std::array::from_fn(|_| mask(rng))),
        label_font: std::array::from_fn(|_| mask(rng)),
        label_advance: rng.u8(4..=8),
        stone: image(rng),
        cursor: mask(rng),
        tint: mask(rng),
        marks: std::array::from_fn(|_| mask(rng)),
        sprite: image(rng),
        grain: Grain {
            across: std::array::from_fn(|_| rng.u8(..)),
            along: std::array::from_fn(|_| rng.u8(..)),
        },
        line: [mask(rng), mask(rng)],
    }
}

/// A scene that uses every layer. The board may run off the screen.
pub fn random_scene(rng: &mut Rng, size: u8) -> Scene {
    let mut board = Board::fitted(size, rng.u16(..160), 0, 480);
    if rng.bool() {
        board.pitch = rng.u8(8..=64);
        board.left = rng.choice([0, 15, 16, 100]).unwrap();
        board.top = rng.choice([0, 1, 90]).unwrap();
        board.border = rng.u16(..12);
    }
    (board.stars, board.coordinates) = (ink(rng), ink(rng));
    for spot in board.spots.as_flattened_mut() {
        if rng.u8(..4) > 0 {
            *spot = random_spot(rng);
        }
    }
    let place = Place { column: rng.u8(..size.min(8)), row: rng.u8(..size.min(6)) };
    let heading = [Heading::Right, Heading::Down, Heading::RightDown, Heading::RightUp]
        [usize::from(size % 4)];
    let mut scene = Scene {
        cursor: Some(Cursor { place, ink: ink(rng) }),
        line: Some(Line {
            start: board.centre(place),
            heading,
            length: rng.u16(..400),
            ink: ink(rng),
        }),
        sprite: Some(Sprite {
            left: rng.choice([-20, 1, 300, 600]).unwrap(),
            top: rng.choice([-33, 0, 201, 450]).unwrap(),
            ramp: rng.choice([Ramp::Inks, Ramp::Ground, Ramp::Black, Ramp::White]).unwrap(),
            opacity: rng.u8(1..=17),
        }),
        board: Some(board),
        ..Scene::default()
    };
    for cell in scene.text.as_flattened_mut() {
        if rng.u8(..4) == 0 {
            *cell = Cell { glyph: rng.u16(..512), ink: ink(rng), paper: ink(rng) };
        }
    }
    scene
}

fn ink(rng: &mut Rng) -> Ink {
    Ink(rng.u8(..32))
}

fn random_spot(rng: &mut Rng) -> Spot {
    let label: String = (0..rng.u8(..=3))
        .filter_map(|_| rng.choice(Label::ALPHABET.as_bytes()))
        .map(|&c| char::from(c))
        .collect();
    Spot {
        stone: rng.choice([None, Some(Stone::Black), Some(Stone::White)]).unwrap(),
        faint: rng.bool(),
        tint: Tint(rng.u8(..16)),
        mark: if rng.bool() { Mark(rng.u8(..16)) } else { Mark::NONE },
        label: Label::new(&label),
        ink: ink(rng),
    }
}
