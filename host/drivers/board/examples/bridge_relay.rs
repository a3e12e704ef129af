//! `bridge_relay SOCKET PORT`: in a QEMU guest, passes the requests of `GOMOKU_BRIDGE=SOCKET` through
//! a virtio port to the simulated core on the host. `scripts/check-arm boot` uses it.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::net::UnixListener;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [socket, port] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        bail!("usage: bridge_relay SOCKET PORT")
    };
    let mut port = File::options().read(true).write(true).open(port)?;
    let (mut request, mut reply) = ([0; 12], [0; 4]);
    for client in UnixListener::bind(socket)?.incoming() {
        let mut client = client?;
        while client.read_exact(&mut request).is_ok() {
            port.write_all(&request)?;
            port.read_exact(&mut reply)?;
            // A client that has left shows at the next read.
            let _ = client.write_all(&reply);
        }
    }
    Ok(())
}
