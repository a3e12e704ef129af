//! A packet as a line of text: `#GMK1 <crc> <sender> <session> <sequence> <expected> <lines>`.
//!
//! The `#` makes it a comment to a shell that is still listening on the port.

const MARK: &str = "#GMK1 ";
/// Follows each carried line.
const LINE_END: char = '|';

/// An end of the link. A terminal with echo on sends an end its own packets back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Relay,
    Board,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packet {
    pub sender: End,
    /// Chosen by the relay at random, so that two runs are never confused.
    pub session: u32,
    /// How many of the sender's batches of lines came before this one.
    pub sequence: u32,
    /// How many batches the sender has received.
    pub expected: u32,
    /// None in a packet that only acknowledges or shows life.
    pub lines: Vec<String>,
}

impl Packet {
    /// With a line end in front too, to part it from a prompt or half a message.
    pub fn encode(&self) -> String {
        let Self { session, sequence, expected, .. } = self;
        let sender = ["R", "B"][self.sender as usize];
        let mut body = format!("{sender} {session:x} {sequence:x} {expected:x} :");
        for line in &self.lines {
            let is_safe = |c: char| c == ' ' || c.is_ascii_graphic() && c != LINE_END;
            body += &line.replace('\t', " ").replace(|c| !is_safe(c), "?");
            body.push(LINE_END);
        }
        format!("\n{MARK}{:08x} {body}\n", crc32fast::hash(body.as_bytes()))
    }

    /// None for stray text and for a damaged packet.
    pub fn decode(line: &str) -> Option<Self> {
        let hex = |text: &str| u32::from_str_radix(text, 16).ok();
        let (crc, body) = line.split_once(MARK)?.1.split_once(' ')?;
        if hex(crc)? != crc32fast::hash(body.as_bytes()) {
            return None;
        }
        let (header, lines) = body.split_once(" :")?;
        let [sender, session, sequence, expected] = header.split(' ').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some(Self {
            sender: if sender == "R" { End::Relay } else { End::Board },
            session: hex(session)?,
            sequence: hex(sequence)?,
            expected: hex(expected)?,
            lines: lines.split_terminator(LINE_END).map(str::to_owned).collect(),
        })
    }
}
