//! A finished picture.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

/// Visible pixels on a line.
pub const WIDTH: usize = 640;
/// Visible lines.
pub const HEIGHT: usize = 480;

/// A picture of [`WIDTH`] × [`HEIGHT`].
#[derive(Clone, PartialEq, Eq)]
pub struct Frame {
    /// `0xRRGGBB`, line by line from the top.
    pub pixels: Vec<u32>,
}

impl Frame {
    /// Red, green and blue bytes, line by line.
    pub fn rgb(&self) -> Vec<u8> {
        self.pixels
            .iter()
            .flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8))
            .collect()
    }

    /// Writes the picture as a PNG file.
    pub fn save_png(&self, path: impl AsRef<Path>) -> io::Result<()> {
        self.write_png(BufWriter::new(File::create(path)?))
    }

    /// Writes the picture as a PNG stream.
    pub fn write_png(&self, output: impl io::Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(output, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.rgb())?;
        Ok(writer.finish()?)
    }
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Frame({} pixels)", self.pixels.len())
    }
}
