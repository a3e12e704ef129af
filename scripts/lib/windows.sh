# shellcheck shell=bash
# The cross build for Windows. The caller sets $root, the top of the checkout.

# shellcheck source=scripts/lib/setup.sh
source "${root:?}/scripts/lib/setup.sh"

windows_target=x86_64-pc-windows-gnu

# Names MinGW's compiler in $mingw. Debian's gets its usual name only when it is installed.
need_mingw() {
    mingw=x86_64-w64-mingw32-gcc
    command -v $mingw >/dev/null || mingw+=-win32
    need_program $mingw gcc-mingw-w64-x86-64-win32
}

# windows_cargo SUBCOMMAND ARGS...: cargo for 64-bit Windows.
windows_cargo() {
    need_target "$windows_target"
    need_mingw
    CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=$mingw workspace_cargo "$1" --target "$windows_target" "${@:2}"
}
