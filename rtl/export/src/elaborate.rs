//! Elaborates one instance into the sections of a Verilog module. The module's name, and which of its
//! constants are parameters, depend on the other instances, so `library` decides them.

use std::collections::{BTreeMap, HashMap, HashSet};

use rust_hdl::prelude::*;

use super::SourceInfo;
use super::expression::Expression;
use super::nets::{Net, NetId, Nets, Role};
use super::print::{INDENT, Printer, layout, range};
use super::process::Process;
use super::scope::{SEPARATOR, Scope};

/// An instance, with everything below it.
pub struct Elaborated {
    /// The name of its instance.
    pub name: String,
    pub source: SourceInfo,
    pub text: ModuleText,
    /// The value of each of the text's constants.
    pub values: Vec<String>,
    /// One for each of the text's instances.
    pub children: Vec<Elaborated>,
    /// Hand-written modules that it wraps.
    pub external: String,
    /// For a black box, the hand-written module that it instantiates.
    pub external_name: Option<String>,
    port_names: Vec<String>,
    types: Vec<(String, TypeDescriptor)>,
}

/// The lines of each section. Instances with equal text can share a module.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct ModuleText {
    pub ports: Vec<String>,
    pub constants: Vec<Declaration>,
    pub declarations: Vec<Vec<String>>,
    /// Each with its connections.
    pub instances: Vec<(Declaration, Vec<String>)>,
    pub logic: Vec<Vec<String>>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Declaration {
    pub comment: Vec<String>,
    /// Such as `[7:0] `, or empty.
    pub range: String,
    pub name: String,
}

