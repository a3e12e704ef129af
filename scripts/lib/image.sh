# shellcheck shell=bash
# The SD card's files and partitions. Needs lib/arm.sh.

# shellcheck source=scripts/lib/firmware.sh
source "${root:?}/scripts/lib/firmware.sh"
# shellcheck source=scripts/lib/licences.sh
source "$root/scripts/lib/licences.sh"

# An ordinary user's PATH lacks the programs that make file systems.
PATH=$PATH:/usr/sbin:/sbin

# In MiB. The partitions start on erase blocks of 4 MiB, so that a save never shares one with the system.
preloader_start=1 fat_start=4 saves_start=68 card_size=256

# The card's other programs, static, as Debian built them.
card_packages=(busybox-static e2fsck-static)

# source_of ARCH PACKAGE: prints the name and version of its source package.
source_of() {
    private_apt "$1" apt-cache show --no-all-versions "$2" | awk -v name="$2" '
        /^Source:/ { name = $2; gsub(/[()]/, "", $3); source = $3 }
        /^Version:/ { version = $2 }
        END { print name, source ? source : version }'
}

# archive DIR: prints it as an initramfs, owned by root.
archive() {
    need_program cpio cpio
    (cd "$1" && find . | LC_ALL=C sort | cpio --quiet -o -H newc -R 0:0 --reproducible)
}

# lay_out_root DIR PACKAGES: PACKAGES is where $card_packages are unpacked.
lay_out_root() {
    local applet version
    version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")
    mkdir -p "$1"/{bin,boot,dev,mnt,proc,run,sbin,sys,tmp,var/lib/gomoku}
    cp -r "$recipe/root/etc" "$1"
    printf 'ID=gomoku\nNAME=Gomoku\nVERSION_ID=%s\nPRETTY_NAME="Gomoku %s"\n' "$version"{,} >"$1/etc/os-release"
    cp "$2/bin/busybox" "$1/bin"
    cp "$2/sbin/e2fsck.static" "$1/sbin/e2fsck"
    arm-linux-gnueabihf-strip -o "$1/bin/gomoku" "${arm_program:?}"
    # BusyBox makes its other links at boot.
    for applet in init bin/sh sbin/poweroff; do ln -sr "$1/bin/busybox" "$1/$applet"; done
    chmod -R u=rwX,go=rX "$1"
}

# write_licences DIR PACKAGES
write_licences() {
    local folder=$1/licences name
    gather_licences "$1" --no-default-features --target "${arm_target:?}"
    mv "$1/LICENSE" "$folder/gomoku.txt"
    cp /usr/share/common-licenses/{GPL-2,LGPL-2,LGPL-2.1} "$folder"
    install -D -m 644 -t "$folder/linux" "$linux"/{copyright,config}
    install -D -m 644 -t "$folder/u-boot" "$u_boot"/{copyright,config}
    for name in "${card_packages[@]}" libc6; do
        install -D -m 644 -t "$folder/$name" "$2/usr/share/doc/$name/copyright"
    done
    cp -r "$root/scripts/lib/firmware.sh" "$recipe"/{de1-soc.dts,linux.config,u-boot.config} "$folder"
    cat >"$folder/SOURCES.txt" <<END
The card holds programs under the GNU GPL and LGPL. Their sources are these packages of Debian 12,
which "apt-get source NAME=VERSION" fetches. https://snapshot.debian.org keeps every version.

linux $linux_version
u-boot $u_boot_version
$(for name in "${card_packages[@]}" libc6; do source_of armhf "$name"; done)

BusyBox and e2fsck are Debian's own builds. They and gomoku are linked with glibc, of this or an
earlier revision. Linux and U-Boot are built by firmware.sh, beside this file, which makes one change
to each; their configurations and the device tree are here too. scripts/image, in the source of
Gomoku, builds the whole card again.
END
}

# write_boot_files DIR WORK: the FAT partition.
write_boot_files() {
    local packages=$2/packages mkimage
    need_firmware
    need_arm_gcc
    need_program dtc device-tree-compiler
    build_arm_program
    unpack armhf "$packages" "${card_packages[@]}" libc6
    lay_out_root "$2/root" "$packages"
    archive "$2/root" | gzip -n >"$2/root.gz"

    mkdir -p "$1/system"
    mkimage=("$u_boot/mkimage" -A arm -O linux -C none -n gomoku)
    "${mkimage[@]}" -T ramdisk -d "$2/root.gz" "$1/system/root.img" >/dev/null
    "${mkimage[@]}" -T script -d "$recipe/boot.cmd" "$1/u-boot.scr" >/dev/null
    cp "$linux/zImage" "$1/system"
    arm-linux-gnueabihf-gcc -E -nostdinc -undef -x assembler-with-cpp -I "$linux/include" "$recipe/de1-soc.dts" |
        dtc -q -o "$1/system/de1-soc.dtb"
    sed 's/$/\r/' "$recipe/options.txt" >"$1/options.txt"
    # As long as etc/init.d/log.sh keeps it.
    printf '%-8192s' "Linux has not yet started from this card." >"$1/gomoku.log"
    cp "$root/docs/board.md" "$1"
    write_licences "$1" "$packages"
}

# write_image BOOT IMAGE WORK: a card with the files of BOOT and no saves.
write_image() {
    local card=$3/card.img fat=$3/fat.img saves=$3/saves.img part
    need_program sfdisk fdisk
    need_program mkfs.fat dosfstools
    need_program mcopy mtools
    need_program mke2fs e2fsprogs
    truncate -s "${card_size}M" "$card"
    truncate -s "$((saves_start - fat_start))M" "$fat"
    truncate -s "$((card_size - saves_start))M" "$saves"
    # FAT is first in the table, since older Windows shows no other. The boot ROM looks for type A2.
    sfdisk --quiet "$card" <<END
${fat_start}MiB,$((saves_start - fat_start))MiB,0e
${saves_start}MiB,,83
${preloader_start}MiB,$((fat_start - preloader_start))MiB,a2
END
    mkfs.fat -F 16 -n GOMOKU -h $((fat_start * 2048)) "$fat" >/dev/null
    mcopy -s -Q -i "$fat" "$1"/* :: || die "the files of $1 do not fit in $((saves_start - fat_start)) MiB"
    # The superblock is two sectors, written outside the journal. With a checksum, a power cut between
    # them would leave a partition that does not mount.
    mke2fs -q -t ext4 -O ^metadata_csum -L gomoku-saves -b 4096 -i 4096 -m 0 \
        -E root_owner=0:0,lazy_itable_init=0 "$saves"
    for part in "$preloader_start:$u_boot/u-boot-with-spl.sfp" "$fat_start:$fat" "$saves_start:$saves"; do
        dd if="${part#*:}" of="$card" bs=1M seek="${part%%:*}" conv=notrunc,sparse status=none
    done
    mv "$card" "$2"
}
