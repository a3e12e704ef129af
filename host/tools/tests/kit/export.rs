//! The exported Verilog: what it means, and how it reads.

use std::fs;
use std::process::Command;

use fastrand::Rng;
use gomoku_bench::Bench;
use gomoku_rtl::fit::Netlist;
use gomoku_rtl::prelude::*;
use gomoku_rtl::{block, verilog};

use crate::{kit, output, script};

#[test]
fn each_part_is_lint_clean_and_short_and_describes_its_ports() {
    let (folder, help) = (tempfile::tempdir().unwrap(), output(&mut script("verilog -h")));
    let parts = help.split_once("[possible values: ").unwrap().1.split_once(']').unwrap().0;
    assert!(parts.contains("move_scorer"));
    for part in parts.split(", ") {
        kit(&format!("verilog --part {part}"), folder.path());
        let (top, file) =
            (format!("gomoku_{part}"), folder.path().join(format!("gomoku_{part}.v")));
        output(
            Command::new("verilator")
                .args(["--lint-only", "-Wall", "--top-module", &top])
                .arg(&file),
        );
        let text = fs::read_to_string(file).unwrap();
        let most_lines = match part {
            "core" => 40_000,
            "accelerator" => 25_000,
            "vga_timing" => 300,
            "move_scorer" => 500,
            "game" => 10_000,
            _ => 15_000,
        };
        assert!(text.lines().count() <= most_lines, "{part} has {} lines", text.lines().count());

        // The signals of an array or an interface share a comment, and the start of their names.
        let instance = &Netlist::new(&top, &text).instances[0];
        let ports = instance.ports();
        for pair in ports
            .windows(2)
            .filter(|it| it[0].name.split('_').next() != it[1].name.split('_').next())
        {
            let declares = |line: &str| {
                !line.starts_with("//") && line.contains(&format!(" {},", pair[0].name))
            };
            let next_line = instance
                .head()
                .lines()
                .map(str::trim)
                .skip_while(|it| !declares(it))
                .nth(1)
                .unwrap();
            assert!(
                next_line.starts_with("// ") && !next_line.starts_with("//  "),
                "{part}: {}",
                pair[1].name
            );
        }
    }
}

#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
struct Pair {
    low: Bits<3>,
    high: Bits<5>,
}

/// Adds [`Adder::amount`].
#[derive(LogicBlock)]
struct Adder {
    pub early: Signal<In, Bits<8>>,
    pub late: Signal<Out, Bits<8>>,
    /// What it adds.
    amount: Constant<Bits<8>>,
}

impl Logic for Adder {
    #[hdl_gen]
    fn update(&mut self) {
        self.late.next = self.early.val() + self.amount.val();
    }
}

/// Expressions that would mean something else if they were copied into Verilog as they stand.
#[derive(LogicBlock)]
struct Pitfalls {
    pub clock: Signal<In, Clock>,
    pub a: Signal<In, Bits<8>>,
    pub b: Signal<In, Bits<8>>,
    pub masked: Signal<Out, Bit>,
    pub wrapped: Signal<Out, Bit>,
    pub widened: Signal<Out, Bits<12>>,
    pub cut: Signal<Out, Bits<3>>,
    pub product: Signal<Out, Bits<32>>,
    pub patched: Signal<Out, Bits<8>>,
    pub shifted: Signal<Out, Bits<8>>,
    pub before_change: Signal<Out, Bits<8>>,
    pub added: Signal<Out, Bits<8>>,
    adders: [Adder; 2],
    /// A keyword.
    cell: DFF<Pair>,
    variable: Signal<Local, Bits<8>>,
}

impl Default for Pitfalls {
    fn default() -> Self {
        block!(Self {
            adders: [3, 200].map(|amount| block!(Adder { amount: Constant::new(bits(amount)); early, late }));
            clock, a, b, masked, wrapped, widened, cut, product, patched, shifted, before_change, added,
            cell, variable
        })
    }
}

impl Logic for Pitfalls {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, cell);
        self.masked.next = self.a.val() & 0xf0 == self.b.val() & 0xf0;
        self.wrapped.next = self.a.val() + 200 < self.b.val();
        self.widened.next = bit_cast::<12, 8>(self.a.val() - self.b.val());
        self.cut.next = (self.a.val() ^ self.b.val()).get_bits::<3>(4);
        self.product.next = bit_cast::<16, 8>(self.a.val()) * bit_cast::<16, 8>(self.b.val());
        self.patched.next = self
            .a
            .val()
            .replace_bit(self.b.val().get_bits::<3>(0).index(), false)
            .replace_bit(6, true);
        self.shifted.next =
            (0x300u64 >> bits::<2>(3)).get_bits::<8>(self.b.val().get_bits::<2>(0).index());
        self.variable.next = self.a.val();
        self.before_change.next = self.variable.val();
        self.variable.next =
            self.variable.val() + bit_cast::<8, 2>(self.cell.q.val().high.get_bits::<2>(1));
        self.cell.d.next.high = self.b.val().get_bits::<5>(3);
        self.adders[0].early.next = self.variable.val();
        self.adders[1].early.next = self.adders[0].late.val();
        self.added.next = self.adders[1].late.val();
    }
}

#[test]
fn an_expression_means_what_it_does_in_rust() {
    let (mut bench, mut random, mut last) = (Bench::of(Pitfalls::default), Rng::with_seed(1), 0);
    for _ in 0..2000 {
        let (a, b) = (random.u8(..), random.u8(..));
        bench.set("a", a.into());
        bench.set("b", b.into());
        let expected: [(_, u64); 9] = [
            ("masked", (a >> 4 == b >> 4).into()),
            ("wrapped", (a.wrapping_add(200) < b).into()),
            ("widened", a.wrapping_sub(b).into()),
            ("cut", ((a ^ b) >> 4 & 7).into()),
            ("product", u64::from(a) * u64::from(b)),
            ("patched", (a & !(1 << (b & 7)) | 64).into()),
            ("shifted", 0x60 >> (b & 3)),
            ("before_change", a.into()),
            ("added", a.wrapping_add(last >> 4 & 3).wrapping_add(203).into()),
        ];
        assert_eq!(expected.map(|(port, _)| (port, bench.get(port))), expected, "{a} and {b}");
        bench.tick();
        last = b;
    }
}

#[test]
fn it_reads_as_it_was_written() {
    insta::assert_snapshot!(verilog("pitfalls", Pitfalls::default()));
}

#[test]
fn a_bench_waits_for_a_port_and_draws_what_it_sees() {
    let mut bench = Bench::of(gomoku_rtl::video::VgaTiming::default);
    assert_eq!(bench.until("x", 655, 2000), 1311);
    let drawn = bench.watch(&["x", "vga_clk", "vga_hs"], 4);
    assert_eq!(
        drawn,
        "x       28f 28f 290 290\nvga_clk ____####____####\nvga_hs  ########________\n"
    );
}
