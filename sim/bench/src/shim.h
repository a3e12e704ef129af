// Makes, clocks and frees a Verilated design. shim.rs defines VERILATED, ENTRY, LIST_PORTS and SET_CLOCK.

#ifdef TRACED
#include "verilated_vcd_c.h"
#endif

#ifdef FOREIGN
// Verilator's own versions end the process. A user's design stops only itself, and says why.
void vl_fatal(const char* file, int line, const char*, const char* message) {
    throw (file && *file ? file + (":" + std::to_string(line)) + ": " : "") + message;
}
void vl_finish(const char* file, int line, const char*) { vl_fatal(file, line, "", "Verilog $finish"); }
#endif

namespace {
struct Top : VERILATED {
    using VERILATED::VERILATED;
    std::string last_state;
#ifdef FOREIGN
    std::string stop;
    void eval() {
        try {
            if (stop.empty()) VERILATED::eval();
        } catch (const std::string& why) {
            stop = why;
        }
    }
#endif
#ifdef TRACED
    VerilatedVcdC vcd;
    bool is_traced = false;
    uint64_t nanoseconds = 0;
    void dump() {
        if (vcd.isOpen()) {
            eval();
            vcd.dump(nanoseconds);
        }
#ifndef FOREIGN
        // Our own waveforms start at time 0.
        if (!vcd.isOpen()) return;
#endif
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
        SET_CLOCK(0)
        top->eval();
        top->dump();
        SET_CLOCK(1)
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
#ifndef FOREIGN
    top->final();
#endif
    delete top;
    delete context;
}

#ifdef TRACED
extern "C" void ENTRY(trace)(Top* top, const char* path) {
    if (!path) return top->vcd.close();
    if (!top->is_traced) top->trace(&top->vcd, 99);
    top->is_traced = true;
    top->vcd.open(path);
}
#endif

#ifdef FOREIGN
// Empty while the design runs. This also shows what it has printed, if that goes to a pipe.
extern "C" const char* ENTRY(stop)(Top* top) {
    std::fflush(stdout);
    return top->stop.c_str();
}
#endif
