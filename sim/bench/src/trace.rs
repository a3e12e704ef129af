//! Verilator's trace, with Rust's names put back: a struct is a scope of its fields, and an enum has
//! a signal `NAME_name` beside it that spells its value out.

use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;
use std::io::{self, BufRead};

use gomoku_rtl::prelude::{TypeDescriptor, TypeKind};
use gomoku_rtl::width_of;
use vcd::{Command, IdCode};

/// Every signal of a design over some time.
#[derive(Default)]
pub struct Trace {
    /// By path, such as `timing.beam.x`. A wire has a path in each block that it reaches.
    signals: BTreeMap<Vec<String>, usize>,
    series: Vec<Series>,
    /// Nanoseconds.
    end: u64,
}

/// The values of one signal.
pub struct Series {
    /// Its bits, or `None` if its values are names.
    pub width: Option<usize>,
    /// Nanoseconds, and the value from then on: binary digits or a name.
    pub changes: Vec<(u64, String)>,
}

/// The part of a Verilator signal that makes one [`Series`]: the signal, the lowest bit, the width
/// and, for an enum, the names of its values.
type BitField = (IdCode, usize, usize, Vec<String>);

impl Trace {
    pub(crate) fn read(file: impl BufRead, types: &[(String, TypeDescriptor)]) -> io::Result<Self> {
        let types: HashMap<_, _> = types.iter().map(|(path, of)| (path.as_str(), of)).collect();
        let (mut trace, mut scopes, mut fields) = (Self::default(), Vec::new(), HashMap::new());
        let mut by_code: HashMap<IdCode, Vec<(BitField, usize)>> = HashMap::new();
        for command in vcd::Parser::new(file) {
            let mut changed = None;
            match command? {
                Command::ScopeDef(_, name) => scopes.push(name),
                Command::Upscope => drop(scopes.pop()),
                // Verilator lists the ports once more, in a scope above the design's.
                Command::VarDef(_, width, code, name, _) if scopes.len() >= 2 => {
                    let path = [&scopes[2..], &[name]].concat();
                    let word = TypeDescriptor {
                        name: String::new(),
                        kind: TypeKind::Bits(width as usize),
                    };
                    let of = types.get(path.join(".").as_str()).copied().unwrap_or(&word);
                    trace.declare(&mut fields, path, of, (code, 0));
                }
                Command::Enddefinitions => {
                    for (field, series) in fields.drain() {
                        by_code.entry(field.0).or_default().push((field, series));
                    }
                }
                Command::Timestamp(time) => trace.end = time,
                Command::ChangeScalar(code, bit) => changed = Some((code, vec![bit])),
                Command::ChangeVector(code, bits) => changed = Some((code, bits)),
                _ => {}
            }
            let Some((code, bits)) = changed else { continue };
            for ((_, low, width, names), series) in by_code.get(&code).into_iter().flatten() {
                let field = bits[bits.len() - low - width..][..*width].iter();
                let digits: String =
                    field.map(|&bit| if bit == vcd::Value::V1 { '1' } else { '0' }).collect();
                let name = usize::from_str_radix(&digits, 2).ok().and_then(|it| names.get(it));
                let (value, changes) =
                    (name.cloned().unwrap_or(digits), &mut trace.series[*series].changes);
                if changes.last().is_none_or(|(_, last)| *last != value) {
                    changes.push((trace.end, value));
                }
            }
        }
        Ok(trace)
    }

    fn declare(
        &mut self,
        fields: &mut HashMap<BitField, usize>,
        path: Vec<String>,
        of: &TypeDescriptor,
        (code, mut low): (IdCode, usize),
    ) {
        let mut add = |path, names: Vec<String>| {
            let width = names.is_empty().then_some(width_of(of));
            let series = *fields.entry((code, low, width_of(of), names)).or_insert_with(|| {
                self.series.push(Series { width, changes: Vec::new() });
                self.series.len() - 1
            });
            self.signals.insert(path, series);
        };
        match &of.kind {
            TypeKind::Bits(_) | TypeKind::Signed(_) => add(path, vec![]),
            TypeKind::Enum(labels) => {
                let mut name_path = path.clone();
                if let Some(name) = name_path.last_mut() {
                    *name += "_name";
                }
                add(path, vec![]);
                add(
                    name_path,
                    labels.iter().filter_map(|it| it.rsplit("::").next()).map(Into::into).collect(),
                );
            }
            TypeKind::Composite(members) => {
                for field in members {
                    let path = [&path[..], std::slice::from_ref(&field.fieldname)].concat();
                    self.declare(fields, path, &field.kind, (code, low));
                    low += width_of(&field.kind);
                }
            }
        }
    }

    /// The signal at `path`.
    pub fn series(&self, path: &str) -> Option<&Series> {
        let path: Vec<_> = path.split('.').map(String::from).collect();
        Some(&self.series[*self.signals.get(&path)?])
    }

    /// As a VCD file, inside a scope named `top`.
    pub fn vcd(&self) -> String {
        let mut text = String::from("$timescale 1ns $end\n$scope module top $end\n");
        let mut open: &[String] = &[];
        let code = |series: usize| IdCode::from(series as u64);
        for (path, &series) in &self.signals {
            let Some((name, scopes)) = path.split_last() else { continue };
            let shared = scopes.iter().zip(open).take_while(|(new, old)| new == old).count();
            text += &"$upscope $end\n".repeat(open.len() - shared);
            text.extend(
                scopes[shared..].iter().map(|scope| format!("$scope module {scope} $end\n")),
            );
            open = scopes;
            let _ = match (code(series), self.series[series].width) {
                (code, None) => writeln!(text, "$var string 1 {code} {name} $end"),
                (code, Some(1)) => writeln!(text, "$var wire 1 {code} {name} $end"),
                (code, Some(n)) => writeln!(text, "$var wire {n} {code} {name} [{}:0] $end", n - 1),
            };
        }
        text += &"$upscope $end\n".repeat(open.len() + 1);
        text += "$enddefinitions $end\n";

        let mut time_steps = BTreeMap::from([(self.end, String::new())]);
        for (series, Series { width, changes }) in self.series.iter().enumerate() {
            for (time, value) in changes {
                let (time_step, code) = (time_steps.entry(*time).or_default(), code(series));
                let _ = match width {
                    None => writeln!(time_step, "s{value} {code}"),
                    Some(1) => writeln!(time_step, "{value}{code}"),
                    Some(_) => writeln!(time_step, "b{value} {code}"),
                };
            }
        }
        text.extend(time_steps.iter().map(|(time, changes)| format!("#{time}\n{changes}")));
        text
    }
}
