//! The modules of a design. Instances that differ only in constants share one, and the constants in
//! which they differ are its parameters.

use std::collections::{BTreeSet, HashMap};

use heck::ToSnakeCase;

use super::elaborate::{Declaration, Elaborated, ModuleText};
use super::print::{INDENT, wrap};

/// On the top module, for all below it. Quartus would otherwise make a delay line into a RAM, and
/// recode a state machine as one-hot with no way back from an illegal state.
const QUARTUS_SETTINGS: &str = "(* altera_attribute = \
    \"-name AUTO_SHIFT_REGISTER_RECOGNITION OFF; -name SAFE_STATE_MACHINE ON\" *)";

struct Module<'a> {
    instances: Vec<&'a Elaborated>,
    /// The module of each of their children. All come earlier in the library.
    children: Vec<usize>,
    parameters: Vec<Parameter>,
}

/// A constant of an instance, or of one below it.
#[derive(Clone)]
struct Parameter {
    declaration: Declaration,
    /// The children that lead to it.
    path: Vec<usize>,
    index: usize,
}

impl Parameter {
    fn value<'a>(&self, instance: &'a Elaborated) -> &'a str {
        let owner = self.path.iter().fold(instance, |parent, &child| &parent.children[child]);
        &owner.values[self.index]
    }

    /// The same, as a parameter of the parent.
    fn seen_from_parent(&self, child: usize, parent: &Elaborated) -> Self {
        let name =
            format!("{}_{}", parent.children[child].name.to_uppercase(), self.declaration.name);
        let declaration =
            Declaration { comment: vec![], range: self.declaration.range.clone(), name };
        Self { declaration, path: [&[child], &self.path[..]].concat(), index: self.index }
    }
}

#[derive(Default)]
struct Library<'a> {
    modules: Vec<Module<'a>>,
    ids: HashMap<(&'a str, &'a ModuleText, Vec<usize>), usize>,
    names: Vec<String>,
}

/// The text of every module of `top`, each before those that it uses.
pub fn modules(name: &str, top: &Elaborated) -> String {
    let mut library = Library::default();
    library.intern(top);
    (0..library.modules.len()).for_each(|id| library.find_parameters(id));
    library.names = library.names(name);
    let own = library.modules.iter().enumerate().rev();
    let own = own.filter(|(_, module)| module.instances[0].external_name.is_none());
    let external = library.modules.iter().map(|module| module.instances[0].external.clone());
    let external: BTreeSet<_> = external.collect();
    own.map(|(id, _)| library.text(id)).chain(external).collect()
}

impl<'a> Library<'a> {
    fn intern(&mut self, instance: &'a Elaborated) -> usize {
        // Backwards, because the library is written from its end.
        let mut children: Vec<_> =
            instance.children.iter().rev().map(|child| self.intern(child)).collect();
        children.reverse();
        let key = (instance.source.type_name, &instance.text, children.clone());
        let id = *self.ids.entry(key).or_insert(self.modules.len());
        if id == self.modules.len() {
            self.modules.push(Module { instances: vec![], children, parameters: vec![] });
        }
        self.modules[id].instances.insert(0, instance);
        id
    }

    fn find_parameters(&mut self, id: usize) {
        let Module { instances, children, .. } = &self.modules[id];
        let own = instances[0].text.constants.iter().cloned().enumerate();
        let own = own.map(|(index, declaration)| Parameter { declaration, path: vec![], index });
        let passed = children.iter().enumerate().flat_map(|(child, &module)| {
            self.modules[module]
                .parameters
                .iter()
                .map(move |it| it.seen_from_parent(child, instances[0]))
        });
        let varies = |it: &Parameter| {
            instances.iter().any(|other| it.value(other) != it.value(instances[0]))
        };
        self.modules[id].parameters = own.chain(passed).filter(varies).collect();
    }

