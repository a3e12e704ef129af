//! Expressions and statements as text.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use heck::ToShoutySnakeCase;
use num_bigint::BigInt;
use rust_hdl::prelude::ast::{VerilogOp as Op, VerilogOpUnary as UnaryOp};
use rust_hdl::prelude::{TypeDescriptor, TypeKind, clog2};

use super::expression::{Expression, Kind, all_ones};
use super::nets::{NetId, Nets, Role, width_of};
use super::statement::Statement;

pub const INDENT: &str = "    ";
const LINE_LENGTH: usize = 112;
/// Binds tighter than any binary operator.
const UNARY: u8 = 11;

/// An operator, and its precedence in Verilog.
fn operator(op: &Op) -> (&'static str, u8) {
    match op {
        Op::Mul => ("*", 10),
        Op::Add => ("+", 9),
        Op::Sub => ("-", 9),
        Op::Shl => ("<<", 8),
        Op::Shr => (">>", 8),
        Op::Lt => ("<", 7),
        Op::Le => ("<=", 7),
        Op::Gt => (">", 7),
        Op::Ge => (">=", 7),
        Op::Eq => ("==", 6),
        Op::Ne => ("!=", 6),
        Op::BitAnd => ("&", 5),
        Op::BitXor => ("^", 4),
        Op::BitOr => ("|", 3),
        Op::LogicalAnd => ("&&", 2),
        Op::LogicalOr => ("||", 1),
    }
}

/// `[9:0] `, or nothing for a bit.
pub fn range(width: usize) -> String {
    if width == 1 { String::new() } else { format!("[{}:0] ", width - 1) }
}

/// Comment lines with the bits of each field of a struct, or the value of each variant of an enum.
pub fn layout(ty: &TypeDescriptor) -> Vec<String> {
    let mut end = 0;
    let items: Vec<_> = match &ty.kind {
        TypeKind::Composite(fields) => Vec::from_iter(fields.iter().map(|field| {
            let start = end;
            end += width_of(&field.kind);
            let top = if end - start > 1 { format!("{}:", end - 1) } else { String::new() };
            format!("[{top}{start}] {}", field.fieldname)
        })),
        TypeKind::Enum(variants) => Vec::from_iter(
            variants
                .iter()
                .enumerate()
                .map(|(at, name)| format!("{at} {}", name.rsplit("::").next().unwrap_or_default())),
        ),
        _ => vec![],
    };
    items.chunks(5).map(|line| format!("//   {}", line.join(", "))).collect()
}

/// `line`, broken where it is too long: before an operator or after a comma, at the least depth of nesting.
pub fn wrap(line: &str) -> String {
    let text = line.trim_start();
    let margin = format!("{}{INDENT}", &line[..line.len() - text.len()]);
    let (mut done, mut rest, mut depth) = (String::new(), line.to_owned(), 0);
    while rest.len() > LINE_LENGTH && !text.starts_with("//") {
        let breaks = rest.char_indices().take(LINE_LENGTH).filter_map(|(at, c)| {
            depth += i32::from("([{".contains(c)) - i32::from(")]}".contains(c));
            let starts = [" || ", " && ", " | ", " + ", " ^ ", " & ", " - "];
            let rank = starts.iter().position(|start| rest[at..].starts_with(start));
            let rank = rank.or((c == ' ' && rest[..at].ends_with(',')).then_some(0))?;
            (at > LINE_LENGTH / 3).then_some((-depth, starts.len() - rank, at))
        });
        let Some((outside, _, at)) = breaks.max() else { break };
        done = done + &rest[..at] + "\n";
        (rest, depth) = (format!("{margin}{}", &rest[at + 1..]), -outside);
    }
    done + &rest
}

