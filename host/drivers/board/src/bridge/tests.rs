//! The bridge against a folder that stands for a board, with sparse files as its devices.
//! Addresses are spelt out here, from Intel's memory map, so that the constants are checked too.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;

use tempfile::TempDir;

use gomoku_registers::system::{IDENTITY_VALUE, VERSION_VALUE};

use super::*;
use crate::{check_identity, check_scratch};

/// The FPGA manager's status word.
fn status(msel: u32, mode: u32) -> u32 {
    (msel << 3) | mode
}

struct FakeBoard(TempDir);

impl FakeBoard {
    /// A board on which everything is in order.
    fn new() -> Self {
        let board = Self(tempfile::tempdir().unwrap());
        board.put("proc/device-tree/compatible", "terasic,de1-soc\0altr,socfpga-cyclone5\0");
        board.put("dev/mem", "");
        board.file("dev/mem").set_len(1 << 32).unwrap();
        board.poke("dev/mem", 0xFF70_6000, status(0b01010, 4));
        board.poke("dev/mem", 0xFF70_6014, IDENTITY_VALUE);
        board.poke("dev/mem", 0xFF20_0000, IDENTITY_VALUE);
        board.poke("dev/mem", 0xFF20_0004, VERSION_VALUE);
        board
    }

    /// The same with our UIO node as `uio1`, after an unrelated `uio0`.
    fn with_uio() -> Self {
        Self::with_maps(&[("ff706000", "01000"), ("ff200000", "80000")])
    }

    fn with_maps(maps: &[(&str, &str)]) -> Self {
        let board = Self::new();
        board.put("sys/class/uio/uio0/maps/map0/addr", "0xff200000\n");
        for (map, (address, size)) in maps.iter().enumerate() {
            board.put(&format!("sys/class/uio/uio1/maps/map{map}/addr"), &format!("0x{address}\n"));
            board.put(&format!("sys/class/uio/uio1/maps/map{map}/size"), &format!("0x{size}\n"));
        }
        board.put("dev/uio1", "");
        board.poke("dev/uio1", 0x0000, 4);
        board.poke("dev/uio1", 0x0014, IDENTITY_VALUE);
        board.poke("dev/uio1", 0x1000 * (maps.len() as u64 - 1), 0x1234);
        board
    }

