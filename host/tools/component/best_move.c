/* Asks the accelerator for the best move in a game of freestyle: best_move h8 i9 j8 */

#include "bridge.h"
#include "gomoku.h"
#include "gomoku_tables.h"
#include "points.h"

#define PLIES 8

/* A busy unit refuses writes. */
static uint32_t finish(void) {
    uint32_t unit;
    do unit = gomoku_read(GOMOKU_UNIT);
    while (GOMOKU_GET(UNIT_BUSY, unit));
    return unit;
}

int main(int count, char **moves) {
    gomoku_open();
    finish();
    for (size_t i = 0; i < sizeof gomoku_tables / sizeof *gomoku_tables; i++)
        gomoku_write(gomoku_tables[i].offset, gomoku_tables[i].word);
    gomoku_write(GOMOKU_RULES, GOMOKU_PUT(RULES_SIZE, SIZE));
    finish();

    int white = 0;
    for (int i = 1; i < count; i++, white = !white)
        gomoku_write(GOMOKU_STEP, GOMOKU_PUT(STEP_SPOT, next_move(moves[i])) | GOMOKU_PUT(STEP_WHITE, white));

    /* Each search leaves moves in the hash table that make the next one quicker. */
    uint32_t unit = 0;
    gomoku_write(GOMOKU_BUDGET, UINT32_MAX);
    gomoku_write(GOMOKU_WINDOW, GOMOKU_PUT(WINDOW_ALPHA, GOMOKU_SCORE_OFFSET - GOMOKU_INFINITE) |
                                    GOMOKU_PUT(WINDOW_BETA, GOMOKU_SCORE_OFFSET + GOMOKU_INFINITE));
    for (int plies = 1; plies <= PLIES; plies++) {
        gomoku_write(GOMOKU_START, GOMOKU_PUT(START_DEPTH, GOMOKU_DEPTH_OFFSET + plies * GOMOKU_PLY) |
                                       GOMOKU_PUT(START_WHITE, white));
        unit = finish();
    }
    const unsigned long nodes = gomoku_read(GOMOKU_NODES);
    unsigned best = GOMOKU_GET(UNIT_BEST, unit);
    if (best == GOMOKU_NO_SPOT) {
        /* The threats have settled the game with no search. Take the first move that blocks or makes one. */
        static const unsigned filters[] = {4, 3, 0}; /* wins, blocks, all */
        for (size_t i = 0; i < sizeof filters / sizeof *filters && best == GOMOKU_NO_SPOT; i++) {
            gomoku_write(GOMOKU_QUERY, GOMOKU_PUT(QUERY_WHITE, white) | GOMOKU_PUT(QUERY_FILTER, filters[i]) |
                                           GOMOKU_QUERY_AFTER_SCORE_MASK);
            const uint32_t word = gomoku_read(GOMOKU_MOVES);
            if (GOMOKU_GET(MOVES_SCORE, word)) best = GOMOKU_GET(MOVES_SPOT, word);
        }
    }
    gomoku_close();
    if (best == GOMOKU_NO_SPOT) {
        fputs("the board is full\n", stderr);
        return 1;
    }
    printf("best %c%u, score %d, %lu nodes at %d plies\n", (int)('a' + best % 16), best / 16 + 1,
           (int)GOMOKU_GET(UNIT_SCORE, unit) - GOMOKU_SCORE_OFFSET, nodes, PLIES);
    return 0;
}
