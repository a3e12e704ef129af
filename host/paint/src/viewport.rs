//! The picture in a window of any size: centred, as large as fits, and sharp.

use gomoku_scene::{Frame, HEIGHT, WIDTH};

/// Where the picture lies in a window.
#[derive(Clone, Copy)]
pub struct Viewport {
    window: [usize; 2],
    picture: [usize; 2],
}

/// The first of the two pixels that a screen's pixel covers, and the second's share, of 256.
type Blend = (usize, u32);

impl Viewport {
    /// For a window of this width and height, in pixels.
    pub fn new(window: [u32; 2]) -> Self {
        let window @ [width, height] = window.map(|it| it as usize);
        let picture = [width.min(height * WIDTH / HEIGHT), height.min(width * HEIGHT / WIDTH)];
        Self { window, picture }
    }

    /// The size of a first window on a `screen`: up to nine tenths of it, in halves of the picture.
    pub fn first_size(screen: [u32; 2]) -> [u32; 2] {
        let halves = (Self::new(screen).picture[0] * 9 / 10 / (WIDTH / 2)).max(2);
        [WIDTH, HEIGHT].map(|side| (side * halves / 2) as u32)
    }

    fn margin(self, axis: usize) -> usize {
        (self.window[axis] - self.picture[axis]) / 2
    }

    /// The pixel of the picture at this place in the window.
    pub fn pixel(self, place: [f64; 2]) -> Option<(u16, u16)> {
        let along = |axis: usize, side: usize| {
            let share = (place[axis] - self.margin(axis) as f64) / self.picture[axis] as f64;
            (0.0..1.0).contains(&share).then_some((share * side as f64) as u16)
        };
        along(0, WIDTH).zip(along(1, HEIGHT))
    }

    /// Fills `window`. Only a pixel that straddles two of the frame's is a mixture, so lines stay
    /// even at any scale, and at a whole one nothing is mixed.
    pub fn draw(self, frame: &Frame, window: &mut [u32]) {
        let (columns, rows) = (blends(WIDTH, self.picture[0]), blends(HEIGHT, self.picture[1]));
        let (mut line, mut drawn) = (vec![0; self.window[0]], None);
        let mut lines = window.chunks_exact_mut(self.window[0].max(1));
        lines.by_ref().take(self.margin(1)).for_each(|line| line.fill(0));
        for (row, target) in rows.into_iter().zip(&mut lines) {
            if drawn.replace(row) != Some(row) {
                let source: Vec<_> =
                    (0..WIDTH).map(|x| mix(&frame.pixels[x..], row, WIDTH)).collect();
                for (pixel, &column) in line[self.margin(0)..].iter_mut().zip(&columns) {
                    *pixel = mix(&source, column, 1);
                }
            }
            target.copy_from_slice(&line);
        }
        lines.for_each(|line| line.fill(0));
    }
}

fn blends(from: usize, to: usize) -> Vec<Blend> {
    let blend = |index: usize| {
        let first = index * from / to;
        let beyond = ((index + 1) * from).saturating_sub((first + 1) * to);
        (first, (256 * beyond / from) as u32)
    };
    (0..to).map(blend).collect()
}

fn mix(pixels: &[u32], (first, share): Blend, stride: usize) -> u32 {
    let one = pixels[first * stride];
    if share == 0 {
        return one;
    }
    let other = pixels[(first + 1) * stride];
    let channels =
        |mask: u32| (((one & mask) * (256 - share) + (other & mask) * share) >> 8) & mask;
    channels(0xff_00ff) | channels(0x00_ff00)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A frame of white and black columns, as a window of this size shows it.
    fn stripes(window: [u32; 2]) -> Vec<u32> {
        let pixels =
            (0..WIDTH * HEIGHT).map(|at| if at % 2 == 0 { 0xff_ffff } else { 0 }).collect();
        let mut shown = vec![7; (window[0] * window[1]) as usize];
        Viewport::new(window).draw(&Frame { pixels }, &mut shown);
        shown
    }

    #[test]
    fn only_pixels_that_straddle_two_are_mixed() {
        assert_eq!(
            stripes([1284, 960])[..8],
            [0, 0, 0xff_ffff, 0xff_ffff, 0, 0, 0xff_ffff, 0xff_ffff]
        );
        assert_eq!(stripes([960, 720])[..4], [0xff_ffff, 0x7f_7f7f, 0, 0xff_ffff]);
    }

    #[test]
    fn a_window_of_any_size_is_filled() {
        for window in [[0, 0], [1, 1], [3, 500], [333, 77], [641, 481], [1366, 768]] {
            assert!(!stripes(window).contains(&7), "{window:?}");
        }
    }

    #[test]
    fn the_mouse_is_mapped_through_the_margins() {
        assert_eq!(Viewport::new([640, 480]).pixel([100.5, 50.5]), Some((100, 50)));
        assert_eq!(Viewport::new([1920, 960]).pixel([521.0, 101.0]), Some((100, 50)));
        assert_eq!(Viewport::new([1920, 960]).pixel([100.0, 100.0]), None);
    }

    #[test]
    fn the_first_window_suits_the_screen() {
        let sizes = [[640, 480], [1600, 900], [1920, 1080], [3840, 2160]].map(Viewport::first_size);
        assert_eq!(sizes, [[640, 480], [960, 720], [1280, 960], [2560, 1920]]);
    }
}
