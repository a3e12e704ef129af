// Makes, clocks and frees a Verilated design. shim.rs defines VERILATED, ENTRY and LIST_PORTS.

#ifdef TRACED
#include "verilated_vcd_c.h"
#endif

namespace {
struct Top : VERILATED {
    using VERILATED::VERILATED;
    std::string last_state;
#ifdef TRACED
    VerilatedVcdC vcd;
    uint64_t nanoseconds = 0;
    void dump() {
        if (!vcd.isOpen()) return;
        eval();
        vcd.dump(nanoseconds);
        nanoseconds += 10;
    }
#else
    void dump() {}
#endif
};
}  // namespace

// `unset` is Verilator's code for what unset bits start as: 0 zeros, 1 ones, 2 random from `seed`.
extern "C" Top* ENTRY(create)(void** ports, int unset, int seed) {
    VerilatedContext* context = new VerilatedContext;
    context->threads(1);
    context->randReset(unset);
    context->randSeed(seed);
#ifdef TRACED
    context->traceEverOn(true);
#endif
    Top* top = new Top(context);
    LIST_PORTS
    return top;
}

extern "C" void ENTRY(settle)(Top* top) { top->eval(); }

// An edge is traced with the next cycle's inputs, as if registers drove those too.
extern "C" void ENTRY(run)(Top* top, uint64_t cycles) {
    while (cycles--) {
        top->dump();
        top->clock = 0;
        top->eval();
        top->dump();
        top->clock = 1;
        top->eval();
    }
}

// The symbol table holds every module's variables by value.
extern "C" bool ENTRY(repeats)(Top* top) {
    const auto* symbols = top->rootp->vlSymsp;
    std::string state(reinterpret_cast<const char*>(symbols), sizeof *symbols);
    top->last_state.swap(state);
    return top->last_state == state;
}

extern "C" void ENTRY(destroy)(Top* top) {
    VerilatedContext* context = top->contextp();
    Verilated::threadContextp(context);
    top->final();
    delete top;
    delete context;
}

#ifdef TRACED
extern "C" void ENTRY(trace)(Top* top, const char* path) {
    if (!path) return top->vcd.close();
    top->trace(&top->vcd, 99);
    top->vcd.open(path);
}
#endif
