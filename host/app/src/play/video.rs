//! What turns the console's picture into pixels.

use anyhow::Result;
use clap::ValueEnum;
use gomoku_console::view::View;
use gomoku_paint::Painter;
use gomoku_scene::{Frame, render};

use crate::hardware;

/// The choice of video back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum VideoKind {
    /// Plain Rust
    Model,
    /// The VGA pins of the Verilog, under Verilator
    Rtl,
    /// The DE1-SoC's VGA port
    Fpga,
}

impl Default for VideoKind {
    fn default() -> Self {
        match (hardware::on_board(), cfg!(feature = "rtl-video")) {
            (true, _) => Self::Fpga,
            (false, true) => Self::Rtl,
            (false, false) => Self::Model,
        }
    }
}

/// A source of frames. The fabric's cannot be read back, so for `fpga` they are the model's.
pub struct Video {
    painter: Painter,
    #[cfg(feature = "rtl-video")]
    screen: Option<gomoku_sim::Screen>,
}

impl Video {
    pub fn new(kind: VideoKind) -> Result<Self> {
        anyhow::ensure!(
            kind != VideoKind::Rtl || cfg!(feature = "rtl-video"),
            "this build has no simulated hardware: run scripts/gomoku, or use --video model"
        );
        Ok(Self {
            painter: Painter::default(),
            #[cfg(feature = "rtl-video")]
            screen: (kind == VideoKind::Rtl).then(gomoku_sim::Screen::new),
        })
    }

    /// One whole frame, timed as on a monitor.
    pub fn whole_frame(&mut self, view: &View) -> Result<Frame> {
        let (scene, art) = self.painter.paint(view);
        #[cfg(feature = "rtl-video")]
        if let Some(screen) = &mut self.screen {
            return Ok(screen.show(scene, art)?);
        }
        Ok(render(scene, art))
    }

    /// The same picture, simulating only the lines that have changed.
    #[cfg(feature = "window")]
    pub fn quick_frame(&mut self, view: &View) -> Result<Frame> {
        #[cfg(feature = "rtl-video")]
        if let Some(screen) = &mut self.screen {
            let (scene, art) = self.painter.paint(view);
            return Ok(screen.refresh(scene, art)?);
        }
        self.whole_frame(view)
    }
}
