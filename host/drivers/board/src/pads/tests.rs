//! The watcher on mock event nodes: plain files, each of which holds its bitmap of keys.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use evdev::KeyCode;
use libc::{c_int, c_ulong};

use super::*;

static GRABS: AtomicUsize = AtomicUsize::new(0);

/// Replaces the C library's in this test program, and answers evdev's requests as a driver would.
#[unsafe(no_mangle)]
unsafe extern "C" fn ioctl(file: c_int, request: c_ulong, data: *mut u8) -> c_int {
    const READS: c_ulong = 2;
    let [number, kind, ..] = request.to_le_bytes();
    let size = (request >> 16 & 0x3fff) as usize;
    // SAFETY: a request that reads gives the size of the buffer at `data`.
    unsafe {
        if kind != b'E' {
            return libc::syscall(libc::SYS_ioctl, file, request, data) as c_int;
        } else if request >> 30 & 3 == READS {
            data.write_bytes(0, size);
        }
        match number {
            // EVIOCGBIT: keys and relative axes; which keys; which axes.
            0x20 => *data = 0b111,
            0x21 => _ = libc::pread(file, data.cast(), size, 0),
            0x22 => *data = 0b11,
            // EVIOCGRAB.
            0x90 if !data.is_null() => _ = GRABS.fetch_add(1, Relaxed),
            _ => {}
        }
    }
    0
}

#[test]
fn on_a_pc_keyboards_and_mice_are_neither_grabbed_nor_kept_open() {
    let folder = tempfile::tempdir().unwrap();
    for (node, KeyCode(key)) in [("event0", KeyCode::KEY_ENTER), ("event1", KeyCode::BTN_LEFT)] {
        let bitmap = [vec![0; usize::from(key / 8)], vec![1 << (key % 8)]].concat();
        std::fs::write(folder.path().join(node), bitmap).unwrap();
    }
    let open_and_grabbed = |wants_peripherals, as_on_board| {
        let mut watcher = Watcher::new(folder.path().into(), wants_peripherals, drop);
        watcher.takes_peripherals |= as_on_board;
        watcher.scan();
        (watcher.open.len(), GRABS.swap(0, Relaxed))
    };
    assert_eq!(open_and_grabbed(false, false), (0, 0));
    assert_eq!(open_and_grabbed(true, false), (0, 0));
    assert_eq!(open_and_grabbed(true, true), (2, 2), "the board takes both");
}
