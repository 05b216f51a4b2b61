/* Upright and level lines are moved by a camera, clipped to the screen and listed for the beam. */
#include "bytes.h"

typedef struct {
    u8 upright, at, from, to;
} Wall;

volatile u8 seed = 4;
const Wall walls[10] = {
    {0, 10, 0, 250},   {1, 20, 10, 90},   {0, 90, 20, 70},    {1, 70, 90, 160}, {0, 160, 70, 200},
    {1, 200, 40, 160}, {0, 40, 120, 200}, {1, 120, 40, 110},  {0, 230, 5, 180}, {1, 245, 10, 230},
};
s8 list[40];

static s8 *add(s8 *out, const Wall *wall, u8 along, u8 across)
{
    u8 at = (u8)(wall->at - across), from = wall->from, to = wall->to;
    if (at >= 120 || to <= along)
        return out;
    from = from > along ? (u8)(from - along) : 0;
    to -= along;
    if (to > 120)
        to = 120;
    if (from < to) {
        *out++ = (s8)wall->upright;
        *out++ = (s8)(at - 60);
        *out++ = (s8)(from - 60);
        *out++ = (s8)(to - from);
    }
    return out;
}

int main(void)
{
    u8 frame, i;
    u16 sum = 0;
    for (frame = 0; frame < 100; frame++) {
        s8 *out = list;
        u8 x = (u8)(frame + seed), y = frame >> 1;
        for (i = 0; i < 10; i++)
            out = walls[i].upright ? add(out, &walls[i], y, x) : add(out, &walls[i], x, y);
        sum += (u8)(out - list);
        sum += (u8)list[7];
    }
    return sum;
}
