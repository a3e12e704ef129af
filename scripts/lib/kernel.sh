# shellcheck shell=bash
# Debian's ARM kernel and a small guest around it. Needs lib/arm.sh.

kernel=${cache:?}/arm-kernel

# In the order they load. dummy_hcd joins the emulated pads to the USB host side.
guest_modules=(evdev ff-memless usbcore udc-core dummy_hcd configfs libcomposite usb_f_fs xpad)
# With those for a port to the host.
kept_modules=("${guest_modules[@]}" virtio virtio_ring virtio_mmio virtio_console)

# Fills $kernel with vmlinuz, busybox and modules/, once. xpad is built by the SD card's own script.
need_kernel() {
    [[ -e $kernel/complete && $(<"$kernel/complete") == "${kept_modules[*]}" ]] && return
    command -v apt-get >/dev/null || die "this needs Debian's package archive"
    need_arm_gcc
    need_program make make
    say "Fetching Debian's ARM kernel and building xpad for it, once"
    local release series tree=$kernel/tree headers module
    release=$(private_apt armhf apt-cache depends linux-image-armmp | sed -n 's/.*Depends: linux-image-\(.*\)-armmp/\1/p')
    [[ $release ]] || die "this needs Debian's package archive, with linux-image-armmp"
    series=$(grep -o '^[0-9]*\.[0-9]*' <<<"$release")
    unpack armhf "$tree" linux-{image,headers}-"$release"-armmp "linux-headers-$release-common" \
        "linux-source-$series" busybox-static
    unpack "$(dpkg --print-architecture)" "$tree" \
        "$(private_apt armhf apt-cache depends "linux-headers-$release-armmp" | grep -o 'linux-kbuild.*')"

    headers=$tree/usr/src/linux-headers-$release-armmp
    sed -i "s| /usr/src| $tree/usr/src|" "$headers/Makefile"
    # Stock images for the board lack ff-memless too, so have the script build ours.
    sed -i '/^CONFIG_INPUT_FF_MEMLESS=/d' "$headers/.config"
    sed -i '/drivers\/input\/ff-memless/d' "$headers/Module.symvers"
    HEADERS=$headers OUTPUT=$kernel/modules ARCH=arm CROSS_COMPILE=arm-linux-gnueabihf- \
        "${root:?}/host/drivers/board/sd-card/build-pad-drivers" "$tree/usr/src/linux-source-$series.tar.xz" >&2
    for module in "${kept_modules[@]}"; do
        [[ -e $kernel/modules/$module.ko ]] || find "$tree" -name "$module.ko*" -exec cp {} "$kernel/modules" \;
    done
    find "$kernel/modules" -name '*.xz' -exec unxz {} +
    find "$tree" -type f \( -path '*/bin/busybox' -o -name socfpga_cyclone5_de0_nano_soc.dtb \) -exec cp {} "$kernel" \;
    cp "$tree/boot/vmlinuz-$release-armmp" "$kernel/vmlinuz"
    rm -r "$tree"
    echo "${kept_modules[*]}" >"$kernel/complete"
}

# boot_guest WORK PROGRAM FILE...: boots a guest with the FILEs in its /bin, and runs PROGRAM there.
boot_guest() {
    local guest=$1/guest program=$2
    shift 2
    need_kernel
    mkdir -p "$guest"/{bin,dev,proc,sys,tmp}
    cp -r "$kernel/modules" "$guest"
    cp "$kernel/busybox" "$@" "$guest/bin"
    # /proc stays a plain folder and /dev/mem goes, so that the program under test can be given
    # a board's in their place.
    cat >"$guest/init" <<END
#!/bin/busybox sh
for applet in mount insmod rm uname poweroff; do /bin/busybox ln -s busybox /bin/\$applet; done
export PATH=/bin GOMOKU_HOME=/tmp/home
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
rm /dev/mem
for module in ${guest_modules[*]}; do
    insmod /modules/\$module.ko \$([ \$module = dummy_hcd ] && echo num=2)
done
mount -t configfs configfs /sys/kernel/config
uname -srm
$program
poweroff -f
END
    chmod +x "$guest/init"
    archive "$guest"
    # Guest time follows instructions, 2 ns each, so a busy host cannot stretch a tap into a hold.
    run_kernel "$guest.cpio" rdinit=/init -icount shift=1,sleep=off
}

# archive DIR: packs a root as DIR.cpio.
archive() {
    need_program cpio cpio
    (cd "$1" && find . | cpio --quiet -o -H newc -R 0:0) >"$1.cpio"
}

# run_kernel ARCHIVE KERNEL_ARGUMENT QEMU_OPTION...: boots the root in ARCHIVE.
run_kernel() {
    need_program qemu-system-arm qemu-system-arm
    # QEMU's generic machine has no Cortex-A9; the A15 runs the same code.
    timeout 900 qemu-system-arm -M virt,highmem=off -cpu cortex-a15 -m 512 -nographic -nic none \
        -no-reboot -kernel "$kernel/vmlinuz" -initrd "$1" \
        -append "console=ttyAMA0 quiet loglevel=2 panic=-1 $2" "${@:3}" </dev/null
}
