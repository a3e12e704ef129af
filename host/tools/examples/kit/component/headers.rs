//! C headers, made from the register tables.

use gomoku_engine::{PLY, PruningTables, Rules, Score, Tuning, Weights};
use gomoku_kit::move_scorer::values::{ATTACK, BLOCK, DEFENCE, FIVE};
use gomoku_registers::accelerator::{DEPTH_OFFSET, NO_SPOT, PAGE, SCORE_OFFSET};
use gomoku_registers::system::VERSION_VALUE;
use gomoku_registers::{Access, PAGE_BYTES, Page, Register};

/// A C comment of lines that fit a page.
fn comment(text: &str) -> String {
    let mut lines = vec![String::from("/*")];
    for word in text.replace('`', "").split(' ') {
        match lines.last_mut().filter(|line| line.len() + word.len() < 100) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(format!(" * {word}")),
        }
    }
    lines.join("\n") + " */\n"
}

fn register(&Register { name, address, words, access, doc, fields }: &Register) -> String {
    let access = match access {
        Access::Read => "Read",
        Access::Write => "Write",
        Access::ReadWrite => "Read and write",
    };
    let mut text = format!("\n{}", comment(&format!("{access}. {doc}")));
    text += &format!("#define GOMOKU_{name} {:#x}u\n", address % PAGE_BYTES);
    if words > 1 {
        text += &format!("#define GOMOKU_{name}_WORDS {words}u\n");
    }
    for field in fields {
        let (name, shift, mask) = (field.name, field.shift, field.put(field.max()));
        text += &comment(field.doc);
        text += &format!(
            "#define GOMOKU_{name}_SHIFT {shift}\n#define GOMOKU_{name}_MASK {mask:#x}u\n"
        );
    }
    text
}

fn header(guard: &str, page: Page, constants: &str) -> String {
    let (about, registers) =
        (comment(page.doc), page.registers.iter().map(register).collect::<String>());
    format!(
        "/* A component's registers, as byte offsets. Generated from the register table. */
{about}#ifndef {guard}
#define {guard}

#include <stdint.h>

/* GOMOKU_PUT(FIELD, value) is a value in its field's place, and GOMOKU_GET(FIELD, word) takes one out. */
#define GOMOKU_PUT(field, value) ((uint32_t)(value) << GOMOKU_##field##_SHIFT & GOMOKU_##field##_MASK)
#define GOMOKU_GET(field, word) (((word) & GOMOKU_##field##_MASK) >> GOMOKU_##field##_SHIFT)
{constants}{registers}
#endif
"
    )
}

pub fn video() -> String {
    header("GOMOKU_VIDEO_H", gomoku_registers::video::PAGE, "")
}

pub fn scorer() -> String {
    use gomoku_registers::scorer::{IDENTITY_VALUE, PAGE};
    let list = |values: &[u32]| Vec::from_iter(values.iter().map(u32::to_string)).join(", ");
    let (attack, defence) = (list(&ATTACK), list(&DEFENCE));
    let constants = format!(
        "
#define GOMOKU_SCORER_IDENTITY_VALUE {IDENTITY_VALUE:#x}u
/* A score of at least the first makes five; else one of at least the second blocks a five. */
#define GOMOKU_SCORER_FIVE {FIVE:#x}u
#define GOMOKU_SCORER_BLOCK {BLOCK:#x}u
/* A window's worth by its stones, from 0 to 4, if all are the mover's; and if all are the opponent's. */
#define GOMOKU_SCORER_ATTACK {{{attack}}}
#define GOMOKU_SCORER_DEFENCE {{0, {defence}}}
"
    );
    header("GOMOKU_SCORER_H", PAGE, &constants)
}

pub fn accelerator() -> String {
    let infinite = Score::INFINITE.0;
    let constants = format!(
        "
#define GOMOKU_MAP_VERSION {VERSION_VALUE}
#define GOMOKU_SCORE_OFFSET {SCORE_OFFSET}
/* Above every score. */
#define GOMOKU_INFINITE {infinite}
#define GOMOKU_DEPTH_OFFSET {DEPTH_OFFSET}
/* The depth of one move. */
#define GOMOKU_PLY {PLY}
#define GOMOKU_NO_SPOT {NO_SPOT}u
"
    );
    header("GOMOKU_H", PAGE, &constants)
}

pub fn tables() -> String {
    let (weights, margins) =
        (Weights::shipped_network(Rules::default()), PruningTables::new(&Tuning::default()));
    let entry =
        |&(address, word): &(u32, u32)| format!(" {{{:#07x}, {word:#010x}}},", address - PAGE.base);
    let line = |entries: &[_]| format!("   {}\n", entries.iter().map(entry).collect::<String>());
    let lines: String =
        gomoku_accelerator::setup_words(&weights, &margins).chunks(4).map(line).collect();
    format!(
        "/* The engine's weights for freestyle and its margins. Write each word at its offset, and then
 * GOMOKU_RULES. Generated. */
#include <stdint.h>

static const struct {{ uint32_t offset, word; }} gomoku_tables[] = {{
{lines}}};
"
    )
}
