//! Differential test of the exporter. Each kernel that `generate.rs` wrote runs twice on the same
//! random inputs: as Rust in rust-hdl's simulator, and as exported Verilog under Verilator.
//!
//! For a larger batch: `GOMOKU_KERNELS=1..31 scripts/test --test exporter`.

use fastrand::Rng;
use gomoku_bench::Bench;
use gomoku_rtl::prelude::*;

const VECTORS: usize = 100;

#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
struct Pair {
    low: Bits<3>,
    high: Bits<8>,
}

trait Kernel: Block + Sized {
    /// Each input's name and width.
    const INPUTS: &[(&str, u32)];
    /// The statements that assign each output. Output `n` is the port `out_n`.
    const SOURCES: &[&str];

    fn new() -> Self;
    fn drive(&mut self, inputs: &[u64]);
    fn outputs(&self) -> Vec<u64>;
}

fn compare<K: Kernel>() {
    let (mut verilog, mut rust, mut rng) = (Bench::of(K::new), K::new(), Rng::with_seed(0));
    let mut mismatches = vec![None; K::SOURCES.len()];
    for _ in 0..VECTORS {
        let mut inputs = Vec::new();
        for &(port, width) in K::INPUTS {
            // Extremes are common, because they make sums wrap and comparisons tie.
            let value = [0, 1, u64::MAX, rng.u64(..), rng.u64(..), rng.u64(..)][rng.usize(..6)];
            inputs.push(value & u64::MAX >> (64 - width));
            verilog.set(port, value & u64::MAX >> (64 - width));
        }
        rust.drive(&inputs);
        assert!(simulate(&mut rust, 100), "rust-hdl's simulation does not settle");
        for (output, expected) in rust.outputs().into_iter().enumerate() {
            let found = verilog.get(&format!("out_{output}"));
            if found != expected {
                let source = K::SOURCES[output];
                let report =
                    format!("{source}\n{expected} in Rust, {found} in Verilog, of {inputs:?}");
                mismatches[output] = Some(report);
            }
        }
    }
    let mismatches: Vec<_> = mismatches.into_iter().flatten().collect();
    assert!(mismatches.is_empty(), "{} differ:\n\n{}", mismatches.len(), mismatches.join("\n\n"));
}

include!(concat!(env!("OUT_DIR"), "/kernels.rs"));

/// Declares a test that a kernel from input `a` to output `y` is refused with a message.
macro_rules! refused {
    ($test:ident, $input:ty, $message:literal, $($kernel:tt)*) => {
        #[test]
        #[should_panic = $message]
        fn $test() {
            #[derive(LogicBlock, Default)]
            struct Faulty {
                a: Signal<In, $input>,
                y: Signal<Out, Bit>,
            }
            impl Logic for Faulty {
                $($kernel)*
            }
            gomoku_rtl::verilog("faulty", Faulty::default());
        }
    };
}

refused! {
    a_signed_port_is_refused, Signed<4>, "(Faulty): signed values",
    #[hdl_gen] fn update(&mut self) { self.y.next = self.a.val() == self.a.val(); }
}

refused! {
    a_signed_cast_is_refused, Bits<4>, "(Faulty): signed values",
    #[hdl_gen] fn update(&mut self) { self.y.next = signed_cast(self.a.val()) < signed_cast(!self.a.val()); }
}

refused! {
    a_literal_that_is_too_wide_is_refused, Bits<4>, "16 does not fit in 4 bits",
    #[hdl_gen] fn update(&mut self) { self.y.next = (self.a.val() + 16).any(); }
}

refused! {
    a_bit_beyond_the_word_is_refused, Bits<4>, "a word of 4 bits has no bit 4",
    #[hdl_gen] fn update(&mut self) { self.y.next = self.a.val().get_bit(4); }
}

refused! {
    a_counter_below_zero_is_refused, Bits<4>, "Sub of 0 and 1 overflows",
    #[hdl_gen] fn update(&mut self) { for i in 0..2 { self.y.next = self.a.val().get_bit(i - 1); } }
}
