//! Expressions in which every operand has the width that Rust gives it.
//!
//! Verilog evaluates a whole expression at the width of its widest operand. With every literal sized
//! and every extension written out, there is only one width, so a sum wraps where it does in Rust.

use num_bigint::BigInt;
use rust_hdl::prelude::ast::{VerilogOp as Op, VerilogOpUnary as UnaryOp};

use super::nets::{NetId, Nets, Role};

/// Arithmetic on bit offsets is done at this width, where it never wraps, as in Rust's `usize`.
const OFFSET_BITS: usize = 32;

#[derive(Clone, Debug)]
pub struct Expression {
    pub kind: Kind,
    /// `None` for an unsized integer: a literal, a loop counter, or a constant that counts bits.
    pub width: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Kind {
    Number(BigInt),
    Net(NetId),
    /// A part-select: the word, and the offset of the lowest bit.
    Slice(Box<Expression>, Box<Expression>),
    /// A concatenation, lowest part first.
    Concat(Vec<Expression>),
    /// Parentheses that the source has, kept for the reader.
    Paren(Box<Expression>),
    Unary(UnaryOp, Box<Expression>),
    Binary(Box<Expression>, Op, Box<Expression>),
}

pub fn is_comparison(op: &Op) -> bool {
    matches!(op, Op::Eq | Op::Ne | Op::Lt | Op::Le | Op::Gt | Op::Ge)
}

pub fn all_ones(width: usize) -> BigInt {
    (BigInt::from(1) << width) - 1
}

impl Expression {
    pub fn integer(value: impl Into<BigInt>) -> Self {
        Self { kind: Kind::Number(value.into()), width: None }
    }

    pub fn boolean(value: bool) -> Self {
        Self::integer(u8::from(value)).resize(1)
    }

    pub fn net(nets: &Nets, id: NetId) -> Self {
        Self { kind: Kind::Net(id), width: Some(nets[id].width) }
    }

    pub fn as_number(&self) -> Option<u64> {
        let Kind::Number(value) = &self.kind else { return None };
        value.try_into().ok()
    }

    pub fn as_net(&self) -> Option<NetId> {
        if let Kind::Net(id) = self.kind { Some(id) } else { None }
    }

    pub fn for_each_net(&self, visit: &mut impl FnMut(NetId)) {
        match &self.kind {
            Kind::Number(_) => {}
            Kind::Net(id) => visit(*id),
            Kind::Concat(parts) => parts.iter().for_each(|part| part.for_each_net(visit)),
            Kind::Paren(inner) | Kind::Unary(_, inner) => inner.for_each_net(visit),
            Kind::Slice(left, right) | Kind::Binary(left, _, right) => {
                left.for_each_net(visit);
                right.for_each_net(visit);
            }
        }
    }

    /// A value that it never exceeds.
    pub fn upper_bound(&self, nets: &Nets) -> BigInt {
        let bound = |it: &Self| it.upper_bound(nets);
        let largest = all_ones(self.width.unwrap_or(OFFSET_BITS));
        match &self.kind {
            Kind::Number(value) => value.clone(),
            Kind::Net(id) if nets[*id].role == Role::Constant => nets[*id].value.clone(),
            Kind::Paren(inner) | Kind::Binary(inner, Op::Shr, _) => bound(inner),
            Kind::Concat(parts) => (parts.iter().rev())
                .fold(0.into(), |high, part| (high << part.width.unwrap_or(0)) + bound(part)),
            Kind::Binary(left, Op::Add, right) => largest.min(bound(left) + bound(right)),
            Kind::Binary(left, Op::Mul, right) => largest.min(bound(left) * bound(right)),
            _ => largest,
        }
    }

    pub fn paren(self) -> Self {
        match self.kind {
            Kind::Binary(..) => Self { width: self.width, kind: Kind::Paren(self.into()) },
            _ => self,
        }
    }

    pub fn unary(op: UnaryOp, operand: Self) -> Self {
        match (&op, &operand.kind) {
            (UnaryOp::Not, Kind::Number(value)) if operand.width <= Some(1) => {
                let ones = all_ones(operand.width.unwrap_or(u64::BITS as usize));
                Self { kind: Kind::Number(value ^ ones), ..operand }
            }
            (UnaryOp::Not, _) => {
                Self { width: operand.width, kind: Kind::Unary(op, operand.into()) }
            }
            _ => Self { kind: Kind::Unary(op, operand.into()), width: Some(1) },
        }
    }

    /// An operation at `width` bits. A shift's amount keeps its own.
    pub fn binary(left: Self, op: Op, right: Self, width: usize) -> Self {
        let right = if matches!(op, Op::Shl | Op::Shr) { right } else { right.resize(width) };
        let result = if is_comparison(&op) { 1 } else { width };
        Self {
            kind: Kind::Binary(left.resize(width).into(), op, right.into()),
            width: Some(result),
        }
    }

    /// Arithmetic on bit offsets.
    pub fn offset(left: Self, op: Op, right: Self, nets: &Nets) -> Self {
        match (left.as_number(), &op, right.as_number()) {
            (_, Op::Add, Some(right)) => left.plus(right as usize),
            (Some(left), Op::Add, _) => right.plus(left as usize),
            (Some(_), Op::Mul, _) if right.width.is_none() => {
                Self { kind: Kind::Binary(left.into(), op, right.into()), width: None }
            }
            _ => Self::binary(left.sized(nets), op, right.sized(nets), OFFSET_BITS),
        }
    }

