/* A small bitmap becomes runs of lit pixels, which a vector screen draws as lines. */
#include "bytes.h"

volatile u8 seed = 0;
const u8 pictures[2][8] = {
    {0x18, 0x3C, 0x7E, 0xDB, 0xFF, 0x24, 0x5A, 0xA5},
    {0x18, 0x3C, 0x7E, 0xDB, 0xFF, 0x5A, 0x81, 0x42},
};
s8 lines[100];

/* Each line is its y, its first x and its length. Returns how many bytes they take. */
static u8 trace(const u8 *rows, s8 left, s8 y, u8 size)
{
    u8 row, used = 0;
    for (row = 0; row < 8; row++, y -= size) {
        u8 bits = rows[row];
        s8 x = left;
        while (bits) {
            u8 length = 0;
            for (; !(bits & 0x80); bits <<= 1)
                x += size;
            for (; bits & 0x80; bits <<= 1)
                length += size;
            lines[used++] = y;
            lines[used++] = x;
            lines[used++] = (s8)length;
            x += length;
        }
    }
    return used;
}

int main(void)
{
    u8 frame;
    u16 sum = 0;
    for (frame = 0; frame < 30; frame++) {
        u8 used = trace(pictures[(u8)(frame + seed) & 1], (s8)(frame - 20), 40, (u8)(2 + (frame & 1)));
        sum += (u8)(used + lines[used - 2]);
    }
    return sum;
}
