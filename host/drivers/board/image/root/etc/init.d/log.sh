# shellcheck shell=sh
# The log is kept in memory, and copied to the FAT partition when it differs from the one there.

log=/run/gomoku.log
log_bytes=8192

note() { printf 'card: %s\n' "$*" | tee -a $log; }

# The FAT partition is writable for the length of one command.
with_boot_writable() {
    mount -o remount,rw /boot || return
    "$@"
    set -- $?
    mount -o remount,ro /boot
    return "$1"
}

# The file keeps its size and is written in place, so a power cut finds no allocation half made.
publish_log() {
    { tail -c 7000 $log | unix2dos && printf "%${log_bytes}s" ''; } | head -c $log_bytes >$log.padded
    cmp -s -n $log_bytes $log.padded /boot/gomoku.log ||
        with_boot_writable dd if=$log.padded of=/boot/gomoku.log bs=$log_bytes conv=notrunc,fsync status=none
}
