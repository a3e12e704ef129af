//! A block and its parts, as rust-hdl describes them.

use num_bigint::BigInt;
use rust_hdl::prelude::*;

use super::Origin;

/// rust-hdl joins the steps of a name with this: an interface and its port, an array and its index,
/// a part and its port.
pub const JOINT: char = '$';

pub struct Scope {
    pub name: String,
    pub origin: Origin,
    pub members: Vec<Member>,
    pub parts: Vec<Scope>,
    pub body: Verilog,
    /// It is one of rust-hdl's plain `DFF`s.
    pub is_register: bool,
}

/// A signal or a constant.
pub struct Member {
    pub name: String,
    pub kind: AtomKind,
    pub of: TypeDescriptor,
    pub width: usize,
    /// A constant's; a signal's default.
    pub value: BigInt,
}

/// A literal's value, which rust-hdl gives only as text.
pub fn value(literal: &VerilogLiteral) -> BigInt {
    let text = format!("{literal:x}");
    let digits = text.rsplit('h').next().unwrap_or_default();
    BigInt::parse_bytes(digits.as_bytes(), 16).expect("a literal is written in hexadecimal")
}

impl Scope {
    pub fn of(block: &dyn Block) -> Self {
        Origin::take();
        let mut reader = Reader::default();
        block.accept("top", &mut reader);
        reader.open.pop().expect("only a LogicBlock can be exported")
    }
}

#[derive(Default)]
struct Reader {
    open: Vec<Scope>,
    interfaces: Vec<String>,
}

impl Probe for Reader {
    fn visit_start_scope(&mut self, name: &str, node: &dyn Block) {
        let (origin, body) = (Origin::take(), node.hdl());
        let is_register = matches!(body, Verilog::Custom(_))
            && node.timing().iter().any(|timing| timing.name == "dff");
        let (members, parts) = Default::default();
        self.open.push(Scope { name: name.into(), origin, members, parts, body, is_register });
    }

    fn visit_start_namespace(&mut self, name: &str, _: &dyn Block) {
        self.interfaces.push(format!("{name}{JOINT}"));
    }

    fn visit_atom(&mut self, name: &str, atom: &dyn Atom) {
        if let Some(scope) = self.open.last_mut() {
            scope.members.push(Member {
                name: self.interfaces.concat() + name,
                kind: atom.kind(),
                of: atom.descriptor(),
                width: atom.bits(),
                value: value(&atom.verilog()),
            });
        }
    }

    fn visit_end_namespace(&mut self, _: &str, _: &dyn Block) {
        self.interfaces.pop();
    }

    fn visit_end_scope(&mut self, _: &str, _: &dyn Block) {
        // The top stays open, for `Scope::of` to take.
        if let Some(owner) = self.open.len().checked_sub(2) {
            let part = self.open.remove(owner + 1);
            self.open[owner].parts.push(part);
        }
    }
}
