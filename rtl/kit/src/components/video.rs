//! The video page as a component.

use gomoku_rtl::block;
use gomoku_rtl::bus::{AvalonPort, AvalonSlave, PageMaster};
use gomoku_rtl::prelude::*;
use gomoku_rtl::video::{PixelRate, VgaPins, Video};

use crate::game::look;

/// The video page behind an Avalon-MM slave. It powers up showing an empty board, with ASCII in its glyphs.
#[derive(LogicBlock)]
pub struct AvalonVideo {
    /// 50 MHz.
    pub clock: Signal<In, Clock>,
    /// Synchronous, active high. It stops the beam, and keeps the scene.
    pub reset: Signal<In, Bit>,
    /// The registers, which `gomoku_video.h` describes. Each access has one wait state.
    pub avs: AvalonPort,
    /// To the pins of the same names.
    pub vga: VgaPins,
    slave: AvalonSlave,
    video: Video,
}

impl Default for AvalonVideo {
    fn default() -> Self {
        let video = Video::showing(PixelRate::HalfClock, &look::scene(), &look::art());
        block!(Self { video: video; clock, reset, avs, vga, slave })
    }
}

impl Logic for AvalonVideo {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, slave, video);
        connect!(self => slave, video: reset);
        self.video.end_line.next = false;
        AvalonPort::link(&mut self.avs, &mut self.slave.avs);
        PageMaster::join(&mut self.slave.bus, &mut self.video.bus);
        VgaPins::link(&mut self.vga, &mut self.video.vga);
    }
}
