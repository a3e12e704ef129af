//! rust-hdl's translation to Verilog, done once for each distinct block.
//!
//! rust-hdl compiles a regular expression for every indexed name of every instance, which takes
//! most of a minute over the accelerator's hundreds of like blocks.

use std::collections::HashMap;

use rust_hdl::core::verilog_gen::{verilog_combinatorial, verilog_link_extraction};
use rust_hdl::prelude::*;

/// What [`generate_verilog`] gives, but for a comment or two.
pub fn translate(block: &impl Block) -> String {
    check_all(block).expect("the block has an undriven signal or a combinational loop");
    let mut translator = Translator::default();
    block.accept("top", &mut translator);
    translator.modules.defines()
}

#[derive(Default)]
struct Translator {
    modules: ModuleDefines,
    /// By syntax tree. A block with links is left to rust-hdl, which also declares their wires.
    bodies: HashMap<String, Verilog>,
}

/// Stands in for a block whose body is known.
struct Body(Verilog);

impl Logic for Body {
    fn update(&mut self) {}

    fn hdl(&self) -> Verilog {
        self.0.clone()
    }
}

impl Block for Body {
    fn connect_all(&mut self) {}

    fn update_all(&mut self) {}

    fn has_changed(&self) -> bool {
        false
    }

    fn accept(&self, _name: &str, _probe: &mut dyn Probe) {}
}

impl Probe for Translator {
    fn visit_start_scope(&mut self, name: &str, node: &dyn Block) {
        let mut body = node.hdl();
        if let Verilog::Combinatorial(code) = &body {
            let translated = || match verilog_link_extraction(code).is_empty() {
                true => Verilog::Custom(verilog_combinatorial(code)),
                false => body.clone(),
            };
            body = self.bodies.entry(format!("{code:?}")).or_insert_with(translated).clone();
        }
        self.modules.visit_start_scope(name, &Body(body));
    }

    fn visit_start_namespace(&mut self, name: &str, node: &dyn Block) {
        self.modules.visit_start_namespace(name, node);
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        self.modules.visit_atom(name, signal);
    }

    fn visit_end_namespace(&mut self, name: &str, node: &dyn Block) {
        self.modules.visit_end_namespace(name, node);
    }

    fn visit_end_scope(&mut self, name: &str, node: &dyn Block) {
        self.modules.visit_end_scope(name, node);
    }
}
