/* bridge.h for the simulator: each access is a line to bench.v, which answers with a word. */

#include "simulated.h"

#include <stdio.h>
#include <stdlib.h>

#include "bridge.h"

static FILE *requests, *replies;

static uint32_t ask(char letter, uint32_t offset, uint32_t word) {
    unsigned long answer;
    fflush(stdout);
    fprintf(requests, "%c %lx %lx\n", letter, (unsigned long)offset, (unsigned long)word);
    if (fflush(requests) || fscanf(replies, "%lx", &answer) != 1) exit(1);
    return (uint32_t)answer;
}

void gomoku_open(void) {
    requests = fopen("build/requests", "w");
    replies = fopen("build/replies", "r");
    if (!requests || !replies) {
        perror("build/requests");
        exit(1);
    }
}

uint32_t gomoku_read(uint32_t offset) { return ask('r', offset, 0); }
void gomoku_write(uint32_t offset, uint32_t word) { ask('w', offset, word); }
void gomoku_await_interrupt(void) {}

void gomoku_close(void) {
    fclose(requests);
    fclose(replies);
}

double simulated_seconds(void) { return ask('c', 0, 0) / 50e6; }
unsigned simulated_faults(void) { return ask('f', 0, 0); }
