/* A runner jumps and lands on a list of platforms, and picks up the coins that it touches. */
#include "bytes.h"

typedef struct {
    u8 left, right, top;
} Platform;

volatile u8 seed = 2;
const Platform platforms[] = {
    {0, 255, 10}, {20, 60, 30}, {70, 110, 45}, {120, 150, 28}, {160, 200, 50}, {210, 240, 32}, {0, 0, 0},
};
u8 coin_x[10], coin_y[10], x, y;
s8 rise;

static u8 land(u8 from, u8 to)
{
    const Platform *p;
    for (p = platforms; p->right; p++)
        if (x >= p->left && x <= p->right && from >= p->top && to <= p->top)
            return p->top;
    return 0;
}

static u8 collect(void)
{
    u8 i, count = 0;
    for (i = 0; i < 10; i++)
        if (coin_y[i] && (u8)(coin_x[i] - x + 6) < 12 && (u8)(coin_y[i] - y) < 16) {
            coin_y[i] = 0;
            count++;
        }
    return count;
}

int main(void)
{
    u8 frame, coins = 0, pace = seed;
    for (frame = 0; frame < 10; frame++) {
        coin_x[frame] = (u8)(frame * 25);
        coin_y[frame] = (u8)(25 + (frame << 2));
    }
    y = 10;
    for (frame = 0; frame < 200; frame++) {
        u8 top = 0, next;
        x += pace;
        if (rise > -6)
            rise--;
        next = (u8)(y + rise);
        if (rise < 0)
            top = land(y, next);
        if (top) {
            next = top;
            rise = (frame & 3) ? 0 : 8;
        }
        y = next;
        coins += collect();
    }
    return (u16)coins * 256 + y;
}
