//! Binary formats that are not read, so that a refusal can name them.

const UNPACK: &str = "unpack it first";
const YIXIN_DATABASE: &str =
    "a database of Rapfi or Yixin, which is not read; export it as RenLib's .lib";

/// What the file is, if it is one of them.
pub fn describe(bytes: &[u8], extension: &str) -> Option<String> {
    let archive = match bytes {
        [0x1f, 0x8b, 8, ..] => "gzip",
        [b'P', b'K', 3, 4, ..] => "zip",
        [b'7', b'z', 0xbc, 0xaf, ..] => "7-Zip",
        [b'R', b'a', b'r', b'!', 0x1a, ..] => "RAR",
        [0x04, 0x22, 0x4d, 0x18, ..] if extension != "db" => "LZ4",
        [0x04, 0x22, 0x4d, 0x18, ..] => return Some(YIXIN_DATABASE.to_owned()),
        // The number of records; then the first one's key: its length, a rule, and a board's two sides.
        [_, _, _, 0, length @ 3..=255, 0, 0..=2, width @ 0..=22, height, ..]
            if length % 2 == 1 && width == height =>
        {
            return Some(YIXIN_DATABASE.to_owned());
        }
        _ => return None,
    };
    Some(format!("compressed with {archive}; {UNPACK}"))
}
