//! One block as the pieces of a module. Its name, and which constants are parameters, depend on the
//! other blocks of the design.

use std::collections::{BTreeMap, HashMap, HashSet};

use rust_hdl::prelude::*;

use super::Origin;
use super::expression::Expression;
use super::nets::{Net, NetId, Nets, Role};
use super::print::{INDENT, Printer, range};
use super::process::Process;
use super::scope::{JOINT, Scope};

pub struct Draft {
    /// The name of its instance.
    pub name: String,
    pub origin: Origin,
    pub text: ModuleText,
    /// The value of each of the text's constants.
    pub values: Vec<String>,
    /// One for each of the text's instances.
    pub parts: Vec<Draft>,
    /// Verilog that it brings with it from outside.
    pub foreign: String,
    /// The module in that which it stands for, if it is no module of its own.
    pub stands_for: Option<String>,
    port_names: Vec<String>,
    types: Vec<(String, TypeDescriptor)>,
}

/// Lines, with their comments. Blocks that agree in all of it can share a module.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct ModuleText {
    pub ports: Vec<String>,
    pub constants: Vec<Named>,
    pub declarations: Vec<Vec<String>>,
    /// Each with its connections.
    pub instances: Vec<(Named, Vec<String>)>,
    pub logic: Vec<Vec<String>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Named {
    pub comment: Vec<String>,
    /// What stands before the name.
    pub range: String,
    pub name: String,
}

impl Draft {
    pub fn new(scope: &Scope) -> Self {
        let nets = &Nets::new(scope);
        let code = if let Verilog::Combinatorial(code) = &scope.body { &code[..] } else { &[] };
        let mut process = Process::new(super::kernel::statements(nets, code));
        let mut printer = Printer::new(nets, scope.origin.spellings());
        let mut inline = HashMap::new();
        process.connections.retain(|(net, value)| {
            let source = value.as_net().filter(|&id| nets[id].role == Role::Result);
            match (nets[*net].role, source) {
                (Role::Feed, _) if !process.read.contains(net) => {
                    inline.insert(*net, value.clone());
                    false
                }
                (Role::Output | Role::InOut, Some(id)) if !printer.aliases.contains_key(&id) => {
                    printer.aliases.insert(id, *net);
                    false
                }
                _ => true,
            }
        });
        Writer { scope, nets, process, printer, inline, commented: HashSet::new() }.draft()
    }

    /// Its signals that are structs or enums, and its parts'.
    pub fn types(&self) -> Vec<(String, TypeDescriptor)> {
        let inner = self.parts.iter().flat_map(|part| {
            part.types().into_iter().map(|(path, of)| (format!("{}.{path}", part.name), of))
        });
        self.types.iter().cloned().chain(inner).collect()
    }
}

struct Writer<'a> {
    scope: &'a Scope,
    nets: &'a Nets,
    process: Process,
    printer: Printer<'a>,
    /// Inputs of parts and registers that need no wire of their own.
    inline: HashMap<NetId, Expression>,
    commented: HashSet<String>,
}

impl<'a> Writer<'a> {
    fn draft(mut self) -> Draft {
        let (scope, nets) = (self.scope, self.nets);
        let mut text =
            ModuleText { logic: self.logic(), ports: self.ports(), ..ModuleText::default() };
        let mut parts = Vec::new();
        let is_outline = matches!(scope.body, Verilog::Wrapper(_) | Verilog::Blackbox(_));
        for (part, name) in scope.parts.iter().zip(&nets.instances) {
            if !part.is_register && !is_outline {
                let draft = Draft { name: name.clone(), ..Draft::new(part) };
                text.instances.push(self.instance(part, &draft));
                parts.push(draft);
            }
        }
        let signals = if is_outline { vec![] } else { self.signals() };
        let (constants, values) = self.constants();
        (text.constants, text.declarations) = (constants, [self.names(), signals].concat());

        let (foreign, stands_for) = match &scope.body {
            Verilog::Wrapper(wrapper) => (wrapper.cores.clone(), None),
            Verilog::Blackbox(it) => (it.code.clone(), Some(it.name.clone())),
            _ => Default::default(),
        };
        let ports = self.with_roles(&[Role::Input, Role::Output, Role::InOut]);
        let typed = nets.all.iter().filter(|net| net.has_names());
        Draft {
            name: scope.name.clone(),
            origin: scope.origin,
            text,
            values,
            parts,
            foreign,
            stands_for,
            port_names: ports.iter().map(|(_, net)| net.name.clone()).collect(),
            types: typed.map(|net| (net.name.clone(), net.of.clone())).collect(),
        }
    }

    fn with_roles(&self, roles: &[Role]) -> Vec<(NetId, &'a Net)> {
        self.nets.all.iter().enumerate().filter(|(_, net)| roles.contains(&net.role)).collect()
    }

    /// A field's comment, the first time that it is asked for.
    fn comment(&mut self, field: &str) -> Vec<String> {
        let is_first = self.commented.insert(field.to_owned());
        if is_first { self.scope.origin.field_comment(field) } else { vec![] }
    }

    /// What a port of a part or a register is joined to.
    fn at(&mut self, part: &Scope, port: &str) -> String {
        let id = self.nets.at(part, port);
        match self.inline.get(&id) {
            Some(value) => self.printer.expression(value),
            None => self.printer.name(id),
        }
    }

