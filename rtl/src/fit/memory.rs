//! The blocks that Quartus gives a memory.

use super::netlist::{Instance, Netlist};

/// The shapes of an M10K, as words and bits. With two true ports it lacks the first.
const M10K_SHAPES: [(u64, u64); 6] =
    [(256, 40), (512, 20), (1024, 10), (2048, 5), (4096, 2), (8192, 1)];
const MLAB_SHAPE: (u64, u64) = (32, 20);

/// What a memory asks to be made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// M10K blocks.
    M10k,
    /// MLABs.
    Mlab,
    /// ALUTs, which are counted with the rest of the logic.
    Logic,
    /// It does not say, or asks for MLABs with a result that they cannot give. Quartus then takes
    /// M10K blocks for even the smallest.
    Unmarked,
}

/// An array or a table in the Verilog.
#[derive(Clone, Debug)]
pub struct Memory {
    /// The instance that holds it.
    pub path: String,
    /// Its words.
    pub depth: u64,
    /// The bits of a word.
    pub width: u64,
    /// What it asks to be made of.
    pub style: Style,
    true_dual_port: bool,
    max_depth: Option<u64>,
}

/// The lengths of the ranges in a declaration.
fn ranges(declaration: &str) -> Vec<u64> {
    let length = |range: &str| {
        let (first, last) = range.split_once(']')?.0.split_once(':')?;
        Some(first.parse::<u64>().ok()?.abs_diff(last.parse().ok()?) + 1)
    };
    declaration.split('[').skip(1).filter_map(length).collect()
}

impl Netlist<'_> {
    /// Every memory, once for each instance.
    pub fn memories(&self) -> Vec<Memory> {
        self.instances.iter().flat_map(Memory::all_in).collect()
    }
}

impl Memory {
    fn all_in(instance: &Instance) -> Vec<Self> {
        let lines = instance.text.lines().map(str::trim);
        let arrays = lines.filter_map(|line| Self::array(instance, line));
        arrays.chain(Self::case_table(instance)).collect()
    }

    fn unmarked(instance: &Instance, depth: u64, width: u64) -> Self {
        let path = instance.path.clone();
        Self { path, depth, width, style: Style::Unmarked, true_dual_port: false, max_depth: None }
    }

    fn array(instance: &Instance, line: &str) -> Option<Self> {
        let (attributes, declaration) = line.split_once("*) ").unwrap_or(("", line));
        let declaration = declaration.strip_prefix("reg").filter(|rest| rest.ends_with("];"))?;
        let (head, _) = declaration.rsplit_once('[').filter(|_| !declaration.contains('='))?;
        let name = head.trim_end().rsplit([' ', ']']).next()?;
        let ranges = ranges(declaration);
        let (&depth, width) = ranges.split_last()?;
        let is_write = |line: &&str| {
            line.split_once("<=").is_some_and(|(target, _)| target.contains(&format!("{name}[")))
        };
        let style = match attributes.split('"').nth(1) {
            Some("M10K" | "M10K, no_rw_check") => Style::M10k,
            Some("MLAB, no_rw_check") => Style::Mlab,
            Some("logic") => Style::Logic,
            _ => Style::Unmarked,
        };
        let limit = attributes.split_once("max_depth = ");
        Some(Self {
            style,
            true_dual_port: instance.text.lines().filter(is_write).count() > 1,
            max_depth: limit.and_then(|(_, number)| number.trim().parse().ok()),
            ..Self::unmarked(instance, depth, width.iter().product())
        })
    }

    /// rust-hdl's `ROM`, in which Quartus recognises a memory.
    fn case_table(instance: &Instance) -> Option<Self> {
        instance.text.split_once("always @*\n")?.1.trim_start().strip_prefix("case (address)")?;
        let ports = instance.ports();
        let bits = |name| ports.iter().find(|port| port.name == name).map(|port| port.width);
        Some(Self::unmarked(instance, 1 << bits("address")?, bits("data")?.into()))
    }

    /// Quartus takes the shallowest shape that is as deep as the memory, or else the deepest.
    fn shape(&self) -> (u64, u64) {
        if self.style == Style::Mlab {
            return MLAB_SHAPE;
        }
        let wanted = self.depth.min(self.max_depth.unwrap_or(u64::MAX));
        let [.., deepest] = M10K_SHAPES;
        let mut shapes = M10K_SHAPES.into_iter().skip(self.true_dual_port.into());
        shapes.find(|&(depth, _)| depth >= wanted).unwrap_or(deepest)
    }

    /// The blocks in depth and in width.
    fn tiles(&self) -> (u64, u64) {
        let (depth, width) = self.shape();
        match self.style {
            Style::Logic => (0, 0),
            _ => (self.depth.div_ceil(depth), self.width.div_ceil(width)),
        }
    }

    /// Its M10K blocks. No two memories are taken to share one.
    pub fn m10ks(&self) -> u64 {
        let (deep, wide) = self.tiles();
        if self.style == Style::Mlab { 0 } else { deep * wide }
    }

    /// Its MLABs.
    pub fn mlabs(&self) -> u64 {
        let (deep, wide) = self.tiles();
        if self.style == Style::Mlab { deep * wide } else { 0 }
    }

    /// The ALUTs that join blocks in depth: for each port, a write enable for each block
    /// and a tree of four-way multiplexers for each bit.
    pub fn joining_aluts(&self) -> u64 {
        let ports = 1 + u64::from(self.true_dual_port);
        match self.tiles() {
            (0 | 1, _) => 0,
            (deep, _) => ports * (deep + self.width * (deep - 1).div_ceil(3)),
        }
    }
}
