//! The design hierarchy, as rust-hdl describes it.

use std::fmt::Display;

use num_bigint::BigInt;
use rust_hdl::prelude::*;

use super::SourceInfo;

/// rust-hdl separates the components of a name with this: an interface and its port, an array and its index,
/// a child and its port.
pub const SEPARATOR: char = '$';

/// One instance of a block.
pub struct Scope {
    pub name: String,
    pub source: SourceInfo,
    pub members: Vec<Member>,
    pub children: Vec<Scope>,
    pub body: Verilog,
    /// It is one of rust-hdl's plain `DFF`s.
    pub is_register: bool,
}

/// A signal or a constant.
pub struct Member {
    pub name: String,
    pub kind: AtomKind,
    pub ty: TypeDescriptor,
    pub width: usize,
    /// A constant's; a signal's default.
    pub value: BigInt,
}

/// A literal's value, which rust-hdl gives only as text.
pub fn literal_value(literal: &VerilogLiteral) -> BigInt {
    let text = format!("{literal:x}");
    let digits = text.rsplit('h').next().unwrap_or_default();
    BigInt::parse_bytes(digits.as_bytes(), 16).expect("a literal is written in hexadecimal")
}

impl Scope {
    pub fn of(block: &dyn Block) -> Self {
        SourceInfo::take();
        let mut builder = TreeBuilder::default();
        block.accept("top", &mut builder);
        builder.open.pop().expect("only a LogicBlock can be exported")
    }

    /// Stops the export at something that has no faithful Verilog.
    pub fn refuse(&self, reason: impl Display) -> ! {
        panic!("cannot export {} ({}): {reason}", self.name, self.source.short_type())
    }

    pub fn refuse_signed(&self) -> ! {
        self.refuse(
            "signed values are not supported: use Bits, with an offset or in two's complement",
        )
    }
}

#[derive(Default)]
struct TreeBuilder {
    open: Vec<Scope>,
    interfaces: Vec<String>,
}

impl Probe for TreeBuilder {
    fn visit_start_scope(&mut self, name: &str, node: &dyn Block) {
        let (source, body) = (SourceInfo::take(), node.hdl());
        let is_register = matches!(body, Verilog::Custom(_))
            && node.timing().iter().any(|timing| timing.name == "dff");
        let (members, children) = Default::default();
        self.open.push(Scope { name: name.into(), source, members, children, body, is_register });
    }

    fn visit_start_namespace(&mut self, name: &str, _: &dyn Block) {
        self.interfaces.push(format!("{name}{SEPARATOR}"));
    }

    fn visit_atom(&mut self, name: &str, atom: &dyn Atom) {
        if let Some(scope) = self.open.last_mut() {
            scope.members.push(Member {
                name: self.interfaces.concat() + name,
                kind: atom.kind(),
                ty: atom.descriptor(),
                width: atom.bits(),
                value: literal_value(&atom.verilog()),
            });
        }
    }

    fn visit_end_namespace(&mut self, _: &str, _: &dyn Block) {
        self.interfaces.pop();
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        // The top stays open, for `Scope::of` to take.
        if let Some(owner) = self.open.len().checked_sub(2) {
            let child = self.open.remove(owner + 1);
            self.open[owner].children.push(child);
        }
    }
}
