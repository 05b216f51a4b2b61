/* A rope of beads hangs from a moving hand: each is pulled towards the one before it. */
#include "bytes.h"

#define BEADS 14

volatile u8 seed = 6;
s8 x[BEADS], y[BEADS], speed[BEADS];

static s8 limited(s8 value, s8 most)
{
    if (value > most)
        return most;
    if (value < (s8)-most)
        return (s8)-most;
    return value;
}

static void swing(s8 hand, u8 slack)
{
    u8 i;
    x[0] = hand;
    for (i = 1; i < BEADS; i++) {
        s8 gap = (s8)(x[i - 1] - x[i]);
        speed[i] = limited((s8)(speed[i] + (gap >> 2) - (speed[i] >> 3)), 9);
        x[i] += speed[i];
        if (gap < 0)
            gap = (s8)-gap;
        y[i] = (s8)(y[i - 1] - slack + ((u8)gap >> 2));
    }
}

int main(void)
{
    u8 frame;
    s8 hand = 0, way = 3;
    u16 sum = 0;
    y[0] = 60;
    for (frame = 0; frame < 60; frame++) {
        hand += way;
        if (hand > 25 || hand < -25)
            way = (s8)-way;
        swing(hand, seed);
        sum += (u8)(x[BEADS - 1] ^ y[BEADS - 1]);
    }
    return sum;
}
