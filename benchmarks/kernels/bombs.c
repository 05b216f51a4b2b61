/* Bombs count down and send flames four ways, which stop at walls and light other bombs. */
#include "bytes.h"

enum { FLOOR, CRATE, WALL };

volatile u8 seed = 29;
const s8 ways[4] = {1, -1, 16, -16};
u8 grid[176], flames[176], cell[6], fuse[6];

static u8 explode(u8 centre, u8 power)
{
    u8 way, crates = 0;
    for (way = 0; way < 4; way++) {
        u8 at = centre, left = power;
        do {
            at += ways[way];
            if (grid[at] == WALL)
                break;
            flames[at] = 3;
            if (grid[at] == CRATE) {
                grid[at] = FLOOR;
                crates++;
                break;
            }
        } while (--left);
    }
    return crates;
}

int main(void)
{
    u8 i, frame, dice = seed;
    u16 score = 0;
    for (i = 0; i < 176; i++)
        grid[i] = i < 16 || i >= 160 || (i & 15) == 0 ? WALL : (i & 5) == 5 ? CRATE : FLOOR;
    for (frame = 0; frame < 100; frame++)
        for (i = 0; i < 6; i++) {
            if (!fuse[i]) {
                dice = (u8)((u8)(dice * 9) + 7);
                cell[i] = (u8)((dice >> 1) + 16) | 1;
                fuse[i] = (u8)(8 + i);
                flames[cell[i]] = 0;
            } else if (!--fuse[i] || flames[cell[i]]) {
                score += explode(cell[i], 3);
                fuse[i] = 0;
            }
        }
    return score;
}
