//! Exports a block as one readable Verilog file.
//!
//! rust-hdl parses and checks each block's kernel, its `update` function. But its own writer makes a
//! module of every instance and every register, and leaves widths to Verilog's rules. This is another
//! back end for its syntax trees:
//!
//! | Pass | Result |
//! |---|---|
//! | [`scope`] | the design hierarchy, each instance with its [`SourceInfo`] |
//! | [`nets`] | an instance's symbol table |
//! | [`lower`] | its [`statement`]s and [`expression`]s, with loops unrolled and every width as in Rust |
//! | [`process`] | its continuous assignments and its `always` block |
//! | [`elaborate`], [`print`] | its text |
//! | [`library`] | one module for all instances that differ only in their constants |
//!
//! | In Rust | In Verilog |
//! |---|---|
//! | a block | a module named for its type. Other generic arguments or memory contents make another |
//! | a constant | a `localparam`, or a `parameter` if instances differ in it |
//! | a `DFF` | a register, and `NAME_next` if it needs one |
//! | a struct | one word, with a `localparam` for each field. A waveform shows it as a scope |
//! | an enum | `localparam`s. A waveform shows the variant in `NAME_name` |
//!
//! A signal that is read between two assignments has the first one's value, as in Verilog. rust-hdl's
//! simulator gives the last one's, so the benches do not use it. Otherwise the two agree, which
//! `sim/exporter` tests on generated kernels. A variable bit offset beyond its word panics in Rust,
//! and gives an undefined result here.

mod elaborate;
mod expression;
mod library;
mod lower;
mod nets;
mod print;
mod process;
mod scope;
mod source;
mod statement;

use rust_hdl::prelude::*;

use elaborate::Elaborated;
pub use nets::width_of;
use scope::Scope;
pub use scope::literal_value;
pub use source::SourceInfo;

const HEADER: &str = "\
// Generated from rust-hdl; each module names its source. Do not edit.
//
// A register NAME takes NAME_next at the clock's edge. A struct is one word, and STRUCT_FIELD is the
// lowest bit of a field. PART_port is the wire at that port of the instance PART.

// The design is one file on purpose.
/* verilator lint_off DECLFILENAME */
// A block may use only some fields of a word, and only some outputs of a part.
/* verilator lint_off UNUSED */
";

/// A block as Verilog.
pub struct Export {
    /// The file.
    pub text: String,
    /// The type of each signal that is a struct or an enum, by its path from the top, such as
    /// `timing.beam`.
    pub types: Vec<(String, TypeDescriptor)>,
}

impl Export {
    /// As [`verilog`].
    pub fn new(name: &str, mut block: impl Block) -> Self {
        block.connect_all();
        check_all(&block).expect("the block has an undriven signal or a combinational loop");
        let top = Elaborated::new(&Scope::of(&block));
        Self { text: HEADER.to_owned() + &library::modules(name, &top), types: top.types() }
    }
}

/// The Verilog of `block` as module `name`, complete in one file. A port of an interface is named
/// `interface_port`, and the module of a child `name_type`.
///
/// # Panics
///
/// If the block has an undriven signal or a combinational loop, names something that is not a
/// signal, uses signed values, or has a number that overflows or does not fit its word.
pub fn verilog(name: &str, block: impl Block) -> String {
    Export::new(name, block).text
}

/// Runs `export` on a large stack. rust-hdl builds a block by value, and some outgrow a usual one.
pub fn with_large_stack<T: Send>(export: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(256 << 20).spawn_scoped(scope, export);
        thread
            .expect("a thread can start")
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
