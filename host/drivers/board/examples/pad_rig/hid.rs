//! A keyboard, a mouse and a pen tablet, emulated as one USB device. The kernel sees only HID reports.

use std::fs;

use anyhow::Result;

use crate::gadget::{add_function, define};

/// Eight modifier bits, a spare byte and six keys.
const KEYBOARD: &[u8] = &[
    0x05, 0x01, 0x09, 0x06, 0xA1, 0x01, 0x05, 0x07, 0x19, 0xE0, 0x29, 0xE7, 0x15, 0, 0x25, 1, 0x75,
    1, 0x95, 8, 0x81, 0x02, 0x81, 0x01, 0x19, 0, 0x29, 101, 0x25, 101, 0x75, 8, 0x95, 6, 0x81, 0,
    0xC0,
];
/// Eight buttons, and steps of 16 bits in X and Y.
const MOUSE: &[u8] = &[
    0x05, 0x01, 0x09, 0x02, 0xA1, 0x01, 0x09, 0x01, 0xA1, 0x00, 0x05, 0x09, 0x19, 1, 0x29, 8, 0x15,
    0, 0x25, 1, 0x75, 1, 0x95, 8, 0x81, 0x02, 0x05, 0x01, 0x09, 0x30, 0x09, 0x31, 0x16, 0x01, 0x80,
    0x26, 0xFF, 0x7F, 0x75, 16, 0x95, 2, 0x81, 0x06, 0xC0, 0xC0,
];
/// The pen's tip and whether it is near, six spare bits, and X and Y up to 32767.
const TABLET: &[u8] = &[
    0x05, 0x0D, 0x09, 0x02, 0xA1, 0x01, 0x09, 0x20, 0xA1, 0x00, 0x09, 0x42, 0x09, 0x32, 0x15, 0,
    0x25, 1, 0x75, 1, 0x95, 2, 0x81, 0x02, 0x95, 6, 0x81, 0x01, 0x05, 0x01, 0x09, 0x30, 0x09, 0x31,
    0x26, 0xFF, 0x7F, 0x75, 16, 0x95, 2, 0x81, 0x02, 0xC0, 0xC0,
];

pub const ENTER: u8 = 0x28;
pub const BACKSPACE: u8 = 0x2A;
pub const RIGHT: u8 = 0x4F;

const PICTURE: [i32; 2] = [640, 480];

pub fn plug() -> Result<()> {
    // The Linux Foundation's number for a gadget of many functions.
    let device = define("desk", ["0x1d6b", "0x0104"])?;
    for (number, descriptor) in [KEYBOARD, MOUSE, TABLET].into_iter().enumerate() {
        let settings = [("report_length", &b"8"[..]), ("report_desc", descriptor)];
        add_function(&device, &format!("hid.{number}"), &settings)?;
    }
    Ok(fs::write(device.join("UDC"), "dummy_udc.2")?)
}

pub fn type_key(key: u8) -> Result<()> {
    [key, 0]
        .into_iter()
        .try_for_each(|key| Ok(fs::write("/dev/hidg0", [0, 0, key, 0, 0, 0, 0, 0])?))
}

fn point(node: &str, buttons: u8, place: [i32; 2]) -> Result<()> {
    let place = place.map(|it| (it as i16).to_le_bytes());
    Ok(fs::write(node, [&[buttons], place.as_flattened()].concat())?)
}

/// Runs the mouse into the top left corner, and from there to `pixel`, at two counts for each.
pub fn click(pixel: [i32; 2]) -> Result<()> {
    let reports = [(0, [-9999; 2]), (0, pixel.map(|it| 2 * it)), (1, [0; 2]), (0, [0; 2])];
    reports.into_iter().try_for_each(|(buttons, step)| point("/dev/hidg1", buttons, step))
}

pub fn touch(pixel: [i32; 2]) -> Result<()> {
    let place = [0, 1].map(|axis| pixel[axis] * 32768 / PICTURE[axis]);
    // Near, touching, near and gone.
    [2, 3, 2, 0].into_iter().try_for_each(|state| point("/dev/hidg2", state, place))
}
