/* Three balls bounce between the walls and wear down a wall of bricks. */
#include "bytes.h"

volatile u8 seed = 67;
u8 bricks[64], ball_x[3], ball_y[3];
s8 speed_x[3], speed_y[3];

static u8 strike(u8 x, u8 y)
{
    u8 brick;
    if (y < 160 || y >= 224)
        return 0;
    brick = (u8)((u8)(y - 160) & 0x30) | (u8)(x >> 4);
    return bricks[brick] ? bricks[brick]-- : 0;
}

int main(void)
{
    u8 i, frame, points;
    u16 score = 0;
    for (i = 0; i < 64; i++)
        bricks[i] = (u8)(i >> 4) + 1;
    for (i = 0; i < 3; i++) {
        ball_x[i] = seed + (u8)(i << 5);
        ball_y[i] = 120;
        speed_x[i] = (s8)(i + 2);
        speed_y[i] = 5;
    }
    for (frame = 0; frame < 200; frame++)
        for (i = 0; i < 3; i++) {
            u8 x = ball_x[i] + speed_x[i], y = ball_y[i] + speed_y[i];
            if (x < 8 || x > 247)
                speed_x[i] = -speed_x[i];
            points = strike(x, y);
            if (points || y < 110 || y > 240)
                speed_y[i] = -speed_y[i];
            else
                ball_y[i] = y;
            ball_x[i] = x;
            score += points;
        }
    return score + ball_x[1];
}
