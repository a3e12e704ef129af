/* Marks search.c, and times it with each scorer. */

#define _POSIX_C_SOURCE 200809L

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "bridge.h"
#include "search.h"

static double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

#ifdef SIMULATED
#include "simulated.h"
#define TIMED_DEPTH 4
#else
#define simulated_seconds wall_seconds
#define simulated_faults() 0
#define TIMED_DEPTH 10
#endif

#define INFINITE (2 * WIN)

enum { DRIVER, BUS, VALUE, RESTORES, PRUNES, HARDWARE };
static unsigned failed;

/* Only a check's first failure is shown. */
static void check(int number, int holds, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!holds && !(failed >> number & 1)) {
        failed |= 1u << number;
        fputs("  ", stdout);
        vprintf(format, arguments);
        puts("");
    }
    va_end(arguments);
}

/* A check earns its marks only if those of the mask `needs` have passed too. */
static int mark(int number, unsigned needs, int marks, const char *name) {
    const char *verdict = failed >> number & 1 ? "FAIL" : failed & needs ? "skip" : "pass";
    const int earned = *verdict == 'p' ? marks : 0;
    printf("  %s  %d of %d  %s\n", verdict, earned, marks, name);
    return earned;
}

/* The software scorer, with a record of its board and a count of its rankings. */
static unsigned char board[256];
static long rankings;

static void watched_put(unsigned point, unsigned content) {
    board[point % 256] = (unsigned char)content;
    software_put(point, content);
}

static void watched_rank(int white, Move moves[WIDTH]) {
    rankings++;
    software_rank(white, moves);
}

static const Scorer watched = {watched_put, watched_rank};
static const Scorer software = {software_put, software_rank};
static const Scorer hardware = {hardware_put, hardware_rank};

/* Sets up a position of a game between two scorers, and says whether white is to move. */
static int set_up(unsigned number) {
    int white = 0;
    for (unsigned point = 0; point < 256; point++) watched_put(point, EMPTY);
    /* The last three are drawn games, with two empty points, one and none. */
    for (unsigned point = 0; number >= 37 && point < 0xf0; point++)
        if (point % 16 != 15 && point - 100 >= 39 - number) watched_put(point, (point % 16 / 2 + point / 16) % 2 ? WHITE : BLACK);
    for (unsigned turn = 0, seed = number; number < 37 && turn < 4 + number % 23; turn++, white = !white) {
        Move moves[WIDTH];
        software_rank(white, moves);
        if (moves[0].score >= GOMOKU_SCORER_FIVE) break;
        seed = seed * 1103515245 + 12345;
        watched_put(moves[(seed >> 16) % 3].point, white ? WHITE : BLACK);
    }
    return white;
}

static void copy_to_hardware(void) {
    static unsigned char held[256];
    static int is_known;
    for (unsigned point = 0; point < 256; point++)
        if (!is_known || held[point] != board[point]) hardware_put(point, held[point] = board[point]);
    is_known = 1;
}

/* The lab's definition, with no pruning. */
static int minimax(int white, int depth, unsigned *best) {
    Move moves[WIDTH];
    int highest = 0;
    watched_rank(white, moves);
    *best = moves[0].point;
    if (moves[0].score >= GOMOKU_SCORER_FIVE) return WIN + depth;
    for (int i = 0; i < WIDTH && moves[i].score && (i == 0 || moves[0].score < GOMOKU_SCORER_BLOCK); i++) {
        unsigned reply;
        watched_put(moves[i].point, white ? WHITE : BLACK);
        const int value = (int)(moves[i].score % GOMOKU_SCORER_BLOCK) - (depth > 1 ? minimax(!white, depth - 1, &reply) : 0);
        watched_put(moves[i].point, EMPTY);
        if (i == 0 || value > highest) highest = value, *best = moves[i].point;
    }
    return highest;
}

