/* Mines are laid on a field with a border, and each free cell counts those around it. */
#include "bytes.h"

#define WIDTH 12
#define CELLS (WIDTH * 10)
#define MINE 9

volatile u8 seed = 83;
const s8 around[8] = {-WIDTH - 1, -WIDTH, -WIDTH + 1, -1, 1, WIDTH - 1, WIDTH, WIDTH + 1};
u8 field[CELLS];

static void lay(u8 dice)
{
    u8 cell;
    for (cell = 0; cell < CELLS; cell++) {
        dice = (u8)((u8)(dice * 17) + 43);
        field[cell] = dice < 40 ? MINE : 0;
    }
}

static u8 number(void)
{
    u8 cell, way, blanks = 0;
    for (cell = WIDTH + 1; cell < CELLS - WIDTH - 1; cell++) {
        u8 count = 0;
        if (field[cell] == MINE)
            continue;
        for (way = 0; way < 8; way++)
            if (field[(u8)(cell + around[way])] == MINE)
                count++;
        field[cell] = count;
        if (!count)
            blanks++;
    }
    return blanks;
}

int main(void)
{
    u8 game;
    u16 sum = 0;
    for (game = 0; game < 4; game++) {
        lay((u8)(seed + game));
        sum += number();
        sum += field[50];
    }
    return sum;
}
