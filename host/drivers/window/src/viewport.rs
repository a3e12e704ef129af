//! The picture in a window of any size: centred, as large as fits, and sharp.

/// Where the picture lies in a window.
#[derive(Clone, Copy)]
pub struct Viewport {
    source: [usize; 2],
    window: [usize; 2],
    /// The source, scaled.
    picture: [usize; 2],
}

/// The first of the two pixels that a screen's pixel covers, and the second's share, of 256.
type Blend = (usize, u32);

impl Viewport {
    /// For a picture and a window of these widths and heights, in pixels.
    pub(crate) fn new(source: [usize; 2], window: [u32; 2]) -> Self {
        let window @ [width, height] = window.map(|it| it as usize);
        let picture =
            [width.min(height * source[0] / source[1]), height.min(width * source[1] / source[0])];
        Self { source, window, picture }
    }

    /// The size of a first window on a `screen`: up to nine tenths of it, in halves of the picture.
    pub(crate) fn first_size(source: [usize; 2], screen: [u32; 2]) -> [u32; 2] {
        let halves = (Self::new(source, screen).picture[0] * 9 / 10 / (source[0] / 2)).max(2);
        source.map(|side| (side * halves / 2) as u32)
    }

    fn margin(self, axis: usize) -> usize {
        (self.window[axis] - self.picture[axis]) / 2
    }

    /// The pixel of the picture at this place in the window.
    pub fn pixel(self, place: [f64; 2]) -> Option<(u16, u16)> {
        let along = |axis: usize| {
            let share = (place[axis] - self.margin(axis) as f64) / self.picture[axis] as f64;
            (0.0..1.0).contains(&share).then_some((share * self.source[axis] as f64) as u16)
        };
        along(0).zip(along(1))
    }

    /// Fills `window`. Only a pixel that straddles two of the source's is a mixture, so lines stay
    /// even at any scale, and at a whole one nothing is mixed.
    pub(crate) fn draw(self, pixels: &[u32], window: &mut [u32]) {
        let [columns, rows] = [0, 1].map(|axis| blends(self.source[axis], self.picture[axis]));
        let width = self.source[0];
        let (mut line, mut drawn) = (vec![0; self.window[0]], None);
        let mut lines = window.chunks_exact_mut(self.window[0].max(1));
        lines.by_ref().take(self.margin(1)).for_each(|line| line.fill(0));
        for (row, target) in rows.into_iter().zip(&mut lines) {
            if drawn.replace(row) != Some(row) {
                let source: Vec<_> = (0..width).map(|x| mix(&pixels[x..], row, width)).collect();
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

    const VGA: [usize; 2] = [640, 480];

    /// A frame of white and black columns, as a window of this size shows it.
    fn stripes(window: [u32; 2]) -> Vec<u32> {
        let pixels: Vec<_> =
            (0..640 * 480).map(|at| if at % 2 == 0 { 0xff_ffff } else { 0 }).collect();
        let mut shown = vec![7; (window[0] * window[1]) as usize];
        Viewport::new(VGA, window).draw(&pixels, &mut shown);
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
        assert_eq!(Viewport::new(VGA, [640, 480]).pixel([100.5, 50.5]), Some((100, 50)));
        assert_eq!(Viewport::new(VGA, [1920, 960]).pixel([521.0, 101.0]), Some((100, 50)));
        assert_eq!(Viewport::new(VGA, [1920, 960]).pixel([100.0, 100.0]), None);
    }

    #[test]
    fn the_first_window_suits_the_screen() {
        let sizes = [[640, 480], [1600, 900], [1920, 1080], [3840, 2160]]
            .map(|it| Viewport::first_size(VGA, it));
        assert_eq!(sizes, [[640, 480], [960, 720], [1280, 960], [2560, 1920]]);
    }
}
