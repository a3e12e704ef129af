//! Cyclone V area by block, from Yosys's `synth_intel_alm`.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{TOP, Tools};

/// Each row of the report, and the modules that count towards it without their listed parts.
const BLOCKS: [(&str, &[&str]); 9] = [
    ("bus, system and audio", &[""]),
    ("video", &["$video"]),
    ("accelerator page", &["$accelerator"]),
    ("board and line cutting", &["$accelerator$scorer$black", "$accelerator$scorer$white"]),
    ("classifiers and router", &["$accelerator$scorer$router"]),
    ("banks", &["$accelerator$scorer"]),
    ("move selection", &["$accelerator$scorer$selector"]),
    ("evaluation", &["$accelerator$scorer$evaluator"]),
    ("search unit", &["$accelerator$search"]),
];

/// Each column, and how the names of its cells begin. An inverter counts as a whole ALUT.
const COLUMNS: [(&str, &[&str]); 5] = [
    ("ALUTs", &["MISTRAL_ALUT", "MISTRAL_NOT"]),
    ("M10K", &["MISTRAL_M10K"]),
    ("DSP", &["MISTRAL_MUL"]),
    ("registers", &["MISTRAL_FF"]),
    ("MLAB bits", &["MISTRAL_MLAB"]),
];

/// The most of the first three columns.
const BUDGET: [u64; 3] = [40_000, 300, 60];

type Row = [u64; COLUMNS.len()];

fn count(statistics: &Value, modules: &[&str]) -> Result<Row> {
    let mut row = Row::default();
    for module in modules {
        let cells = statistics["modules"][format!("\\{TOP}{module}")]["num_cells_by_type"]
            .as_object()
            .with_context(|| format!("Yosys has no figures for {TOP}{module}"))?;
        for (kind, number) in cells {
            let is = |starts: &[&str]| starts.iter().any(|start| kind.starts_with(start));
            match COLUMNS.iter().position(|(_, starts)| is(starts)) {
                Some(column) => row[column] += number.as_u64().unwrap_or(0),
                None => ensure!(is(&[TOP, "$scopeinfo"]), "Yosys left cells of type {kind}"),
            }
        }
    }
    Ok(row)
}

fn print(name: &str, cells: impl IntoIterator<Item = impl std::fmt::Display>) {
    let cells: String = cells.into_iter().map(|cell| format!("{cell:>11}")).collect();
    println!("{name:<26}{cells}");
}

/// Prints the table and returns what is over budget.
pub fn report(tools: &Tools) -> Result<Vec<String>> {
    let modules = BLOCKS.iter().flat_map(|(_, modules)| *modules);
    let kept: Vec<_> = modules.map(|module| format!("{TOP}{module}")).collect();
    let script = format!(
        "proc
select -assert-none t:$*latch*
setattr -mod -set keep_hierarchy 1 {}
synth_intel_alm -family cyclonev -top {TOP} -noiopad -noclkbuf
tee -q -o area.json stat -json",
        kept.join(" ")
    );
    tools.yosys("area", &script)?;
    let statistics = tools.json("area.json")?;

    println!("Cyclone V area from Yosys, each block optimised on its own; no latch\n");
    print("", COLUMNS.map(|(name, _)| name));
    let (mut total, mut without_search) = (Row::default(), Row::default());
    for (name, modules) in BLOCKS {
        let row = count(&statistics, modules)?;
        print(name, row);
        // The search unit is the last row.
        without_search = total;
        total = std::array::from_fn(|column| total[column] + row[column]);
    }
    println!();
    print("without the search unit", without_search);
    print("whole design", total);
    print("budget", BUDGET);
    println!();
    let over = (0..BUDGET.len()).filter(|&column| total[column] > BUDGET[column]);
    Ok(over.map(|column| format!("{} {}", total[column], COLUMNS[column].0)).collect())
}
