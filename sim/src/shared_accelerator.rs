//! The DPI functions of `build/shared_accelerator.sv`, through which a core clocks its accelerator.

use gomoku_bench::{Model, Pin};

use crate::designs::ACCELERATOR;

struct Instance {
    model: Model,
    inputs: [Pin; 5],
    outputs: [Pin; 2],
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
    let Instance { model, inputs, outputs } = &mut **instance.get_or_insert_with(|| {
        let model = Model::new(&ACCELERATOR);
        let inputs = ["reset", "bus_address", "bus_write_data", "bus_read", "bus_write"];
        let inputs = inputs.map(|name| model.pin(name));
        let outputs = ["bus_done", "bus_read_data"].map(|name| model.pin(name));
        Box::new(Instance { model, inputs, outputs })
    });
    let values = [reset.into(), address, write_data, read.into(), write.into()];
    inputs.iter().zip(values).for_each(|(&pin, value)| model.set(pin, value));
    model.tick();
    let [done, read_data] = outputs.map(|pin| model.get(pin));
    done << 32 | read_data
}

#[unsafe(no_mangle)]
extern "C" fn dpi_accelerator_free(instance: Option<Box<Instance>>) {
    drop(instance);
}
