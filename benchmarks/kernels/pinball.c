/* A ball falls among round bumpers, which push it away and light up for a while. */
#include "bytes.h"

#define BUMPERS 7

volatile s8 seed = 3;
const s8 bumper_x[BUMPERS] = {-30, 0, 30, -15, 15, -35, 35};
const s8 bumper_y[BUMPERS] = {30, 38, 30, 5, 5, -20, -20};
u8 glow[BUMPERS];
s8 x, y, dx, dy;

static u8 bump(void)
{
    u8 i, points = 0;
    for (i = 0; i < BUMPERS; i++) {
        s8 across = (s8)(x - bumper_x[i]), up = (s8)(y - bumper_y[i]);
        if (glow[i])
            glow[i]--;
        if (across < -10 || across > 10 || up < -10 || up > 10)
            continue;
        if ((s16)across * (s16)across + (s16)up * (s16)up <= 100) {
            dx = across >> 1;
            dy = up >> 1;
            points += glow[i] ? 5 : 1;
            glow[i] = 20;
        }
    }
    return points;
}

int main(void)
{
    u8 frame;
    u16 score = 0;
    dx = seed;
    y = 55;
    for (frame = 0; frame < 220; frame++) {
        if ((frame & 1) && dy > -5)
            dy--;
        x += dx;
        y += dy;
        if (x > 50 || x < -50)
            dx = (s8)-dx;
        if (y < -50)
            y = 55;
        score += bump();
    }
    return score;
}
