//! `bridge_relay SOCKET PORT`: in a QEMU guest, passes the requests of `GOMOKU_BRIDGE=SOCKET` through
//! a virtio port to the simulated core on the host. It says when each client's first picture is complete.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::net::UnixListener;

use anyhow::{Result, bail};
use gomoku_registers::{socket::WRITE, video::SWAP};

/// A trip to the host is slow, so writes are posted, and travel with the next request of another kind.
const MOST_POSTED: usize = 256;

struct Port {
    file: File,
    waiting: Vec<[u8; 12]>,
}

impl Port {
    /// Sends what is waiting, and gives the last reply.
    fn flush(&mut self) -> Result<[u8; 4]> {
        let mut replies = vec![[0; 4]; self.waiting.len()];
        self.file.write_all(std::mem::take(&mut self.waiting).as_flattened())?;
        self.file.read_exact(replies.as_flattened_mut())?;
        Ok(replies.pop().unwrap_or_default())
    }
}

fn main() -> Result<()> {
    let [socket, port] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        bail!("usage: bridge_relay SOCKET PORT")
    };
    let file = File::options().read(true).write(true).open(port)?;
    let (mut port, mut request) = (Port { file, waiting: Vec::new() }, [0; 12]);
    let swap = [WRITE, SWAP.address, 1].map(u32::to_le_bytes);
    for client in UnixListener::bind(socket)?.incoming() {
        let (mut client, mut has_shown) = (client?, false);
        while client.read_exact(&mut request).is_ok() {
            port.waiting.push(request);
            let is_posted = request[..4] == WRITE.to_le_bytes() && port.waiting.len() < MOST_POSTED;
            let reply = if is_posted { [0; 4] } else { port.flush()? };
            if request == swap.as_flattened() && !std::mem::replace(&mut has_shown, true) {
                let uptime = fs::read_to_string("/proc/uptime")?;
                println!("rig: first picture after {} s", uptime.split(' ').next().unwrap_or(""));
            }
            // A client that has left shows at the next read.
            let _ = client.write_all(&reply);
        }
        port.flush()?;
    }
    Ok(())
}
