//! What the boot ROM asks of a card, after the Cyclone V HPS manual's appendix on booting.

use crate::word;

const HEADER: usize = 0x40;
/// The instruction after the header.
pub const ENTRY: u32 = 0x4C;
/// The ROM keeps the last 4 KiB of the on-chip RAM for itself.
const LONGEST: usize = 60 << 10;

pub fn preloader(card: &[u8]) -> Result<&[u8], &'static str> {
    let mut table = card[446..510].chunks(16).filter(|_| card[510..512] == [0x55, 0xAA]);
    let entry = table.find(|entry| entry[4] == 0xA2).ok_or("no partition has type A2")?;
    let image = &card[512 * word(entry, 8) as usize..];
    let header = &image[HEADER..][..12];
    let sum: u32 = header[..10].iter().copied().map(u32::from).sum();
    if &header[..5] != b"AS01\0" || sum != word(header, 8) >> 16 {
        return Err("the preloader has no valid header");
    }
    let length = 4 * (word(header, 4) >> 16) as usize;
    if length > LONGEST || crc(&image[..length - 4]) != word(image, length - 4) {
        return Err("the preloader is too long, or fails its CRC");
    }
    Ok(&image[..length])
}

/// CRC-32 with no bits reflected.
fn crc(bytes: &[u8]) -> u32 {
    let shift = |crc: u32, _| (crc << 1) ^ ((crc >> 31) * 0x04C1_1DB7);
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ (u32::from(byte) << 24), shift))
}
