//! A QEMU plug-in that counts the guest's instructions, over all its threads.
//!
//! A block's instructions are counted as it is entered, so an instruction whose condition fails
//! counts too, as it costs an issue slot on the real core. System calls count as one instruction.

use std::ffi::{c_char, c_int, c_uint, c_void};
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

type PluginId = u64;
type Opaque = *mut c_void;

const NO_REGISTER_ACCESS: c_int = 0;

// From QEMU's qemu-plugin.h, which distributions do not install.
unsafe extern "C" {
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: PluginId, call: extern "C" fn(PluginId, Opaque));
    fn qemu_plugin_register_vcpu_tb_exec_cb(
        block: Opaque,
        call: extern "C" fn(c_uint, Opaque),
        flags: c_int,
        data: Opaque,
    );
    fn qemu_plugin_register_atexit_cb(
        id: PluginId,
        call: extern "C" fn(PluginId, Opaque),
        data: Opaque,
    );
    fn qemu_plugin_tb_n_insns(block: Opaque) -> usize;
}

/// QEMU 9 dropped version 1 of the interface, though the calls used here did not change.
#[unsafe(export_name = "qemu_plugin_version")]
static INTERFACE: c_int = match u32::from_str_radix(env!("QEMU_MAJOR"), 10) {
    Ok(..9) => 1,
    _ => 2,
};

static INSTRUCTIONS: AtomicU64 = AtomicU64::new(0);

extern "C" fn translated(_: PluginId, block: Opaque) {
    // SAFETY: QEMU passes a block that is valid for this call; its length rides in the pointer.
    unsafe {
        let length = ptr::without_provenance_mut(qemu_plugin_tb_n_insns(block));
        qemu_plugin_register_vcpu_tb_exec_cb(block, entered, NO_REGISTER_ACCESS, length);
    }
}

extern "C" fn entered(_cpu: c_uint, length: Opaque) {
    INSTRUCTIONS.fetch_add(length.addr() as u64, Relaxed);
}

extern "C" fn exited(_: PluginId, _: Opaque) {
    eprintln!("instructions: {}", INSTRUCTIONS.load(Relaxed));
}

#[unsafe(no_mangle)]
extern "C" fn qemu_plugin_install(
    id: PluginId,
    _info: Opaque,
    _argc: c_int,
    _argv: *const *const c_char,
) -> c_int {
    // SAFETY: both callbacks have the signatures that QEMU declares, and use no data.
    unsafe {
        qemu_plugin_register_vcpu_tb_trans_cb(id, translated);
        qemu_plugin_register_atexit_cb(id, exited, ptr::null_mut());
    }
    0
}
