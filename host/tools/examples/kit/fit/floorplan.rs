//! Fixes the accelerator's block RAMs and multipliers on the stand-in. The placer would scatter each
//! block's over the chip, and the router could not then finish.

use std::ops::Range;

use anyhow::{Result, ensure};
use gomoku_rtl::accelerator::schedule::BANKS;
use serde_json::{Map, Value};

/// The sites in each of an ECP5-85k's rows of block RAMs (at y = 22, 46, 70 and 82) or of multipliers
/// (at y = 10, 34 and 58).
const ROW: Range<usize> = 0..52;

/// These of row 46 are for the vicinity tables, which feed every bank.
const MIDDLE: Range<usize> = 13..26;

/// The blocks whose RAMs lie along row 22.
const TOP_BLOCKS: [&str; 4] = ["vcf.", "scorer.lines.", "search.", "head."];

/// Four sites take nine columns, and two more columns part the chip's halves.
fn column(index: usize) -> usize {
    4 + index / 4 * 9 + if index < 28 { 0 } else { 2 }
}

fn ram(index: usize, y: usize) -> String {
    format!("X{}/Y{y}/EBR{}", column(index) + index % 4 * 2, index % 4)
}

fn multiplier(index: usize, y: usize) -> String {
    let number = [0, 1, 4, 5][index % 4];
    format!("X{}/Y{y}/MULT18_{number}", column(index) + number)
}

/// Gives `sites` to the cells of one `kind` under each of `paths` in turn, in the order of their own
/// names. Any cells that are left over are the placer's.
fn place(
    cells: &mut Map<String, Value>,
    kind: &str,
    paths: impl IntoIterator<Item = impl AsRef<str>>,
    mut sites: impl Iterator<Item = String>,
) -> Result<()> {
    for path in paths {
        let path = path.as_ref();
        let is_chosen = |name: &str, cell: &Value| name.contains(path) && cell["type"] == kind;
        let mut chosen: Vec<_> =
            cells.iter_mut().filter(|(name, cell)| is_chosen(name, cell)).collect();
        ensure!(!chosen.is_empty(), "the floorplan names {path}, but no {kind} has that name");
        // A multiplier's name ends in its place in the Verilog, so those with one input come together.
        chosen.sort_by_key(|&(name, _)| (name.split_once(':').map(|(_, line)| line), name));
        for ((_, cell), site) in chosen.into_iter().zip(&mut sites) {
            cell["attributes"]["BEL"] = site.into();
        }
    }
    Ok(())
}

/// Adds the sites to Yosys's `cells`. The banks run along the two lowest rows, and back along the next.
pub fn constrain(cells: &mut Map<String, Value>) -> Result<()> {
    let banks = (0..BANKS).map(|bank| format!("scorer.banks_{bank}."));
    let lowest = ROW.flat_map(|index| [70, 82].map(|y| ram(index, y)));
    let next = ROW.rev().filter(|index| !MIDDLE.contains(index)).map(|index| ram(index, 46));
    place(cells, "DP16KD", banks, lowest.chain(next))?;
    place(cells, "DP16KD", ["scorer.vicinities_"], MIDDLE.map(|index| ram(index, 46)))?;
    place(cells, "DP16KD", TOP_BLOCKS, ROW.map(|index| ram(index, 22)))?;

    let upper = (10..42).map(|index| multiplier(index, 34));
    let lower = (6..42).rev().map(|index| multiplier(index, 58));
    place(cells, "MULT18X18D", ["neurons_"], upper.chain(lower))
}