impl Elaborated {
    pub fn new(scope: &Scope) -> Self {
        let nets = &Nets::new(scope);
        let code = if let Verilog::Combinatorial(code) = &scope.body { &code[..] } else { &[] };
        let mut process = Process::new(super::lower::statements(scope, nets, code));
        let mut printer = Printer::new(nets, scope.source.literal_spellings());
        let mut inline = HashMap::new();
        // Two kinds of assignment need no wire. A child's input goes straight into its port list, and
        // a child's output takes the name of the port that it drives.
        process.continuous.retain(|(net, value)| {
            let driver = value.as_net().filter(|&id| nets[id].role == Role::ChildOutput);
            match (nets[*net].role, driver) {
                (Role::ChildInput, _) if !process.read.contains(net) => {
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
        Elaborator { scope, nets, process, printer, inline, commented: HashSet::new() }.finish()
    }

    /// Its signals that are structs or enums, and its children's.
    pub fn types(&self) -> Vec<(String, TypeDescriptor)> {
        let inner = self.children.iter().flat_map(|child| {
            child.types().into_iter().map(|(path, ty)| (format!("{}.{path}", child.name), ty))
        });
        self.types.iter().cloned().chain(inner).collect()
    }
}

struct Elaborator<'a> {
    scope: &'a Scope,
    nets: &'a Nets,
    process: Process,
    printer: Printer<'a>,
    /// Inputs of children and registers that need no wire of their own.
    inline: HashMap<NetId, Expression>,
    /// The fields whose doc comments have been printed.
    commented: HashSet<String>,
}

impl<'a> Elaborator<'a> {
    fn finish(mut self) -> Elaborated {
        let (scope, nets) = (self.scope, self.nets);
        let mut text =
            ModuleText { logic: self.logic(), ports: self.ports(), ..ModuleText::default() };
        let mut children = Vec::new();
        let is_external = matches!(scope.body, Verilog::Wrapper(_) | Verilog::Blackbox(_));
        for (child, name) in scope.children.iter().zip(&nets.instances) {
            if !child.is_register && !is_external {
                let module = Elaborated { name: name.clone(), ..Elaborated::new(child) };
                text.instances.push(self.instance(child, &module));
                children.push(module);
            }
        }
        let signals = if is_external { vec![] } else { self.signals() };
        let (constants, values) = self.constants();
        (text.constants, text.declarations) = (constants, [self.definitions(), signals].concat());

        let (external, external_name) = match &scope.body {
            Verilog::Wrapper(wrapper) => (wrapper.cores.clone(), None),
            Verilog::Blackbox(it) => (it.code.clone(), Some(it.name.clone())),
            _ => Default::default(),
        };
        let ports = self.with_roles(&[Role::Input, Role::Output, Role::InOut]);
        let typed = nets.all.iter().filter(|net| net.is_struct_or_enum());
        Elaborated {
            name: scope.name.clone(),
            source: scope.source,
            text,
            values,
            children,
            external,
            external_name,
            port_names: ports.iter().map(|(_, net)| net.name.clone()).collect(),
            types: typed.map(|net| (net.name.clone(), net.ty.clone())).collect(),
        }
    }

    fn with_roles(&self, roles: &[Role]) -> Vec<(NetId, &'a Net)> {
        self.nets.all.iter().enumerate().filter(|(_, net)| roles.contains(&net.role)).collect()
    }

    /// A field's comment, the first time that it is asked for.
    fn comment(&mut self, field: &str) -> Vec<String> {
        let is_first = self.commented.insert(field.to_owned());
        if is_first { self.scope.source.field_comment(field) } else { vec![] }
    }

    /// What a port of a child or a register is connected to.
    fn connection(&mut self, child: &Scope, port: &str) -> String {
        let id = self.nets.at(child, port);
        match self.inline.get(&id) {
            Some(value) => self.printer.expression(value),
            None => self.printer.name(id),
        }
    }

    fn declaration(&mut self, id: NetId, direction: &str, end: &str) -> Vec<String> {
        let net = &self.nets[id];
        let is_in_template = matches!(self.scope.body, Verilog::Custom(_))
            && matches!(net.role, Role::Output | Role::Local | Role::ChildInput);
        let is_variable =
            is_in_template || net.role == Role::Register || self.process.variables.contains(&id);
        let kind = if is_variable { "reg " } else { "wire" };
        let ty =
            if net.is_struct_or_enum() { format!(" // {}", net.ty.name) } else { String::new() };
        let line = format!("{direction}{kind} {}{}{end}{ty}", range(net.width), net.name);
        let is_child_port = matches!(net.role, Role::ChildInput | Role::ChildOutput);
        [if is_child_port { vec![] } else { self.comment(&net.field) }, vec![line]].concat()
    }

    fn ports(&mut self) -> Vec<String> {
        let ports = self.with_roles(&[Role::Input, Role::Output, Role::InOut]);
        let lines = ports.iter().enumerate().flat_map(|(index, &(id, net))| {
            let direction = match net.role {
                Role::Input => "input  ",
                Role::Output => "output ",
                _ => "inout  ",
            };
            let mut lines =
                self.declaration(id, direction, if index + 1 < ports.len() { "," } else { "" });
            // The signals of an array have one layout.
            if index == 0 || ports[index - 1].1.field != net.field {
                lines.splice(lines.len() - 1..lines.len() - 1, layout(&net.ty));
            }
            lines
        });
        lines.collect()
    }

    /// Registers, then the block's own signals, then those at its children's ports.
    fn signals(&mut self) -> Vec<Vec<String>> {
        let mut groups = vec![vec![]; 3];
        for (id, net) in
            self.with_roles(&[Role::Register, Role::Local, Role::ChildInput, Role::ChildOutput])
        {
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

    fn constants(&mut self) -> (Vec<Declaration>, Vec<String>) {
        let mut constants = self.with_roles(&[Role::Constant]);
        constants.retain(|(id, _)| {
            self.printer.sized_constants.contains(id) || self.printer.unsized_constants.contains(id)
        });
        let declared = constants.into_iter().map(|(id, net)| {
            let width = Some(net.width).filter(|_| self.printer.sized_constants.contains(&id));
            let range = width.map(|width| format!("[{}:0] ", width - 1)).unwrap_or_default();
            let named =
                Declaration { comment: self.comment(&net.field), range, name: net.name.clone() };
            (named, self.printer.number(&net.value, width))
        });
        declared.unzip()
    }

    /// The enum variants, struct fields and functions that the logic uses.
    fn definitions(&self) -> Vec<Vec<String>> {
        let Printer { sized_constants, fields, functions, .. } = &self.printer;
        let variants = sized_constants
            .iter()
            .map(|&id| &self.nets[id])
            .filter(|net| net.role == Role::Variant);
        let variant = |net: &Net| {
            let value = self.printer.number(&net.value, Some(net.width));
            format!("localparam {}{} = {value};", range(net.width), net.name)
        };
        let mut structs: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for ((ty, start), name) in fields {
            structs.entry(ty).or_default().push(format!("{name} = {start}"));
        }
        let structs = structs.values().map(|fields| format!("localparam {};", fields.join(", ")));
        vec![variants.map(variant).chain(structs).collect(), functions.iter().cloned().collect()]
    }

    fn instance(&mut self, child: &Scope, module: &Elaborated) -> (Declaration, Vec<String>) {
        let ports = child.members.iter().filter(|member| member.kind.is_parameter());
        let connections = ports.zip(&module.port_names);
        let connections = connections
            .map(|(port, name)| format!(".{name}({})", self.connection(child, &port.name)));
        let connections = connections.collect();
        let comment = self.comment(child.name.split(SEPARATOR).next().unwrap_or_default());
        (Declaration { comment, range: String::new(), name: module.name.clone() }, connections)
    }

    fn logic(&mut self) -> Vec<Vec<String>> {
        let (printer, process) = (&mut self.printer, &self.process);
        let assign = |(net, value): &(NetId, Expression)| {
            format!("assign {} = {};", printer.name(*net), printer.expression(value))
        };
        let mut logic = vec![process.continuous.iter().map(assign).collect()];
        logic.push(always("@*", printer.block(&process.block)));
        if let Verilog::Custom(code) | Verilog::Wrapper(Wrapper { code, .. }) = &self.scope.body {
            logic.push(code.trim().lines().map(|line| self.translate_names(line)).collect());
        }
        let mut clocked: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for register in self.scope.children.iter().filter(|child| child.is_register) {
            let [clock, q, d] = ["clock", "q", "d"].map(|port| self.connection(register, port));
            clocked.entry(clock).or_default().push(format!("{q} <= {d};"));
        }
        logic.extend(
            clocked.into_iter().map(|(it, body)| always(&format!("@(posedge {it})"), body)),
        );
        logic
    }

    /// A line of a Verilog template, with rust-hdl's names replaced by ours.
    fn translate_names(&mut self, line: &str) -> String {
        let ends_word =
            |c: char| !(c.is_ascii_alphanumeric() || ['_', '.', SEPARATOR].contains(&c));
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