    /// An offset that is `more` bits higher.
    fn plus(self, more: usize) -> Self {
        match (&self.kind, self.width) {
            _ if more == 0 => self,
            (Kind::Number(value), _) => Self::integer(value + more),
            (_, None) => {
                let kind = Kind::Binary(Self::integer(more).into(), Op::Add, self.into());
                Self { kind, width: None }
            }
            _ => Self::binary(self, Op::Add, Self::integer(more), OFFSET_BITS),
        }
    }

    /// An offset with a width for all but a plain number, so that it can be resized.
    pub fn sized(self, nets: &Nets) -> Self {
        match (self.kind.clone(), self.width) {
            (Kind::Net(id), None) => Self::net(nets, id),
            (Kind::Binary(left, op, right), None) => {
                Self::binary(*left, op, right.sized(nets), OFFSET_BITS)
            }
            _ => self,
        }
    }

    /// Truncated or zero-extended.
    pub fn resize(self, width: usize) -> Self {
        match (self.width, &self.kind) {
            (None, Kind::Number(value)) => {
                Self { kind: Kind::Number(value & all_ones(width)), width: Some(width) }
            }
            (Some(own), _) if own < width => {
                Self::concat([self, Self::integer(0).resize(width - own)])
            }
            _ => self.fixed_slice(0, width),
        }
    }

    /// Lowest part first. Nested concatenations are flattened, and adjacent numbers merged.
    fn concat(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut flat: Vec<Self> = Vec::new();
        for part in parts.into_iter().filter(|part| part.width != Some(0)) {
            let inner = if let Kind::Concat(inner) = part.kind { inner } else { vec![part] };
            for part in inner {
                match (flat.last_mut(), &part.kind) {
                    (Some(Self { kind: Kind::Number(low), width }), Kind::Number(high)) => {
                        *low += high << width.unwrap_or(0);
                        *width = width.zip(part.width).map(|(low, high)| low + high);
                    }
                    _ => flat.push(part),
                }
            }
        }
        let width = flat.iter().map(|part| part.width).sum();
        if flat.len() == 1 { flat.remove(0) } else { Self { kind: Kind::Concat(flat), width } }
    }

    fn bits(&self) -> usize {
        self.width.expect("only a number or an offset is unsized")
    }

    /// `width` bits from `offset` up, with zeros for any beyond the word.
    pub fn slice(self, offset: Self, width: usize, nets: &Nets) -> Self {
        let own = self.bits();
        let highest = usize::try_from(offset.upper_bound(nets)).map_or(own, |bound| bound.min(own));
        // Verilog would give x for them. An offset above the word's width panics in Rust.
        let is_padded = offset.as_number().is_none() && highest + width > own;
        if is_padded { self.resize(highest + width) } else { self }.select(offset, width, nets)
    }

    /// `width` bits from `offset` up, all inside the word.
    pub fn select(self, offset: Self, width: usize, nets: &Nets) -> Self {
        match (offset.as_number(), self.kind.clone()) {
            (Some(offset), _) => self.fixed_slice(offset as usize, width),
            _ if width == self.bits() => self,
            (_, Kind::Slice(word, start)) => {
                word.select(Self::offset(*start, Op::Add, offset, nets), width, nets)
            }
            _ => Self { kind: Kind::Slice(self.into(), offset.into()), width: Some(width) },
        }
    }

    fn fixed_slice(self, offset: usize, width: usize) -> Self {
        let own = self.bits();
        if (offset, width) == (0, own) {
            return self;
        } else if width == 0 || offset >= own {
            return Self::integer(0).resize(width);
        } else if offset + width > own {
            return self.fixed_slice(offset, own - offset).resize(width);
        }
        let kind = match self.kind.clone() {
            Kind::Number(value) => Kind::Number(value >> offset & all_ones(width)),
            Kind::Paren(inner) => return inner.fixed_slice(offset, width),
            Kind::Slice(word, start) => Kind::Slice(word, start.plus(offset).into()),
            Kind::Concat(parts) => {
                let mut end = 0;
                return Self::concat(parts.into_iter().map(|part| {
                    let start = end;
                    end += part.bits();
                    let (from, to) = (offset.clamp(start, end), (offset + width).clamp(start, end));
                    part.fixed_slice(from - start, to - from)
                }));
            }
            Kind::Binary(word, Op::Shl, amount)
                if amount.as_number().is_some_and(|by| by as usize <= offset) =>
            {
                return word.fixed_slice(offset - amount.as_number().unwrap_or(0) as usize, width);
            }
            Kind::Binary(word, Op::Shr, amount) if amount.as_number().is_some() => {
                let amount = amount.as_number().unwrap_or(0).min(own as u64);
                return word.fixed_slice(offset + amount as usize, width);
            }
            // The low bits of these depend on no higher ones.
            Kind::Binary(left, op @ (Op::Add | Op::Sub | Op::Mul | Op::Shl), right)
                if offset == 0 =>
            {
                return Self::binary(*left, op, *right, width);
            }
            _ => Kind::Slice(self.into(), Self::integer(offset).into()),
        };
        Self { kind, width: Some(width) }
    }

    /// The word with the bit at `offset` replaced.
    pub fn replace_bit(self, offset: Self, bit: Self) -> Self {
        let width = self.bits();
        if let Some(offset) = offset.as_number().map(|offset| offset as usize) {
            let above = self.clone().fixed_slice(offset + 1, width - offset - 1);
            return Self::concat([self.fixed_slice(0, offset), bit, above]);
        }
        let shifted = |bit: Self| Self::binary(bit, Op::Shl, offset.clone(), width).paren();
        if self.as_number() == Some(0) {
            return shifted(bit);
        }
        let mask = Self::unary(UnaryOp::Not, shifted(Self::integer(1)));
        let cleared = Self::binary(self, Op::BitAnd, mask, width).paren();
        Self::binary(cleared, Op::BitOr, shifted(bit), width)
    }
}
