//! The modules of a design. Blocks that differ only in constants share one, and the constants in
//! which they differ are its parameters.

use std::collections::{BTreeSet, HashMap};

use heck::ToSnakeCase;

use super::draft::{Draft, ModuleText, Named};
use super::print::{INDENT, wrapped};

/// On the top module, for all below it. Quartus would otherwise make a delay line into a RAM, and
/// recode a state machine as one-hot with no way back from an illegal state.
const QUARTUS_SETTINGS: &str = "(* altera_attribute = \
    \"-name AUTO_SHIFT_REGISTER_RECOGNITION OFF; -name SAFE_STATE_MACHINE ON\" *)";

struct Module<'a> {
    blocks: Vec<&'a Draft>,
    /// The module of each of their parts. All come earlier in the catalogue.
    parts: Vec<usize>,
    parameters: Vec<Parameter>,
}

/// A constant of a block, or of a part somewhere within it.
#[derive(Clone)]
struct Parameter {
    named: Named,
    /// The parts that lead to it.
    route: Vec<usize>,
    index: usize,
}

impl Parameter {
    fn value<'a>(&self, block: &'a Draft) -> &'a str {
        &self.route.iter().fold(block, |block, &part| &block.parts[part]).values[self.index]
    }

    /// The same, as the owner of its block sees it.
    fn within(&self, part: usize, owner: &Draft) -> Self {
        let name = format!("{}_{}", owner.parts[part].name.to_uppercase(), self.named.name);
        let named = Named { comment: vec![], range: self.named.range.clone(), name };
        Self { named, route: [&[part], &self.route[..]].concat(), index: self.index }
    }
}

#[derive(Default)]
struct Catalogue<'a> {
    modules: Vec<Module<'a>>,
    places: HashMap<(&'a str, &'a ModuleText, Vec<usize>), usize>,
    names: Vec<String>,
}

/// The text of every module of `top`, each before those that it uses.
pub fn modules(name: &str, top: &Draft) -> String {
    let mut catalogue = Catalogue::default();
    catalogue.enter(top);
    (0..catalogue.modules.len()).for_each(|place| catalogue.find_parameters(place));
    catalogue.names = catalogue.names(name);
    let own = catalogue.modules.iter().enumerate().rev();
    let own = own.filter(|(_, module)| module.blocks[0].stands_for.is_none());
    let foreign = catalogue.modules.iter().map(|module| module.blocks[0].foreign.clone());
    let foreign: BTreeSet<_> = foreign.collect();
    own.map(|(place, _)| catalogue.text(place)).chain(foreign).collect()
}

impl<'a> Catalogue<'a> {
    fn enter(&mut self, block: &'a Draft) -> usize {
        // Backwards, because the catalogue is written from its end.
        let mut parts: Vec<_> = block.parts.iter().rev().map(|part| self.enter(part)).collect();
        parts.reverse();
        let key = (block.origin.type_name, &block.text, parts.clone());
        let place = *self.places.entry(key).or_insert(self.modules.len());
        if place == self.modules.len() {
            self.modules.push(Module { blocks: vec![], parts, parameters: vec![] });
        }
        self.modules[place].blocks.insert(0, block);
        place
    }

    fn find_parameters(&mut self, place: usize) {
        let Module { blocks, parts, .. } = &self.modules[place];
        let own = blocks[0].text.constants.iter().cloned().enumerate();
        let own = own.map(|(index, named)| Parameter { named, route: vec![], index });
        let passed = parts.iter().enumerate().flat_map(|(part, &module)| {
            self.modules[module].parameters.iter().map(move |it| it.within(part, blocks[0]))
        });
        let varies =
            |it: &Parameter| blocks.iter().any(|other| it.value(other) != it.value(blocks[0]));
        self.modules[place].parameters = own.chain(passed).filter(varies).collect();
    }

