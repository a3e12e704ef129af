//! The register table is sound, and `docs/registers.md` is made from it.

use std::fmt::{self, Write};

use gomoku_registers::{
    Access, NO_ANSWER, PAGE_BYTES, PAGE_TIMEOUT_CYCLES, PAGES, Register, SPARE_BASE,
};

fn manual() -> Result<String, fmt::Error> {
    let mut page = format!(
        "# Registers

<!-- Made from rtl/registers by: GOMOKU_BLESS=1 cargo test -p gomoku-registers -->

Addresses are byte offsets from the lightweight bridge, which the HPS sees at `0xFF200000`. Use whole
32-bit words: a narrower write is dropped. A word that is not listed reads as 0 and ignores writes.
Every access is answered OKAY. If a page takes more than {PAGE_TIMEOUT_CYCLES} cycles, the bus slave answers for it,
a read returns `{NO_ANSWER:#X}`, and `STATUS_TIMED_OUT` is set. A table is followed by its length in words,
and a field by its bits. The page at `{SPARE_BASE:#x}` is [spare](kit.md#the-spare-page).
"
    );
    for block in PAGES {
        writeln!(page, "\n## {}\n\n{}\n", block.name, block.doc)?;
        for Register { name, address, words, access, doc, fields } in block.registers {
            let access = match access {
                Access::Read => "R",
                Access::Write => "W",
                Access::ReadWrite => "RW",
            };
            let length = if *words > 1 { format!("[{words}]") } else { String::new() };
            writeln!(page, "- `{address:#07x}` **`{name}{length}`** ({access}) {doc}")?;
            for field in *fields {
                let top = field.shift + field.width - 1;
                let top = if field.width > 1 { format!("{top}:") } else { String::new() };
                writeln!(page, "  - `{}[{top}{}]` {}", field.name, field.shift, field.doc)?;
            }
        }
    }
    Ok(page)
}

#[test]
fn the_manual_is_up_to_date() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/registers.md");
    let manual = manual().unwrap();
    if std::env::var_os("GOMOKU_BLESS").is_some() {
        std::fs::write(path, &manual).unwrap();
    }
    let saved = std::fs::read_to_string(path).unwrap();
    assert!(saved == manual, "run: GOMOKU_BLESS=1 cargo test -p gomoku-registers");
}

#[test]
fn no_two_registers_or_fields_overlap() {
    assert!(PAGES.windows(2).all(|pair| pair[0].base + PAGE_BYTES <= pair[1].base));
    for page in PAGES.iter().chain([&gomoku_registers::scorer::PAGE]) {
        let mut free = page.base;
        for register in page.registers {
            assert!(register.address >= free && register.address % 4 == 0, "{}", register.name);
            free = register.at(register.words);
            assert!(free <= page.base + PAGE_BYTES, "{}", register.name);
            let mut taken = 0;
            for field in register.fields {
                assert!(
                    field.shift + field.width <= 32 && taken & field.put(u32::MAX) == 0,
                    "{}",
                    field.name
                );
                taken |= field.put(u32::MAX);
            }
        }
    }
}
