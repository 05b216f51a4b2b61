/* A formation, kept as a mask for each row, marches to its edges and is shot from below. */
#include "bytes.h"

volatile u8 seed = 13;
const u8 bits[8] = {1, 2, 4, 8, 16, 32, 64, 128}, worth[5] = {30, 20, 20, 10, 10};
u8 rows[5];

static u8 rightmost(void)
{
    u8 row, all = 0, column = 0;
    for (row = 0; row < 5; row++)
        all |= rows[row];
    while (all >>= 1)
        column++;
    return column;
}

int main(void)
{
    u8 frame, row, x = 40, gun = seed;
    s8 way = 2;
    u16 score = 0;
    for (row = 0; row < 5; row++)
        rows[row] = 255;
    for (frame = 0; frame < 200; frame++) {
        u8 offset;
        x += way;
        if (x < 8 || (u8)(x + (u8)(rightmost() << 4)) > 200)
            way = -way;
        gun += 37;
        offset = gun - x;
        if (offset < 128 && (u8)(offset & 15) < 6) {
            u8 bit = bits[offset >> 4];
            for (row = 5; row--;)
                if (rows[row] & bit) {
                    rows[row] ^= bit;
                    score += worth[row];
                    break;
                }
        }
    }
    return score + x;
}
