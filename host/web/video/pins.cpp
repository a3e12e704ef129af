// The Verilated video page in a browser: writes go in at its bus port, and a picture comes off its
// VGA pins.

#include <emscripten.h>

#include <array>
#include <cstdint>

#include "Vgomoku_video.h"

namespace {
constexpr unsigned PIXELS = 640 * 480;
// Three frames of two cycles a pixel, blanking included.
constexpr unsigned TIMEOUT_CYCLES = 3 * 2 * 800 * 525;

std::array<uint32_t, PIXELS> picture;
unsigned cycles = 0;

Vgomoku_video* power_on() {
    VerilatedContext* context = new VerilatedContext;
    context->threads(1);
    return new Vgomoku_video(context);
}

Vgomoku_video& top = *power_on();

void tick() {
    top.clock = 0;
    top.eval();
    top.clock = 1;
    top.eval();
    cycles++;
}
}  // namespace

// The page answers a write in the cycle after its strobe.
extern "C" EMSCRIPTEN_KEEPALIVE void write_word(uint32_t word, uint32_t value) {
    top.bus_address = word;
    top.bus_write_data = value;
    top.bus_write = 1;
    tick();
    top.bus_write = 0;
    tick();
}

// The picture after the next frame sync, in the bytes of an ImageData; null if there is none.
extern "C" EMSCRIPTEN_KEEPALIVE const uint32_t* next_frame() {
    const unsigned start = cycles;
    const auto is_late = [start] { return cycles - start > TIMEOUT_CYCLES; };
    while (!top.vga_vs && !is_late()) tick();
    while (top.vga_vs && !is_late()) tick();
    for (unsigned count = 0; !is_late();) {
        tick();
        if (!top.vga_clk || !top.vga_blank_n) continue;
        picture[count++] = 0xff000000 | top.vga_b << 16 | top.vga_g << 8 | top.vga_r;
        if (count == PIXELS) return picture.data();
    }
    return nullptr;
}

// Since power-on.
extern "C" EMSCRIPTEN_KEEPALIVE double cycle_count() { return cycles; }
