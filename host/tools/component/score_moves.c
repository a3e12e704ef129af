/* Asks the move scorer for the best moves in a game of freestyle: score_moves h8 i9 j8 */

#include "bridge.h"
#include "gomoku_scorer.h"
#include "points.h"

int main(int count, char **moves) {
    gomoku_open();
    if (gomoku_read(GOMOKU_SCORER_IDENTITY) != GOMOKU_SCORER_IDENTITY_VALUE) {
        fputs("there is no move scorer at that address\n", stderr);
        return 1;
    }
    /* Another program may have left it busy, and its stones on the board. */
    while (GOMOKU_GET(SCORER_BUSY, gomoku_read(GOMOKU_SCORER_STATUS))) {}
    for (unsigned point = 0; point < GOMOKU_SCORER_POINTS_WORDS; point++)
        gomoku_write(GOMOKU_SCORER_POINTS + 4 * point, 0);
    int white = 0;
    for (int i = 1; i < count; i++, white = !white)
        gomoku_write(GOMOKU_SCORER_POINTS + 4 * next_move(moves[i]),
                     GOMOKU_SCORER_STONE_MASK | GOMOKU_PUT(SCORER_WHITE, white));

    gomoku_write(GOMOKU_SCORER_START, GOMOKU_PUT(SCORER_FOR_WHITE, white));
    gomoku_write(GOMOKU_SCORER_INTERRUPT, GOMOKU_SCORER_ENABLE_MASK);
    while (!GOMOKU_GET(SCORER_DONE, gomoku_read(GOMOKU_SCORER_STATUS))) gomoku_await_interrupt();
    gomoku_write(GOMOKU_SCORER_STATUS, GOMOKU_SCORER_DONE_MASK);

    for (unsigned rank = 0; rank < GOMOKU_SCORER_MOVES_WORDS; rank++) {
        const uint32_t move = gomoku_read(GOMOKU_SCORER_MOVES + 4 * rank);
        const unsigned point = GOMOKU_GET(SCORER_POINT, move);
        const unsigned long score = GOMOKU_GET(SCORER_SCORE, move);
        if (score) printf("%c%u %lu\n", (int)('a' + point % 16), point / 16 + 1, score);
    }
    gomoku_close();
    return 0;
}
