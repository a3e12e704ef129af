//! Ready-made shapes for any pitch.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::{Art, Image, Mark, Mask, Palette, Texel};

impl Image {
    /// A lit stone `diameter` pixels wide, centred on pixel 32, 32, whose shadow falls `lift`
    /// pixels down and to the right. Its shades suit [`Palette::stone_ramp`].
    pub fn stone(diameter: f32, lift: f32) -> Self {
        let radius = diameter / 2.0;
        let (edge, lit) = (f32::from(Palette::STONE_EDGE), f32::from(Palette::STONE_LIT));
        Self::from_fn(|x, y| {
            let (x, y) = (x as f32 - 32.0, y as f32 - 32.0);
            let stone = (radius + 0.5 - x.hypot(y)).clamp(0.0, 1.0);
            let beyond = (x - lift).hypot(y - lift) - radius;
            let shadow = 0.5 * (0.4 - beyond / (1.0 + lift)).clamp(0.0, 1.0);
            let cover = stone + shadow * (1.0 - stone);

            let from_light = (x / radius + 0.35).hypot(y / radius + 0.4);
            let diffuse = (1.0 - (from_light / 1.5).powf(1.6)).max(0.0);
            let gloss = (-(from_light / 0.36).powi(2)).exp();
            let body = edge + (lit - edge) * diffuse + (63.0 - lit) * gloss;
            // Where the stone's rim lies over its shadow, one shade has to stand for both.
            let share = if cover > 0.0 { stone / cover } else { 0.0 };
            let shade = if share > 0.94 { body } else { edge * share };
            Texel { shade: shade.round() as u8, cover: (cover * 255.0) as u8 }
        })
    }
}

impl Art {
    /// Redraws the stone, the cursor, the tint, the line and the marks named in [`Mark`] for a
    /// board of this pitch.
    pub fn fit(&mut self, pitch: u8) {
        // The largest offset from the centre that lies inside the tile on all four sides.
        let reach = f32::from(pitch.saturating_sub(1) / 2);
        let pitch = f32::from(pitch);
        let stroke = (pitch / 14.0).round().max(1.0);
        let rounded_square = |x: f32, y: f32, corner: f32| {
            let inset = |offset: f32| (offset.abs() - (reach + 0.5 - corner)).max(0.0);
            inset(x).hypot(inset(y)) - corner
        };

        self.stone = Image::stone(2.0 * reach + 1.0 - pitch / 11.0, pitch / 26.0);
        self.tint = Mask::from_distance(|x, y| rounded_square(x, y, pitch / 5.0) + 1.0);
        self.cursor = Mask::from_distance(|x, y| {
            let ring = (rounded_square(x, y, stroke + 2.0) + stroke / 2.0).abs() - stroke / 2.0;
            ring.max((pitch / 5.0).round() + 0.5 - x.abs().min(y.abs()))
        });
        let disc = |radius: f32| Mask::from_distance(|x, y| x.hypot(y) - radius);
        self.marks[usize::from(Mark::STAR.0)] = disc(1.4 + pitch / 16.0);
        self.marks[usize::from(Mark::DOT.0)] = disc(pitch / 7.0);
        self.set_line(|distance| {
            let glow = 0.45 * (1.0 - distance / (pitch / 3.5)).max(0.0);
            (pitch / 13.0 + 0.5 - distance).clamp(glow, 1.0)
        });
        self.label_advance = if pitch < 26.0 { 6 } else { 7 };
    }

    /// Shapes the winning line. `cover` takes a distance from the line in pixels, up to 22, and
    /// gives 0 to 1.
    pub(crate) fn set_line(&mut self, cover: impl Fn(f32) -> f32) {
        self.line = [1.0, FRAC_1_SQRT_2].map(|step| {
            Mask::from_fn(|x, y| (cover((x as f32).hypot(y as f32) * step) * 255.0) as u8)
        });
    }
}
