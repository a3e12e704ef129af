//! The mouse, from pixels through the hit test to the console.

use std::time::Duration;

use gomoku_console::{Console, Opponent, SavedData};
use gomoku_engine::{Game, Rules};
use gomoku_paint::{HitTester, Painter, Pixel, Pointer};

fn click(console: &mut Console, pixel: Pixel) {
    console.click(HitTester::default().target(console.view(), pixel));
}

#[test]
fn the_mouse_works_menus_points_and_hints() {
    let mut console = Console::new(SavedData::default(), 1);
    click(&mut console, (150, 152));
    assert!(format!("{:?}", console.view().panel).contains("A friend"));
    click(&mut console, (150, 72));
    console.hover(HitTester::default().target(console.view(), (234, 26)));
    assert_eq!(console.view().board.cursor, "a15".parse().ok());
    click(&mut console, (234, 26));
    assert_eq!(console.view().board.game.to_string(), "a15");
    click(&mut console, (230, 456));
    assert_eq!(console.view().board.game.to_string(), "");
}

#[test]
fn a_drawn_pointer_shows_over_every_screen_until_it_rests() {
    let mut console = Console::new(SavedData::default(), 1);
    console.start(Opponent::Friend, Game::parse(Rules::default(), "h8a1i8a2j8a3k8a4").unwrap());
    let (mut painter, mut pointer) = (Painter::default(), Pointer::default());
    let mut shows_arrow = |console: &mut Console, pointer: &Pointer, seconds| {
        let now = Duration::from_secs(seconds);
        console.advance(now);
        let (scene, art) = painter.paint_with_pointer(&console.view(), pointer.pixel(now));
        let pixels = gomoku_scene::render(scene, art).pixels;
        [pixels[226 * 640 + 528], pixels[230 * 640 + 529]] == [0x07090b, 0xffffff]
    };
    pointer.move_to((529, 226), Duration::ZERO);
    assert!(!shows_arrow(&mut console, &pointer, 0));
    pointer.move_to((528, 226), Duration::ZERO);
    assert!(shows_arrow(&mut console, &pointer, 0));
    click(&mut console, (528, 226));
    assert!(shows_arrow(&mut console, &pointer, 0) && console.view().board.falling.is_some());
    assert!(shows_arrow(&mut console, &pointer, 4) && console.screen() == "winner");
    assert!(!shows_arrow(&mut console, &pointer, 5));
}
