/* Missiles steer towards a moving target, one of sixteen headings at a time. */
#include "bytes.h"

#define MISSILES 8

volatile u8 seed = 3;
const s8 sine[20] = {0, 2, 3, 4, 4, 4, 3, 2, 0, -2, -3, -4, -4, -4, -3, -2, 0, 2, 3, 4};
s8 x[MISSILES], y[MISSILES];
u8 heading[MISSILES], fuel[MISSILES];

static u8 bearing(s8 dx, s8 dy)
{
    if (dx > 8)
        return dy > 8 ? 2 : dy < -8 ? 6 : 4;
    if (dx < -8)
        return dy > 8 ? 14 : dy < -8 ? 10 : 12;
    return dy < 0 ? 8 : 0;
}

static u8 steer(s8 to_x, s8 to_y)
{
    u8 i, hits = 0;
    for (i = 0; i < MISSILES; i++) {
        s8 dx = (s8)(to_x - x[i]), dy = (s8)(to_y - y[i]);
        u8 turn = (u8)(bearing(dx, dy) - heading[i]) & 15;
        if (turn)
            heading[i] = (u8)(heading[i] + (turn < 8 ? 1 : 15)) & 15;
        x[i] += sine[heading[i]];
        y[i] += sine[heading[i] + 4];
        if ((u8)(dx + 4) < 8 && (u8)(dy + 4) < 8) {
            hits++;
            fuel[i] = 1;
        }
        if (!--fuel[i]) {
            x[i] = (s8)((i << 4) - 60);
            y[i] = -60;
            fuel[i] = 50;
        }
    }
    return hits;
}

int main(void)
{
    u8 frame;
    u16 hits = 0;
    for (frame = 0; frame < MISSILES; frame++)
        fuel[frame] = (u8)(seed + frame);
    for (frame = 0; frame < 80; frame++)
        hits += steer((s8)(frame - 40), 20);
    return hits;
}
