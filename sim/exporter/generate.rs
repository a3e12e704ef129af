//! Writes random rust-hdl kernels as Rust source, one for each seed in `GOMOKU_KERNELS` (`0..1`
//! unless set). Every expression is well typed, and no offset is out of range, where Rust panics.

use std::fmt::Write;
use std::{env, fs, path::Path};

use fastrand::Rng;

const OUTPUTS: usize = 120;
const DEPTH: u32 = 3;
/// rust-hdl changes its representation above 32 bits, and Verilator above 8, 16, 32 and 64.
const WIDTHS: [usize; 10] = [1, 2, 3, 5, 8, 16, 32, 33, 64, 70];
/// The widths of offsets, shift amounts and constants.
const NARROW: [usize; 4] = [1, 2, 3, 5];
/// A loop counter runs from 0 to this.
const LAST: usize = 3;

// Rust's precedence.
const ATOM: u8 = 9;
const UNARY: u8 = 8;
const PRODUCT: u8 = 7;
const SUM: u8 = 6;
const SHIFT: u8 = 5;
const COMPARISON: u8 = 1;
const ARITHMETIC: [(&str, u8); 5] = [("+", SUM), ("-", SUM), ("&", 4), ("^", 3), ("|", 2)];
const COMPARISONS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];

/// Source text, and the precedence of its outermost operator.
struct Expression(String, u8);

impl Expression {
    /// In parentheses only if Rust needs them, so that Verilog's other precedence shows.
    fn at(self, precedence: u8) -> String {
        if self.1 < precedence { format!("({})", self.0) } else { self.0 }
    }

    fn binary(self, (operator, precedence): (&str, u8), right: Self) -> Self {
        let left = self.at(precedence + u8::from(precedence <= COMPARISON));
        Self(format!("{left} {operator} {}", right.at(precedence + 1)), precedence)
    }

    fn call(self, method: &str) -> Self {
        atom(format!("{}.{method}", self.at(ATOM)))
    }

    fn not(self) -> Self {
        Self(format!("!{}", self.at(UNARY)), UNARY)
    }
}

fn atom(text: impl ToString) -> Expression {
    Expression(text.to_string(), ATOM)
}

struct Generator {
    rng: Rng,
    /// Inside loops over `i`, a `usize`, and `j`, a `u64`.
    in_loop: bool,
    /// The width of each output so far.
    outputs: Vec<usize>,
}

