//! `serve SOCKET [FRAME.png]`: offers the AXI port of the Verilated `gomoku_core` on a Unix socket.
//!
//! A `gomoku` run with `GOMOKU_BRIDGE=SOCKET` takes it for the FPGA. As each client leaves, this
//! prints a line that counts the accesses to each page, after saving the picture on the VGA pins
//! if a file was named.

use std::collections::BTreeMap;
use std::os::unix::net::UnixListener;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result};
use gomoku_bench::{Master, Monitor};
use gomoku_registers::{Bus, BusError, PAGE_BYTES, PAGES};
use gomoku_sim::Core;

struct Counted {
    core: Core,
    by_page: Mutex<BTreeMap<&'static str, u64>>,
}

impl Counted {
    fn count(&self, address: u32) {
        let page = PAGES.iter().find(|page| page.base / PAGE_BYTES == address / PAGE_BYTES);
        let name = page.map_or("other", |page| page.name);
        *self.by_page.lock().unwrap().entry(name).or_default() += 1;
    }
}

impl Bus for Counted {
    fn read(&self, address: u32) -> Result<u32, BusError> {
        self.count(address);
        self.core.read(address)
    }

    fn write(&self, address: u32, value: u32) -> Result<(), BusError> {
        self.count(address);
        self.core.write(address, value)
    }

    fn wait(&self, time: Duration) -> Result<(), BusError> {
        self.core.wait(time)
    }
}

fn main() -> Result<()> {
    let mut arguments = std::env::args_os().skip(1);
    let socket = arguments.next().context("usage: serve SOCKET [FRAME.png]")?;
    let picture = arguments.next();
    let listener = UnixListener::bind(socket).context("cannot make the socket")?;
    let bus = Counted { core: Core::power_on(), by_page: Mutex::default() };
    println!("listening");
    for client in listener.incoming() {
        gomoku_registers::socket::serve(&bus, client?)?;
        if let Some(picture) = &picture {
            // The client's last scene may still be waiting for the vertical blanking.
            bus.wait(Duration::from_millis(17))?;
            let mut master = bus.core.master();
            Monitor::new(master.model()).frame(master.model())?.save_png(picture)?;
        }
        println!("accesses: {:?}", std::mem::take(&mut *bus.by_page.lock().unwrap()));
    }
    Ok(())
}
