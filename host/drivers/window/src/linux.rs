//! What `winit` leaves undone on Linux.

use anyhow::{Result, ensure};

/// It loads these when it runs, and panics if they are missing.
pub fn check_libraries() -> Result<()> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    ensure!(is_wayland || is_set("DISPLAY"), "neither DISPLAY nor WAYLAND_DISPLAY is set");
    ensure!(xkbcommon_dl::xkbcommon_option().is_some(), "libxkbcommon is missing");
    let is_served = is_wayland || xkbcommon_dl::x11::xkbcommon_x11_option().is_some();
    ensure!(is_served, "libxkbcommon-x11 is missing");
    Ok(())
}

/// It takes keys only with the focus, which an X server with no window manager gives to nobody.
#[cfg(feature = "x11")]
pub fn take_unowned_focus(window: &winit::window::Window) -> Result<()> {
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
    use x11rb::protocol::xproto::{ConnectionExt, InputFocus};

    let RawWindowHandle::Xlib(handle) = window.window_handle()?.as_raw() else { return Ok(()) };
    let (server, _) = x11rb::connect(None)?;
    if server.get_input_focus()?.reply()?.focus <= u32::from(InputFocus::POINTER_ROOT) {
        let window = u32::try_from(handle.window)?;
        server.set_input_focus(InputFocus::POINTER_ROOT, window, x11rb::CURRENT_TIME)?.check()?;
    }
    Ok(())
}
