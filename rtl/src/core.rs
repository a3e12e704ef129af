//! `gomoku_core`: the whole design, but for the FPGA's hard primitives.

use std::array::from_fn;

use crate::accelerator::Accelerator;
use crate::audio::{Audio, AudioPins, I2cPins};
use crate::bus::{
    AddressDecoder, AvalonMaster, AvalonMasterPort, AxiPort, AxiSlave, ClockCrossing, PageMaster,
    Word,
};
use crate::prelude::*;
use crate::reset::ResetSynchroniser;
use crate::system::{KEY_COUNT, LED_COUNT, SEGMENT_COUNT, SWITCH_COUNT, Segments, System};
use crate::video::{PixelRate, VgaPins, Video};

/// The design on one clock.
pub type Core = CoreWith<0>;
/// The design with its accelerator on a faster clock of its own.
pub type PllCore = CoreWith<1>;

/// The top level. With every input but the clock at 0 it shows its power-on picture; it needs no reset.
///
/// rust-hdl has no optional parts, so those that go with a PLL are arrays of `PLLS`, 0 or 1.
#[derive(LogicBlock)]
pub struct CoreWith<const PLLS: usize> {
    /// 50 MHz.
    pub clock: Signal<In, Clock>,
    /// Active high, and may be asynchronous. It reaches every block but the bus slave.
    pub reset: Signal<In, Bit>,
    /// The accelerator's clock.
    pub pll_clock: [Signal<In, Clock>; PLLS],
    /// The accelerator is held in reset until this rises.
    pub pll_locked: [Signal<In, Bit>; PLLS],
    /// The bridge's own reset, for the bus slave alone. Active high, and may be asynchronous. The
    /// master must stay idle until two cycles after it rises.
    pub axi_reset: Signal<In, Bit>,
    /// From the lightweight bridge.
    pub axi: AxiPort,
    /// What the `IDENTITY` register reads, for the HPS to check before it trusts the bridge.
    pub identity: Signal<Out, Word>,
    /// The spare page at 0x60000, for an Avalon-MM slave of your own on `clock`. The address counts words,
    /// and a request is withdrawn after 63 cycles of `spare_waitrequest`. With no slave, tie the inputs to 0.
    pub spare: AvalonMasterPort,
    /// To the video DAC.
    pub vga: VgaPins,
    /// To the audio codec.
    pub aud: AudioPins,
    /// To the audio codec.
    pub i2c: I2cPins,
    /// The keys; 0 is pressed.
    pub key_n: Signal<In, Bits<KEY_COUNT>>,
    /// The switches.
    pub sw: Signal<In, Bits<SWITCH_COUNT>>,
    /// The red LEDs.
    pub ledr: Signal<Out, Bits<LED_COUNT>>,
    /// The rightmost display; 0 lights a segment.
    pub hex0: Signal<Out, Segments>,
    /// The second display.
    pub hex1: Signal<Out, Segments>,
    /// The third.
    pub hex2: Signal<Out, Segments>,
    /// The fourth.
    pub hex3: Signal<Out, Segments>,
    /// The fifth.
    pub hex4: Signal<Out, Segments>,
    /// The leftmost.
    pub hex5: Signal<Out, Segments>,
    design_reset: ResetSynchroniser,
    bridge_reset: ResetSynchroniser,
    slave: AxiSlave,
    decoder: AddressDecoder,
    spare_master: AvalonMaster,
    system: System,
    video: Video,
    accelerator: Accelerator,
    audio: Audio,
    crossing: [ClockCrossing; PLLS],
    accelerator_reset: [ResetSynchroniser; PLLS],
}