    /// Each module is named for its type. Where that would not tell two apart, the name gains the
    /// type's Rust module, or its generic arguments, or those and a number.
    fn names(&self, top: &str) -> Vec<String> {
        let mut choices: Vec<[String; 3]> = Vec::new();
        for Module { blocks, .. } in &self.modules {
            let (origin, instance) = (blocks[0].origin, &blocks[0].name);
            let mut path = origin.path().into_iter().rev().map(str::to_snake_case);
            let plain = path.next().filter(|name| !name.is_empty()).unwrap_or(instance.clone());
            let home = path.find(|module| *module != plain).unwrap_or_default();
            let generic = Some(origin.short_type().to_snake_case()).filter(|it| !it.is_empty());
            choices.push([plain.clone(), format!("{home}_{plain}"), generic.unwrap_or(plain)]);
        }
        let parts = &choices[..choices.len() - 1];
        let name = |(place, own): (usize, &[String; 3])| {
            let sharing = |form: usize, from: usize| {
                parts[from..].iter().filter(|other| other[form] == own[form]).count()
            };
            let name = match (0..3).find(|&form| sharing(form, 0) == 1) {
                Some(form) => format!("{top}_{}", own[form]),
                None => format!("{top}_{}_n{}", own[2], sharing(2, place)),
            };
            self.modules[place].blocks[0].stands_for.clone().unwrap_or(name)
        };
        parts.iter().enumerate().map(name).chain([top.to_owned()]).collect()
    }

    fn text(&self, place: usize) -> String {
        let Module { blocks, parameters, .. } = &self.modules[place];
        let (block, name) = (blocks[0], &self.names[place]);
        let mut lines = [vec![String::new()], block.origin.comment()].concat();
        if place + 1 == self.modules.len() {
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
                lines.extend(indented(&declared(
                    "parameter",
                    &parameter.named,
                    parameter.value(block),
                    end,
                )));
            }
            lines.push(") (".into());
        }
        lines.extend(indented(&block.text.ports));
        lines.push(");".into());

        let constants = block.text.constants.iter().zip(&block.values);
        let fixed = constants.filter(|(named, _)| parameters.iter().all(|it| it.named != **named));
        let mut paragraphs = vec![
            fixed.flat_map(|(named, value)| declared("localparam", named, value, ";")).collect(),
        ];
        paragraphs.extend(block.text.declarations.iter().cloned());
        paragraphs.extend((0..block.parts.len()).map(|part| self.instance(place, part)));
        paragraphs.extend(block.text.logic.iter().cloned());
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        lines.extend(indented(&paragraphs.join(&String::new())));
        lines.push("endmodule".into());
        lines.iter().map(|line| wrapped(line.trim_end()) + "\n").collect()
    }

    fn instance(&self, place: usize, part: usize) -> Vec<String> {
        let Module { blocks, parts, parameters } = &self.modules[place];
        let (Named { comment, name, .. }, connections) = &blocks[0].text.instances[part];
        let overrides = self.modules[parts[part]].parameters.iter().map(|inner| {
            let outer = inner.within(part, blocks[0]);
            let is_passed_on = parameters.iter().any(|it| it.named == outer.named);
            let value = if is_passed_on { &outer.named.name } else { outer.value(blocks[0]) };
            format!(".{}({value})", inner.named.name)
        });
        let overrides = match overrides.collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => none,
            some => format!("#({some}) "),
        };
        let head = format!("{} {overrides}{name} (", self.names[parts[part]]);
        let connections = connections.join(",\n");
        let connections = connections.lines().map(|line| format!("{INDENT}{line}"));
        comment.iter().cloned().chain([head]).chain(connections).chain([");".into()]).collect()
    }
}

fn declared(keyword: &str, named: &Named, value: &str, end: &str) -> Vec<String> {
    let Named { comment, range, name } = named;
    [comment.clone(), vec![format!("{keyword} {range}{name} = {value}{end}")]].concat()
}