    fn put(&self, path: &str, text: &str) {
        let path = self.0.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn file(&self, path: &str) -> File {
        File::options().read(true).write(true).open(self.0.path().join(path)).unwrap()
    }

    fn poke(&self, path: &str, address: u64, value: u32) {
        self.file(path).write_all_at(&value.to_le_bytes(), address).unwrap();
    }

    fn open(&self) -> Result<Bridge, BridgeError> {
        Bridge::open(Device::open_under(self.0.path())?)
    }

    /// Opens it on a kernel that keeps the page at `PAGE` to itself.
    fn open_without<const PAGE: u32>(&self) -> Result<Bridge, BridgeError> {
        let mut device = Device::open_under(self.0.path())?;
        device.mmap = |file, offset, bytes| match offset == PAGE {
            true => Err(io::Error::from_raw_os_error(libc::EPERM)),
            false => Mapping::map(file, offset, bytes),
        };
        Bridge::open(device)
    }

    fn open_error(&self) -> BridgeError {
        self.open().and_then(|bridge| check_identity(&bridge)).unwrap_err()
    }
}

#[test]
fn words_reach_their_physical_addresses_and_no_others() {
    let board = FakeBoard::new();
    let bridge = board.open().unwrap();
    check_identity(&bridge).unwrap();
    check_scratch(&bridge).unwrap();
    bridge.write(0x7_FFFC, 0x0403_0201).unwrap();
    let mut bytes = [0; 4];
    board.file("dev/mem").read_exact_at(&mut bytes, 0xFF27_FFFC).unwrap();
    assert_eq!(bytes, [1, 2, 3, 4]);
    for address in [2, 0x8_0000, u32::MAX - 3] {
        assert!(matches!(bridge.read(address), Err(BusError::Address(_))));
        assert!(matches!(bridge.write(address, 0), Err(BusError::Address(_))));
    }
}

#[test]
fn other_machines_are_refused_before_their_memory_is_opened() {
    let board = FakeBoard::new();
    fs::remove_file(board.0.path().join("dev/mem")).unwrap();
    assert!(matches!(board.open_error(), BridgeError::Device(..)));
    for names in ["raspberrypi,4-model-b\0", "altr,socfpga-arria10\0altr,socfpga\0", ""] {
        board.put("proc/device-tree/compatible", names);
        assert!(matches!(board.open_error(), BridgeError::NotABoard));
    }
    fs::remove_dir_all(board.0.path().join("proc")).unwrap();
    assert!(matches!(board.open_error(), BridgeError::NotABoard));
}

#[test]
fn each_fault_is_named_with_its_fix() {
    for (address, value, cause, fix) in [
        (0xFF70_6000, status(0b10010, 1), "not configured (MSEL is 10010)", "SW10"),
        (0xFF70_6000, status(0b00000, 2), "not configured", "copy gomoku-msel-00000.rbf"),
        (0xFF70_6000, status(0b01010, 2), "not configured", "gomoku-msel-01010.rbf"),
        (0xFF70_6014, 0, "another design", "soc_system.rbf"),
        (0xFFD0_501C, 0b010, "held in reset", "bridge enable"),
        (0xFF20_0000, 0xDEAD, "0x0000dead", "meets timing"),
        (0xFF20_0004, 999, "register map 999", "one release"),
    ] {
        let board = FakeBoard::new();
        board.poke("dev/mem", address, value);
        let error = board.open_error();
        assert!(error.to_string().contains(cause), "{error}");
        let advice = error.fix_on(&crate::LinuxImage::default());
        assert!(advice.contains(fix), "{advice}");
    }
}

#[test]
fn the_other_two_bridges_may_stay_in_reset() {
    let board = FakeBoard::new();
    board.poke("dev/mem", 0xFFD0_501C, 0b101);
    board.open().unwrap();
}

#[test]
fn it_opens_without_the_reset_manager_and_still_refuses_what_would_hang() {
    let board = FakeBoard::new();
    let open = || board.open_without::<0xFFD0_5000>();
    check_identity(&open().unwrap()).unwrap();
    board.poke("dev/mem", 0xFF70_6014, 0);
    assert!(matches!(open(), Err(BridgeError::ForeignDesign { .. })));
    board.poke("dev/mem", 0xFF70_6000, status(0, 2));
    assert!(matches!(open(), Err(BridgeError::NotConfigured { .. })));
}

#[test]
fn a_required_page_that_is_claimed_names_its_driver() {
    let board = FakeBoard::new();
    assert!(matches!(board.open_without::<0xFF70_6000>(), Err(BridgeError::Map { .. })));
    board.put(
        "proc/iomem",
        "00000000-3fffffff : System RAM\nff200000-ff3fffff : bus\n  ff210040-ff21004f : led_pio\n\
         ff704000-ff704fff : mmc\nff706000-ff706fff : ff706000.fpgamgr\nffd05000-ffd05fff : rstmgr\n",
    );
    for (open_error, cause, fix) in [
        (board.open_without::<0xFF70_6000>().err(), "driver ff706000.fpgamgr", "iomem=relaxed"),
        (board.open_without::<0xFF20_0000>().err(), "driver led_pio", "another design"),
    ] {
        let error = open_error.unwrap();
        assert!(error.to_string().ends_with(cause) && !error.is_transient(), "{error}");
        assert!(error.fix_on(&crate::LinuxImage::default()).contains(fix), "{error}");
    }
}

#[test]
fn an_overlay_may_also_map_the_reset_manager() {
    let maps = [("ff706000", "01000"), ("ffd05000", "01000"), ("ff200000", "80000")];
    let board = FakeBoard::with_maps(&maps);
    assert_eq!(board.open().unwrap().read(0).unwrap(), 0x1234);
    board.poke("dev/uio1", 0x101C, 0b010);
    assert!(matches!(board.open_error(), BridgeError::InReset));
}

#[test]
fn uio_is_preferred_where_its_maps_are_ours() {
    let board = FakeBoard::with_uio();
    assert_eq!(board.open().unwrap().read(0).unwrap(), 0x1234);
    board.put("sys/class/uio/uio1/maps/map1/size", "0x1000\n");
    assert_eq!(board.open().unwrap().read(0).unwrap(), IDENTITY_VALUE);
}

/// Reading a mapping past the end of its file raises SIGBUS, as a bridge that is off does.
#[test]
fn a_bus_error_becomes_a_message_and_an_unready_bridge_is_never_read() {
    let board = FakeBoard::with_uio();
    board.file("dev/uio1").set_len(0x1000).unwrap();
    assert!(matches!(board.open_error(), BridgeError::SwitchedOff));

    let board = FakeBoard::with_uio();
    board.file("dev/uio1").set_len(0x1000).unwrap();
    board.poke("dev/uio1", 0x0014, 0);
    assert!(matches!(board.open_error(), BridgeError::ForeignDesign { identity: 0, .. }));
}

#[test]
fn a_second_program_is_kept_out() {
    let board = FakeBoard::new();
    let _first = board.open().unwrap();
    assert!(matches!(board.open_error(), BridgeError::Busy));
    let state = Device::open_under(board.0.path()).unwrap().state().unwrap().to_string();
    assert!(state.contains("MSEL: 01010\nmode: 4 (user mode)"), "{state}");
}

#[test]
fn a_stuck_data_wire_fails_the_scratch_test() {
    struct Stuck(Bridge);
    impl Bus for Stuck {
        fn read(&self, address: u32) -> Result<u32, BusError> {
            Ok(self.0.read(address)? & !(1 << 17))
        }
        fn write(&self, address: u32, value: u32) -> Result<(), BusError> {
            self.0.write(address, value)
        }
        fn wait(&self, time: Duration) -> Result<(), BusError> {
            self.0.wait(time)
        }
    }
    let error = check_scratch(&Stuck(FakeBoard::new().open().unwrap())).unwrap_err();
    assert!(matches!(error, BridgeError::Scratch { wrote: 0xFFFF_FFFE, read: 0xFFFD_FFFE }));
}
