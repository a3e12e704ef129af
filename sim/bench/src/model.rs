//! A running instance of a Verilated module.

use std::ffi::c_void;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::waveform::{KEPT_CYCLES, Waveform};
use crate::{Design, VgaCapture, icarus};

/// What the bits that the Verilog gives no first value hold at power-on.
#[derive(Clone, Copy, Debug)]
pub enum UnsetBits {
    /// As on a Cyclone V.
    Zeros,
    /// All ones.
    Ones,
    /// Random bits from this seed.
    Random(u16),
}

/// A port of a model, found once by [`Model::pin`].
#[derive(Clone, Copy, Debug)]
pub struct Pin(usize);

/// One instance of a [`Design`], at power-on: every input is 0.
pub struct Model {
    design: &'static Design,
    pub(crate) top: *mut c_void,
    /// Where Verilator keeps each port, and its width.
    ports: Vec<(*mut c_void, u32)>,
    cycles: u64,
    waveform: Option<Waveform>,
    /// It is given the pins after every tick.
    pub capture: Option<Box<VgaCapture>>,
    /// A second clock, and its rate as a percentage of the first's.
    second_clock: Option<(Pin, u64)>,
}

// SAFETY: each model has a Verilator context of its own, and only `&mut self` reaches either.
unsafe impl Send for Model {}

impl Model {
    /// Powers the design on with its unset bits random. The seed is the thread's name, so each test
    /// has a start of its own, and the same one every time.
    pub fn new(design: &'static Design) -> Self {
        let seed = BuildHasherDefault::<DefaultHasher>::new().hash_one(thread::current().name());
        Self::starting_from(design, UnsetBits::Random(seed as u16))
    }

    /// Powers the design on with these unset bits.
    pub fn starting_from(design: &'static Design, unset: UnsetBits) -> Self {
        /// Seeding one Verilator context restarts the random numbers of every thread.
        static SEEDING: Mutex<()> = Mutex::new(());
        // Verilator takes the seed 0 to ask for an arbitrary one.
        let (code, seed) = match unset {
            UnsetBits::Zeros => (0, 1),
            UnsetBits::Ones => (1, 1),
            UnsetBits::Random(seed) => (2, i32::from(seed) + 1),
        };
        let mut pointers = vec![std::ptr::null_mut(); design.ports.len()];
        let _guard = SEEDING.lock().unwrap_or_else(PoisonError::into_inner);
        // SAFETY: the shim writes one pointer for each of `design.ports`.
        let top = unsafe { (design.entry_points.create)(pointers.as_mut_ptr(), code, seed) };
        let ports = pointers.into_iter().zip(design.ports.iter().map(|port| port.width)).collect();
        let mut model = Self {
            design,
            top,
            ports,
            cycles: 0,
            waveform: None,
            capture: None,
            second_clock: None,
        };
        model.settle();
        model
    }

    /// Keeps the last cycles of every port. If the thread panics, they are written as a waveform
    /// named after `bench` and `seed`.
    pub fn recording(mut self, bench: &str, seed: u64) -> Self {
        self.record(bench, seed);
        self
    }

    /// As [`recording`](Self::recording), from now on.
    pub fn record(&mut self, bench: &str, seed: u64) {
        self.waveform = Some(Waveform::new(self.design, bench, seed, KEPT_CYCLES));
    }

    /// Keeps every cycle of every port, for [`replay_under_icarus`](Self::replay_under_icarus).
    pub fn recording_whole_run(mut self, bench: &str) -> Self {
        assert_eq!(self.cycles, 0, "a replay starts at power-on");
        self.waveform = Some(Waveform::new(self.design, bench, 0, usize::MAX));
        self
    }

    /// Runs the Verilog under Icarus, which has four-state logic, on the inputs of the whole run.
    ///
    /// # Errors
    ///
    /// Names the first output that is X or Z in any cycle, or differs from this model's.
    pub fn replay_under_icarus(&mut self, options: &[&str]) -> Result<(), String> {
        let recorded = self.waveform.as_mut().ok_or("nothing was recorded")?;
        icarus::replay(self.design, recorded.values.make_contiguous(), options)
            .map_err(|error| error.to_string())
    }

    /// From now on also clocks `pin`, at `percent` of the rate of the ticks.
    pub fn add_clock(&mut self, pin: Pin, percent: u64) {
        self.second_clock = Some((pin, percent));
    }

    /// The port with this name; that of an interface is `interface_port`.
    ///
    /// # Panics
    ///
    /// If there is none, or it is wider than 64 bits.
    pub fn pin(&self, name: &str) -> Pin {
        let index = self.design.ports.iter().position(|port| port.name == name && port.width <= 64);
        Pin(index
            .unwrap_or_else(|| panic!("{} has no port {name} of up to 64 bits", self.design.name)))
    }

