# shellcheck shell=bash
# The builds for a browser. The caller sets $root, the top of the checkout.

# shellcheck source=scripts/lib/setup.sh
source "${root:?}/scripts/lib/setup.sh"

web_target=wasm32-unknown-unknown
web_bindings=$target/web-bindings
web_packages=(--package gomoku-web --package gomoku-web-engine --package gomoku-web-picture)

# web_cargo SUBCOMMAND ARGS...: cargo on the modules. The search needs a native thread's stack.
web_cargo() {
    need_target "$web_target"
    RUSTFLAGS="-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=8388608" \
        workspace_cargo "$1" "${web_packages[@]}" --lib --target "$web_target" "${@:2}"
}

# Leaves the three modules, their JavaScript and their types in $web_bindings. They are linked apart, so
# that the first picture waits for neither the engine nor the VGA picture's fonts.
build_modules() {
    local part
    web_cargo build --quiet --profile web
    for part in "" _engine _picture; do
        workspace_cargo run --quiet --profile once --package gomoku-web --features bind --example bind -- \
            "$target/$web_target/web/gomoku_web$part.wasm" "gomoku$part" "$web_bindings"
    done
}

# build_video DIR: writes video.js and video.wasm there.
build_video() {
    local work=$target/web-video include
    need_verilator
    include=$(verilator --getenv VERILATOR_ROOT)/include
    rm -rf "$work"
    kit verilog --part video "$work"
    verilator -f "$root/sim/bench/src/flags.txt" -Wno-lint --top-module gomoku_video --Mdir "$work" "$work/gomoku_video.v" >&2
    local compile=(em++ -c -std=c++17 -w -DVL_IGNORE_UNKNOWN_ARCH -I"$work" -I"$include" -I"$include/vltstd")
    # What Verilator calls slow runs once, and an optimiser would take minutes over it.
    cat "$work"/*__Slow.cpp >"$work/once.cc"
    rm "$work"/*__Slow.cpp
    cat "$work"/*.cpp "$include"/verilated{,_threads}.cpp "$root/host/web/video/pins.cpp" >"$work/often.cc"
    "${compile[@]}" -O0 "$work/once.cc" -o "$work/once.o"
    "${compile[@]}" -O2 "$work/often.cc" -o "$work/often.o"
    # From -O2 the link runs wasm-opt, which fails in some packages of Emscripten.
    em++ -O1 "$work"/{once,often}.o -o "$1/video.js" -sEXPORT_ES6 -sMODULARIZE -sENVIRONMENT=worker \
        -sEXPORTED_RUNTIME_METHODS=HEAPU8 -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
}
