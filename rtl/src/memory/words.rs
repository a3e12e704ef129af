//! The array inside every template, and the simulation of an undefined result.

use std::fmt::Write;

use rust_hdl::prelude::*;

/// The deepest shape that uses all of an M10K's 10,240 bits.
const DENSE_DEPTH: usize = 2048;
/// Quartus refuses a loop of over 5,000 iterations.
const LOOP_LIMIT: usize = 4096;
/// The room for words on a line of the contents.
const LINE_LENGTH: usize = 112;

/// The Verilog array `words`.
#[derive(Default)]
pub struct Words<T, const A: usize> {
    /// The words at power-on, without the zeros that follow them. `None` leaves them unset.
    contents: Option<Vec<T>>,
    /// Keeps Quartus to shapes of at most [`DENSE_DEPTH`] words.
    pub dense: bool,
}

impl<T: Synth, const A: usize> Words<T, A> {
    pub fn new(contents: impl IntoIterator<Item = T>) -> Self {
        let mut contents: Vec<T> = contents.into_iter().take((1 << A) + 1).collect();
        assert!(contents.len() <= 1 << A, "a memory of {} words was given more", 1 << A);
        while contents.pop_if(|word| *word == T::default()).is_some() {}
        Self { contents: Some(contents), dense: false }
    }

    /// The declaration, with `style` among its attributes, and the contents.
    pub fn declare(&self, style: &str) -> String {
        let limit = if self.dense && 1 << A > DENSE_DEPTH {
            format!(", max_depth = {DENSE_DEPTH}")
        } else {
            String::new()
        };
        let (top_bit, depth) = (T::BITS - 1, 1 << A);
        let mut text = format!("(* {style}{limit} *) reg [{top_bit}:0] words [0:{}];\n", depth - 1);
        let Some(contents) = &self.contents else { return text };
        if contents.len() < depth {
            text += "integer i;\n";
        }
        text += "initial begin\n";
        let statement =
            |(address, word): (usize, &T)| format!("words[{address}] = {:x};", word.verilog());
        let statements: Vec<_> = contents.iter().enumerate().map(statement).collect();
        let longest = statements.iter().map(|text| text.len() + 1).max().unwrap_or(1);
        for line in statements.chunks(1 << (LINE_LENGTH / longest).max(1).ilog2()) {
            let _ = writeln!(text, "    {}", line.join(" "));
        }
        for first in (contents.len()..depth).step_by(LOOP_LIMIT) {
            let end = depth.min(first + LOOP_LIMIT);
            let _ = writeln!(text, "    for (i = {first}; i < {end}; i = i + 1) words[i] = 0;");
        }
        text + "end\n"
    }

    /// The same for a ROM, which has no other way to get its words.
    pub fn declare_rom(&self, style: &str) -> String {
        assert!(self.contents.is_some(), "a ROM was left at its default: give it contents");
        self.declare(style)
    }
}

/// Declares a memory and its constructor. `$template` makes its Verilog from its [`Words`]. The `ram`
/// form has the ports of a simple dual-port RAM.
macro_rules! memory {
    ($(#[$doc:meta])* ram $name:ident, $output_doc:literal, $template:expr) => {
        memory!($(#[$doc])* $name, read_data, $template, {
            /// The one clock.
            pub clock: Signal<In, Clock>,
            /// The word to read.
            pub read_address: Signal<In, Bits<A>>,
            #[doc = $output_doc]
            pub read_data: Signal<Out, T>,
            /// Writes at the end of this cycle.
            pub write_enable: Signal<In, Bit>,
            /// The word to write.
            pub write_address: Signal<In, Bits<A>>,
            /// What to write.
            pub write_data: Signal<In, T>,
        });
    };
    ($(#[$doc:meta])* $name:ident, $output:ident, $template:expr, { $($ports:tt)* }) => {
        $(#[$doc])*
        #[derive(LogicBlock, Default)]
        pub struct $name<T: Synth, const A: usize> {
            $($ports)*
            _words: Words<T, A>,
        }

        impl<T: Synth, const A: usize> $name<T, A> {
            /// Powers up with `contents` from address 0, and zeros after them.
            ///
            /// # Panics
            ///
            /// If there are more than `2^A`.
            pub fn new(contents: impl IntoIterator<Item = T>) -> Self {
                Self { _words: Words::new(contents), ..Self::default() }
            }
        }

        impl<T: Synth, const A: usize> Logic for $name<T, A> {
            fn update(&mut self) {}

            fn connect(&mut self) {
                self.$output.connect();
            }

            fn hdl(&self) -> Verilog {
                $template(&self._words)
            }
        }
    };
}
pub(super) use memory;

/// Lines that only the simulation has.
pub fn simulation_only(lines: &str) -> String {
    format!("\n`ifdef VERILATOR\n{lines}\n`endif\n")
}

/// The expression `word`, which the simulation inverts while `undefined` holds.
pub fn corrupted_if<T: Synth>(word: &str, undefined: &str) -> String {
    format!(
        "{word}{}        ",
        simulation_only(&format!("        ^ {{{}{{{undefined}}}}}", T::BITS))
    )
}

/// A template whose outputs are wires.
pub fn wire_outputs(code: String) -> Verilog {
    Verilog::Wrapper(Wrapper { code, cores: String::new() })
}