    fn declaration(&mut self, id: NetId, way: &str, end: &str) -> Vec<String> {
        let net = &self.nets[id];
        let is_templates = matches!(self.scope.body, Verilog::Custom(_))
            && matches!(net.role, Role::Output | Role::Local | Role::Feed);
        let is_variable =
            is_templates || net.role == Role::Register || self.process.variables.contains(&id);
        let kind = if is_variable { "reg " } else { "wire" };
        let sign = if net.is_signed() { "signed " } else { "" };
        let of = if net.has_names() { format!(" // {}", net.of.name) } else { String::new() };
        let line = format!("{way}{kind} {sign}{}{}{end}{of}", range(net.width), net.name);
        let is_parts = matches!(net.role, Role::Feed | Role::Result);
        [if is_parts { vec![] } else { self.comment(&net.field) }, vec![line]].concat()
    }

    fn ports(&mut self) -> Vec<String> {
        let ports = self.with_roles(&[Role::Input, Role::Output, Role::InOut]);
        let lines = ports.iter().enumerate().flat_map(|(index, &(id, net))| {
            let way = match net.role {
                Role::Input => "input  ",
                Role::Output => "output ",
                _ => "inout  ",
            };
            self.declaration(id, way, if index + 1 < ports.len() { "," } else { "" })
        });
        lines.collect()
    }

    /// Registers, then the block's own signals, then those at its parts' ports.
    fn signals(&mut self) -> Vec<Vec<String>> {
        let mut groups = vec![vec![]; 3];
        for (id, net) in self.with_roles(&[Role::Register, Role::Local, Role::Feed, Role::Result]) {
            if self.inline.contains_key(&id) || self.printer.aliases.contains_key(&id) {
                continue;
            }
            let (group, end) = match net.role {
                // Not `reg x = 0`, which in SystemVerilog is no event: an `always @*` that reads
                // it would stay X until something changed.
                Role::Register => {
                    let value = self.printer.number(&net.value, Some(net.width));
                    (0, format!("; initial {} = {value};", net.name))
                }
                Role::Local => (1, ";".into()),
                _ => (2, ";".into()),
            };
            groups[group].extend(self.declaration(id, "", &end));
        }
        groups
    }

    fn constants(&mut self) -> (Vec<Named>, Vec<String>) {
        let mut constants = self.with_roles(&[Role::Constant]);
        constants.retain(|(id, _)| {
            self.printer.sized.contains(id) || self.printer.counting.contains(id)
        });
        let declared = constants.into_iter().map(|(id, net)| {
            let width = Some(net.width).filter(|_| self.printer.sized.contains(&id));
            let sign = if net.is_signed() { "signed " } else { "" };
            let range = width.map(|width| format!("{sign}[{}:0] ", width - 1)).unwrap_or_default();
            let named = Named { comment: self.comment(&net.field), range, name: net.name.clone() };
            (named, self.printer.number(&net.value, width))
        });
        declared.unzip()
    }

    /// The labels, fields and functions that the logic uses.
    fn names(&self) -> Vec<Vec<String>> {
        let Printer { sized, fields, functions, .. } = &self.printer;
        let labels = sized.iter().map(|&id| &self.nets[id]).filter(|net| net.role == Role::Label);
        let label = |net: &Net| {
            let value = self.printer.number(&net.value, Some(net.width));
            format!("localparam {}{} = {value};", range(net.width), net.name)
        };
        let mut structs: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for ((of, start), name) in fields {
            structs.entry(of).or_default().push(format!("{name} = {start}"));
        }
        let structs = structs.values().map(|fields| format!("localparam {};", fields.join(", ")));
        vec![labels.map(label).chain(structs).collect(), functions.iter().cloned().collect()]
    }

    fn instance(&mut self, part: &Scope, draft: &Draft) -> (Named, Vec<String>) {
        let ports = part.members.iter().filter(|member| member.kind.is_parameter());
        let connections = ports.zip(&draft.port_names);
        let connections =
            connections.map(|(port, name)| format!(".{name}({})", self.at(part, &port.name)));
        let connections = connections.collect();
        let comment = self.comment(part.name.split(JOINT).next().unwrap_or_default());
        (Named { comment, range: String::new(), name: draft.name.clone() }, connections)
    }

    fn logic(&mut self) -> Vec<Vec<String>> {
        let (printer, process) = (&mut self.printer, &self.process);
        let connection = |(net, value): &(NetId, Expression)| {
            format!("assign {} = {};", printer.name(*net), printer.expression(value))
        };
        let mut logic = vec![process.connections.iter().map(connection).collect()];
        logic.push(always("@*", printer.block(&process.block)));
        if let Verilog::Custom(code) | Verilog::Wrapper(Wrapper { code, .. }) = &self.scope.body {
            logic.push(code.trim().lines().map(|line| self.renamed(line)).collect());
        }
        let mut clocked: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for register in self.scope.parts.iter().filter(|part| part.is_register) {
            let [clock, q, d] = ["clock", "q", "d"].map(|port| self.at(register, port));
            clocked.entry(clock).or_default().push(format!("{q} <= {d};"));
        }
        logic.extend(
            clocked.into_iter().map(|(it, body)| always(&format!("@(posedge {it})"), body)),
        );
        logic
    }

    /// A line of a template, which has rust-hdl's names.
    fn renamed(&mut self, line: &str) -> String {
        let ends_word = |c: char| !(c.is_ascii_alphanumeric() || ['_', '.', JOINT].contains(&c));
        let rename = |piece: &str| {
            let word = piece.trim_end_matches(ends_word);
            let name = self.nets.find(word).map(|id| self.printer.name(id));
            name.map_or_else(|| piece.to_owned(), |name| name + &piece[word.len()..])
        };
        line.trim_end().split_inclusive(ends_word).map(rename).collect()
    }
}

fn always(event: &str, body: Vec<String>) -> Vec<String> {
    if body.is_empty() {
        return body;
    }
    let body = body.into_iter().map(|line| format!("{INDENT}{line}"));
    [format!("always {event} begin")].into_iter().chain(body).chain(["end".into()]).collect()
}