impl Generator {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())]
    }

    fn literal(&mut self, width: usize) -> Expression {
        let (any, ones) = (self.rng.u64(..), u64::MAX >> 64usize.saturating_sub(width));
        atom(format!("{}u64", self.pick(&[0, 1, ones, any, any]) & ones))
    }

    /// rust-hdl evaluates a cast while it builds the syntax tree, where no counter is in scope.
    fn cast(&mut self, width: usize, depth: u32) -> Expression {
        let (in_loop, from) = (std::mem::take(&mut self.in_loop), self.pick(&WIDTHS));
        let operand = self.word(from, depth).0;
        self.in_loop = in_loop;
        atom(format!("bit_cast::<{width}, {from}>({operand})"))
    }

    fn leaf(&mut self, width: usize) -> Expression {
        let earlier = self.outputs.iter().rposition(|&other| other == width);
        match (self.rng.u8(..10), width, earlier) {
            (0, ..) => atom(format!("bits::<{width}>({})", self.literal(width).0)),
            (1, ..) if NARROW.contains(&width) => atom(format!("self.constant_{width}.val()")),
            (2, _, Some(output)) => atom(format!("self.out_{output}.val()")),
            (3, 3, _) => atom("self.pair.val().low"),
            (3, 8, _) => atom("self.pair.val().high"),
            (_, 70, _) => self.cast(width, 0),
            (4, ..) if self.in_loop => atom(format!("self.in_{width}[i % 2].val()")),
            _ => atom(format!("self.in_{width}[{}].val()", self.rng.u8(..2))),
        }
    }

    /// A `Bits<width>`.
    fn word(&mut self, width: usize, depth: u32) -> Expression {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(width) };
        let (operator, shift) = (self.pick(&ARITHMETIC), (self.pick(&["<<", ">>"]), SHIFT));
        let (other, narrow) = (self.pick(&WIDTHS), self.pick(&NARROW));
        match self.rng.u8(..16) {
            0 => self.leaf(width),
            1 => self.word(width, depth).not(),
            2 => self.word(width, depth).binary(operator, self.literal(width)),
            3 => self.literal(width).binary(operator, self.word(width, depth)),
            4 => self.word(width, depth).binary(("+", SUM), self.condition(depth)),
            5 => self.word(width, depth).binary(shift, self.word(narrow, depth)),
            6 if self.in_loop => self.word(width, depth).binary(shift, self.integer("j", depth)),
            6 => self.word(width, depth).binary(shift, atom(self.rng.usize(..=width + 1))),
            7 | 8 => self.cast(width, depth),
            9 | 10 => {
                let offset = self.offset(other, depth);
                self.word(other, depth).call(&format!("get_bits::<{width}>({offset})"))
            }
            11 => {
                let (offset, bit) = (self.offset(width - 1, depth), self.condition(depth).0);
                self.word(width, depth).call(&format!("replace_bit({offset}, {bit})"))
            }
            12 if width == 32 => self.word(16, depth).binary(("*", PRODUCT), self.word(16, depth)),
            12 if width == 64 => self.literal(width).binary(shift, self.word(narrow, depth)),
            _ => self.word(width, depth).binary(operator, self.word(width, depth)),
        }
    }

    /// A `usize` of at most `limit`.
    fn offset(&mut self, limit: usize, depth: u32) -> String {
        let (width, constant) = (self.pick(&NARROW), self.rng.usize(..=limit));
        let largest = (1 << width) - 1;
        let [a, b] = [depth.min(1), 0].map(|depth| self.word(width, depth).call("index()").0);
        let k = format!("self.constant_{width}.val().index()");
        let mut choices = vec![
            (constant.to_string(), constant),
            (a.clone(), largest),
            (format!("{a} + {constant}"), largest + constant),
            (format!("{a} + {b}"), 2 * largest),
            (format!("{a} * {b}"), largest * largest),
            (format!("{limit} - {a}"), limit.max(largest)),
            (format!("3 * {a} + 1"), 3 * largest + 1),
            (format!("{a} << 1"), 2 * largest),
            (format!("{k} + {k} + {a}"), 3 * largest),
            (format!("2 * {k} + 1"), 2 * largest + 1),
            (format!("{a} + {b} >> 1"), largest),
        ];
        if self.in_loop {
            choices.extend([("i".into(), LAST), (format!("2 * i + {a}"), 2 * LAST + largest)]);
        }
        choices.retain(|&(_, most)| most <= limit);
        choices.swap_remove(self.rng.usize(..choices.len())).0
    }

    /// Arithmetic on a loop counter that never goes below zero.
    fn integer(&mut self, counter: &str, depth: u32) -> Expression {
        let Some(depth) = depth.checked_sub(1) else { return atom(counter) };
        let operators = [("+", SUM), ("*", PRODUCT), ("<<", SHIFT), (">>", SHIFT), ("^", 3)];
        let (operator, number) = (self.pick(&operators), atom(self.rng.u8(..3)));
        match self.rng.u8(..5) {
            0 => atom(LAST).binary(("-", SUM), atom(counter)),
            1 => self.integer(counter, depth).not().binary(("&", 4), atom(LAST)),
            _ => self.integer(counter, depth).binary(operator, number),
        }
    }

    /// A `bool`.
    fn condition(&mut self, depth: u32) -> Expression {
        let (width, narrow) = (self.pick(&WIDTHS), self.pick(&NARROW));
        let comparison = (self.pick(&COMPARISONS), COMPARISON);
        if self.in_loop && self.rng.u8(..3) == 0 {
            let test = self.integer("i", 1).binary(comparison, atom(self.rng.usize(..=LAST)));
            return if self.rng.bool() { test.not() } else { test };
        }
        let Some(depth) = depth.checked_sub(1) else {
            return atom(self.pick(&["self.flag.val()", "self.in_2[0].val().get_bit(1)", "true"]));
        };
        match self.rng.u8(..10) {
            0 => self.condition(depth).not(),
            1 | 2 => {
                let operator = self.pick(&[("&&", 0), ("||", 0), ("^", 3), ("|", 2), comparison]);
                self.condition(depth).binary(operator, self.condition(depth))
            }
            3 => self.word(width, depth).call(self.pick(&["any()", "all()", "xor()"])),
            4 => {
                let offset = self.offset(width - 1, depth);
                self.word(width, depth).call(&format!("get_bit({offset})"))
            }
            5 => self.word(width, depth).binary(comparison, self.literal(width)),
            6 => {
                let number = if self.in_loop { atom("i") } else { atom(self.rng.u8(..10)) };
                self.word(narrow, depth).call("index()").binary(comparison, number)
            }
            7 if self.in_loop => {
                let bit = self.word(8, depth).call("get_bit(i - 1)");
                Expression("i > 0".into(), COMPARISON).binary(("&&", 0), bit)
            }
            _ => self.word(width, depth).binary(comparison, self.word(width, depth)),
        }
    }

    fn assignment(&mut self, width: usize, depth: u32) -> String {
        let value = match self.rng.u8(..6) {
            0 if self.in_loop && width >= 5 => self.integer("i", 1).call("to_bits()"),
            _ if width == 1 && self.rng.bool() => self.condition(depth).call("into()"),
            _ => self.word(width, depth),
        };
        format!("self.out_{}.next = {};", self.outputs.len(), value.0)
    }

    /// An `if` or a `match` that may assign the next output.
    fn branch(&mut self, width: usize) -> String {
        let [a, b, c] = [2, 1, 1].map(|depth| self.assignment(width, depth));
        let [first, second] = [DEPTH, 1].map(|depth| self.condition(depth).0);
        let (narrow, label) = (self.pick(&NARROW), self.rng.u8(2..10));
        let subject = match self.in_loop && self.rng.bool() {
            true => self.integer("i", 1).0,
            false => self.word(narrow, 1).call("index()").0,
        };
        match self.rng.u8(..5) {
            0 | 1 => format!("if {first} {{ {a} }}"),
            2 => format!("if {first} {{ {a} }} else if {second} {{ {b} }} else {{ {c} }}"),
            3 => format!("match {first} {{ true => {{ {a} }} false => {{ {b} }} }}"),
            _ => format!(
                "match {subject} {{ {label} => {{ {a} }} 0b1 => {{ {b} }} _ => {{ {c} }} }}"
            ),
        }
    }

    /// The statements for one more output.
    fn output(&mut self) -> String {
        let width = self.pick(&WIDTHS[..WIDTHS.len() - 1]);
        let source = match self.rng.u8(..4) {
            0 => self.assignment(width, 1) + &self.branch(width),
            1 => {
                let default = self.assignment(width, 1);
                self.in_loop = true;
                // The last value holds, so the loops stop early as often as not.
                let (body, end) = (self.branch(width), self.rng.usize(1..=LAST + 1));
                self.in_loop = false;
                format!("{default} for i in 0usize..{end} {{ for j in 1u64..3 {{ {body} }} }}")
            }
            _ => self.assignment(width, DEPTH),
        };
        self.outputs.push(width);
        source
    }
}

