//! Mouse clicks, and the need to draw again.
//!
//! `minifb` keeps only a button's latest state, so it loses a click that begins and ends between
//! two polls, as a tap on a touchpad does. Under X11 it also ignores exposure. There both kinds of
//! event are therefore taken over a connection of our own.

#[cfg(not(target_os = "linux"))]
pub use polled::Clicks;
#[cfg(target_os = "linux")]
pub use x11::Clicks;

#[cfg(target_os = "linux")]
mod x11 {
    use std::{mem, ptr};

    use anyhow::{Context, Result, bail, ensure};
    use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
    use x11_dl::xlib::{self, Xlib};

    pub struct Clicks {
        xlib: Xlib,
        display: *mut xlib::Display,
    }

    impl Clicks {
        pub fn new(window: &minifb::Window) -> Result<Self> {
            let handles = (window.display_handle().ok(), window.window_handle().ok());
            let (Some(RawDisplayHandle::Xlib(theirs)), Some(RawWindowHandle::Xlib(handle))) =
                (handles.0.map(|handle| handle.as_raw()), handles.1.map(|handle| handle.as_raw()))
            else {
                bail!("the window is not an X11 window");
            };
            let theirs = theirs.display.context("the window has no connection")?.as_ptr().cast();
            let xlib = Xlib::open()?;
            // SAFETY: `window` keeps its connection and its window alive for this call, our own
            // connection is checked before use, and the attributes are plain data.
            unsafe {
                let display = (xlib.XOpenDisplay)(ptr::null());
                ensure!(!display.is_null(), "the display refused a second connection");
                // Only one connection may listen for presses on a window.
                let mut attributes: xlib::XWindowAttributes = mem::zeroed();
                (xlib.XGetWindowAttributes)(theirs, handle.window, &mut attributes);
                (xlib.XSelectInput)(
                    theirs,
                    handle.window,
                    attributes.your_event_mask & !xlib::ButtonPressMask,
                );
                (xlib.XSync)(theirs, xlib::False);
                (xlib.XSelectInput)(
                    display,
                    handle.window,
                    xlib::ButtonPressMask | xlib::ExposureMask,
                );
                (xlib.XSync)(display, xlib::False);
                Ok(Self { xlib, display })
            }
        }

        /// Gives `click` the place of each left click, and says whether the window was uncovered.
        pub fn poll(&mut self, _: &minifb::Window, click: &mut dyn FnMut((f32, f32))) -> bool {
            let mut exposed = false;
            // SAFETY: the connection is open until `self` is dropped, and an event is read as a
            // button's only when its type says so.
            unsafe {
                while (self.xlib.XPending)(self.display) > 0 {
                    let mut event: xlib::XEvent = mem::zeroed();
                    (self.xlib.XNextEvent)(self.display, &mut event);
                    exposed |= event.get_type() == xlib::Expose;
                    if event.get_type() == xlib::ButtonPress && event.button.button == xlib::Button1
                    {
                        click((event.button.x as f32, event.button.y as f32));
                    }
                }
            }
            exposed
        }
    }

    impl Drop for Clicks {
        fn drop(&mut self) {
            // SAFETY: the connection is ours, and is not used again.
            unsafe { (self.xlib.XCloseDisplay)(self.display) };
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod polled {
    use minifb::{MouseButton, MouseMode, Window};

    pub struct Clicks {
        down: bool,
    }

    impl Clicks {
        pub fn new(_: &Window) -> anyhow::Result<Self> {
            Ok(Self { down: false })
        }

        /// Gives `click` the place of a new left click. The system redraws the window by itself.
        pub fn poll(&mut self, window: &Window, click: &mut dyn FnMut((f32, f32))) -> bool {
            let was_down =
                std::mem::replace(&mut self.down, window.get_mouse_down(MouseButton::Left));
            if self.down && !was_down {
                window.get_unscaled_mouse_pos(MouseMode::Pass).into_iter().for_each(click);
            }
            false
        }
    }
}
