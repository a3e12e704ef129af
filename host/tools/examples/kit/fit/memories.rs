//! The list of memories, which needs no tool.

use std::collections::BTreeMap;

use gomoku_rtl::fit::{Memory, Netlist, Style, is_within};

use super::Figure;

/// The path with no array's index in it, so that like memories share a row.
fn without_indices(path: &str) -> String {
    let name = |name: &str| match name.rsplit_once('_') {
        Some((array, index)) if index.parse::<u32>().is_ok() => format!("{array}_*"),
        _ => name.to_owned(),
    };
    path.split('.').map(name).collect::<Vec<_>>().join(".")
}

/// Prints the memories within `block`, and gives their M10K blocks.
pub fn report(netlist: &Netlist, block: &str) -> Figure {
    let mut memories = netlist.memories();
    memories.retain(|memory| is_within(&memory.path, block));
    let mut rows: BTreeMap<_, Vec<&Memory>> = BTreeMap::new();
    for memory in &memories {
        let key = (without_indices(&memory.path), memory.depth, memory.width, memory.style);
        rows.entry(key).or_default().push(memory);
    }
    let print = |name: &str, shape: &str, style: &str, memories: &[&Memory]| {
        let sum = |of: fn(&Memory) -> u64| memories.iter().copied().map(of).sum::<u64>();
        let (copies, m10ks, mlabs) = (memories.len(), sum(Memory::m10ks), sum(Memory::mlabs));
        println!("{name:<48}{shape:>12}{style:>10}{copies:>8}{m10ks:>7}{mlabs:>7}");
        m10ks
    };
    println!(
        "{:<48}{:>12}{:>10}  copies   M10K  MLABs",
        "Memories, as Quartus should place them", "words", "style"
    );
    for ((name, depth, width, style), copies) in &rows {
        let style = match style {
            Style::M10k => "M10K",
            Style::Mlab => "MLAB",
            Style::Logic => "logic",
            Style::Unmarked => "unmarked",
        };
        print(name, &format!("{depth} x {width}"), style, copies);
    }
    let m10ks = print("total", "", "", &Vec::from_iter(&memories));
    println!();
    Figure::M10k(m10ks)
}
