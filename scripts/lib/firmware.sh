# shellcheck shell=bash
# U-Boot and Linux for the card, built from Debian 12's sources into the cache. Needs lib/arm.sh.

recipe=${root:?}/host/drivers/board/image

need_debian_12() {
    grep -qx VERSION_CODENAME=bookworm /etc/os-release ||
        die "this builds from Debian 12's packages: run it there or in a debian:12 container," \
            "or download gomoku.img.xz from the release"
}

need_kbuild() {
    need_arm_gcc
    need_program make make
    need_program bc bc
    need_program xz xz-utils
    need_program flex flex
    need_program bison bison
    # An unpacked bison looks for these under /usr.
    M4=$(command -v m4) BISON_PKGDATADIR=$(dirname "$(command -v bison)")/../share/bison
    export M4 BISON_PKGDATADIR
}

kbuild() {
    make -s -j"$(nproc)" ARCH=arm CROSS_COMPILE=arm-linux-gnueabihf- "$@" >&2
}

# check_config FRAGMENT: Kconfig drops an option in silence when it lacks what the option needs.
check_config() {
    local dropped kept
    dropped=$(grep '^CONFIG_' "$1" | grep -vxFf .config) || true
    kept=$(sed -n 's/^# \(CONFIG_[^ ]*\) is not set/^\1=/p' "$1" | grep -f - .config) || true
    [[ -z $dropped$kept ]] || die "Kconfig did not follow $1: $dropped $kept"
}

# cached NAME VERSION: sets $built to a folder that build_NAME has filled. That runs in an empty
# folder, and again only when the version, its own text or an option in NAME.config has changed.
cached() {
    local build=build_${1//-/_} key
    key=$({ declare -f "$build" && grep -E '^(# )?CONFIG_' "$recipe/$1.config"; } | cksum)
    built=${cache:?}/image/$1-$2-${key%% *}
    [[ ! -d $built ]] || return 0
    say "Building $1 $2, once"
    need_kbuild
    mkdir -p "$cache/image"
    (
        scratch=$(mktemp -d "$cache/image/build.XXXXXX")
        trap 'rm -rf "$scratch"' EXIT
        cd "$scratch" && mkdir out
        "$build" "$2" "$scratch/out"
        mv -T "$scratch/out" "$built"
    )
}

build_u_boot() {
    local multiarch
    multiarch=$(cc -print-multiarch)
    private_apt source apt-get -qq source --download-only "u-boot=$1" >&2
    need_program dpkg-source dpkg-dev
    # apt has checked the files against the archive's signature.
    PERL5LIB=$(dirname "$(command -v dpkg-source)")/../share/perl5 dpkg-source -q --no-check -x ./*.dsc source >&2
    # U-Boot's own tools link with OpenSSL, whatever the configuration.
    unpack "$(dpkg --print-architecture)" "$PWD/openssl" libssl-dev
    export CPATH=$PWD/openssl/usr/include:$PWD/openssl/usr/include/$multiarch
    export LIBRARY_PATH=$PWD/openssl/usr/lib/$multiarch
    cd source || exit
    # Without the UART's clock the preloader stops before it can say why.
    echo '&uart0 { clock-frequency = <100000000>; };' >>arch/arm/dts/socfpga_cyclone5_de1_soc.dts
    cat configs/socfpga_de1_soc_defconfig "$recipe/u-boot.config" >configs/gomoku_defconfig
    kbuild gomoku_defconfig 2>/dev/null
    check_config "$recipe/u-boot.config"
    SOURCE_DATE_EPOCH=$(date -r debian/changelog +%s) kbuild
    cp u-boot-with-spl.sfp spl/u-boot-spl.sym tools/mkimage debian/copyright "$2"
    cp .config "$2/config"
}

build_linux() {
    unpack "$(dpkg --print-architecture)" "$PWD/package" "linux-source-6.1=$1"
    tar -xf package/usr/src/linux-source-6.1.tar.xz
    cd linux-source-6.1 || exit
    # Since 5.17 the SD controller gives up on a read after the standard's 100 ms, which real cards
    # overrun on this board. A zero asks for the controller's longest wait, as before.
    sed -i 's/\(dw_mci_set_data_timeout(host, \)data->timeout_ns)/\10)/' drivers/mmc/host/dw_mmc.c
    grep -q 'dw_mci_set_data_timeout(host, 0)' drivers/mmc/host/dw_mmc.c || die "dw_mmc.c has changed"
    kbuild KCONFIG_ALLCONFIG="$recipe/linux.config" allnoconfig
    check_config "$recipe/linux.config"
    kbuild KBUILD_BUILD_{USER,HOST}=gomoku KBUILD_BUILD_VERSION=1 KBUILD_BUILD_TIMESTAMP="$(date -ur Makefile)" \
        zImage modules vexpress-v2p-ca9.dtb
    mkdir "$2"/{modules,include}
    cp arch/arm/boot/{zImage,dts/vexpress-v2p-ca9.dtb} ../package/usr/share/doc/*/copyright "$2"
    cp .config "$2/config"
    xargs cp -t "$2/modules" <modules.order
    cp -rL arch/arm/boot/dts/socfpga{,_cyclone5}.dtsi include/dt-bindings "$2/include"
}

# Sets $u_boot and $linux to the folders of the builds, and their versions beside them.
# shellcheck disable=SC2034 # for the scripts that source this
need_firmware() {
    need_debian_12
    u_boot_version=$(private_apt source apt-cache showsrc --only-source u-boot | sed -n 's/^Version: //p' |
        sort -V | tail -n 1)
    linux_version=$(private_apt "$(dpkg --print-architecture)" apt-cache show --no-all-versions linux-source-6.1 |
        sed -n 's/^Version: //p')
    cached u-boot "$u_boot_version"
    u_boot=$built
    cached linux "$linux_version"
    linux=$built
}
