/* Stars scroll at three speeds, and those in the window go into a list for the beam. */
#include "bytes.h"

struct star { s8 x, y; u8 speed, glow; };

volatile u8 seed = 91;
struct star stars[24];
s8 list[72];

static u8 scroll(s8 drift)
{
    struct star *star = stars;
    s8 *out = list;
    u8 left = 24, shown = 0;
    do {
        star->y -= star->speed;
        if (star->speed > 1)
            star->x += drift;
        star->glow ^= 16;
        if (star->y > -100 && star->y < 100) {
            *out++ = star->y;
            *out++ = star->x;
            *out++ = star->glow;
            shown++;
        }
        star++;
    } while (--left);
    return shown;
}

int main(void)
{
    u8 i, dice = seed;
    u16 sum = 0;
    for (i = 0; i < 24; i++) {
        stars[i].x = dice = (u8)(dice * 17) + 43;
        stars[i].y = dice = (u8)(dice * 17) + 43;
        stars[i].speed = (u8)(i % 3) + 1;
        stars[i].glow = (u8)(stars[i].speed << 5);
    }
    for (i = 0; i < 40; i++) {
        sum += scroll(i & 8 ? 1 : -1);
        sum += (u8)list[i];
    }
    return sum;
}