static void check_driver(void) {
    check(DRIVER, gomoku_read(GOMOKU_SCORER_IDENTITY) == GOMOKU_SCORER_IDENTITY_VALUE,
          "the scorer does not give its identity. Finish labs 4 and 5 first, or use their solutions");
    for (unsigned number = 0; number < 6 && !failed; number++) {
        Move got[WIDTH] = {{0, 0}}, wanted[WIDTH];
        const int white = set_up(number);
        copy_to_hardware();
        hardware_rank(white, got);
        software_rank(white, wanted);
        for (int i = 0; i < WIDTH; i++)
            check(DRIVER, got[i].point == wanted[i].point && got[i].score == wanted[i].score,
                  "for %s, the hardware's move %d is point %u with score %lu, and the software's point %u with score %lu."
                  " Do labs 4 and 5 have full marks?",
                  white ? "white" : "black", i, got[i].point, (unsigned long)got[i].score, wanted[i].point,
                  (unsigned long)wanted[i].score);
    }
}

static void check_search(void) {
    long pruned = 0, whole = 0;
    for (unsigned trial = 0; trial < 6 * 40; trial++) {
        const int depth = 1 + (int)trial / 40, white = set_up(trial % 40);
        unsigned char before[sizeof board];
        unsigned wanted_point, point = 0;
        memcpy(before, board, sizeof board);
        rankings = 0;
        const int wanted = minimax(white, depth, &wanted_point);
        whole += rankings;
        rankings = 0;
        const int value = alpha_beta(&watched, white, depth, -INFINITE, INFINITE, &point);
        pruned += rankings;
        check(RESTORES, !memcmp(before, board, sizeof board),
              "a search of depth %d changed the board. Take each stone back, also before a cut-off", depth);
        check(VALUE, value == wanted && (point == wanted_point || trial % 40 == 39),
              "at depth %d the search gives %d at point %u, and minimax %d at point %u.%s", depth, value, point, wanted,
              wanted_point, trial % 40 >= 37 ? " The board is full, or nearly." : depth < 3 ? "" : " Smaller depths are right, so look at the bounds that you pass down.");
    }
    if (!(failed >> VALUE & 1))
        check(PRUNES, 2 * pruned < whole,
              "the search ranked %ld positions and minimax %ld, but pruning saves over half. Raise alpha, and stop at beta",
              pruned, whole);
}

static void time_both(void) {
    double seconds[2] = {0, 0};
    long count = 0;
    for (unsigned number = 0; number < 3; number++) {
        unsigned points[2];
        const int white = set_up(number);
        copy_to_hardware();
        rankings = 0;
        alpha_beta(&watched, white, TIMED_DEPTH, -INFINITE, INFINITE, &points[0]);
        count += rankings;
        seconds[0] -= wall_seconds();
        const int wanted = alpha_beta(&software, white, TIMED_DEPTH, -INFINITE, INFINITE, &points[0]);
        seconds[0] += wall_seconds();
        seconds[1] -= simulated_seconds();
        const int value = alpha_beta(&hardware, white, TIMED_DEPTH, -INFINITE, INFINITE, &points[1]);
        seconds[1] += simulated_seconds();
        check(HARDWARE, value == wanted && points[0] == points[1],
              "the search gives %d on the hardware and %d in software. Does it use only the scorer that it is given?", value, wanted);
    }
    if (!failed)
        printf("  %ld positions at depth %d: each takes %.1f us in software on this processor, and %.1f us with the scorer\n",
               count, TIMED_DEPTH, 1e6 * seconds[0] / (double)count, 1e6 * seconds[1] / (double)count);
}

int main(void) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    gomoku_open();
    check_driver();
    check_search();
    if (!(failed & (1 << DRIVER | 1 << VALUE | 1 << RESTORES))) time_both();
    if (simulated_faults()) failed |= 1 << BUS;
    gomoku_close();

    int earned = mark(DRIVER, 0, 2, "the driver's moves");
    earned += mark(BUS, 1 << DRIVER, 1, "its use of the bus");
    earned += mark(VALUE, 0, 3, "the search's value and move");
    earned += mark(RESTORES, 1 << VALUE, 1, "it takes its stones back");
    earned += mark(PRUNES, 1 << VALUE, 2, "it prunes");
    earned += mark(HARDWARE, 1 << DRIVER | 1 << VALUE | 1 << RESTORES, 1, "the same search on the hardware");
    printf("lab6: %d of 10 marks\n", earned);
    return 0;
}
