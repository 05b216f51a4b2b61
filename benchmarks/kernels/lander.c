/* Landers fall under gravity, burn fuel to brake, and are judged against the ground. */
#include "bytes.h"

typedef struct {
    s16 height, speed;
    u8 x, fuel, landed;
} Lander;

volatile u8 seed = 30;
const u8 ground[16] = {9, 12, 20, 14, 4, 4, 4, 10, 25, 18, 7, 7, 7, 15, 22, 11};
Lander landers[6];

static u8 fly(Lander *lander, u8 frame)
{
    u8 below = ground[lander->x >> 4], clearance;
    lander->speed -= 9;
    clearance = (u8)((u8)(lander->height >> 8) - below);
    if (lander->fuel && lander->speed < -150 && clearance < 30) {
        lander->speed += 25;
        lander->fuel--;
    }
    lander->height += lander->speed;
    lander->x += frame & 1;
    if ((s8)(lander->height >> 8) > (s8)below)
        return 0;
    lander->landed = 1;
    return lander->speed > -200 ? lander->fuel : 1;
}

int main(void)
{
    u8 i, frame;
    u16 score = 0;
    for (i = 0; i < 6; i++) {
        landers[i].height = (s16)(u8)(60 + i * 9) << 8;
        landers[i].x = (u8)(i * 40);
        landers[i].fuel = (u8)(seed + (i << 3));
    }
    for (frame = 0; frame < 120; frame++)
        for (i = 0; i < 6; i++)
            if (!landers[i].landed)
                score += fly(&landers[i], frame);
    return score;
}