    /// Each module is named for its type. Where that would not tell two apart, the name gains the
    /// type's Rust module, or its generic arguments, or those and a number.
    fn names(&self, top: &str) -> Vec<String> {
        let mut choices: Vec<[String; 3]> = Vec::new();
        for Module { instances, .. } in &self.modules {
            let (source, instance) = (instances[0].source, &instances[0].name);
            let mut path = source.path().into_iter().rev().map(str::to_snake_case);
            let plain = path.next().filter(|name| !name.is_empty()).unwrap_or(instance.clone());
            let rust_module = path.find(|module| *module != plain).unwrap_or_default();
            let generic = Some(source.short_type().to_snake_case()).filter(|it| !it.is_empty());
            choices.push([
                plain.clone(),
                format!("{rust_module}_{plain}"),
                generic.unwrap_or(plain),
            ]);
        }
        let children = &choices[..choices.len() - 1];
        let name = |(id, own): (usize, &[String; 3])| {
            let sharing = |choice: usize, from: usize| {
                children[from..].iter().filter(|other| other[choice] == own[choice]).count()
            };
            let name = match (0..3).find(|&choice| sharing(choice, 0) == 1) {
                Some(choice) => format!("{top}_{}", own[choice]),
                None => format!("{top}_{}_n{}", own[2], sharing(2, id)),
            };
            self.modules[id].instances[0].external_name.clone().unwrap_or(name)
        };
        children.iter().enumerate().map(name).chain([top.to_owned()]).collect()
    }

    fn text(&self, id: usize) -> String {
        let Module { instances, parameters, .. } = &self.modules[id];
        let (instance, name) = (instances[0], &self.names[id]);
        let mut lines = [vec![String::new()], instance.source.comment()].concat();
        if id + 1 == self.modules.len() {
            lines.push(QUARTUS_SETTINGS.into());
        }
        let indented = |lines: &[String]| -> Vec<_> {
            lines.iter().map(|line| format!("{INDENT}{line}")).collect()
        };
        if parameters.is_empty() {
            lines.push(format!("module {name}("));
        } else {
            lines.push(format!("module {name} #("));
            for (index, parameter) in parameters.iter().enumerate() {
                let end = if index + 1 < parameters.len() { "," } else { "" };
                let value = parameter.value(instance);
                lines.extend(indented(&parameter.declaration.lines("parameter", value, end)));
            }
            lines.push(") (".into());
        }
        lines.extend(indented(&instance.text.ports));
        lines.push(");".into());

        let constants = instance.text.constants.iter().zip(&instance.values);
        let fixed =
            constants.filter(|(own, _)| parameters.iter().all(|it| it.declaration != **own));
        let fixed = fixed.flat_map(|(own, value)| own.lines("localparam", value, ";"));
        let mut sections = vec![fixed.collect()];
        sections.extend(instance.text.declarations.iter().cloned());
        sections.extend((0..instance.children.len()).map(|child| self.instance(id, child)));
        sections.extend(instance.text.logic.iter().cloned());
        sections.retain(|section| !section.is_empty());
        lines.extend(indented(&sections.join(&String::new())));
        lines.push("endmodule".into());
        lines.iter().map(|line| wrap(line.trim_end()) + "\n").collect()
    }

    fn instance(&self, id: usize, child: usize) -> Vec<String> {
        let Module { instances, children, parameters } = &self.modules[id];
        let (Declaration { comment, name, .. }, connections) = &instances[0].text.instances[child];
        let overrides = self.modules[children[child]].parameters.iter().map(|inner| {
            let outer = inner.seen_from_parent(child, instances[0]);
            let is_passed_on = parameters.iter().any(|it| it.declaration == outer.declaration);
            let value =
                if is_passed_on { &outer.declaration.name } else { outer.value(instances[0]) };
            format!(".{}({value})", inner.declaration.name)
        });
        let overrides = match overrides.collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => none,
            some => format!("#({some}) "),
        };
        let head = format!("{} {overrides}{name} (", self.names[children[child]]);
        let connections = connections.join(",\n");
        let connections = connections.lines().map(|line| format!("{INDENT}{line}"));
        comment.iter().cloned().chain([head]).chain(connections).chain([");".into()]).collect()
    }
}

impl Declaration {
    fn lines(&self, keyword: &str, value: &str, end: &str) -> Vec<String> {
        let Self { comment, range, name } = self;
        [comment.clone(), vec![format!("{keyword} {range}{name} = {value}{end}")]].concat()
    }
}
