//! A compiled design, before any instance of it runs.

use std::ffi::c_void;

/// A Verilated module.
pub struct Design {
    pub(crate) name: &'static str,
    /// The path of the Verilog that it was built from.
    pub verilog: &'static str,
    pub(crate) ports: &'static [Port<'static>],
    pub(crate) entry_points: EntryPoints,
}

/// A port of a design.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs)]
pub struct Port<'a> {
    pub name: &'a str,
    pub width: u32,
    pub is_input: bool,
}

/// The functions that `shim.h` gives a design.
#[expect(missing_docs)]
pub struct EntryPoints {
    pub create: unsafe extern "C" fn(*mut *mut c_void, i32, i32) -> *mut c_void,
    pub settle: unsafe extern "C" fn(*mut c_void),
    pub run: unsafe extern "C" fn(*mut c_void, u64),
    pub repeats: unsafe extern "C" fn(*mut c_void) -> bool,
    pub destroy: unsafe extern "C" fn(*mut c_void),
}

impl Design {
    /// # Safety
    ///
    /// `entry_points` must be those of one design, and `ports` its ports in order.
    pub const unsafe fn new(
        name: &'static str,
        verilog: &'static str,
        ports: &'static [Port<'static>],
        entry_points: EntryPoints,
    ) -> Self {
        Self { name, verilog, ports, entry_points }
    }
}
