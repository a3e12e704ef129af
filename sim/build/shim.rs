//! The C++ and the Rust that join a Verilated design to `Model`.

/// The name and width of each port of module `name`, from rust-hdl's declarations.
fn ports<'a>(name: &str, verilog: &'a str) -> Vec<(&'a str, u32)> {
    let head = format!("module {name}(");
    let module = verilog.lines().skip_while(|line| !line.starts_with(&head));
    let declarations = module
        .take_while(|line| !line.starts_with("endmodule"))
        .map(str::trim)
        .filter(|line| line.starts_with("input ") || line.starts_with("output "));
    let port = |line: &'a str| {
        let top_bit =
            line.split_once('[').and_then(|(_, rest)| rest.split(':').next()?.parse().ok());
        Some((line.strip_suffix(';')?.rsplit(' ').next()?, top_bit.unwrap_or(0) + 1))
    };
    declarations.filter_map(port).collect()
}

/// C functions that make, clock and free the design.
pub fn cpp(name: &str, verilog: &str) -> String {
    let pointers: String = ports(name, verilog)
        .iter()
        .map(|(port, _)| format!("    *ports++ = &top->{port};\n"))
        .collect();
    format!(
        r#"#include "V{name}.h"
extern "C" void* {name}_create(void** ports) {{
    VerilatedContext* context = new VerilatedContext;
    context->threads(1);
    V{name}* top = new V{name}(context);
{pointers}    return top;
}}
extern "C" void {name}_settle(V{name}* top) {{ top->eval(); }}
extern "C" void {name}_run(V{name}* top, uint64_t cycles) {{
    while (cycles--) {{
        top->clock = 0;
        top->eval();
        top->clock = 1;
        top->eval();
    }}
}}
extern "C" void {name}_destroy(V{name}* top) {{
    VerilatedContext* context = top->contextp();
    Verilated::threadContextp(context);
    delete top;
    delete context;
}}
"#
    )
}

/// The design's `Design` constant.
pub fn rust(name: &str, verilog: &str) -> String {
    let (constant, ports) = (name.to_uppercase(), ports(name, verilog));
    format!(
        r#"unsafe extern "C" {{
    fn {name}_create(ports: *mut *mut c_void) -> *mut c_void;
    fn {name}_settle(top: *mut c_void);
    fn {name}_run(top: *mut c_void, cycles: u64);
    fn {name}_destroy(top: *mut c_void);
}}
/// Module `{name}`.
pub static {constant}: Design = Design {{
    name: "{name}",
    verilog: concat!(env!("OUT_DIR"), "/{name}.v"),
    ports: &{ports:?},
    create: {name}_create,
    settle: {name}_settle,
    run: {name}_run,
    destroy: {name}_destroy,
}};
"#
    )
}
