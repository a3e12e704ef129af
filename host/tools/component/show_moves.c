/* Shows a game on the monitor: show_moves h8 i9 j8 */

#include "bridge.h"
#include "gomoku_video.h"
#include "points.h"

/* In the palette of power-on. */
#define TEXT_INK 3
#define STAR (GOMOKU_PUT(POINT_MARK, 1) | GOMOKU_PUT(POINT_INK, 1))

/* The words of GOMOKU_POINTS, by row from the top. */
static uint32_t points[SIZE][SIZE];

/* Writes the hidden bank, and waits until it is shown. */
static void show(const char *caption) {
    for (unsigned row = 0; row < SIZE; row++)
        for (unsigned column = 0; column < SIZE; column++)
            gomoku_write(GOMOKU_POINTS + 4 * (21 * row + column), points[row][column]);
    for (unsigned i = 0; i < 10; i++)
        gomoku_write(GOMOKU_TEXT + 4 * (81 + i), GOMOKU_PUT(CELL_GLYPH, caption[i]) | GOMOKU_PUT(CELL_INK, TEXT_INK));
    gomoku_write(GOMOKU_SWAP, 1);
    while (GOMOKU_GET(SWAP_PENDING, gomoku_read(GOMOKU_SWAP))) {}
}

int main(int count, char **moves) {
    points[3][3] = points[3][11] = points[7][7] = points[11][3] = points[11][11] = STAR;
    for (int i = 1; i < count; i++) {
        const unsigned point = next_move(moves[i]);
        points[SIZE - 1 - point / 16][point % 16] = GOMOKU_POINT_STONE_MASK | GOMOKU_PUT(POINT_WHITE, i % 2 == 0);
    }
    char caption[20] = {0};
    snprintf(caption, sizeof caption, "Move %d", count - 1);
    gomoku_open();
    show(caption);
    gomoku_close();
    return 0;
}
