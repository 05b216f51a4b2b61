/* A snake in a ring buffer steers for its food, grows, and starts again when it bites itself. */
#include "bytes.h"

volatile u8 seed = 41;
u8 body[32], head, length;

static u8 bites(u8 cell)
{
    u8 left = length, at = head;
    do {
        if (body[at] == cell)
            return 1;
        at = (u8)(at - 1) & 31;
    } while (--left);
    return 0;
}

int main(void)
{
    u8 frame, food = seed, cell = 0;
    u16 score = 0;
    length = 3;
    for (frame = 0; frame < 240; frame++) {
        if ((u8)(cell & 15) != (u8)(food & 15))
            cell = (u8)(cell & 0xF0) | (u8)((u8)(cell + 1) & 15);
        else
            cell += cell < food ? 16 : 240;
        if (bites(cell))
            length = 3;
        head = (u8)(head + 1) & 31;
        body[head] = cell;
        if (cell == food) {
            score += length;
            if (length < 30)
                length += 2;
            food = (u8)(food * 5) + 59;
        }
    }
    return score;
}
