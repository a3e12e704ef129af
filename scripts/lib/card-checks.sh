# shellcheck shell=bash
# The checks of scripts/check-arm that start from the card's image.

card=${work:?}/card.img
halted='reboot: Power down'
loaded='gomoku.fpga=loaded gomoku.msel=00000'

# expect FILE TEXT...: each TEXT must be in the file.
expect() {
    local text
    for text in "${@:2}"; do
        grep -aqF -- "$text" "$1" || { cat "$1" >&2 && die "expected: $text"; }
    done
}

new_card() {
    need_card
    cp "$work/sd/gomoku.img" "$card"
}

# Standard input becomes the card's options.txt.
set_options() {
    cat >"$work/options.txt"
    on_fat "$card" mcopy -o "$work/options.txt" ::
}

# load MSEL OUTCOME TEXT...: runs the card's loaders, which must end as OUTCOME and print each TEXT.
load() {
    local tree first last
    "$work/cyclone_v" "$card" "$1" "$work/design.rbf" "$calibration" "$work/ram" >"$work/console" || true
    expect "$work/console" 'U-Boot SPL 2023.01' 'DRAM:  1 GiB' 'Starting kernel' 'baud: 115740' "${@:3}"
    in_ram() { dd if="$work/ram" iflag=skip_bytes,count_bytes skip="$1" count="$2" status=none; }
    tree=$(sed -n 's/^device tree: //p' "$work/console")
    in_ram "$tree" 65536 >"$work/handed.dtb"
    fdtget "$work/handed.dtb" /chosen bootargs >"$work/arguments"
    expect "$work/arguments" "$2"
    first=$(fdtget "$work/handed.dtb" /chosen linux,initrd-start)
    last=$(fdtget "$work/handed.dtb" /chosen linux,initrd-end)
    in_ram "${first##* }" $((${last##* } - ${first##* })) | cmp - "$work/root.gz"
    in_ram $((0x1000000)) "$(stat -c %s "${linux:?}/zImage")" | cmp - "$linux/zImage"
    echo "ok: with MSEL $1, Linux and its root are in memory and are told: $2"
}

check_loader() {
    local calibration library shut='bridge open: false' open=('design loaded: true' 'bridge open: true')
    new_card
    unpack "$(dpkg --print-architecture)" "$work/unicorn" libunicorn2
    library=$(echo "$work"/unicorn/usr/lib/*/libunicorn.so.2)
    rustc --edition 2024 -Dwarnings -Copt-level=1 "-Clink-args=$library -Wl,-rpath,${library%/*}" \
        -o "$work/cyclone_v" "${root:?}/scripts/qemu/cyclone_v/main.rs"
    calibration=$(awk '$NF == "sdram_calibration_full" { print $1 }' "${u_boot:?}/u-boot-spl.sym")
    # As long as a real bitstream.
    seq 2000000 >"$work/design.rbf"
    truncate -s 7007204 "$work/design.rbf"

    load 00000 'fpga=missing gomoku.msel=00000' "$shut"
    on_fat "$card" mcopy "$work/design.rbf" ::gomoku-msel-00000.rbf
    on_fat "$card" mcopy "$work/root.gz" ::gomoku-msel-01010.rbf
    load 00000 "$loaded" "${open[@]}"
    cat "$work/console"
    load 01010 'fpga=refused gomoku.msel=01010' "$shut"
    on_fat "$card" mcopy -o "$work/design.rbf" ::gomoku-msel-01010.rbf
    load 01010 'fpga=loaded gomoku.msel=01010' "${open[@]}"
    load 10010 'fpga=switches gomoku.msel=factory' "$shut"
    load 00100 'fpga=switches gomoku.msel=other' "$shut"
}

# power_on ARGUMENTS QEMU_OPTION...: the serial port is then read on descriptor 4 and written on 5.
power_on() {
    rm -f "$work/keys"
    mkfifo "$work/keys"
    exec 4< <(boot_card "$card" "$@" <"$work/keys" 2>&1)
    guest=$!
    exec 5>"$work/keys"
    : >"$work/console"
}

# await PATTERN: copies the serial port to $work/console, up to a line that matches.
await() {
    local line
    while IFS= read -r -t 600 line <&4; do
        echo "${line%$'\r'}" >>"$work/console"
        [[ ! $line =~ $1 ]] || return 0
    done
    cat "$work/console" >&2
    die "the guest never said: $1"
}

# Whatever Linux has not yet sent to the card is lost.
cut_power() {
    local line
    [[ ${guest-} ]] || return 0
    kill -9 "$guest" 2>/dev/null || true
    guest=
    # A line that was cut short is left out.
    while IFS= read -r line; do echo "${line%$'\r'}"; done <&4 >>"$work/console"
}

# A PC must find both partitions clean. It leaves the second in $work/saves.
expect_clean_card() {
    dd if="$card" of="$work/fat" bs=1M skip="${fat_start:?}" count=$((${saves_start:?} - fat_start)) conv=sparse status=none
    dd if="$card" of="$work/saves" bs=1M skip="$saves_start" conv=sparse status=none
    if ! fsck.fat -n "$work/fat" || ! e2fsck -fn "$work/saves" || dumpe2fs -h "$work/saves" | grep needs_recovery; then
        false
    fi >"$work/fsck" 2>&1 || die "the card is not clean: $(<"$work/fsck")"
}

# With no relay the program opens the kernel's real /dev/mem, where QEMU shows an FPGA that is off.
check_faults() {
    local advice
    new_card
    for advice in 'missing gomoku.msel=01010:copy gomoku-msel-01010.rbf to this card' \
        'switches gomoku.msel=factory:as from the factory'; do
        power_on "gomoku.fpga=${advice%:*}"
        await "$halted"
        cut_power
        on_fat "$card" mcopy -n ::gomoku.log ::report.txt "$work"
        for file in console gomoku.log; do expect "$work/$file" "${advice#*:}" 'is not configured'; done
        expect "$work/report.txt" 'failed  bridge' "${advice#*:}"
        expect_clean_card
        echo "ok: the serial port, gomoku.log and report.txt say '${advice#*:}'"
    done

    # As Notepad saves "Unicode". The network is QEMU's own, and leads nowhere.
    # shellcheck disable=SC2016 # it must stay text
    printf '# Größe\r\n Start = Shell \r\nvolume=$(reboot)' | iconv -f UTF-8 -t UTF-16 | set_options
    power_on "$loaded" -netdev user,id=net,restrict=on -device virtio-net-device,netdev=net
    await 'built-in shell'
    # shellcheck disable=SC2016 # for the guest's shell
    echo 'until ip -4 address | grep 10.0.2; do sleep 1; done; touch /x /boot/x;' \
        'echo "ports:" $(netstat -lntu | grep -c "^[tu][cd]p") "passwords:" $(ls /etc | grep -c -e passwd -e shadow); poweroff' >&5
    await "$halted"
    cut_power
    # shellcheck disable=SC2016 # it must stay text
    expect "$work/console" 'left out: volume=$(reboot)' 'inet 10.0.2.15/24' 'ports: 0 passwords: 0' \
        'touch: /x: Read-only' 'touch: /boot/x: Read-only' 'safe to switch off'
    expect_clean_card
    echo "ok: options in UTF-16; a shell when asked for; an address, no open port, and a read-only system"

    printf '\357\273\277options = --no-such-option\r\n' | set_options
    start_core
    power_on "$loaded relay=1" "${bridge_port[@]:?}"
    await 'without the options'
    await 'first picture'
    cut_power
    stop_core
    expect "$work/console" "unexpected argument '--no-such-option'" 'ok      accelerator'
    echo "ok: after a bad option the doctor passes, and the console starts without it"
}

check_brain() {
    local port
    new_card
    # qemu-arm lacks the serial port's newer calls, so the relay is this machine's.
    build_for_tests --bin gomoku
    echo 'start = brain' | set_options
    serial=pty power_on "$loaded"
    await 'redirected to'
    port=$(grep -o '/dev/pts/[0-9]*' "$work/console")
    # Held open, since QEMU drops what it sends while nobody has the port.
    exec 6<"$port"
    timeout 600 grep -aqm 1 'Starting: brain' <&6
    { printf 'START 15\nINFO timeout_turn 5000\nTURN 7,7\n' && sleep 10 && echo END; } |
        "${target:?}/debug/gomoku" relay "$port" >"$work/answers"
    cut_power
    exec 6<&-
    # The relay would say so if the PC had played the move.
    if grep -a 'PC' "$work/answers" || ! grep -aE '^[0-9]+,[0-9]+' "$work/answers"; then
        die "the card did not answer: $(<"$work/answers")"
    fi
    echo "ok: the card's engine gave that move through its serial port"
}

# start_player GAMES SEED OPTIONS QEMU_OPTION...
start_player() {
    echo "options = --events /rig/run/events --seed $2 $3" | set_options
    if [[ ${quick-} ]]; then
        power_on "$loaded memory=1 rig=$1,$2" "${@:4}"
    else
        start_core
        power_on "$loaded relay=1 rig=$1,$2" "${bridge_port[@]}" "${@:4}"
    fi
}

# The program's warnings, such as of a fall back to software or a damaged save, and the kernel's.
expect_no_complaint() {
    if grep -aE -A 5 '^gomoku: |^Error|cannot be saved|has ended|(EXT4|FAT)-fs.*rror' "$work/console"; then
        die "the guest complained"
    fi
}

check_card() {
    local accesses
    new_card
    start_player 1 1 '--depth 3 --handoff 2'
    await "$halted"
    cut_power
    read -r accesses <&3
    stop_core
    cat "$work/console"
    expect "$work/console" 'first picture' 'turn rumble' 'end rumble' 'rig: finished' 'safe to switch off'
    expect_no_complaint
    [[ $accesses == *Video* && $accesses == *Accelerator* ]] || die "a page went unused: $accesses"
    expect_clean_card
    debugfs -R 'cat /var/lib/gomoku/games/0001.json' "$work/saves" >"$work/save" 2>/dev/null
    expect "$work/save" "\"$(sed -n 's/^rig: finished //p' "$work/console")\""
    echo "ok: from the title to the end of a game and Switch off; the card is clean and has the game; $accesses"
}

# Every game that was reported finished before this boot must be among those that it found.
judge_boot() {
    local lost
    expect_no_complaint
    if grep -aq '^rig: those are all' "$work/console"; then
        lost=$(comm -23 <(sort "$work/finished") <(sed -n 's/^rig: kept //p' "$work/console" | sort))
        [[ -z $lost ]] || die "these finished games are gone: $lost"
    fi
    sed -n 's/^rig: finished //p' "$work/console" >>"$work/finished"
}

# One card goes through all the cuts. So that many games end, they are to three in a row, which the
# accelerator does not serve: the Verilated core only draws.
check_cuts() {
    local quick=${QUICK-} cuts=${CUTS:-50} short='--size 7 --win 3 --depth 2 --accel model' cut seed pause sectors moment
    new_card
    : >"$work/finished"
    mkfifo "$work/writes"
    RANDOM=${SEED:-1}
    for ((cut = 1; cut <= cuts; cut++)); do
        seed=$RANDOM pause=$((RANDOM % 200)) sectors=$((1 + RANDOM % 600))
        case $((RANDOM % 3)) in
        0)
            moment="$((pause * 100)) ms after power on"
            start_player 99 "$seed" "$short"
            sleep "${pause}e-1"
            ;;
        1)
            moment="as sector number $sectors is written"
            start_player 99 "$seed" "$short" -trace sdcard_write_block -D "$work/writes"
            timeout 600 head -n "$sectors" "$work/writes" >/dev/null
            ;;
        2)
            moment="$((pause / 4)) ms after the end of a game"
            start_player 99 "$seed" "$short"
            await '^rig: finished'
            sleep "$((pause / 4))e-3"
            ;;
        esac
        cut_power
        stop_core
        judge_boot
        on_fat "$card" mcopy -n -s ::system "$work"
        diff -r "$work"/{sd/boot/,}system
        echo "cut $cut, $moment; $(wc -l <"$work/finished") games have ended"
    done
    start_player 0 0 "$short"
    await "$halted"
    cut_power
    stop_core
    expect "$work/console" 'rig: those are all' 'safe to switch off'
    judge_boot
    # A cut while the log is written leaves this flag of FAT's set, and Linux never clears it.
    printf '\0' | dd of="$card" bs=1 seek=$((fat_start << 20 | 0x25)) conv=notrunc status=none
    expect_clean_card
    [[ -s $work/finished ]] || die "no game ended, so nothing was shown"
    echo "ok: after $cuts power cuts the card boots, and has all $(wc -l <"$work/finished") finished games"
}
