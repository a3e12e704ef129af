//! The course: the small design in a file for each module, with some modules left to the student.
//!
//! Solutions are the exported modules, and skeletons are their comments and ports. Lab 6 is in C.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::Result;
use gomoku_files::{Generated, Owner, export};
use gomoku_kit::Game;
use gomoku_kit::components::AvalonScorer;
use gomoku_kit::move_scorer::values::{ATTACK, DEFENCE};
use gomoku_rtl::fit::Instance;
use gomoku_rtl::prelude::Block;
use gomoku_rtl::{verilog, with_large_stack};

use crate::component::{headers, vectors};
use crate::project::Design;
use crate::{Files, copied, folder};

/// The modules that each lab asks for.
const LABS: [(&str, &[&str]); 5] = [
    ("lab1", &["sync_counter", "timing"]),
    ("lab2", &["interpolator", "compositor"]),
    ("lab3", &["five_detector"]),
    ("lab4", &["scorer_slave"]),
    ("lab5", &["window_scorer", "line_scorer", "ranking"]),
];

const TABLE: &str = "logic_rom_bits_24_5";

/// Around the lines of `search.c` that its skeleton lacks.
const SOLUTION_MARKS: [&str; 2] = ["    /* SOLUTION */\n", "    /* END */\n"];

/// Each module's text by its name. The top is `name`, and the others have no prefix.
fn modules<B: Block + Default>(name: &str) -> BTreeMap<String, String> {
    let text = with_large_stack(|| verilog(name, B::default())).replace(&format!("{name}_"), "");
    let module = |text: &str| {
        let start = text.find("\nmodule ")?;
        let name = text[start + "\nmodule ".len()..].split([' ', '(']).next()?;
        let comment = text[..start].rfind("\n\n")?;
        Some((name.into(), text[comment..].trim_start().to_owned() + "\n"))
    };
    text.split_inclusive("\nendmodule").filter_map(module).collect()
}

fn skeleton(module: &str, text: &str) -> String {
    let instance = Instance { path: String::new(), module, text };
    let outputs = instance.ports().into_iter().filter(|port| !port.is_input);
    let body: String = outputs.map(|port| format!("    assign {} = 0;\n", port.name)).collect();
    // The first two lines name the Rust source, which the student does not have.
    let head = instance
        .head()
        .splitn(3, '\n')
        .last()
        .unwrap_or_default()
        .replace("output reg ", "output wire");
    format!(
        "{head}    // Replace these lines with your logic. An output may become a reg.\n{body}endmodule\n"
    )
}

/// `search.c` as the student gets it, and its solution.
fn search() -> [String; 2] {
    let ([start, end], text) = (SOLUTION_MARKS, include_str!("../../course/lab6/search.c"));
    let stub = |piece: &str| match piece.split_once(end) {
        Some((solution, rest)) => {
            let result = if solution.contains("return ") { "    return 0;\n" } else { "" };
            format!("    /* Your code goes here. */\n{result}{rest}")
        }
        None => piece.to_owned(),
    };
    [text.split(start).map(stub).collect(), text.replace(start, "").replace(end, "")]
}

/// For `$readmemh`: each position's 256 points, whether white is to move, and its eight best moves.
fn positions() -> String {
    let words =
        vectors::scored_positions(6).flat_map(|it| [it.points, vec![it.white.into()], it.moves]);
    words
        .map(|line| Vec::from_iter(line.iter().map(|word| format!("{word:x}"))).join(" ") + "\n")
        .collect()
}

/// Fills in the scorer's table, as cells of Markdown or as Verilog.
fn with_values(text: &str) -> String {
    [("ATTACK", &ATTACK[..]), ("DEFENCE", &DEFENCE)].iter().fold(
        text.into(),
        |text, (name, values)| {
            let list = |prefix, between| {
                Vec::from_iter(values.iter().map(|it| format!("{prefix}{it}"))).join(between)
            };
            text.replace(&format!("@{name}@"), &list("", " | "))
                .replace(&format!("@{name}_WORDS@"), &list("24'd", ", "))
        },
    )
}

