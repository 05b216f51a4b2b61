/* Four ghosts in a maze each take the open way nearest to their target, and never turn back. */
#include "bytes.h"

volatile u8 seed = 23;
const s8 step_x[4] = {0, -1, 0, 1}, step_y[4] = {-1, 0, 1, 0};
u8 maze[256], ghost_x[4], ghost_y[4], heading[4];

static u8 apart(u8 a, u8 b)
{
    return a > b ? (u8)(a - b) : (u8)(b - a);
}

static void steer(u8 ghost, u8 goal_x, u8 goal_y)
{
    u8 way, back = heading[ghost] ^ 2, best = back, least = 255;
    for (way = 0; way < 4; way++) {
        u8 x = ghost_x[ghost] + step_x[way], y = ghost_y[ghost] + step_y[way], distance;
        if (way == back || maze[(u8)((u8)(y << 4) | x)])
            continue;
        distance = apart(x, goal_x) + apart(y, goal_y);
        if (distance < least) {
            least = distance;
            best = way;
        }
    }
    heading[ghost] = best;
    ghost_x[ghost] += step_x[best];
    ghost_y[ghost] += step_y[best];
}

int main(void)
{
    u8 i = 0, frame, goal = seed;
    u16 sum = 0;
    do
        maze[i] = i < 16 || i >= 224 || !(i & 15) || (u8)(i & 15) > 13 || !(i & 17);
    while (++i);
    for (i = 0; i < 4; i++)
        ghost_x[i] = ghost_y[i] = (u8)(i << 1) + 3;
    for (frame = 0; frame < 60; frame++) {
        if (!(frame & 7))
            goal += 101;
        for (i = 0; i < 4; i++) {
            steer(i, (u8)(goal & 15) + i, goal >> 4);
            sum += (u8)(ghost_x[i] ^ ghost_y[i]);
        }
    }
    return sum;
}