/// Writes one module's logic, and records the declarations that it needs.
pub struct Printer<'a> {
    nets: &'a Nets,
    spellings: HashMap<BigInt, String>,
    /// Children's outputs that are printed as the output port that they drive.
    pub aliases: HashMap<NetId, NetId>,
    /// The constants and enum variants whose widths matter.
    pub sized_constants: BTreeSet<NetId>,
    /// The constants that serve as an offset or a shift amount.
    pub unsized_constants: HashSet<NetId>,
    /// The `localparam` of each field, by struct and offset.
    pub fields: BTreeMap<(String, usize), String>,
    /// Verilog can slice only a name, so these functions slice other expressions.
    pub functions: BTreeSet<String>,
}

impl<'a> Printer<'a> {
    pub fn new(nets: &'a Nets, spellings: HashMap<BigInt, String>) -> Self {
        let (aliases, sized_constants, unsized_constants, fields, functions) = Default::default();
        Self { nets, spellings, aliases, sized_constants, unsized_constants, fields, functions }
    }

    pub fn name(&mut self, id: NetId) -> String {
        if matches!(self.nets[id].role, Role::Constant | Role::Variant) {
            self.sized_constants.insert(id);
        }
        self.nets[self.aliases.get(&id).copied().unwrap_or(id)].name.clone()
    }

    pub fn number(&self, value: &BigInt, width: Option<usize>) -> String {
        let Some(width) = width else { return value.to_string() };
        let value = value & all_ones(width);
        match self.spellings.get(&value) {
            _ if width == 1 => format!("1'b{value}"),
            Some(spelling) => format!("{width}'{spelling}"),
            None if value.bits() > 24 => format!("{width}'h{value:x}"),
            None => format!("{width}'d{value}"),
        }
    }

    /// Without outer parentheses.
    pub fn expression(&mut self, expression: &Expression) -> String {
        match &expression.kind {
            Kind::Paren(inner) => self.expression(inner),
            _ => self.operand(expression, 0),
        }
    }

    /// In parentheses unless its operator has at least this precedence.
    fn operand(&mut self, expression: &Expression, precedence: u8) -> String {
        let (text, own) = match &expression.kind {
            Kind::Number(value) => return self.number(value, expression.width),
            Kind::Net(id) if expression.width.is_none() => {
                self.unsized_constants.insert(*id);
                return self.nets[*id].name.clone();
            }
            Kind::Net(id) => return self.name(*id),
            Kind::Slice(word, offset) => return self.slice(word, offset, expression.width),
            Kind::Paren(inner) => return format!("({})", self.expression(inner)),
            Kind::Concat(parts) => {
                let parts: Vec<_> = parts.iter().rev().map(|it| self.expression(it)).collect();
                return format!("{{{}}}", parts.join(", "));
            }
            Kind::Unary(op, inner) => {
                // `a && |b` is legal, but reads badly.
                let (sign, own) = match op {
                    UnaryOp::Not if inner.width == Some(1) => ("!", UNARY),
                    UnaryOp::Not => ("~", UNARY),
                    UnaryOp::Neg => unreachable!("signed values are refused"),
                    UnaryOp::All => ("&", 0),
                    UnaryOp::Any => ("|", 0),
                    UnaryOp::Xor => ("^", 0),
                };
                (format!("{sign}{}", self.operand(inner, UNARY + 1)), own)
            }
            Kind::Binary(left, op, right) => {
                let (sign, own) = operator(op);
                (
                    format!("{} {sign} {}", self.operand(left, own), self.operand(right, own + 1)),
                    own,
                )
            }
        };
        if own < precedence { format!("({text})") } else { text }
    }

