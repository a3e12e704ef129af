//! The C++ and the Rust that join a Verilated design to a [`Model`](crate::Model).

use gomoku_rtl::fit::Netlist;

use crate::Port;

/// The ports of module `name`.
pub(crate) fn ports<'a>(name: &'a str, verilog: &'a str) -> Vec<Port<'a>> {
    let ports = Netlist::new(name, verilog).instances[0].ports();
    ports
        .iter()
        .map(|port| Port { name: port.name, width: port.width, is_input: port.is_input })
        .collect()
}

/// The C functions of [`EntryPoints`](crate::EntryPoints), and `NAME_trace`, which opens a VCD file or with
/// no path closes it. A tick drives the `clocks`. Every port starts at 0, but for those of `high`.
pub(crate) fn cpp(name: &str, ports: &[Port], clocks: &[&str], high: &[&str]) -> String {
    let pointer = |&Port { name: port, width, .. }: &Port| {
        let clear = format!("*ports++ = std::memset(&top->{port}, 0, sizeof top->{port}); ");
        let set = high.contains(&port).then(|| format!("top->{port} = VL_MASK_Q({width}); "));
        clear + &set.unwrap_or_default()
    };
    let pointers: String = ports.iter().map(pointer).collect();
    let edges: String = clocks.iter().map(|clock| format!("top->{clock} = level; ")).collect();
    let macros = format!(
        "#include \"V{name}__Syms.h\"\n#define VERILATED V{name}\n#define ENTRY(what) {name}_##what\n\
         #define LIST_PORTS {pointers}\n#define SET_CLOCK(level) {edges}\n"
    );
    macros + include_str!("shim.h")
}

/// The design's [`Design`](crate::Design) constant, for a crate that links it.
pub fn rust(name: &str, verilog: &str) -> String {
    let (constant, ports) = (name.to_uppercase(), ports(name, verilog));
    format!(
        r#"unsafe extern "C" {{
    fn {name}_create(ports: *mut *mut c_void, unset: i32, seed: i32) -> *mut c_void;
    fn {name}_settle(top: *mut c_void);
    fn {name}_run(top: *mut c_void, cycles: u64);
    fn {name}_repeats(top: *mut c_void) -> bool;
    fn {name}_destroy(top: *mut c_void);
}}
/// Module `{name}`.
// SAFETY: these functions and this list come from one text.
pub static {constant}: Design = unsafe {{
    let entry_points = EntryPoints {{
        create: {name}_create,
        settle: {name}_settle,
        run: {name}_run,
        repeats: {name}_repeats,
        destroy: {name}_destroy,
    }};
    Design::new("{name}", concat!(env!("OUT_DIR"), "/{name}.v"), &{ports:?}, entry_points)
}};
"#
    )
}
