//! Memories of M10K blocks. A read is always clocked.

use gomoku_derive::LogicBlock;
use rust_hdl::prelude::*;

use super::words::{Words, corrupted_if, memory, wire_outputs};

memory! {
    /// One read and one write a cycle: Quartus's simple dual-port RAM with old data.
    ram BlockRam,
    " That word, a cycle later. A write in the cycle of the address is not yet in it.",
    block_ram
}

fn block_ram<T: Synth, const A: usize>(words: &Words<T, A>) -> Verilog {
    let ports = "
always @(posedge clock) begin
    if (write_enable) words[write_address] <= write_data;
    read_data <= words[read_address];
end";
    Verilog::Custom(words.declare(r#"ramstyle = "M10K""#) + ports)
}

/// Two ports, each of which reads or writes in a cycle: a true dual-port RAM. It powers up with
/// every word 0.
///
/// Quartus gets its own `altsyncram`, because from a template with one write port tied off it may
/// infer two memories. Every other tool gets the template.
#[derive(LogicBlock, Default)]
pub struct DualRam<T: Synth, const A: usize> {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// By port: the word to read or write.
    pub address: [Signal<In, Bits<A>>; 2],
    /// That word, a cycle later. Undefined if either port wrote it in the cycle of the address.
    pub read_data: [Signal<Out, T>; 2],
    /// Writes at the end of this cycle. If both ports write one word, it becomes undefined.
    pub write_enable: [Signal<In, Bit>; 2],
    /// What to write.
    pub write_data: [Signal<In, T>; 2],
}

impl<T: Synth, const A: usize> Logic for DualRam<T, A> {
    fn update(&mut self) {}

    fn connect(&mut self) {
        self.read_data.iter_mut().for_each(Signal::connect);
    }

    fn hdl(&self) -> Verilog {
        let (width, depth) = (T::BITS, 1 << A);
        // A process for each port, since one for both would give a port priority.
        let port = |own: usize| {
            let collision = format!("write_enable${} && address$0 == address$1", 1 - own);
            let stored = corrupted_if::<T>(&format!("write_data${own}"), &collision);
            let write_through = corrupted_if::<T>(&format!("write_data${own}"), "1'b1");
            let read = corrupted_if::<T>(&format!("words[address${own}]"), &collision);
            format!(
                "
reg [{}:0] word_{own} = 0;
assign read_data${own} = word_{own};
always @(posedge clock) begin
    if (write_enable${own}) begin
        words[address${own}] <= {stored};
        word_{own} <= {write_through};
    end else begin
        word_{own} <= {read};
    end
end
",
                width - 1
            )
        };
        let array = Words::<T, A>::new([]).declare(r#"ramstyle = "M10K, no_rw_check""#);
        let template = array + &port(0) + &port(1);
        wire_outputs(format!(
            r#"`ifdef ALTERA_RESERVED_QIS
altsyncram #(
    .lpm_type("altsyncram"), .intended_device_family("Cyclone V"), .ram_block_type("M10K"),
    .operation_mode("BIDIR_DUAL_PORT"), .power_up_uninitialized("FALSE"),
    .width_a({width}), .widthad_a({A}), .numwords_a({depth}), .width_b({width}), .widthad_b({A}), .numwords_b({depth}),
    .address_reg_b("CLOCK0"), .indata_reg_b("CLOCK0"), .wrcontrol_wraddress_reg_b("CLOCK0"),
    .outdata_reg_a("UNREGISTERED"), .outdata_reg_b("UNREGISTERED"),
    .clock_enable_input_a("BYPASS"), .clock_enable_input_b("BYPASS"),
    .read_during_write_mode_mixed_ports("DONT_CARE"),
    .read_during_write_mode_port_a("NEW_DATA_NO_NBE_READ"),
    .read_during_write_mode_port_b("NEW_DATA_NO_NBE_READ")
) ram (
    .clock0(clock),
    .address_a(address$0), .wren_a(write_enable$0), .data_a(write_data$0), .q_a(read_data$0),
    .address_b(address$1), .wren_b(write_enable$1), .data_b(write_data$1), .q_b(read_data$1)
);
`else
{template}`endif"#
        ))
    }
}

memory! {
    /// A table with a clocked read: Quartus's single-port ROM.
    BlockRom, data, block_rom, {
        /// The one clock.
        pub clock: Signal<In, Clock>,
        /// The word to read.
        pub address: Signal<In, Bits<A>>,
        /// That word, a cycle later.
        pub data: Signal<Out, T>,
    }
}

fn block_rom<T: Synth, const A: usize>(words: &Words<T, A>) -> Verilog {
    let port = "\nalways @(posedge clock) data <= words[address];";
    Verilog::Custom(words.declare_rom(r#"romstyle = "M10K""#) + port)
}

macro_rules! with_dense {
    ($($memory:ident),*) => {$(
        impl<T: Synth, const A: usize> $memory<T, A> {
            /// Builds a memory of over 2,048 words from blocks of 2048 x 5. Quartus would choose
            /// 4096 x 2 or 8192 x 1, which waste a fifth of each block but need fewer multiplexers.
            pub fn dense(mut self) -> Self {
                self._words.dense = true;
                self
            }
        }
    )*};
}
with_dense!(BlockRam, BlockRom);
