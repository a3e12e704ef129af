//! Fault injection: puts every fault of `faults.txt` into the exported Verilog, each behind a switch,
//! so that one build serves them all. `GOMOKU_FAULT` picks one by its number, or none by 0.

use anyhow::{Context, Result, ensure};

/// A replacement need not be as wide as what it replaces.
const SWITCH: &str = r#"    /* verilator lint_off WIDTH */
    integer planted;
    initial planted = $c32("atoi(getenv(\"GOMOKU_FAULT\"))");
"#;

struct Fault {
    /// The Verilog before the expression, the expression, and what follows it.
    place: [&'static str; 3],
    replacement: &'static str,
}

impl Fault {
    fn read(line: &'static str) -> Option<Self> {
        let [_, _, place, replacement] = line.split(" :: ").collect::<Vec<_>>().try_into().ok()?;
        let place = place.split('`').collect::<Vec<_>>().try_into().ok()?;
        Some(Self { place, replacement })
    }

    /// Wraps the expression wherever `module` has it.
    fn plant(&self, number: usize, module: &mut String) {
        let [before, expression, _] = &self.place;
        for (at, _) in module.clone().rmatch_indices(&self.place.concat()) {
            let start = at + before.len();
            module.insert(start + expression.len(), ')');
            module.insert_str(start, &format!("(planted == {number} ? ({}) : ", self.replacement));
        }
    }
}

/// # Errors
/// If a fault's Verilog is in none of the designs, as after a change to that block.
pub fn plant(designs: &mut [(&str, String)]) -> Result<()> {
    let lines = include_str!("faults.txt").lines().filter(|line| !line.starts_with('#'));
    let faults = lines.map(|line| Fault::read(line).with_context(|| format!("cannot read {line}")));
    let faults = faults.collect::<Result<Vec<_>>>()?;
    for (_, verilog) in designs.iter_mut() {
        let modules = verilog.split_inclusive("endmodule").map(|intact| {
            let mut module = intact.to_owned();
            faults.iter().zip(1..).for_each(|(fault, number)| fault.plant(number, &mut module));
            match module == intact {
                true => module,
                false => module.replacen("\n);\n", &format!("\n);\n{SWITCH}"), 1),
            }
        });
        *verilog = modules.collect();
    }
    for (fault, number) in faults.iter().zip(1..) {
        let planted =
            |(_, verilog): &(_, String)| verilog.contains(&format!("planted == {number} "));
        ensure!(designs.iter().any(planted), "no design has {}", fault.place.concat());
    }
    Ok(())
}
