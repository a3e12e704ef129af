//! A block's symbol table: everything that its kernel can name, and its name in Verilog.

use std::collections::{HashMap, HashSet};
use std::ops::Index;
use std::sync::LazyLock;

use heck::ToShoutySnakeCase;
use num_bigint::BigInt;
use rust_hdl::prelude::*;

use super::scope::{Member, SEPARATOR, Scope};

/// SystemVerilog's, which some tools apply to Verilog too.
static KEYWORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("keywords.txt").split_whitespace().collect());

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Output,
    InOut,
    Local,
    Constant,
    /// A variant of an enum.
    Variant,
    /// A register's `q`.
    Register,
    /// A register's `d` or clock, or a child's input.
    ChildInput,
    /// Any other port of a child.
    ChildOutput,
}

pub type NetId = usize;

pub struct Net {
    pub name: String,
    pub role: Role,
    pub width: usize,
    pub ty: TypeDescriptor,
    pub value: BigInt,
    /// The field of the block that it belongs to.
    pub field: String,
}

impl Net {
    pub fn is_struct_or_enum(&self) -> bool {
        matches!(self.ty.kind, TypeKind::Enum(_) | TypeKind::Composite(_))
    }
}

fn is_signed(ty: &TypeDescriptor) -> bool {
    match &ty.kind {
        TypeKind::Composite(fields) => fields.iter().any(|field| is_signed(&field.kind)),
        kind => matches!(kind, TypeKind::Signed(_)),
    }
}

/// The width of a type, in bits.
pub fn width_of(ty: &TypeDescriptor) -> usize {
    match &ty.kind {
        TypeKind::Bits(width) | TypeKind::Signed(width) => *width,
        TypeKind::Enum(variants) => clog2(variants.len()),
        TypeKind::Composite(fields) => fields.iter().map(|field| width_of(&field.kind)).sum(),
    }
}

#[derive(Default)]
pub struct Nets {
    pub all: Vec<Net>,
    /// The name of each child's instance, or of the register that it is.
    pub instances: Vec<String>,
    by_source: HashMap<String, NetId>,
    taken: HashSet<String>,
}

impl Nets {
    pub fn new(scope: &Scope) -> Self {
        let mut nets = Self::default();
        // Ports first, so that theirs are the names that no collision changes.
        let (ports, inner): (Vec<_>, _) =
            scope.members.iter().partition(|it| it.kind.is_parameter());
        for member in ports.into_iter().chain(inner) {
            if is_signed(&member.ty) {
                scope.refuse_signed();
            }
            let (role, name) = match member.kind {
                AtomKind::InputParameter => (Role::Input, member.name.clone()),
                AtomKind::OutputParameter => (Role::Output, member.name.clone()),
                AtomKind::InOutParameter => (Role::InOut, member.name.clone()),
                AtomKind::Constant => (Role::Constant, member.name.to_uppercase()),
                _ => (Role::Local, member.name.clone()),
            };
            let name = nets.reserve(&name);
            nets.add(&member.name, name, role, member);
        }
        nets.instances = scope.children.iter().map(|child| nets.reserve(&child.name)).collect();
        for (child, instance) in scope.children.iter().zip(nets.instances.clone()) {
            for port in child.members.iter().filter(|member| member.kind.is_parameter()) {
                let source = format!("{}{SEPARATOR}{}", child.name, port.name);
                let (role, name) = match (port.name.as_str(), port.kind) {
                    ("q", _) if child.is_register => (Role::Register, instance.clone()),
                    ("d", _) if child.is_register => {
                        (Role::ChildInput, nets.reserve(&format!("{}_next", child.name)))
                    }
                    (_, AtomKind::InputParameter) => (Role::ChildInput, nets.reserve(&source)),
                    _ => (Role::ChildOutput, nets.reserve(&source)),
                };
                nets.add(&source, name, role, port);
            }
        }
        nets
    }

    /// A name that is neither a keyword nor in use.
    pub fn unused_name(&self, wanted: &str) -> String {
        let mut name = wanted.replace(SEPARATOR, "_");
        while self.taken.contains(&name) || KEYWORDS.contains(name.as_str()) {
            name.push('_');
        }
        name
    }

    fn reserve(&mut self, wanted: &str) -> String {
        let name = self.unused_name(wanted);
        self.taken.insert(name.clone());
        name
    }

    fn add(&mut self, source: &str, name: String, role: Role, member: &Member) {
        let field = source.split(SEPARATOR).next().unwrap_or_default().to_owned();
        let (width, ty, value) = (member.width, member.ty.clone(), member.value.clone());
        self.by_source.insert(source.to_owned(), self.all.len());
        self.all.push(Net { name, role, width, ty, value, field });
        self.add_variants(&member.ty);
    }

    fn add_variants(&mut self, ty: &TypeDescriptor) {
        match &ty.kind {
            TypeKind::Composite(fields) => fields.iter().for_each(|it| self.add_variants(&it.kind)),
            TypeKind::Enum(variants) => {
                for (value, variant) in variants.iter().enumerate() {
                    let source = variant.replace("::", &SEPARATOR.to_string());
                    if self.find(&source).is_none() {
                        let name = self.reserve(&variant.to_shouty_snake_case());
                        let (width, ty, field) = (width_of(ty), ty.clone(), String::new());
                        let (role, value) = (Role::Variant, value.into());
                        self.by_source.insert(source, self.all.len());
                        self.all.push(Net { name, role, width, ty, value, field });
                    }
                }
            }
            TypeKind::Bits(_) | TypeKind::Signed(_) => {}
        }
    }

    /// The net that rust-hdl calls `source`.
    pub fn find(&self, source: &str) -> Option<NetId> {
        self.by_source.get(source).copied()
    }

    /// The net at a port of a child.
    pub fn at(&self, child: &Scope, port: &str) -> NetId {
        self.by_source[&format!("{}{SEPARATOR}{port}", child.name)]
    }
}

impl Index<NetId> for Nets {
    type Output = Net;

    fn index(&self, id: NetId) -> &Net {
        &self.all[id]
    }
}
