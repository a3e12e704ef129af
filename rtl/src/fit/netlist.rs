//! The modules and instances of exported Verilog.

use std::collections::HashMap;

/// One use of a module.
#[derive(Clone, Debug)]
pub struct Instance<'a> {
    /// Instance names from the top down, such as `accelerator.scorer.banks_0`. The top's is empty.
    pub path: String,
    /// The module's name.
    pub module: &'a str,
    /// Its text, from `module` to `endmodule`.
    pub text: &'a str,
}

/// A port of a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Port<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its bits.
    pub width: u32,
    /// Whether it is an input.
    pub is_input: bool,
}

impl<'a> Instance<'a> {
    /// Its text up to the end of its ports.
    pub fn head(&self) -> &'a str {
        self.text.split_inclusive("\n);\n").next().unwrap_or_default()
    }

    /// Its statements that add two products.
    pub fn summed_pairs(&self) -> u64 {
        let code = self.text.lines().filter_map(|line| line.split("//").next()).collect::<String>();
        let is_pair = |statement: &&str| statement.matches("} * {").count() == 2;
        code.split(';').filter(is_pair).count() as u64
    }

    /// Its ports, in order.
    pub fn ports(&self) -> Vec<Port<'a>> {
        let port = |line: &'a str| {
            let line = line.split("//").next()?.trim().trim_end_matches(',');
            let (direction, name) = (line.split(' ').next()?, line.rsplit(' ').next()?);
            let top_bit = line.split(['[', ':']).nth(1).and_then(|bit| bit.parse().ok());
            let port =
                Port { name, width: top_bit.unwrap_or(0) + 1, is_input: direction == "input" };
            ["input", "output", "inout"].contains(&direction).then_some(port)
        };
        self.head().lines().filter_map(port).collect()
    }
}

/// A design as [`verilog`](crate::verilog) wrote it.
pub struct Netlist<'a> {
    /// Every instance, each before its children.
    pub instances: Vec<Instance<'a>>,
}

/// Whether the instance at `path` is `block` or is below it.
pub fn is_within(path: &str, block: &str) -> bool {
    let rest = path.strip_prefix(block);
    block.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

impl<'a> Netlist<'a> {
    /// Follows the instances down from module `top`.
    ///
    /// # Panics
    ///
    /// If there is no such module.
    pub fn new(top: &'a str, verilog: &'a str) -> Self {
        let named = |text: &'a str| {
            let text = &text[text.find("\nmodule ")? + 1..];
            Some((text.strip_prefix("module ")?.split([' ', '(']).next()?, text))
        };
        let modules: HashMap<_, _> =
            verilog.split_inclusive("\nendmodule").filter_map(named).collect();
        let mut instances = Vec::new();
        let mut stack = vec![(String::new(), top)];
        while let Some((path, module)) = stack.pop() {
            let text =
                *modules.get(module).unwrap_or_else(|| panic!("no module is named {module}"));
            let head = |statement: &'a str| {
                let start =
                    statement.lines().map(str::trim).find(|line| line.starts_with(|c| c != '/'));
                let name = statement.split_once(" (\n")?.0.rsplit(' ').next()?;
                Some((start?.split(' ').next()?, name))
            };
            let heads = text.rsplit("\n\n").filter_map(head);
            for (child, name) in heads.filter(|(child, _)| modules.contains_key(child)) {
                let dot = if path.is_empty() { "" } else { "." };
                stack.push((format!("{path}{dot}{name}"), child));
            }
            instances.push(Instance { path, module, text });
        }
        Self { instances }
    }
}
