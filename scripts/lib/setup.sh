# shellcheck shell=bash
# Finds or installs the tools that a build needs, without root. The caller sets $root, the top of
# the checkout.

# shellcheck source=scripts/lib/debian.sh
source "${root:?}/scripts/lib/debian.sh"

target=${CARGO_TARGET_DIR:-$root/target}

need_rust() {
    command -v cc >/dev/null || die "please install a C compiler (on Debian: sudo apt-get install g++)"
    command -v cargo >/dev/null || export PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin
    if ! command -v cargo >/dev/null; then
        say "Installing Rust with rustup"
        need_program curl curl
        curl --proto '=https' -fsS https://sh.rustup.rs | sh -s -- -y -q --no-modify-path >&2
        command -v cargo >/dev/null || die "cannot install Rust; see https://rustup.rs"
    fi
    local oldest
    oldest=$(sed -n 's/^rust-version = "1\.\(.*\)"/\1/p' "$root/Cargo.toml")
    (($(cargo --version | cut -d. -f2) >= oldest)) ||
        die "this needs Rust 1.$oldest or later: run 'rustup update stable', or see https://rustup.rs"
}

# need_target TARGET: Rust's standard library for another system.
need_target() {
    need_rust
    [[ -d $(rustc --print target-libdir --target "$1") ]] || rustup --quiet target add "$1" >&2 ||
        die "Rust has no library for $1. Run: rustup target add $1"
}

# Whether the Verilator on the PATH is version 5 or later.
have_verilator() {
    [[ $(verilator --version 2>/dev/null) =~ ^Verilator\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 5))
}

need_verilator() {
    command -v "${CXX:-c++}" >/dev/null ||
        die "please install a C++ compiler (on Debian: sudo apt-get install g++)"
    have_verilator && return
    local unpacked=$cache/verilator arch
    if [[ ! -e $unpacked/complete ]]; then
        command -v apt-get >/dev/null ||
            die "please install Verilator 5 (dnf install verilator, pacman -S verilator or brew install verilator)"
        say "Unpacking Verilator into $unpacked"
        arch=$(dpkg --print-architecture)
        unpack "$arch" "$unpacked" verilator
        # The package's front end is a Perl script that looks for the rest under /usr.
        mkdir -p "$unpacked/bin"
        ln -sf ../usr/bin/verilator_bin "$unpacked/bin/verilator"
        touch "$unpacked/complete"
    fi
    export PATH=$unpacked/bin:$PATH VERILATOR_ROOT=$unpacked/usr/share/verilator
    have_verilator || die "this system's Verilator package is older than 5: see https://verilator.org/guide/latest/install.html"
}

# Unpacks the libraries that the window loads under X11, if any is missing. If that fails, the
# program says so and plays in the terminal.
want_window_libraries() {
    [[ ${DISPLAY-} && ! ${WAYLAND_DISPLAY-} ]] && command -v apt-get >/dev/null || return 0
    (($(/sbin/ldconfig -p | grep -oE 'lib(xkbcommon-x11|Xcursor|Xi|X11-xcb)\.so' | sort -u | wc -l) == 4)) ||
        use_packages window libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1 || true
}

need_cppcheck() {
    need_program cppcheck cppcheck
    # It looks for its descriptions of libraries under /usr, and beside itself.
    local unpacked=$cache/programs/cppcheck/usr
    [[ ! -d $unpacked ]] || ln -sfn "$unpacked"/lib/*/cppcheck/cfg "$unpacked/bin/cfg"
}

# workspace_cargo SUBCOMMAND ARGS...: cargo on this checkout, from any folder.
workspace_cargo() {
    CARGO_TARGET_DIR=$target cargo "$1" --locked --manifest-path "$root/Cargo.toml" "${@:2}"
}

# run_example NAME ARGS...: builds a tool with the features of scripts/test, so that the two share
# their libraries, and runs it.
run_example() {
    need_rust
    workspace_cargo build --quiet --workspace --features rtl --example "$1"
    "$target/debug/examples/$1" "${@:2}"
}

# kit ARGS...: runs the tool that exports the hardware.
kit() {
    run_example kit "$@"
}

# export_folder MEANING FROM TO: copies the files of FROM into TO, or none if that would
# overwrite a user's edit or another export's file.
export_folder() {
    run_example export "$@"
}

# Exports GOMOKU_COMMIT, which later builds record for `gomoku doctor`.
name_commit() {
    GOMOKU_COMMIT=${GOMOKU_COMMIT:-$(git -C "$root" describe --always --dirty 2>/dev/null || true)}
    export GOMOKU_COMMIT
}
