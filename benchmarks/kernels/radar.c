/* A radar shows the nearest of many ships, and plots those within range at a small scale. */
#include "bytes.h"

typedef struct {
    s16 x, y;
    u8 kind;
} Ship;

volatile u8 seed = 47;
Ship ships[14];
s8 blips[28];
u8 nearest;

static u8 size_of(s8 value)
{
    return value < 0 ? (u8)-value : (u8)value;
}

static u8 sweep(s16 own_x, s16 own_y)
{
    const Ship *ship = ships;
    s8 *blip = blips;
    u8 i, shown = 0, least = 255;
    for (i = 0; i < 14; i++, ship++) {
        s8 dx, dy;
        u8 a, b, range;
        if (!ship->kind)
            continue;
        dx = (s8)((s16)(ship->x - own_x) >> 8);
        dy = (s8)((s16)(ship->y - own_y) >> 8);
        a = size_of(dx);
        b = size_of(dy);
        range = a > b ? (u8)(a + (b >> 1)) : (u8)(b + (a >> 1));
        if (range < least) {
            least = range;
            nearest = i;
        }
        if (range < 60) {
            *blip++ = dy >> 1;
            *blip++ = dx >> 1;
            shown++;
        }
    }
    return shown;
}

int main(void)
{
    u8 i, dice = seed;
    u16 sum = 0;
    for (i = 0; i < 14; i++) {
        dice = (u8)((u8)(dice * 21) + 3);
        ships[i].x = (s16)(s8)dice << 6;
        ships[i].y = (s16)(s8)(i - 7) << 10;
        ships[i].kind = dice & 7;
    }
    for (i = 0; i < 50; i++) {
        sum += sweep((s16)i << 7, -2000);
        sum += nearest;
    }
    return sum;
}
