/* A program's way to one component. Link bridge.c under Linux, or a simulator's version. With no
 * operating system, define GOMOKU_BASE as the component's uncached address, and link neither. */
#ifndef GOMOKU_BRIDGE_H
#define GOMOKU_BRIDGE_H

#include <stdint.h>

#ifdef GOMOKU_BASE
#define GOMOKU_REGISTER(offset) (*(volatile uint32_t *)((uintptr_t)(GOMOKU_BASE) + (offset)))
#define gomoku_open() ((void)0)
#define gomoku_read(offset) GOMOKU_REGISTER(offset)
#define gomoku_write(offset, word) ((void)(GOMOKU_REGISTER(offset) = (word)))
#define gomoku_await_interrupt() ((void)0)
#define gomoku_close() ((void)0)
#else
/* Ends the program, with a message, if it fails. */
void gomoku_open(void);
/* Offsets are in bytes. */
uint32_t gomoku_read(uint32_t offset);
void gomoku_write(uint32_t offset, uint32_t word);
/* It may return early, so call it in a loop that reads the status. */
void gomoku_await_interrupt(void);
void gomoku_close(void);
#endif

#endif
