# shellcheck shell=bash
# A guest like Terasic's console image: sysvinit, and a BusyBox with few commands. Needs lib/guest.sh.

# make_sysvinit_root DIR: lays the root out, with an empty /rig for the caller's files.
make_sysvinit_root() {
    local guest=$1 packages=${cache:?}/arm-sysvinit applet
    need_card
    if [[ ! -e $packages/complete ]]; then
        # Not the static BusyBox, whose shell runs every applet whether it has a link or not.
        unpack armhf "$packages" busybox sysvinit-core libc6 libselinux1 libpcre2-8-0
        touch "$packages/complete"
    fi
    mkdir -p "$guest"/{bin,dev,etc/{default,init.d,rc{0..6}.d},home/root,lib,proc,rig,sbin,sys,var/{log,run}}
    find "$packages" -path '*/bin/busybox' -exec cp {} "$guest/bin" \;
    find "$packages" -path '*/sbin/init' -exec cp {} "$guest/sbin" \;
    find "$packages" -regex '.*/\(ld-linux-armhf\|libc\|libresolv\|libselinux\|libpcre2-8\)\.so\.[0-9]' \
        -path '*gnueabihf*' -exec cp -L {} "$guest/lib" \;
    for applet in sh cat chmod cp dirname grep ln mkdir mv rm sed sleep; do ln -s busybox "$guest/bin/$applet"; done
    cp "${root:?}/scripts/qemu/sysvinit/inittab" "$guest/etc"
    cp "$root"/scripts/qemu/sysvinit/{rc,rcS,session} "$guest/etc/init.d"
    cp "${work:?}"/rig/rig/{virtio*.ko,bridge_relay} "$guest/rig"
}

# boot_sysvinit ARCHIVE: boots the root in ARCHIVE, and leaves there what the root has become.
boot_sysvinit() {
    (run_kernel "${linux:?}/zImage" "$1" rdinit=/sbin/init "${bridge_port[@]:?}" \
        -chardev "file,id=root,path=$1.next" -device virtserialport,nr=2,chardev=root) </dev/null | tee "$1.log"
    grep -q '^session: passed' "$1.log" || die "the guest's session failed"
    mv "$1.next" "$1"
}
