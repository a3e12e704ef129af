//! The SGF writer.

use crate::sgf_syntax::{colour_letter, format_point, values};
use crate::{NodeId, Tree};

const NODES_A_LINE: usize = 8;

enum Step {
    /// A node and the rest of its line, and whether it starts a variation.
    Line(NodeId, bool),
    Close,
}

impl Tree {
    /// The whole tree in UTF-8. Such texts may be joined into one file of many games.
    pub fn to_sgf(&self) -> String {
        let own =
            |name| values(self.properties(NodeId::ROOT)).find(|it| it.0 == name).map(|it| it.1);
        let [version, game] = ["FF", "GM"]
            .map(|name| own(name).and_then(|it| it.trim().parse::<u8>().ok()).unwrap_or(4));
        let program =
            escape_game_start(own("AP").unwrap_or(concat!("gomoku:", env!("CARGO_PKG_VERSION"))));
        let mut text = format!("(;FF[{version}]GM[{game}]CA[UTF-8]AP[{program}]");
        let (mut steps, mut on_line) = (vec![Step::Line(NodeId::ROOT, false)], NODES_A_LINE);
        while let Some(step) = steps.pop() {
            let Step::Line(node, is_variation) = step else {
                text.push(')');
                continue;
            };
            if node != NodeId::ROOT {
                if is_variation || on_line == NODES_A_LINE {
                    text.push('\n');
                    on_line = 0;
                }
                text += if is_variation { "(;" } else { ";" };
                on_line += 1;
            }
            self.write_node(node, &mut text);
            let children: Vec<_> = self.children(node).collect();
            for &child in children.iter().rev() {
                steps.extend((children.len() > 1).then_some(Step::Close));
                steps.push(Step::Line(child, children.len() > 1));
            }
        }
        text + ")\n"
    }

    fn write_node(&self, node: NodeId, text: &mut String) {
        if let Some((stone, place)) = self.raw_move(node) {
            text.extend([
                colour_letter(stone),
                "[",
                &place.map(format_point).unwrap_or_default(),
                "]",
            ]);
        }
        let mut before = "";
        for (name, value) in values(self.properties(node)) {
            if !(matches!(name, "FF" | "GM" | "CA") || node == NodeId::ROOT && name == "AP") {
                let is_new = std::mem::replace(&mut before, name) != name;
                text.extend([if is_new { name } else { "" }, "[", &escape_game_start(value), "]"]);
            }
        }
    }
}

/// Escapes the `;` in `(;`, so that a value ending in `(;FF[4` does not look like the start of
/// another game.
fn escape_game_start(value: &str) -> String {
    let mut text = String::with_capacity(value.len());
    let mut after_bracket = false;
    for c in value.chars() {
        text.extend((after_bracket && c == ';').then_some('\\').into_iter().chain([c]));
        after_bracket = c == '(' || after_bracket && c.is_ascii_whitespace();
    }
    text
}