    /// The bits of a port.
    pub fn width(&self, pin: Pin) -> u32 {
        self.ports[pin.0].1
    }

    /// The value on a port, as of the last [`tick`](Self::tick) or [`settle`](Self::settle).
    #[inline(always)]
    pub fn get(&self, pin: Pin) -> u64 {
        let (pointer, width) = self.ports[pin.0];
        // SAFETY: Verilator keeps a port in the narrowest of these types, for as long as `top`
        // lives; a wider port is an array of at least three 32-bit words.
        unsafe {
            match width {
                ..=8 => pointer.cast::<u8>().read().into(),
                9..=16 => pointer.cast::<u16>().read().into(),
                17..=32 => pointer.cast::<u32>().read().into(),
                _ => pointer.cast::<u64>().read_unaligned(),
            }
        }
    }

    /// Whether a port is not 0.
    #[inline(always)]
    pub fn is_high(&self, pin: Pin) -> bool {
        self.get(pin) != 0
    }

    /// Drives an input with as many low bits of `value` as it has.
    #[inline(always)]
    pub fn set(&mut self, pin: Pin, value: impl Into<u64>) {
        let (pointer, width) = self.ports[pin.0];
        let value = value.into() & (u64::MAX >> 64u32.saturating_sub(width));
        // SAFETY: as in `get`.
        unsafe {
            match width {
                ..=8 => pointer.cast::<u8>().write(value as u8),
                9..=16 => pointer.cast::<u16>().write(value as u16),
                17..=32 => pointer.cast::<u32>().write(value as u32),
                _ => pointer.cast::<u64>().write_unaligned(value),
            }
        }
    }

    /// The value on the port with this name. A [`Pin`] is faster.
    pub fn read(&self, name: &str) -> u64 {
        self.get(self.pin(name))
    }

    /// Drives the input with this name.
    pub fn drive(&mut self, name: &str, value: impl Into<u64>) {
        self.set(self.pin(name), value);
    }

    /// Holds an input high for a cycle, and then low for one.
    pub fn pulse(&mut self, name: &str) {
        for level in [true, false] {
            self.drive(name, level);
            self.tick();
        }
    }

    /// Whether every register and memory is as it was at the last call.
    pub fn repeats_state(&mut self) -> bool {
        // SAFETY: `top` came from this design's `create`.
        unsafe { (self.design.entry_points.repeats)(self.top) }
    }

    /// Evaluates the combinational logic after inputs have changed, with no clock edge.
    pub fn settle(&mut self) {
        // SAFETY: `top` came from this design's `create`.
        unsafe { (self.design.entry_points.settle)(self.top) }
    }

    /// One rising edge of the clock.
    #[inline(always)]
    pub fn tick(&mut self) {
        if let Some(mut waveform) = self.waveform.take() {
            self.settle();
            waveform.sample(self.cycles, (0..self.ports.len()).map(|port| self.get(Pin(port))));
            self.waveform = Some(waveform);
        }
        self.advance_captured(1);
    }

    /// Ticks `cycles` times with the inputs held.
    pub fn run(&mut self, cycles: u64) {
        match self.waveform {
            Some(_) => (0..cycles).for_each(|_| self.tick()),
            None => self.advance_captured(cycles),
        }
    }

    /// Ticks since power-on.
    pub fn cycles(&self) -> u64 {
        self.cycles
    }

    #[inline(always)]
    fn advance_captured(&mut self, cycles: u64) {
        let Some(mut capture) = self.capture.take() else { return self.advance(cycles) };
        for _ in 0..cycles {
            self.advance(1);
            capture.sample(self);
        }
        self.capture = Some(capture);
    }

    #[inline(always)]
    fn advance(&mut self, cycles: u64) {
        let Some((pin, percent)) = self.second_clock else {
            return self.advance_first_clock(cycles);
        };
        for _ in 0..cycles {
            for _ in self.cycles * percent / 100..(self.cycles + 1) * percent / 100 {
                for level in [false, true] {
                    self.set(pin, level);
                    self.settle();
                }
            }
            self.advance_first_clock(1);
        }
    }

    #[inline(always)]
    fn advance_first_clock(&mut self, cycles: u64) {
        self.cycles += cycles;
        // SAFETY: `top` came from this design's `create`.
        unsafe { (self.design.entry_points.run)(self.top, cycles) }
    }
}

impl Drop for Model {
    fn drop(&mut self) {
        // SAFETY: `top` came from this design's `create` and is not used again.
        unsafe { (self.design.entry_points.destroy)(self.top) }
    }
}
