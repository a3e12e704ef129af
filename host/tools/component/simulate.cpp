// bridge.h with no board: an Avalon-MM master for the Verilated component. simulate.sh defines HAS_IRQ
// or HAS_VGA if it has those ports.

#include <cstdio>

#include "Vcomponent.h"

extern "C" {
#include "bridge.h"
}

namespace {
Vcomponent &slave() {
    static VerilatedContext context;
    static Vcomponent component(&context);
    return component;
}

// One cycle. The slave's answer is what it shows before the edge.
bool tick(uint32_t &answer) {
    slave().clock = 0;
    slave().eval();
    const bool waits = slave().avs_waitrequest;
    answer = slave().avs_readdata;
    slave().clock = 1;
    slave().eval();
    return waits;
}

uint32_t transfer(uint32_t offset, bool writes, uint32_t word) {
    slave().avs_address = offset / 4;
    slave().avs_writedata = word;
    slave().avs_write = writes;
    slave().avs_read = !writes;
    while (tick(word)) {}
    slave().avs_write = slave().avs_read = 0;
    return word;
}
}  // namespace

void gomoku_open() {}
uint32_t gomoku_read(uint32_t offset) { return transfer(offset, false, 0); }
void gomoku_write(uint32_t offset, uint32_t word) { transfer(offset, true, word); }

void gomoku_await_interrupt() {
#ifdef HAS_IRQ
    for (uint32_t unused, cycles = 0; !slave().irq; tick(unused)) {
        if (++cycles < 1000000) continue;
        std::fputs("no interrupt came in a million cycles\n", stderr);
        std::exit(1);
    }
#endif
}

// Saves the next whole frame.
void gomoku_close() {
#ifdef HAS_VGA
    uint32_t unused;
    FILE *file = std::fopen("picture.ppm", "wb");
    if (!file) return std::perror("picture.ppm"), std::exit(1);
    std::fputs("P6 640 480 255\n", file);
    while (slave().vga_vs) tick(unused);
    for (int pixels = 0; pixels < 640 * 480; tick(unused)) {
        if (!slave().vga_clk || !slave().vga_blank_n) continue;
        std::fprintf(file, "%c%c%c", slave().vga_r, slave().vga_g, slave().vga_b);
        pixels++;
    }
    if (std::fclose(file)) std::perror("picture.ppm"), std::exit(1);
#endif
}
