//! The state of the system's clock.

/// Whether Linux holds its clock to be synchronised with a time server.
pub fn clock_is_synchronised() -> bool {
    // SAFETY: all zeros is a valid `timex`, and with no mode bits the call only fills it in.
    #[cfg(target_os = "linux")]
    return !matches!(unsafe { libc::adjtimex(&mut std::mem::zeroed()) }, -1 | libc::TIME_ERROR);
    #[cfg(not(target_os = "linux"))]
    false
}
