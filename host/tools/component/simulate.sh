#!/bin/sh
# Builds ./best_move: the C example, joined to the component under Verilator 5.
set -eu
cd "$(dirname "$0")"
include=$(verilator --getenv VERILATOR_ROOT)/include
verilator --cc -Wall --Mdir verilated gomoku_accelerator.v
# As one file, so that Verilator's headers are read once.
cat "$include/verilated.cpp" "$include/verilated_threads.cpp" verilated/*.cpp simulate.cpp >verilated/all.cc
"${CC:-cc}" -std=c99 -Wall -Wextra -Werror -pedantic -c best_move.c -o verilated/best_move.o
"${CXX:-c++}" -std=c++17 -pthread -Iverilated -I"$include" -I"$include/vltstd" -o best_move \
    verilated/best_move.o verilated/all.cc
