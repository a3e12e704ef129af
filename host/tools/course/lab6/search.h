/* A search, and the two scorers that it can use. */

#include <stdint.h>

#include "gomoku_scorer.h"

/* How many moves the search tries in a position. */
#define WIDTH 4
/* Above any sum of gains. */
#define WIN 1000000

/* What is on a point, as a word of GOMOKU_SCORER_POINTS. */
enum { EMPTY = 0, BLACK = 1, WHITE = 3 };

typedef struct {
    unsigned point; /* row x 16 + column */
    uint32_t score; /* 0 if there is no move */
} Move;

/* Each scorer holds a board of its own. */
typedef struct {
    void (*put)(unsigned point, unsigned content);
    /* The best moves, best first, for white or for black. */
    void (*rank)(int white, Move moves[WIDTH]);
} Scorer;

void software_put(unsigned point, unsigned content);
void software_rank(int white, Move moves[WIDTH]);
void hardware_put(unsigned point, unsigned content);
void hardware_rank(int white, Move moves[WIDTH]);

/* The value of the scorer's position, searched `depth` moves deep, which is at least 1. If it lies between
 * alpha and beta, it is exact and *best is the point of the best move. Otherwise it may be any number
 * from the bound that it passes to the exact value. The board is left as it was. `best` is never NULL. */
int alpha_beta(const Scorer *scorer, int white, int depth, int alpha, int beta, unsigned *best);
