//! Lowers rust-hdl's syntax tree to [`Statement`]s: unrolls loops, folds constants, expands links,
//! resolves names and infers widths.

use evalexpr::{ContextWithMutableVariables, HashMapContext};
use rust_hdl::prelude::ast::{
    VerilogBlockOrConditional as Else, VerilogExpression as Source, VerilogLink, VerilogMatch,
    VerilogOp as Op, VerilogOpUnary as UnaryOp, VerilogStatement,
};

use super::expression::{Expression, Kind, is_comparison};
use super::nets::{Nets, Role};
use super::scope::{SEPARATOR, Scope, literal_value};
use super::statement::Statement;

/// The width of rust-hdl's literals, and so of a literal that is shifted by a signal.
const LITERAL_BITS: usize = 64;
/// The widest word that has an `index()`.
const INDEX_BITS: usize = 32;

pub fn statements(scope: &Scope, nets: &Nets, code: &[VerilogStatement]) -> Vec<Statement> {
    Lowering { scope, nets, counters: Vec::new() }.block(code)
}

struct Lowering<'a> {
    scope: &'a Scope,
    nets: &'a Nets,
    /// The name and value of each enclosing loop's counter, innermost last.
    counters: Vec<(String, usize)>,
}

impl Lowering<'_> {
    fn block(&mut self, code: &[VerilogStatement]) -> Vec<Statement> {
        code.iter().flat_map(|statement| self.statement(statement)).collect()
    }

    fn statement(&mut self, statement: &VerilogStatement) -> Vec<Statement> {
        match statement {
            VerilogStatement::Assignment(target, value) => {
                let target = self.expression(target);
                vec![match value {
                    Source::IndexReplace(word, offset, bit)
                        if self.expression(word).as_net() == target.as_net() =>
                    {
                        self.assign(self.bit(target, offset), self.expression(bit))
                    }
                    _ => self.assign(target, self.expression(value)),
                }]
            }
            VerilogStatement::SliceAssignment { base, width, offset, replacement } => {
                let target = self.expression(base).select(self.offset(offset), *width, self.nets);
                vec![self.assign(target, self.expression(replacement))]
            }
            VerilogStatement::If(branch) => {
                let condition = self.expression(&branch.test);
                match condition.as_number() {
                    Some(0) => self.otherwise(&branch.otherwise),
                    Some(_) => self.block(&branch.then),
                    None => vec![Statement::If {
                        condition,
                        then: self.block(&branch.then),
                        otherwise: self.otherwise(&branch.otherwise),
                    }],
                }
            }
            VerilogStatement::Match(source) => self.case(source),
            VerilogStatement::Loop(source) => (source.from.as_usize()..source.to.as_usize())
                .flat_map(|iteration| {
                    self.counters.push((source.index.clone(), iteration));
                    let body = self.block(&source.block);
                    self.counters.pop();
                    body
                })
                .collect(),
            VerilogStatement::Link(links) => links.iter().map(|link| self.link(link)).collect(),
            VerilogStatement::Macro(block) => self.block(block),
            VerilogStatement::Comment(_) => vec![],
        }
    }

    fn otherwise(&mut self, source: &Else) -> Vec<Statement> {
        match source {
            Else::Block(block) => self.block(block),
            Else::Conditional(next) => self.statement(next),
            Else::None => vec![],
        }
    }

    /// Leaves out the arms that can never match.
    fn case(&mut self, source: &VerilogMatch) -> Vec<Statement> {
        let (subject, mut arms) = (self.expression(&source.test), Vec::new());
        for arm in &source.cases {
            let label = self.label(&arm.condition);
            match (subject.as_number(), label) {
                (Some(_), None) => return self.block(&arm.block),
                (Some(known), Some(label)) if label.as_number() == Some(known) => {
                    return self.block(&arm.block);
                }
                (None, None) => {
                    arms.push((None, self.block(&arm.block)));
                    break;
                }
                (None, Some(label)) if Some(least_width(&label)) <= subject.width => {
                    let label = subject.width.map(|width| label.resize(width));
                    arms.push((label, self.block(&arm.block)));
                }
                _ => {}
            }
        }
        vec![Statement::Case { subject, arms }]
    }

    /// `None` for `_`.
    fn label(&self, pattern: &str) -> Option<Expression> {
        let digits = pattern.replace('_', "");
        let number = [("0x", 16), ("0b", 2), ("", 10)].into_iter().find_map(|(prefix, radix)| {
            u64::from_str_radix(digits.strip_prefix(prefix)?, radix).ok()
        });
        match number.or(pattern.parse::<bool>().ok().map(u64::from)) {
            Some(number) => Some(Expression::integer(number)),
            None if pattern == "default" => None,
            None => Some(self.net(pattern)),
        }
    }

    fn link(&self, link: &VerilogLink) -> Statement {
        use VerilogLink::{Backward, Bidirectional, Forward};
        let (Forward(ends) | Backward(ends) | Bidirectional(ends)) = link;
        let port = ends.my_name.replace('.', &SEPARATOR.to_string());
        let [owner, other] =
            [&ends.owner_name, &ends.other_name].map(|it| self.net(&format!("{it}{port}")));
        match link {
            Forward(_) => self.assign(other, owner),
            _ => self.assign(owner, other),
        }
    }

    fn assign(&self, target: Expression, value: Expression) -> Statement {
        let word = if let Kind::Slice(word, _) = &target.kind { word } else { &target };
        let (Some(net), Some(width)) = (word.as_net(), target.width) else {
            self.scope.refuse("only a signal or a part of one can be assigned")
        };
        self.check_fit(&value, width);
        Statement::Assign { net, target, value: value.resize(width) }
    }

    fn net(&self, source: &str) -> Expression {
        let mut name = String::new();
        for (step, text) in source.split(['[', ']']).enumerate() {
            name += &if step % 2 == 0 { text.to_owned() } else { self.array_index(text) };
        }
        match self.nets.find(&name).or_else(|| self.nets.find(name.strip_suffix("$next")?)) {
            Some(id) => Expression::net(self.nets, id),
            None => self.scope.refuse(format!("{name} is not one of its fields")),
        }
    }

    fn array_index(&self, text: &str) -> String {
        let mut counters = HashMapContext::new();
        for (name, value) in &self.counters {
            counters.set_value(name.clone(), (*value as i64).into()).expect("all are integers");
        }
        match evalexpr::eval_int_with_context(text, &counters) {
            Ok(index) => format!("{SEPARATOR}{index}"),
            Err(_) => self.scope.refuse(format!(
                "[{text}]: an index may hold only numbers, loop counters and + - * / %"
            )),
        }
    }

    /// A bit offset. `hdl_gen` has checked that operators outside parentheses work on `usize`.
    fn offset(&self, source: &Source) -> Expression {
        let Source::Binary(left, op, right) = source else {
            return self.amount(self.expression(source));
        };
        let (left, right) = (self.offset(left), self.offset(right));
        self.fold(&left, op, &right)
            .unwrap_or_else(|| Expression::offset(left, op.clone(), right, self.nets))
    }

    /// A number of bits. A number or a constant needs no width there.
    fn amount(&self, amount: Expression) -> Expression {
        let is_constant = amount.as_net().is_some_and(|id| self.nets[id].role == Role::Constant);
        let is_unsized = is_constant || amount.as_number().is_some();
        Expression { width: amount.width.filter(|_| !is_unsized), ..amount }
    }

    /// The offset of one bit, which Rust requires to be inside the word.
    fn bit_offset(&self, word: &Expression, source: &Source) -> Expression {
        let offset = self.offset(source);
        match offset.as_number().zip(word.width) {
            Some((bit, width)) if bit >= width as u64 => {
                self.scope.refuse(format!("a word of {width} bits has no bit {bit}"))
            }
            _ => offset,
        }
    }

    fn bit(&self, word: Expression, offset: &Source) -> Expression {
        let offset = self.bit_offset(&word, offset);
        word.select(offset, 1, self.nets)
    }

    fn expression(&self, source: &Source) -> Expression {
        match source {
            Source::Signal(name) => match self.counters.iter().rfind(|(it, _)| it == name) {
                Some(&(_, value)) => Expression::integer(value),
                None => self.net(name),
            },
            Source::Literal(literal) if literal.to_string().starts_with("1'") => {
                Expression::boolean(literal.as_usize() == 1)
            }
            Source::Literal(literal) => Expression::integer(literal_value(literal)),
            Source::Cast(inner, width) => self.expression(inner).resize(*width),
            Source::Signed(_) | Source::Unsigned(_) | Source::Unary(UnaryOp::Neg, _) => {
                self.scope.refuse_signed()
            }
            Source::Paren(inner) => self.expression(inner).paren(),
            Source::Binary(left, op, right) => self.binary(self.expression(left), op, right),
            Source::Unary(op, inner) => Expression::unary(op.clone(), self.expression(inner)),
            Source::Index(word, offset) => self.bit(self.expression(word), offset),
            Source::Slice(word, width, offset) => {
                self.expression(word).slice(self.offset(offset), *width, self.nets)
            }
            Source::IndexReplace(word, offset, bit) => {
                let word = self.expression(word);
                let offset = self.bit_offset(&word, offset);
                word.replace_bit(offset, self.expression(bit))
            }
        }
    }

    fn binary(&self, left: Expression, op: &Op, right: &Source) -> Expression {
        // `&&` and `||` short-circuit, so that `i > 0` can guard `i - 1`.
        let decides = |operand: &Expression| {
            matches!(
                (op, operand.as_number()),
                (Op::LogicalAnd, Some(0)) | (Op::LogicalOr, Some(1))
            )
        };
        if decides(&left) {
            return left;
        }
        let right = self.expression(right);
        if decides(&right) {
            return right;
        } else if let Some(number) = self.fold(&left, op, &right) {
            return number;
        } else if matches!(op, Op::Shl | Op::Shr) {
            let width = left.width.unwrap_or(LITERAL_BITS);
            return Expression::binary(left, op.clone(), self.amount(right), width);
        }
        let width = left.width.max(right.width).unwrap_or(LITERAL_BITS);
        let width = match op {
            Op::Mul => least_width(&left) + least_width(&right),
            // An `index()` may be compared with a number that its word cannot hold.
            _ if is_comparison(op) && width <= INDEX_BITS => {
                least_width(&left).max(least_width(&right))
            }
            _ => width,
        };
        self.check_fit(&left, width);
        self.check_fit(&right, width);
        Expression::binary(left, op.clone(), right, width)
    }

    /// The result, if literals and loop counters decide it.
    fn fold(&self, left: &Expression, op: &Op, right: &Expression) -> Option<Expression> {
        let integer = |it: &Expression| it.as_number().filter(|_| it.width.is_none());
        let (a, b) = match (integer(left), op, integer(right)) {
            (Some(a), _, Some(b)) => (a, b),
            (_, Op::Add, Some(0)) => return Some(left.clone()),
            (Some(0), Op::Add, _) => return Some(right.clone()),
            _ => return None,
        };
        let amount = b.try_into().unwrap_or(u32::MAX);
        let result = match op {
            Op::Add => a.checked_add(b),
            Op::Sub => a.checked_sub(b),
            Op::Mul => a.checked_mul(b),
            Op::BitAnd | Op::LogicalAnd => Some(a & b),
            Op::BitOr | Op::LogicalOr => Some(a | b),
            Op::BitXor => Some(a ^ b),
            Op::Shl => a.checked_shl(amount),
            Op::Shr => a.checked_shr(amount),
            Op::Eq => return Some(Expression::boolean(a == b)),
            Op::Ne => return Some(Expression::boolean(a != b)),
            Op::Lt => return Some(Expression::boolean(a < b)),
            Op::Le => return Some(Expression::boolean(a <= b)),
            Op::Gt => return Some(Expression::boolean(a > b)),
            Op::Ge => return Some(Expression::boolean(a >= b)),
        };
        let overflow = || self.scope.refuse(format!("{op:?} of {a} and {b} overflows"));
        Some(Expression::integer(result.unwrap_or_else(overflow)))
    }

    fn check_fit(&self, operand: &Expression, width: usize) {
        if let (Kind::Number(value), None) = (&operand.kind, operand.width)
            && least_width(operand) > width
        {
            self.scope.refuse(format!("{value} does not fit in {width} bits"))
        }
    }
}

/// Its width, or for an unsized number the fewest bits that hold it.
fn least_width(operand: &Expression) -> usize {
    match (&operand.kind, operand.width) {
        (Kind::Number(value), None) => value.bits() as usize,
        (_, width) => width.unwrap_or(0),
    }
}
