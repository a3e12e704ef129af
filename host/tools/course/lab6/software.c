/* The move scorer's job, done by the processor. */

#include "search.h"

/* With four points to spare all round. Those off the board are 0, and the others hold 4 + their content. */
#define STRIDE 23
static unsigned char board[STRIDE * STRIDE];

static int place(unsigned point) { return STRIDE * (int)(point / 16 + 4) + (int)(point % 16 + 4); }

void software_put(unsigned point, unsigned content) {
    if (point < 0xf0 && point % 16 != 15) board[place(point)] = (unsigned char)(4 + content % 4);
}

static uint32_t score(int centre, int white) {
    static const uint32_t attack[] = GOMOKU_SCORER_ATTACK, defence[] = GOMOKU_SCORER_DEFENCE;
    static const int steps[] = {1, STRIDE, STRIDE + 1, STRIDE - 1};
    uint32_t sum = 1;
    for (int line = 0; line < 4; line++) {
        /* The window slides along the line, and counts what it holds of each kind. */
        int counts[8] = {0};
        for (int at = -4; at <= 4; at++) {
            counts[board[centre + at * steps[line]]]++;
            if (at < 0) continue;
            const int own = counts[4 + (white ? WHITE : BLACK)], foe = counts[4 + (white ? BLACK : WHITE)];
            if (!counts[0]) sum += !foe ? attack[own] : !own ? defence[foe] : 0;
            counts[board[centre + (at - 4) * steps[line]]]--;
        }
    }
    return sum;
}

void software_rank(int white, Move moves[WIDTH]) {
    for (int rank = 0; rank < WIDTH; rank++) moves[rank] = (Move){0, 0};
    for (unsigned point = 0; point < 0xf0; point++) {
        if (board[place(point)] != 4 + EMPTY) continue;
        const Move move = {point, score(place(point), white)};
        for (int rank = WIDTH - 1; rank >= 0 && move.score > moves[rank].score; rank--) {
            if (rank + 1 < WIDTH) moves[rank + 1] = moves[rank];
            moves[rank] = move;
        }
    }
}
