//! Replays a recorded run under Icarus Verilog.

use std::fmt::Write;
use std::process::Command;
use std::{fs, io};

use crate::{Design, Port, failure_path};

/// `values` has every port's value just before each rising edge, one cycle after another.
/// `options` go to `iverilog`. A failed run leaves its files in `target/failures`.
pub(crate) fn replay(design: &Design, values: &[u64], options: &[&str]) -> io::Result<()> {
    let folder = failure_path(&format!("icarus-{}{}", design.name, options.concat()))?;
    fs::create_dir_all(&folder)?;
    let cycles = values.len() / design.ports.len();
    let words: String = values.iter().map(|value| format!("{value:x}\n")).collect();
    fs::write(folder.join("ports.hex"), words)?;
    fs::write(folder.join("bench.v"), bench(design, cycles))?;
    let run = |command: &mut Command| {
        let output = command.current_dir(&folder).output().map_err(|error| {
            io::Error::other(format!("cannot run {:?}: {error}", command.get_program()))
        })?;
        io::Result::Ok(
            String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
        )
    };
    let mut compile = Command::new("iverilog");
    let output = run(compile.args(options).args(["-o", "bench.vvp", "bench.v", design.verilog]))?
        + &run(Command::new("vvp").args(["-n", "bench.vvp"]))?;
    if !output.contains(&format!("{cycles} cycles agree")) {
        return Err(io::Error::other(format!("{output}in {}", folder.display())));
    }
    fs::remove_dir_all(folder)
}

/// A Verilog bench that drives the inputs of `ports.hex` and compares the outputs.
fn bench(design: &Design, cycles: usize) -> String {
    let (mut declarations, mut drives, mut checks) = <(String, String, String)>::default();
    let ports = design.ports.iter().enumerate().filter(|(_, port)| port.name != "clock");
    for (index, &Port { name, width, is_input }) in ports {
        let recorded =
            format!("recorded[cycle * {} + {index}][{}:0]", design.ports.len(), width - 1);
        if is_input {
            let _ = writeln!(declarations, "reg [{}:0] {name} = 0;", width - 1);
            let _ = writeln!(drives, "{name} = {recorded};");
        } else {
            let _ = writeln!(declarations, "wire [{}:0] {name};", width - 1);
            let _ = writeln!(
                checks,
                "if ({name} !== {recorded}) begin $display(\"cycle %0d: {name} is %b, not %b\", \
                 cycle, {name}, {recorded}); $finish; end"
            );
        }
    }
    let connections: Vec<_> = design.ports.iter().map(|it| format!(".{0}({0})", it.name)).collect();
    format!(
        "module bench;
reg clock = 0;
{declarations}{name} tested ({connections});
reg [63:0] recorded [0:{last}];
integer cycle;
initial begin
$readmemh(\"ports.hex\", recorded);
for (cycle = 0; cycle < {cycles}; cycle = cycle + 1) begin
{drives}#1;
{checks}clock = 1;
#1 clock = 0;
end
$display(\"%0d cycles agree\", cycle);
end
endmodule
",
        name = design.name,
        connections = connections.join(", "),
        last = cycles * design.ports.len() - 1,
    )
}
