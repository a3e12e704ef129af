//! `gomoku_core`: the whole design, short of the FPGA's hard primitives.

use std::array::from_fn;

use crate::accelerator::Accelerator;
use crate::audio::{Audio, AudioPins, I2cPins};
use crate::bus::{AxiPort, AxiSlave, Crossing, PageMaster, Router};
use crate::prelude::*;
use crate::reset::ResetSynchroniser;
use crate::system::System;
use crate::video::{PixelRate, VgaPins, Video};

/// The design on one clock.
pub type Core = CoreWith<0>;
/// The design with its accelerator on a faster clock of its own.
pub type PllCore = CoreWith<1>;

/// With every input but the clock at 0 it shows its power-on picture; it needs no reset.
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
    pub identity: Signal<Out, Bits<32>>,
    /// To the video DAC.
    pub vga: VgaPins,
    /// To the audio codec.
    pub aud: AudioPins,
    /// To the audio codec.
    pub i2c: I2cPins,
    /// The keys; 0 is pressed.
    pub key_n: Signal<In, Bits<4>>,
    /// The switches.
    pub sw: Signal<In, Bits<10>>,
    /// The red LEDs.
    pub ledr: Signal<Out, Bits<10>>,
    /// The rightmost display; 0 lights a segment.
    pub hex0: Signal<Out, Bits<7>>,
    /// The second display.
    pub hex1: Signal<Out, Bits<7>>,
    /// The third.
    pub hex2: Signal<Out, Bits<7>>,
    /// The fourth.
    pub hex3: Signal<Out, Bits<7>>,
    /// The fifth.
    pub hex4: Signal<Out, Bits<7>>,
    /// The leftmost.
    pub hex5: Signal<Out, Bits<7>>,
    design_reset: ResetSynchroniser,
    bridge_reset: ResetSynchroniser,
    slave: AxiSlave,
    router: Router,
    system: System,
    video: Video,
    accelerator: Accelerator,
    audio: Audio,
    crossing: [Crossing; PLLS],
    accelerator_reset: [ResetSynchroniser; PLLS],
}

impl<const PLLS: usize> Default for CoreWith<PLLS> {
    fn default() -> Self {
        crate::block!(Self {
            video: Video::new(PixelRate::HalfClock),
            pll_clock: from_fn(|_| Signal::default()),
            pll_locked: from_fn(|_| Signal::default()),
            crossing: from_fn(|_| Crossing::default()),
            accelerator_reset: from_fn(|_| ResetSynchroniser::default());
            clock, reset, axi_reset, axi, identity, vga, aud, i2c, key_n, sw, ledr, hex0, hex1, hex2, hex3, hex4, hex5,
            design_reset, bridge_reset, slave, router, system, accelerator, audio
        })
    }
}

impl<const PLLS: usize> Logic for CoreWith<PLLS> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            design_reset,
            bridge_reset,
            slave,
            router,
            system,
            video,
            accelerator,
            audio
        );
        self.design_reset.asynchronous.next = self.reset.val();
        self.bridge_reset.asynchronous.next = self.axi_reset.val();
        self.slave.reset.next = self.bridge_reset.reset.val();

        AxiPort::link(&mut self.axi, &mut self.slave.axi);
        PageMaster::join(&mut self.slave.bus, &mut self.router.bus);
        self.router.page.next = self.slave.page.val();

        PageMaster::join(&mut self.router.video, &mut self.video.bus);
        self.video.reset.next = self.design_reset.reset.val();
        self.video.end_line.next = false;
        VgaPins::link(&mut self.vga, &mut self.video.vga);

        // Not a `join`, which would go on driving these wires whatever the loop below says.
        self.accelerator.bus.address.next = self.router.accelerator.address.val();
        self.accelerator.bus.write_data.next = self.router.accelerator.write_data.val();
        self.accelerator.bus.read.next = self.router.accelerator.read.val();
        self.accelerator.bus.write.next = self.router.accelerator.write.val();
        self.router.accelerator.read_data.next = self.accelerator.bus.read_data.val();
        self.router.accelerator.done.next = self.accelerator.bus.done.val();
        self.accelerator.reset.next = self.design_reset.reset.val();
        self.system.accelerator_clock.next = self.clock.val();
        // A PLL puts the crossing in the middle of those wires.
        for i in 0..PLLS {
            self.accelerator.clock.next = self.pll_clock[i].val();
            self.system.accelerator_clock.next = self.pll_clock[i].val();
            self.accelerator_reset[i].clock.next = self.pll_clock[i].val();
            self.accelerator_reset[i].asynchronous.next =
                self.design_reset.reset.val() || !self.pll_locked[i].val();
            self.accelerator.reset.next = self.accelerator_reset[i].reset.val();

            self.crossing[i].clock.next = self.clock.val();
            self.crossing[i].bus.address.next = self.router.accelerator.address.val();
            self.crossing[i].bus.write_data.next = self.router.accelerator.write_data.val();
            self.crossing[i].bus.read.next = self.router.accelerator.read.val();
            self.crossing[i].bus.write.next = self.router.accelerator.write.val();
            self.router.accelerator.read_data.next = self.crossing[i].bus.read_data.val();
            self.router.accelerator.done.next = self.crossing[i].bus.done.val();

            self.crossing[i].page_clock.next = self.pll_clock[i].val();
            self.accelerator.bus.address.next = self.crossing[i].page.address.val();
            self.accelerator.bus.write_data.next = self.crossing[i].page.write_data.val();
            self.accelerator.bus.read.next = self.crossing[i].page.read.val();
            self.accelerator.bus.write.next = self.crossing[i].page.write.val();
            self.crossing[i].page.read_data.next = self.accelerator.bus.read_data.val();
            self.crossing[i].page.done.next = self.accelerator.bus.done.val();
        }

        PageMaster::join(&mut self.router.system, &mut self.system.bus);
        self.system.reset.next = self.design_reset.reset.val();
        self.system.traffic.next = self.router.traffic.val();
        self.system.timed_out.next = self.slave.timed_out.val();
        self.system.key_n.next = self.key_n.val();
        self.system.sw.next = self.sw.val();
        self.identity.next = self.system.identity.val();
        self.ledr.next = self.system.ledr.val();
        self.hex0.next = self.system.hex.val().get_bits::<7>(0);
        self.hex1.next = self.system.hex.val().get_bits::<7>(7);
        self.hex2.next = self.system.hex.val().get_bits::<7>(14);
        self.hex3.next = self.system.hex.val().get_bits::<7>(21);
        self.hex4.next = self.system.hex.val().get_bits::<7>(28);
        self.hex5.next = self.system.hex.val().get_bits::<7>(35);

        self.audio.reset.next = self.design_reset.reset.val();
        self.audio.start.next = self.system.play.val();
        self.audio.effect.next = self.system.effect.val();
        self.system.codec_ready.next = self.audio.ready.val();
        self.system.sounding.next = self.audio.sounding.val();
        AudioPins::link(&mut self.aud, &mut self.audio.aud);
        I2cPins::link(&mut self.i2c, &mut self.audio.i2c);
    }
}