impl<const PLLS: usize> Default for CoreWith<PLLS> {
    fn default() -> Self {
        crate::block!(Self {
            video: Video::new(PixelRate::HalfClock),
            pll_clock: from_fn(|_| Signal::default()),
            pll_locked: from_fn(|_| Signal::default()),
            crossing: from_fn(|_| ClockCrossing::default()),
            accelerator_reset: from_fn(|_| ResetSynchroniser::default());
            clock, reset, axi_reset, axi, identity, spare, vga, aud, i2c, key_n, sw, ledr, hex0, hex1, hex2, hex3, hex4, hex5,
            design_reset, bridge_reset, slave, decoder, spare_master, system, accelerator, audio
        })
    }
}

impl<const PLLS: usize> Logic for CoreWith<PLLS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, design_reset, bridge_reset, slave, decoder, spare_master);
        clock!(self, clock, system, video, accelerator, audio);
        self.design_reset.asynchronous.next = self.reset.val();
        self.bridge_reset.asynchronous.next = self.axi_reset.val();
        self.slave.reset.next = self.bridge_reset.reset.val();

        AxiPort::link(&mut self.axi, &mut self.slave.axi);
        PageMaster::join(&mut self.slave.bus, &mut self.decoder.bus);
        self.decoder.page.next = self.slave.page.val();

        PageMaster::join(&mut self.decoder.pages[1], &mut self.video.bus);
        self.video.reset.next = self.design_reset.reset.val();
        self.video.end_line.next = false;
        VgaPins::link(&mut self.vga, &mut self.video.vga);

        PageMaster::join(&mut self.decoder.pages[2], &mut self.accelerator.bus);
        self.accelerator.reset.next = self.design_reset.reset.val();
        self.system.accelerator_clock.next = self.clock.val();
        // A PLL puts the crossing between the decoder and the accelerator.
        for i in 0..PLLS {
            self.accelerator.clock.next = self.pll_clock[i].val();
            self.system.accelerator_clock.next = self.pll_clock[i].val();
            self.accelerator_reset[i].clock.next = self.pll_clock[i].val();
            self.accelerator_reset[i].asynchronous.next =
                self.design_reset.reset.val() || !self.pll_locked[i].val();
            self.accelerator.reset.next = self.accelerator_reset[i].reset.val();

            self.crossing[i].clock.next = self.clock.val();
            self.crossing[i].page_clock.next = self.pll_clock[i].val();
            PageMaster::join(&mut self.decoder.pages[2], &mut self.crossing[i].bus);
            PageMaster::join(&mut self.crossing[i].page, &mut self.accelerator.bus);
        }

        PageMaster::join(&mut self.decoder.pages[3], &mut self.spare_master.bus);
        self.spare_master.abandon.next =
            self.slave.timed_out.val() || self.bridge_reset.reset.val();
        AvalonMasterPort::link(&mut self.spare, &mut self.spare_master.avm);

        PageMaster::join(&mut self.decoder.pages[0], &mut self.system.bus);
        self.system.reset.next = self.design_reset.reset.val();
        self.system.traffic.next = self.decoder.traffic.val();
        self.system.timed_out.next = self.slave.timed_out.val();
        connect!(self => system: key_n, sw);
        connect!(system => self: identity, ledr);
        self.hex0.next = self.system.hex.val().get_bits::<SEGMENT_COUNT>(0);
        self.hex1.next = self.system.hex.val().get_bits::<SEGMENT_COUNT>(7);
        self.hex2.next = self.system.hex.val().get_bits::<SEGMENT_COUNT>(14);
        self.hex3.next = self.system.hex.val().get_bits::<SEGMENT_COUNT>(21);
        self.hex4.next = self.system.hex.val().get_bits::<SEGMENT_COUNT>(28);
        self.hex5.next = self.system.hex.val().get_bits::<SEGMENT_COUNT>(35);

        self.audio.reset.next = self.design_reset.reset.val();
        self.audio.start.next = self.system.sound_start.val();
        self.audio.effect.next = self.system.effect.val();
        self.system.codec_ready.next = self.audio.ready.val();
        self.system.sounding.next = self.audio.sounding.val();
        AudioPins::link(&mut self.aud, &mut self.audio.aud);
        I2cPins::link(&mut self.i2c, &mut self.audio.i2c);
    }
}
