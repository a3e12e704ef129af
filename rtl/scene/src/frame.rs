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
        rgb(&self.pixels)
    }

    /// Writes the picture as a PNG file.
    pub fn save_png(&self, path: impl AsRef<Path>) -> io::Result<()> {
        self.write_png(BufWriter::new(File::create(path)?))
    }

    /// Writes the picture as a PNG stream.
    pub fn write_png(&self, output: impl io::Write) -> io::Result<()> {
        write_png(output, [WIDTH, HEIGHT], &self.pixels)
    }
}

fn rgb(pixels: &[u32]) -> Vec<u8> {
    pixels.iter().flat_map(|pixel| [16, 8, 0].map(|shift| (pixel >> shift) as u8)).collect()
}

/// Writes a picture of any width and height as a PNG stream.
pub fn write_png(output: impl io::Write, size: [usize; 2], pixels: &[u32]) -> io::Result<()> {
    let mut encoder = png::Encoder::new(output, size[0] as u32, size[1] as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb(pixels))?;
    Ok(writer.finish()?)
}

impl std::fmt::Debug for Frame {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Frame({} pixels)", self.pixels.len())
    }
}
