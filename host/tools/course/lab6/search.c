#include "search.h"

#include "bridge.h"

void hardware_put(unsigned point, unsigned content) {
    /* SOLUTION */
    gomoku_write(GOMOKU_SCORER_POINTS + 4 * point, content);
    /* END */
}

void hardware_rank(int white, Move moves[WIDTH]) {
    /* SOLUTION */
    gomoku_write(GOMOKU_SCORER_START, GOMOKU_PUT(SCORER_FOR_WHITE, white));
    while (!GOMOKU_GET(SCORER_DONE, gomoku_read(GOMOKU_SCORER_STATUS))) {}
    for (int rank = 0; rank < WIDTH; rank++) {
        const uint32_t word = gomoku_read(GOMOKU_SCORER_MOVES + 4 * rank);
        moves[rank] = (Move){GOMOKU_GET(SCORER_POINT, word), GOMOKU_GET(SCORER_SCORE, word)};
    }
    /* END */
}

int alpha_beta(const Scorer *scorer, int white, int depth, int alpha, int beta, unsigned *best) {
    /* SOLUTION */
    Move moves[WIDTH];
    scorer->rank(white, moves);
    *best = moves[0].point;
    if (moves[0].score == 0) return 0;
    if (moves[0].score >= GOMOKU_SCORER_FIVE) return WIN + depth;

    const int count = moves[0].score >= GOMOKU_SCORER_BLOCK ? 1 : WIDTH;
    for (int i = 0; i < count && moves[i].score && alpha < beta; i++) {
        const int gain = (int)(moves[i].score % GOMOKU_SCORER_BLOCK);
        int value = gain;
        if (depth > 1) {
            unsigned reply;
            scorer->put(moves[i].point, white ? WHITE : BLACK);
            value -= alpha_beta(scorer, !white, depth - 1, gain - beta, gain - alpha, &reply);
            scorer->put(moves[i].point, EMPTY);
        }
        if (value > alpha) {
            alpha = value;
            *best = moves[i].point;
        }
    }
    return alpha;
    /* END */
}
