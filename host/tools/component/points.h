/* Moves as people write them, such as h8. */

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#define SIZE 15

/* The next move's point: 16 x row + column, both from 0 and rows from the bottom. Ends the program if
 * that is no point, or has been played. */
static unsigned next_move(const char *name) {
    static char taken[SIZE][SIZE];
    char *end = NULL;
    const int column = tolower((unsigned char)name[0]) - 'a';
    const long row = column < 0 || column >= SIZE ? 0 : strtol(name + 1, &end, 10);
    if (row < 1 || row > SIZE || *end || taken[row - 1][column]++) {
        fprintf(stderr, "%s is not an empty point\n", name);
        exit(1);
    }
    return (unsigned)(16 * (row - 1) + column);
}
