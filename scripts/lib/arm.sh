# shellcheck shell=bash
# The cross toolchain for the board's Cortex-A9. The caller sets $root, the top of the checkout.

# shellcheck source=scripts/lib/setup.sh
source "${root:?}/scripts/lib/setup.sh"

# Rust's ARMv7 target with NEON; its armv7-* targets switch the vector unit off.
arm_target=thumbv7neon-unknown-linux-gnueabihf
# shellcheck disable=SC2034 # for the scripts that source this
arm_program=$target/$arm_target/release/gomoku
arm_qemu=(qemu-arm -cpu cortex-a9)

# Prints the folder of the standard library's source, fetching it into $1 if the compiler has none.
standard_library_source() {
    local library=lib/rustlib/src/rust/library own
    own=$(rustc --print sysroot)/$library
    if [[ -d $own ]]; then
        echo "$own"
    elif command -v micromamba >/dev/null; then
        micromamba create -y -q -p "$1" -c conda-forge --no-deps "rust-src=$(rustc -V | cut -d' ' -f2)" >&2
        echo "$1/$library"
    else
        die "Rust has no library for the board. Run: rustup target add $arm_target" \
            "(without rustup, install your distribution's rust-src package)"
    fi
}

# Compiles the standard library into the sysroot $1, which stable cargo can then use as it is.
build_standard_library() {
    local sysroot=$1 work source
    say "Compiling Rust's standard library for ARM, once"
    mkdir -p "$cache"
    work=$(mktemp -d "$cache/std.XXXXXX")
    source=$(standard_library_source "$work/source") || { rm -r "$work"; exit 1; }
    local libraries=$work/sysroot/lib/rustlib/$arm_target/lib
    mkdir -p "$work/src" "$libraries"
    touch "$work/src/lib.rs"
    printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$work/Cargo.toml"
    RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$source \
        RUSTFLAGS="-Zforce-unstable-if-unmarked -Cembed-bitcode=yes -Ctarget-cpu=cortex-a9" \
        cargo build --quiet --release --manifest-path "$work/Cargo.toml" --target-dir "$work/target" \
        --target "$arm_target" -Zbuild-std=std,panic_unwind,panic_abort,test >&2
    cp "$work/target/$arm_target"/release/deps/*.{rlib,rmeta} "$libraries"
    mv -T "$work/sysroot" "$sysroot"
    rm -r "$work"
}

need_arm_gcc() {
    need_program arm-linux-gnueabihf-gcc gcc-arm-linux-gnueabihf libc6-dev-armhf-cross
}

# arm_cargo SUBCOMMAND ARGS...: cargo for the board, in release mode; tests run under QEMU.
arm_cargo() {
    # Static, because the board's stock images have a far older C library than any PC.
    local subcommand=$1 flags=(-Ctarget-cpu=cortex-a9 -Ctarget-feature=+crt-static --cfg=armv7_neon) sysroot encoded
    shift
    need_rust
    need_arm_gcc
    sysroot=$cache/arm-sysroot-$(rustc -V | cut -d' ' -f2)
    if [[ ! -d $(rustc --print target-libdir --target "$arm_target") ]]; then
        if [[ -d $sysroot ]] || ! rustup target add "$arm_target" >/dev/null 2>&1; then
            [[ -d $sysroot ]] || build_standard_library "$sysroot"
            flags+=("--sysroot=$sysroot")
        fi
    fi
    encoded=$(IFS=$'\x1f' && echo "${flags[*]}")
    CARGO_ENCODED_RUSTFLAGS=$encoded CARGO_ENCODED_RUSTDOCFLAGS=$encoded \
    CARGO_TARGET_THUMBV7NEON_UNKNOWN_LINUX_GNUEABIHF_LINKER=arm-linux-gnueabihf-gcc \
    CARGO_TARGET_THUMBV7NEON_UNKNOWN_LINUX_GNUEABIHF_RUNNER=${arm_qemu[*]} \
        workspace_cargo "$subcommand" --release --target "$arm_target" "$@"
}

# Builds the program for the board as $arm_program.
build_arm_program() {
    name_commit
    arm_cargo build --no-default-features --bin gomoku >&2
}
