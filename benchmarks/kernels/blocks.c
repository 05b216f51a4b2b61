/* Pieces drop into a well of eight columns, and full rows are cleared. */
#include "bytes.h"

volatile u8 seed = 7;
const u8 pieces[8] = {3, 3, 7, 2, 15, 0, 7, 1};
u8 well[18];

static u8 clear(void)
{
    u8 from, to = 0, cleared = 0;
    for (from = 0; from < 18; from++)
        if (well[from] == 255)
            cleared++;
        else
            well[to++] = well[from];
    while (to < 18)
        well[to++] = 0;
    return cleared;
}

int main(void)
{
    u8 turn, dice = seed;
    u16 score = 0;
    for (turn = 0; turn < 80; turn++) {
        u8 y = 16, shift, lower, upper;
        dice = (u8)(dice * 13) + 5;
        lower = pieces[dice & 6];
        upper = pieces[(u8)(dice & 6) + 1];
        for (shift = (u8)(dice >> 5); shift && !(lower & 128); shift--) {
            lower <<= 1;
            upper <<= 1;
        }
        while (y && !(well[y - 1] & lower) && !(well[y] & upper))
            y--;
        well[y] |= lower;
        well[y + 1] |= upper;
        if (y > 13)
            well[y - 4] = well[y - 5] = well[y - 6] = 255;
        score += (u8)(clear() << 3) + y;
    }
    return score;
}
