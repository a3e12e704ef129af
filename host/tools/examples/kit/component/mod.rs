//! The files of the Platform Designer components.

pub mod headers;
pub mod vectors;

use gomoku_kit::components::{AvalonAccelerator, AvalonScorer, AvalonVideo};
use gomoku_rtl::prelude::Block;
use gomoku_rtl::{verilog, with_large_stack};

use crate::{Files, copied};

const INTERRUPT: &str = "
add_interface irq interrupt end
set_interface_property irq associatedAddressablePoint avs
set_interface_property irq associatedClock clock
set_interface_property irq associatedReset reset
add_interface_port irq irq irq Output 1
";

const VGA: &str = "
add_interface vga conduit end
foreach {name width} {clk 1 hs 1 vs 1 blank_n 1 sync_n 1 r 8 g 8 b 8} {
    add_interface_port vga vga_$name $name Output $width
}
";

/// A component's Verilog and its `_hw.tcl`, which ends with its `interfaces` other than the slave.
fn component<B: Block + Default>(about: [&str; 4], interfaces: &str) -> Files {
    let keys = ["@NAME@", "@VERSION@", "@TITLE@", "@DESCRIPTION@"].into_iter().zip(about);
    let template = include_str!("../../../component/template_hw.tcl").to_owned();
    let (name, tcl) = (about[0], keys.fold(template, |text, (key, it)| text.replace(key, it)));
    vec![
        (format!("{name}.v"), with_large_stack(|| verilog(name, B::default()))),
        (format!("{name}_hw.tcl"), tcl + interfaces),
    ]
}

pub fn files() -> Files {
    let searches = "Evaluates Gomoku positions with a small network, and searches them";
    let ranks = "Ranks the eight best moves of a Gomoku position";
    let draws = "Draws a Gomoku board and text on VGA";
    let made = [
        ("gomoku.h", headers::accelerator()),
        ("gomoku_tables.h", headers::tables()),
        ("gomoku_scorer.h", headers::scorer()),
        ("gomoku_video.h", headers::video()),
        ("scorer.vectors", vectors::scorer()),
        ("video.vectors", vectors::video()),
    ];
    [
        component::<AvalonAccelerator>(
            ["gomoku_accelerator", "2.0", "Gomoku accelerator", searches],
            "",
        ),
        component::<AvalonScorer>(
            ["gomoku_avalon_scorer", "1.0", "Gomoku move scorer", ranks],
            INTERRUPT,
        ),
        component::<AvalonVideo>(["gomoku_avalon_video", "1.0", "Gomoku video", draws], VGA),
        made.map(|(name, text)| (name.into(), text)).into(),
        copied!("component": "README.md", "bridge.h", "bridge.c", "points.h", "best_move.c",
            "score_moves.c", "show_moves.c", "simulate.cpp", "simulate.sh", "vectors_bench.v"),
    ]
    .concat()
}
