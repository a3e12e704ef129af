// An Avalon-MM master for the Verilated component, so that a C program can use it with no board.

#include <cstdint>

#include "Vgomoku_accelerator.h"

namespace {
uint32_t transfer(uint32_t offset, bool writes, uint32_t word) {
    static VerilatedContext context;
    static Vgomoku_accelerator slave(&context);
    slave.avs_address = offset / 4;
    slave.avs_writedata = word;
    slave.avs_write = writes;
    slave.avs_read = !writes;
    for (;;) {
        slave.clock = 0;
        slave.eval();
        const bool waits = slave.avs_waitrequest;
        const uint32_t answer = slave.avs_readdata;
        slave.clock = 1;
        slave.eval();
        if (!waits) return answer;
    }
}
}  // namespace

extern "C" uint32_t gomoku_read(uint32_t offset) { return transfer(offset, false, 0); }
extern "C" void gomoku_write(uint32_t offset, uint32_t word) { transfer(offset, true, word); }
