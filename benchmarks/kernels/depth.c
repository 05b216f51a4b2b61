/* Objects drift in depth, are sorted far to near, and are scaled for drawing. */
#include "bytes.h"

volatile u8 seed = 19;
u8 depth[12], size[12], order[12];

static void sort(void)
{
    u8 i;
    for (i = 1; i < 12; i++) {
        u8 object = order[i], key = depth[object], at = i;
        while (at && depth[order[at - 1]] < key) {
            order[at] = order[at - 1];
            at--;
        }
        order[at] = object;
    }
}

int main(void)
{
    u8 i, frame, dice = seed;
    u16 sum = 0;
    for (i = 0; i < 12; i++) {
        order[i] = i;
        depth[i] = dice = (u8)(dice * 21) + 11;
        size[i] = (u8)(dice & 31) + 8;
    }
    for (frame = 0; frame < 50; frame++) {
        for (i = 0; i < 12; i++)
            depth[i] -= (u8)(i & 3) + 1;
        sort();
        for (i = 0; i < 12; i++) {
            u8 object = order[i], scale = (u8)((u16)size[object] * (u8)~depth[object] >> 8);
            if (scale > 2)
                sum += (u8)(scale ^ i);
        }
    }
    return sum;
}
