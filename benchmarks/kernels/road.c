/* A road's edges are worked out from its bend, row by row, and cars are placed on it. */
#include "bytes.h"

#define ROWS 16

volatile s8 seed = 9;
s8 left[ROWS], right[ROWS], car_x[4];
u8 car_distance[4];

static void bend(s8 curve, s8 offset)
{
    s16 centre = (s16)offset << 8, slope = 0;
    u8 row, half = 70;
    for (row = 0; row < ROWS; row++) {
        s8 middle = (s8)(centre >> 8);
        left[row] = (s8)(middle - half);
        right[row] = (s8)(middle + half);
        slope += curve;
        centre += slope;
        half -= (half >> 3) + 1;
    }
}

static u8 place(u8 speed)
{
    u8 i, passed = 0;
    for (i = 0; i < 4; i++) {
        u8 before = car_distance[i], row, quarter;
        car_distance[i] -= (u8)(speed - i);
        if (car_distance[i] > before)
            passed++;
        row = car_distance[i] >> 4;
        quarter = (u8)(right[row] - left[row]) >> 2;
        car_x[i] = (i & 1) ? (s8)(left[row] + quarter) : (s8)(right[row] - quarter);
    }
    return passed;
}

int main(void)
{
    u8 frame;
    u16 sum = 0;
    for (frame = 0; frame < 60; frame++) {
        bend((s8)(frame - 30), seed);
        sum += place(11);
        sum += (u8)car_x[frame & 3];
    }
    return sum;
}
