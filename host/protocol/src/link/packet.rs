//! A packet, as one line of text:
//!
//! ```text
//! #GMK1 <CRC-32> <R or B> <session> <sequence> <expected> :START 15|BEGIN|
//! ```
//!
//! Numbers are hexadecimal, and the CRC covers all that follows it. `R` is the relay and `B` the
//! board. The payload is lines of printable ASCII, each closed by `|`.
//!
//! The `#` makes it a comment to a shell that is still listening on the port.

const MAGIC: &str = "#GMK1 ";
/// Follows each carried line.
const LINE_END: char = '|';

/// An end of the link. A terminal with echo on sends an end its own packets back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Endpoint {
    Relay,
    Board,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    pub sender: Endpoint,
    /// Chosen by the relay at random, so that two runs are never confused.
    pub session: u32,
    /// How many of the sender's batches of lines came before this one.
    pub sequence: u32,
    /// How many batches the sender has received.
    pub expected: u32,
    /// Empty in an acknowledgement or a heartbeat.
    pub lines: Vec<String>,
}

impl Packet {
    /// The leading line end separates it from a prompt or from half a kernel message.
    pub fn encode(&self) -> String {
        let Self { session, sequence, expected, .. } = self;
        let sender = ["R", "B"][self.sender as usize];
        let mut body = format!("{sender} {session:x} {sequence:x} {expected:x} :");
        for line in &self.lines {
            let is_safe = |c: char| c == ' ' || c.is_ascii_graphic() && c != LINE_END;
            body += &line.replace('\t', " ").replace(|c| !is_safe(c), "?");
            body.push(LINE_END);
        }
        format!("\n{MAGIC}{:08x} {body}\n", crc32fast::hash(body.as_bytes()))
    }

    /// None for stray text and for a damaged packet.
    pub fn decode(line: &str) -> Option<Self> {
        let hex = |text: &str| u32::from_str_radix(text, 16).ok();
        let (crc, body) = line.split_once(MAGIC)?.1.split_once(' ')?;
        if hex(crc)? != crc32fast::hash(body.as_bytes()) {
            return None;
        }
        let (header, lines) = body.split_once(" :")?;
        let [sender, session, sequence, expected] = header.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some(Self {
            sender: if sender == "R" { Endpoint::Relay } else { Endpoint::Board },
            session: hex(session)?,
            sequence: hex(sequence)?,
            expected: hex(expected)?,
            lines: lines.split_terminator(LINE_END).map(str::to_owned).collect(),
        })
    }
}
