//! The DPI functions of `build/shared_accelerator.sv`, through which a core clocks its accelerator.
//!
//! The accelerator is most of a core's simulation time, and is idle while a picture is drawn. Once
//! its whole state repeats under constant inputs, whole periods are skipped, which changes nothing.

use gomoku_bench::{Model, Pin};

use crate::designs::ACCELERATOR;

const INPUTS: [&str; 5] = ["reset", "bus_address", "bus_write_data", "bus_read", "bus_write"];
/// Cycles between two comparisons of the state: a whole number of slots.
const PERIOD: u64 = 256;

struct Instance {
    model: Model,
    input_pins: [Pin; 5],
    output_pins: [Pin; 2],
    inputs: [u32; 5],
    /// Cycles with these inputs and with `bus_done` low.
    quiet: u64,
    is_periodic: bool,
}

impl Instance {
    fn new() -> Self {
        let model = Model::new(&ACCELERATOR);
        let input_pins = INPUTS.map(|name| model.pin(name));
        let output_pins = ["bus_done", "bus_read_data"].map(|name| model.pin(name));
        Self { model, input_pins, output_pins, inputs: [0; 5], quiet: 0, is_periodic: false }
    }

    fn tick(&mut self, inputs: [u32; 5]) -> [u64; 2] {
        if inputs != self.inputs {
            self.model.run(if self.is_periodic { self.quiet % PERIOD } else { 0 });
            self.input_pins.iter().zip(inputs).for_each(|(&pin, it)| self.model.set(pin, it));
            (self.inputs, self.quiet, self.is_periodic) = (inputs, 0, false);
        }
        self.quiet += 1;
        if !self.is_periodic {
            self.model.tick();
            if self.model.is_high(self.output_pins[0]) {
                self.quiet = 0;
            } else if self.quiet.is_multiple_of(PERIOD) {
                self.is_periodic = self.model.repeats_state() && self.quiet > PERIOD;
            }
        }
        self.output_pins.map(|pin| self.model.get(pin))
    }
}

/// One rising edge. Returns `bus_done` in bit 32, above `bus_read_data`. The first call powers the
/// accelerator on.
#[unsafe(no_mangle)]
extern "C" fn dpi_accelerator_tick(
    instance: &mut Option<Box<Instance>>,
    reset: u8,
    address: u32,
    write_data: u32,
    read: u8,
    write: u8,
) -> u64 {
    let inputs = [reset.into(), address, write_data, read.into(), write.into()];
    let [done, read_data] = instance.get_or_insert_with(|| Box::new(Instance::new())).tick(inputs);
    done << 32 | read_data
}

#[unsafe(no_mangle)]
extern "C" fn dpi_accelerator_free(instance: Option<Box<Instance>>) {
    drop(instance);
}

/// How long a query takes depends on the cycle of the slot in which it comes.
#[test]
fn skipping_idle_periods_changes_no_answer_and_no_cycle() {
    let (mut instance, mut plain) = (Instance::new(), Model::new(&ACCELERATOR));
    let query = gomoku_registers::accelerator::QUERY.word();
    for idle in [24_000, 1001, 1002, 1003, 1004] {
        let waiting = std::iter::repeat_n([0, query, 0, 0, 0], idle);
        for inputs in waiting.chain([[0, query, 0, 0, 1], [0; 5], [0; 5], [0, 0, 0, 1, 0]]) {
            INPUTS.iter().zip(inputs).for_each(|(name, value)| plain.drive(name, value));
            plain.tick();
            assert_eq!(instance.tick(inputs)[0], plain.read("bus_done"));
        }
    }
    assert!(instance.model.cycles() + 2000 < plain.cycles(), "nothing was skipped");
}
