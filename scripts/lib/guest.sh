# shellcheck shell=bash
# The card's kernel and root under QEMU. Needs lib/image.sh, and a scratch folder in $work.

# Builds the card in $work/sd, and in $work/rig.cpio what the checks add to its root from outside.
need_card() {
    local rig=${work:?}/rig/rig
    [[ ! -e $work/rig.cpio ]] || return 0
    write_boot_files "$work/sd/boot" "$work"
    write_image "$work/sd/boot" "$work/sd/gomoku.img" "$work"
    need_program qemu-system-arm qemu-system-arm
    arm_cargo build --quiet -p gomoku-board --examples
    mkdir -p "$rig"/{bin,dev,run}
    cp "${linux:?}"/modules/* "${root:?}/scripts/qemu/init" "$rig"
    for program in bridge_relay pad_rig; do
        arm-linux-gnueabihf-strip -o "$rig/$program" "$(dirname "${arm_program:?}")/examples/$program"
    done
    archive "$work/rig" >"$work/rig.cpio"
    # The program takes the guest for a board by this name, which the kernel ignores.
    cp "$linux/vexpress-v2p-ca9.dtb" "$work/guest.dtb"
    fdtput -t s "$work/guest.dtb" / compatible altr,socfpga-cyclone5 arm,vexpress
}

# on_fat CARD COMMAND ARGS...: one of mtools' commands, on the card's first partition.
on_fat() { "$2" -i "$1@@${fat_start:?}M" "${@:3}"; }

# run_kernel KERNEL INITRAMFS ARGUMENTS QEMU_OPTION...: replaces the shell, so that a kill hits QEMU.
run_kernel() {
    exec qemu-system-arm -M vexpress-a9 -smp 2 -accel tcg,thread=single -m 1G -display none -monitor none -serial "${serial:-stdio}" -nic none \
        -audiodev none,id=silence -global pl041.audiodev=silence -no-reboot -dtb "$work/guest.dtb" \
        -kernel "$1" -initrd "$2" -append "console=ttyAMA0 loglevel=4 panic=-1 $3" "${@:4}"
}

# boot_card CARD ARGUMENTS QEMU_OPTION...: QEMU takes U-Boot's place, and loads the card's own files.
boot_card() {
    on_fat "$1" mcopy -n ::system/zImage ::system/root.img "$work"
    # Less U-Boot's header.
    { cat "$work/rig.cpio" && tail -c +65 "$work/root.img"; } >"$work/initramfs"
    run_kernel "$work/zImage" "$work/initramfs" "rdinit=/rig/init $2" -drive "if=sd,format=raw,file=$1" "${@:3}"
}

# shellcheck disable=SC2034 # for the scripts that source this
bridge_port=(-device virtio-serial-device -chardev "socket,id=bridge,path=$work/socket"
    -device "virtserialport,nr=1,chardev=bridge")
