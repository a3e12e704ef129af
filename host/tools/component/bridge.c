/* bridge.h under Linux: maps the component at the physical address GOMOKU_ADDRESS. If GOMOKU_UIO names
 * a UIO device, that gives the mapping and the interrupt instead. */

/* The ARM's off_t is otherwise 32 bits and signed, too small for the bridge's address. */
#define _FILE_OFFSET_BITS 64
#define _POSIX_C_SOURCE 200809L

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "bridge.h"

#if defined(GOMOKU_UIO)
#define DEVICE GOMOKU_UIO
#define OFFSET 0
#elif defined(GOMOKU_ADDRESS)
#define DEVICE "/dev/mem"
#define OFFSET GOMOKU_ADDRESS
#else
#error "define GOMOKU_ADDRESS: 0xff200000, which is the lightweight bridge, plus the component's offset"
#endif

#define SPAN 0x20000

static int device;
static volatile uint32_t *registers;

static void fail(void) {
    perror(DEVICE);
    exit(1);
}

void gomoku_open(void) {
    /* O_SYNC keeps the mapping out of the cache. */
    device = open(DEVICE, O_RDWR | O_SYNC);
    if (device < 0) fail();
    void *mapping = mmap(NULL, SPAN, PROT_READ | PROT_WRITE, MAP_SHARED, device, OFFSET);
    if (mapping == MAP_FAILED) fail();
    registers = mapping;
}

uint32_t gomoku_read(uint32_t offset) { return registers[offset / 4]; }

void gomoku_write(uint32_t offset, uint32_t word) { registers[offset / 4] = word; }

void gomoku_await_interrupt(void) {
#ifdef GOMOKU_UIO
    /* The kernel masks the line at each interrupt. Writing 1 unmasks it, and a read sleeps until the next. */
    uint32_t word = 1;
    if (write(device, &word, sizeof word) < 0 || read(device, &word, sizeof word) < 0) fail();
#endif
}

void gomoku_close(void) {
    munmap((void *)registers, SPAN);
    close(device);
}
