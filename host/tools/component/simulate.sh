#!/bin/sh
# simulate.sh [EXAMPLE...]: builds each C example, joined to its component under Verilator 5.
set -eu
cd "$(dirname "$0")"
[ $# -gt 0 ] || set -- score_moves show_moves best_move
include=$(verilator --getenv VERILATOR_ROOT)/include
for example; do
    case $example in
    score_moves) component=gomoku_avalon_scorer ports=HAS_IRQ ;;
    show_moves) component=gomoku_avalon_video ports=HAS_VGA ;;
    best_move) component=gomoku_accelerator ports=HAS_ONLY_AVS ;;
    *) echo "the examples are score_moves, show_moves and best_move" >&2 && exit 1 ;;
    esac
    work=verilated/$example
    rm -rf "$work"
    mkdir -p "$work"
    verilator --cc -Wall --prefix Vcomponent --Mdir "$work" "$component.v"
    # As one file, so that Verilator's headers are read once.
    cat "$include/verilated.cpp" "$include/verilated_threads.cpp" "$work"/*.cpp simulate.cpp >"$work/all.cc"
    "${CC:-cc}" -std=c99 -Wall -Wextra -Werror -pedantic -c "$example.c" -o "$work/example.o"
    "${CXX:-c++}" -std=c++17 -pthread -D"$ports" -I. -I"$work" -I"$include" -I"$include/vltstd" -o "$example" \
        "$work/example.o" "$work/all.cc"
done