    fn slice(&mut self, word: &Expression, offset: &Expression, width: Option<usize>) -> String {
        let (width, whole) = (width.unwrap_or(1), word.width.unwrap_or(64));
        let (text, fixed) = (self.expression(word), offset.as_number().map(|low| low as usize));
        let Some(id) = word.as_net() else {
            let [value, start] = ["whole", "offset"].map(|name| self.nets.unused_name(name));
            let (result, input) = (range(width), format!("input {}{value}", range(whole)));
            let (name, inputs, select, arguments) = match fixed {
                Some(low) => {
                    let high = low + width - 1;
                    (
                        format!("bits_{high}_to_{low}_of_{whole}"),
                        input,
                        format!("{high}:{low}"),
                        text,
                    )
                }
                None => {
                    let offset = offset.clone().sized(self.nets).resize(clog2(whole));
                    (
                        format!("select_{width}_of_{whole}"),
                        format!("{input}, input {}{start}", range(clog2(whole))),
                        format!("{start} +: {width}"),
                        format!("{text}, {}", self.expression(&offset)),
                    )
                }
            };
            self.functions.insert(format!(
                "function {result}{name}({inputs}); {name} = {value}[{select}]; endfunction"
            ));
            return format!("{name}({arguments})");
        };
        let start = match fixed.map(|low| self.field(id, low).ok_or(low)) {
            Some(Err(low)) if width > 1 => return format!("{text}[{}:{low}]", low + width - 1),
            Some(Ok(field)) => field,
            // Lint wants a sized index to be just as wide as the word needs.
            _ if offset.width.is_some() => self.expression(&offset.clone().resize(clog2(whole))),
            _ => self.expression(offset),
        };
        if width == 1 { format!("{text}[{start}]") } else { format!("{text}[{start} +: {width}]") }
    }

    /// Bit `low` of a struct, counted from the start of its field.
    fn field(&mut self, id: NetId, low: usize) -> Option<String> {
        let ty = &self.nets[id].ty;
        let TypeKind::Composite(fields) = &ty.kind else { return None };
        let mut end = 0;
        let (start, field) = fields.iter().find_map(|field| {
            let start = end;
            end += width_of(&field.kind);
            (low < end).then_some((start, field))
        })?;
        let name = format!("{}_{}", ty.name, field.fieldname).to_shouty_snake_case();
        let name = if self.nets.unused_name(&name) == name { name } else { name + "_BIT" };
        self.fields.insert((ty.name.clone(), start), name.clone());
        Some(if low == start { name } else { format!("{name} + {}", low - start) })
    }

    /// The lines of `statements`, not indented.
    pub fn block(&mut self, statements: &[Statement]) -> Vec<String> {
        statements.iter().flat_map(|statement| self.statement(statement, false)).collect()
    }

    fn inner_block(&mut self, statements: &[Statement]) -> Vec<String> {
        self.block(statements).iter().map(|line| format!("{INDENT}{line}")).collect()
    }

    fn statement(&mut self, statement: &Statement, follows_else: bool) -> Vec<String> {
        match statement {
            Statement::Assign { target, value, .. } => {
                vec![format!("{} = {};", self.expression(target), self.expression(value))]
            }
            Statement::If { condition, then, otherwise } => {
                let (head, body) =
                    (format!("if ({})", self.expression(condition)), self.block(then));
                if let ([Statement::Assign { .. }], []) = (&then[..], &otherwise[..])
                    && !follows_else
                    && head.len() + body[0].len() < LINE_LENGTH * 3 / 4
                {
                    return vec![format!("{head} {}", body[0])];
                }
                let mut lines = [vec![head + " begin"], self.inner_block(then)].concat();
                match &otherwise[..] {
                    [] => {}
                    [next @ Statement::If { .. }] => {
                        let mut rest = self.statement(next, true);
                        rest[0].insert_str(0, "end else ");
                        return [lines, rest].concat();
                    }
                    _ => lines.extend(
                        [vec!["end else begin".into()], self.inner_block(otherwise)].concat(),
                    ),
                }
                [lines, vec!["end".into()]].concat()
            }
            Statement::Case { subject, arms } => {
                let mut lines = vec![format!("case ({})", self.expression(subject))];
                for (label, arm) in arms {
                    let label = label.as_ref().map_or("default".into(), |it| self.expression(it));
                    lines.push(format!("{INDENT}{label}: begin"));
                    lines
                        .extend(self.inner_block(arm).iter().map(|line| format!("{INDENT}{line}")));
                    lines.push(format!("{INDENT}end"));
                }
                if arms.iter().all(|(label, _)| label.is_some()) {
                    lines.push(format!("{INDENT}default: ;"));
                }
                [lines, vec!["endcase".into()]].concat()
            }
        }
    }
}
