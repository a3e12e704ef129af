//! Cyclone V area by block: the logic from Yosys's `synth_intel_alm`, and the memories from our count.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use gomoku_rtl::fit::{self, Instance, Memory, Netlist, Style, is_within};
use serde_json::Value;

use super::{Figure, Tools};
use crate::project::Design;

/// Each row of the report, and the instances that count towards it without their listed parts.
type Blocks = &'static [(&'static str, &'static [&'static str])];

const SMALL: Blocks = &[("game", &[""]), ("video", &["video"])];
const FULL: Blocks = &[
    ("bus, system and audio", &[""]),
    ("video", &["video"]),
    ("accelerator page", &["accelerator"]),
    ("lines and banks", &["accelerator.scorer"]),
    ("accumulators", &["accelerator.scorer.accumulators"]),
    ("head", &["accelerator.head"]),
    ("move selection", &["accelerator.selector"]),
    ("search", &["accelerator.search"]),
    ("VCF pipeline", &["accelerator.vcf"]),
];

const COLUMNS: [&str; 8] =
    ["ALMs", "M10K", "least DSP", "most DSP", "ALUTs", "MLABs", "multipliers", "registers"];
type AreaRow = [u64; COLUMNS.len()];

#[derive(Default)]
struct Cells {
    aluts: u64,
    registers: u64,
    /// Of 9, 18 and 27 bits.
    multipliers: [u64; 3],
    summed_pairs: u64,
    m10ks: u64,
    mlabs: u64,
}

impl Cells {
    /// An inverter counts as a whole ALUT.
    fn add_logic(&mut self, statistics: &Value, module: &str) -> Result<()> {
        let cells = statistics["modules"][format!("\\{module}")]["num_cells_by_type"].as_object();
        for (kind, number) in cells.with_context(|| format!("Yosys has no figures for {module}"))? {
            let number = number.as_u64().unwrap_or(0);
            match kind.strip_prefix("MISTRAL_").unwrap_or_default() {
                cell if cell.starts_with("ALUT") || cell == "NOT" => self.aluts += number,
                "FF" => self.registers += number,
                "MUL9X9" => self.multipliers[0] += number,
                "MUL18X18" => self.multipliers[1] += number,
                "MUL27X27" => self.multipliers[2] += number,
                _ => ensure!(
                    kind.contains("gomoku_") || kind == "$scopeinfo",
                    "Yosys left {kind} cells"
                ),
            }
        }
        Ok(())
    }

    fn add_memory(&mut self, memory: &Memory) {
        self.m10ks += memory.m10ks();
        self.mlabs += memory.mlabs();
        self.aluts += memory.joining_aluts();
    }

    fn row(&self) -> AreaRow {
        let Self { aluts, registers, multipliers, summed_pairs, m10ks, mlabs } = *self;
        let (alms, [least, most]) = (fit::alms(aluts, mlabs), fit::dsps(multipliers, summed_pairs));
        [alms, m10ks, least, most, aluts, mlabs, multipliers.iter().sum(), registers]
    }
}

/// The rows for `block`: those of `blocks` within it, and one for the rest if it is not listed.
fn rows<'a>(
    netlist: &'a Netlist,
    block: &'a str,
    blocks: Blocks,
) -> Result<Vec<(&'a str, Vec<&'a Instance<'a>>)>> {
    let find = |path: &str| {
        let found = netlist.instances.iter().find(|instance| instance.path == path);
        found.with_context(|| {
            format!("{path} has gone from the design: update the rows in {}", file!())
        })
    };
    let mut rows = Vec::new();
    if !blocks.iter().any(|(_, paths)| paths.contains(&block)) {
        rows.push((block, vec![find(block)?]));
    }
    for &(name, paths) in blocks {
        let within = paths.iter().filter(|path| is_within(path, block));
        rows.push((name, within.map(|path| find(path)).collect::<Result<_>>()?));
    }
    rows.retain(|(_, roots)| !roots.is_empty());
    Ok(rows)
}

/// The Verilog of `block` with its memories as black boxes, so that Yosys cannot choose their blocks.
fn logic_alone(netlist: &Netlist, block: &str, memories: &[Memory]) -> String {
    let module = |instance: &Instance| {
        let is_here =
            |memory: &Memory| memory.path == instance.path && memory.style != Style::Logic;
        if !memories.iter().any(is_here) {
            return format!("{}\n", instance.text);
        }
        format!("(* blackbox *)\n{}endmodule\n", instance.head())
    };
    let within = netlist.instances.iter().filter(|instance| is_within(&instance.path, block));
    within.map(module).collect::<BTreeSet<_>>().into_iter().collect()
}

fn print(name: &str, cells: impl IntoIterator<Item = impl std::fmt::Display>) {
    let cells: String = cells.into_iter().map(|cell| format!("{cell:>12}")).collect();
    println!("{name:<26}{cells}");
}

/// Prints the table for `block`, and gives the figures that have a budget.
pub fn report(
    tools: &Tools,
    netlist: &Netlist,
    block: &Instance,
    design: Design,
) -> Result<Vec<Figure>> {
    let blocks = if design == Design::Full { FULL } else { SMALL };
    let (rows, memories) = (rows(netlist, &block.path, blocks)?, netlist.memories());
    let roots: Vec<_> = rows.iter().flat_map(|(_, roots)| roots).collect();
    let kept: Vec<_> = roots.iter().map(|root| root.module).collect();
    let script = format!(
        "proc
select -assert-none t:$*latch*
setattr -mod -set keep_hierarchy 1 {}
synth_intel_alm -family cyclonev -top {} -nobram -nolutram -noiopad -noclkbuf
tee -q -o area.json stat -json",
        kept.join(" "),
        block.module
    );
    tools.yosys("area", &logic_alone(netlist, &block.path, &memories), block.module, &script)?;
    let statistics = tools.json("area.json")?;
    let owner = |path: &str| {
        let above = roots.iter().filter(|root| is_within(path, &root.path));
        above.max_by_key(|root| root.path.len()).map(|root| root.module)
    };

    println!("Estimated Cyclone V area, each block optimised on its own; no latch\n");
    print("", COLUMNS);
    let mut total = AreaRow::default();
    for (name, roots) in &rows {
        let mut cells = Cells::default();
        for root in roots {
            cells.add_logic(&statistics, root.module)?;
            let own = memories.iter().filter(|memory| owner(&memory.path) == Some(root.module));
            own.for_each(|memory| cells.add_memory(memory));
            let own = netlist.instances.iter().filter(|it| owner(&it.path) == Some(root.module));
            cells.summed_pairs += own.map(Instance::summed_pairs).sum::<u64>();
        }
        let row = cells.row();
        print(name, row);
        total = std::array::from_fn(|column| total[column] + row[column]);
    }
    println!();
    print("total", total);
    println!();
    Ok(vec![Figure::Alms(total[0]), Figure::M10k(total[1]), Figure::Dsp([total[2], total[3]])])
}
