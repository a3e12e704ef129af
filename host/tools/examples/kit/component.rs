//! The files of the Platform Designer component.

use gomoku_engine::{PLY, PruningTables, Rules, Score, Tuning, Weights};
use gomoku_kit::Component;
use gomoku_registers::accelerator::{DEPTH_OFFSET, NO_SPOT, PAGE, SCORE_OFFSET};
use gomoku_registers::system::VERSION_VALUE;
use gomoku_registers::{Access, Register};
use gomoku_rtl::{verilog, with_large_stack};

use crate::Files;

macro_rules! copied {
    ($($name:literal),+) => {
        [$(($name.into(), include_str!(concat!("../../component/", $name)).into())),+]
    };
}

pub fn files() -> Files {
    let name = "gomoku_accelerator";
    let made = [
        (format!("{name}.v"), with_large_stack(|| verilog(name, Component::default()))),
        ("gomoku.h".into(), header()),
        ("gomoku_tables.h".into(), tables()),
    ];
    let copied = copied!(
        "README.md",
        "gomoku_accelerator_hw.tcl",
        "best_move.c",
        "simulate.cpp",
        "simulate.sh"
    );
    made.into_iter().chain(copied).collect()
}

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
    text += &format!("#define GOMOKU_{name} {:#x}u\n", address - PAGE.base);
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

fn header() -> String {
    let (about, registers) =
        (comment(PAGE.doc), PAGE.registers.iter().map(register).collect::<String>());
    let infinite = Score::INFINITE.0;
    format!(
        "/* The registers of gomoku_accelerator, as byte offsets. Generated from the register table. */
{about}#ifndef GOMOKU_H
#define GOMOKU_H

#include <stdint.h>

/* GOMOKU_PUT(STEP_SPOT, 0x77) is a field in its place, and GOMOKU_GET(UNIT_BEST, word) takes one out. */
#define GOMOKU_PUT(field, value) ((uint32_t)(value) << GOMOKU_##field##_SHIFT & GOMOKU_##field##_MASK)
#define GOMOKU_GET(field, word) (((word) & GOMOKU_##field##_MASK) >> GOMOKU_##field##_SHIFT)

#define GOMOKU_MAP_VERSION {VERSION_VALUE}
#define GOMOKU_SCORE_OFFSET {SCORE_OFFSET}
/* Above every score. */
#define GOMOKU_INFINITE {infinite}
#define GOMOKU_DEPTH_OFFSET {DEPTH_OFFSET}
/* The depth of one move. */
#define GOMOKU_PLY {PLY}
#define GOMOKU_NO_SPOT {NO_SPOT}u
{registers}
#endif
"
    )
}

fn tables() -> String {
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
