//! Encodes frames as an animated GIF.

use std::time::Duration;

use gif::{Encoder, EncodingError, Repeat};
use gomoku_scene::{Frame, HEIGHT, WIDTH};

/// The colour quantiser samples one pixel in this many.
const SAMPLING: i32 = 4;

/// A looping GIF of `frames`, each shown for its time.
///
/// A frame holds only the pixels that changed. That keeps the file small, gives each new stone a
/// palette of its own, and stops the board from flickering between palettes.
pub fn encode(frames: impl Iterator<Item = (Frame, Duration)>) -> Result<Vec<u8>, EncodingError> {
    let mut encoder = Encoder::new(Vec::new(), WIDTH as u16, HEIGHT as u16, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut before = None;
    for (frame, time) in frames {
        let mut delta_frame = delta_frame(before.as_ref(), &frame);
        delta_frame.delay = u16::try_from(time.as_millis() / 10).unwrap_or(u16::MAX);
        encoder.write_frame(&delta_frame)?;
        before = Some(frame);
    }
    encoder.into_inner()
}

/// The smallest rectangle that holds every change. Unchanged pixels in it are transparent.
fn delta_frame(before: Option<&Frame>, after: &Frame) -> gif::Frame<'static> {
    let changed = |at: &usize| before.is_none_or(|before| before.pixels[*at] != after.pixels[*at]);
    let changes: Vec<_> = (0..WIDTH * HEIGHT).filter(changed).collect();
    let span = |of: fn(&usize) -> usize| {
        changes.iter().map(of).min().unwrap_or(0)..changes.iter().map(of).max().unwrap_or(0) + 1
    };
    let (columns, rows) = (span(|at| at % WIDTH), span(|at| at / WIDTH));
    let places =
        rows.clone().flat_map(|row| columns.clone().map(move |column| row * WIDTH + column));
    let colour = |at| if changed(&at) { after.pixels[at] << 8 | 0xff } else { 0 };
    let mut rgba: Vec<_> = places.flat_map(|at| colour(at).to_be_bytes()).collect();
    let (width, height) = (columns.len() as u16, rows.len() as u16);
    gif::Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        dispose: gif::DisposalMethod::Keep,
        ..gif::Frame::from_rgba_speed(width, height, &mut rgba, SAMPLING)
    }
}
