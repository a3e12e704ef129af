# shellcheck shell=bash
# Debian packages unpacked into the user's cache, so that nothing here needs root.

cache=${GOMOKU_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/gomoku}

say() { printf '%s\n' "$*" >&2; }

die() {
    say "${0##*/}: $*"
    exit 1
}

# private_apt ARCH PROGRAM ARGS...: runs apt-get or apt-cache on package lists in the cache.
# ARCH may be `source`, for the source packages of the system's Debian archives.
private_apt() {
    local arch=$1 program=$2 state=$cache/apt/$1
    shift 2
    local options=(
        -o "APT::Architecture=$arch" -o "APT::Architectures::=$arch" -o Debug::NoLocking=1
        -o "Dir::State::Lists=$state/lists" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)"
    )
    [[ $arch != source ]] || options+=(-o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-)
    if [[ -z $(find "$state/updated" -mtime 0 2>/dev/null) ]]; then
        mkdir -p "$state/lists/partial" "$state/archives/partial"
        # shellcheck disable=SC2016 # apt fills these in
        [[ $arch != source ]] || private_apt "$(dpkg --print-architecture)" apt-get indextargets 'Origin: Debian' \
            --format 'deb-src $(REPO_URI) $(RELEASE) main' | sort -u >"$state/sources.list"
        apt-get -qq "${options[@]}" update >&2
        touch "$state/updated"
    fi
    "$program" "${options[@]}" "$@"
}

# unpack ARCH DIR PACKAGE...: downloads the packages and unpacks them under DIR.
unpack() {
    local arch=$1 root=$2 downloads package
    shift 2
    mkdir -p "$root"
    downloads=$(mktemp -d "$root/downloads.XXXXXX")
    (cd "$downloads" && private_apt "$arch" apt-get -qq download "$@" >&2) || return
    for package in "$downloads"/*.deb; do dpkg-deb -x "$package" "$root" || return; done
    rm -r "$downloads"
}

# use_packages NAME PACKAGE...: unpacks the packages that are not installed into the folder NAME, once,
# and adds it to PATH and LD_LIBRARY_PATH. It fails if all of them are installed.
use_packages() {
    local root=$cache/programs/$1 missing
    shift
    if [[ ! -e $root/complete ]]; then
        say "Unpacking $* into $root"
        local arch
        arch=$(dpkg --print-architecture)
        mapfile -t missing < <(private_apt "$arch" apt-get -s install --no-install-recommends "$@" |
            awk '/^Inst/ { print $2 }')
        ((${#missing[@]})) && unpack "$arch" "$root" "${missing[@]}" || return
        touch "$root/complete"
    fi
    local libraries
    libraries=$(uname -m)-linux-gnu
    export PATH=$PATH:$root/usr/bin:$root/bin:$root/usr/sbin:$root/sbin
    export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$root/usr/lib/$libraries:$root/lib/$libraries
}

# need_program PROGRAM PACKAGE...: puts PROGRAM on the PATH, unpacking its packages if it is absent.
need_program() {
    command -v "$1" >/dev/null && return
    command -v apt-get >/dev/null || die "please install $1 (on Debian: apt-get install ${*:2})"
    use_packages "$@" || die "cannot find $1; try: sudo apt-get install ${*:2}"
}

# python_program PACKAGE: prints the path of the program that the Python package of that name holds.
python_program() {
    local package=$1 environment=${cache:?}/python
    if [[ ! -x $environment/bin/$package ]]; then
        command -v python3 >/dev/null || die "please install Python 3 (on Debian: sudo apt-get install python3-venv)"
        say "Installing $package into $environment"
        python3 -m venv "$environment" >&2 ||
            die "cannot make a Python environment (on Debian: sudo apt-get install python3-venv)"
        "$environment/bin/pip" install --quiet --disable-pip-version-check "$package" >&2 ||
            die "cannot install $package with pip"
    fi
    echo "$environment/bin/$package"
}