/// A lab's Makefile, and its script for Questa.
fn scripts(lab: &str) -> Files {
    let questa = include_str!("../../course/questa.do").into();
    let makefile = format!("LAB = {lab}\ninclude ../lab.mk\n");
    vec![(format!("{lab}/Makefile"), makefile), (format!("{lab}/questa.do"), questa)]
}

/// The small design's project, with the student's modules in it.
fn quartus(folder: &Path) -> Result<Files> {
    let places = ["design", "lab1", "lab2", "lab3", "lab5"];
    let search =
        places.map(|it| format!("set_global_assignment -name SEARCH_PATH ../{it}\n")).concat();
    let mut files = Files::new();
    for (name, text) in Design::Video.files(None, &folder.join("quartus"))? {
        match name.as_str() {
            "gomoku_game.v" | "README.md" => {}
            "gomoku_de1_soc.v" => files.push((format!("design/{name}"), text)),
            "gomoku.qsf" => {
                let text =
                    text.replace("VERILOG_FILE ", "VERILOG_FILE ../design/") + "\n" + &search;
                files.push((format!("quartus/{name}"), text));
            }
            _ => files.push((format!("quartus/{name}"), text)),
        }
    }
    Ok(files)
}

/// `board` is the program that `make board` runs.
pub fn write(folder: &Path, board: &str) -> Result<()> {
    let mut given = copied!("course": "README.md", "Makefile", "lab.mk", "marks.vh",
        "lab1/README.md", "lab1/bench/bench.v", "lab2/README.md", "lab2/bench/bench.v",
        "lab3/README.md", "lab3/bench/bench.v", "lab4/README.md", "lab4/bench/bench.v",
        "lab5/README.md", "lab5/bench/bench.v", "lab6/README.md", "lab6/bench/bench.v",
        "lab6/Makefile", "lab6/questa.do", "lab6/search.h", "lab6/software.c", "lab6/bench/check.c",
        "lab6/bench/simulated.c", "lab6/bench/simulated.h");
    given.iter_mut().for_each(|(_, text)| *text = with_values(text));
    // A later export leaves these as they are.
    let mut owned = copied!("course": "lab1/board/pattern.v");
    let board = board.replace('$', "$$").replace('#', "\\#");
    owned
        .push(("settings.mk".into(), format!("# The virtual board's program.\nBOARD = {board}\n")));

    let (mut game, mut scorer) =
        (modules::<Game>("gomoku_game"), modules::<AvalonScorer>("gomoku_avalon_scorer"));
    for (lab, names) in LABS {
        for name in names {
            let text =
                game.remove(*name).or(scorer.remove(*name)).expect("the design has that module");
            owned.push((format!("{lab}/{name}.v"), skeleton(name, &text)));
            given.push((format!("solutions/{lab}/{name}.v"), text));
        }
        given.extend(scripts(lab));
    }
    // The window scorer's table would give its solution away.
    let table = game.remove(TABLE).expect("the design has that module");
    given.push((format!("solutions/lab5/{TABLE}.v"), table));
    given.extend(game.into_iter().map(|(name, text)| (format!("design/{name}.v"), text)));
    let [skeleton, solution] = search();
    owned.push(("lab6/search.c".into(), skeleton));
    let made = [
        ("solutions/lab6/search.c", solution),
        ("lab4/gomoku_scorer.h", headers::scorer()),
        ("lab5/bench/positions.hex", positions()),
        ("lab6/gomoku_scorer.h", headers::scorer()),
        ("lab6/gomoku_avalon_scorer.v", scorer["gomoku_avalon_scorer"].clone()),
    ];
    given.extend(made.map(|(name, text)| (name.into(), text)));
    let bridge = copied!("component": "bridge.h", "bridge.c");
    given.extend(bridge.into_iter().map(|(name, text)| (format!("lab6/{name}"), text)));
    given.extend(quartus(folder)?);

    let file = |(name, text)| folder::generated(name, text, "part of the course");
    let owned = owned.into_iter().map(|it| Generated { owner: Owner::User, ..file(it) });
    Ok(export(folder, given.into_iter().map(file).chain(owned).collect(), "")?)
}
