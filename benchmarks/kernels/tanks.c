/* Tanks patrol a grid, and fire at the player along any row that no wall blocks. */
#include "bytes.h"

typedef struct {
    u8 x, y, reload;
    s8 way;
} Tank;

volatile u8 seed = 11;
u8 walls[8][16];
Tank tanks[5];

static u8 sees(const Tank *tank, u8 x, u8 y)
{
    u8 from = tank->x, to = x;
    if (tank->y != y)
        return 0;
    if (from > to) {
        from = x;
        to = tank->x;
    }
    for (; from < to; from++)
        if (walls[y][from])
            return 0;
    return 1;
}

static u8 patrol(u8 x, u8 y)
{
    u8 i, shots = 0;
    for (i = 0; i < 5; i++) {
        Tank *tank = &tanks[i];
        u8 next = (u8)(tank->x + tank->way);
        if (next > 15 || walls[tank->y][next])
            tank->way = (s8)-tank->way;
        else
            tank->x = next;
        if (tank->reload)
            tank->reload--;
        else if (sees(tank, x, y)) {
            tank->reload = 6;
            shots++;
        }
    }
    return shots;
}

int main(void)
{
    u8 i;
    u16 shots = 0;
    for (i = 0; i < 8; i++)
        walls[i][(u8)(i * seed) & 15] = 1;
    for (i = 0; i < 5; i++) {
        tanks[i].x = (u8)(i + i + 1);
        tanks[i].y = i;
        tanks[i].way = 1;
    }
    for (i = 0; i < 160; i++)
        shots += patrol(i & 15, (i >> 4) & 3);
    return shots;
}
