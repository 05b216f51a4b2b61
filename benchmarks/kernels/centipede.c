/* A centipede winds down through mushrooms, and shots wear the mushrooms away. */
#include "bytes.h"

#define SEGMENTS 12

volatile u8 seed = 71;
u8 mushrooms[256], column[SEGMENTS], row[SEGMENTS];
s8 way[SEGMENTS];

static u8 crawl(void)
{
    u8 i, turns = 0;
    for (i = 0; i < SEGMENTS; i++) {
        u8 next = (u8)(column[i] + way[i]);
        if (next < 16 && !mushrooms[(u8)(row[i] << 4) | next]) {
            column[i] = next;
            continue;
        }
        way[i] = (s8)-way[i];
        row[i] = (u8)(row[i] + 1) & 15;
        turns++;
    }
    return turns;
}

static u8 fire(u8 cell)
{
    for (cell |= 0xF0; cell >= 16; cell -= 16)
        if (mushrooms[cell])
            return mushrooms[cell]--;
    return 0;
}

int main(void)
{
    u8 i, cell = seed;
    u16 score = 0;
    for (i = 0; i < 40; i++) {
        cell = (u8)((u8)(cell * 13) + 29);
        mushrooms[cell] = 4;
    }
    for (i = 0; i < SEGMENTS; i++) {
        column[i] = i;
        way[i] = 1;
    }
    for (i = 0; i < 90; i++) {
        score += crawl();
        score += fire(i & 15);
    }
    return score;
}