fn kernel(seed: u64) -> Result<String, std::fmt::Error> {
    let mut generator = Generator { rng: Rng::with_seed(seed), in_loop: false, outputs: vec![] };
    let sources: Vec<_> = (0..OUTPUTS).map(|_| generator.output()).collect();
    let [mut fields, mut values, mut drive, mut outputs] = [const { String::new() }; 4];
    let mut inputs = vec![("flag".to_owned(), 1)];
    for width in &WIDTHS[..WIDTHS.len() - 1] {
        writeln!(fields, "in_{width}: [Signal<In, Bits<{width}>>; 2],")?;
        writeln!(values, "in_{width}: Default::default(),")?;
        for index in 0..2 {
            writeln!(drive, "self.in_{width}[{index}].next = bits(inputs[{}]);", inputs.len())?;
            inputs.push((format!("in_{width}_{index}"), *width));
        }
    }
    for width in NARROW {
        let value = generator.literal(width).0;
        writeln!(fields, "constant_{width}: Constant<Bits<{width}>>,")?;
        writeln!(values, "constant_{width}: Constant::new(bits({value})),")?;
    }
    for (output, width) in generator.outputs.iter().enumerate() {
        writeln!(fields, "out_{output}: Signal<Out, Bits<{width}>>,")?;
        writeln!(values, "out_{output}: Default::default(),")?;
        write!(outputs, "self.out_{output}.val().to_u64(), ")?;
    }
    let body = sources.join("\n");
    Ok(format!(
        "#[allow(warnings, clippy::all, clippy::correctness)]
        mod seed_{seed} {{
            use super::*;
            #[derive(LogicBlock)]
            struct Generated {{
                clock: Signal<In, Clock>, flag: Signal<In, Bit>, pair: Signal<Local, Pair>, {fields}
            }}
            impl Logic for Generated {{
                #[hdl_gen]
                fn update(&mut self) {{
                    self.pair.next.low = self.in_3[0].val();
                    self.pair.next.high = self.in_8[1].val();
                    {body}
                }}
            }}
            impl Kernel for Generated {{
                const INPUTS: &[(&str, u32)] = &{inputs:?};
                const SOURCES: &[&str] = &{sources:?};
                fn new() -> Self {{
                    let (clock, flag, pair) = Default::default();
                    Self {{ clock, flag, pair, {values} }}
                }}
                fn drive(&mut self, inputs: &[u64]) {{ self.flag.next = inputs[0] == 1; {drive} }}
                fn outputs(&self) -> Vec<u64> {{ vec![{outputs}] }}
            }}
            #[test]
            fn the_verilog_agrees_with_rust() {{ compare::<Generated>() }}
        }}\n"
    ))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=GOMOKU_KERNELS");
    let seeds = env::var("GOMOKU_KERNELS").unwrap_or("0..1".into());
    let (first, end) = seeds.split_once("..").ok_or("GOMOKU_KERNELS is a range, such as 1..31")?;
    let kernels: Result<String, _> = (first.parse()?..end.parse()?).map(kernel).collect();
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("kernels.rs"), kernels?)?)
}
