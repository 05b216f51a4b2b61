/* Ripples spread along a row of springs, and a boat rides on the highest nearby. */
#include "bytes.h"

#define SPRINGS 24

volatile u8 seed = 40;
s8 level[SPRINGS], push[SPRINGS];

static void ripple(void)
{
    u8 i;
    for (i = 1; i < SPRINGS - 1; i++) {
        s8 pull = (s8)(level[i - 1] + level[i + 1] - level[i] - level[i]);
        push[i] += pull >> 2;
        push[i] -= push[i] >> 4;
    }
    for (i = 1; i < SPRINGS - 1; i++)
        level[i] += push[i] >> 1;
}

static s8 crest(u8 from, u8 count)
{
    s8 highest = -128;
    do {
        if (level[from] > highest)
            highest = level[from];
        from++;
    } while (--count);
    return highest;
}

int main(void)
{
    u8 frame;
    u16 sum = 0;
    for (frame = 0; frame < 48; frame++) {
        if ((frame & 15) == 0)
            level[4 + (frame >> 2)] = (s8)seed;
        ripple();
        sum += (u8)crest(frame & 15, 5);
    }
    return sum;
}
