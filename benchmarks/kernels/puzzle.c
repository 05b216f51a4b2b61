/* Tiles slide left along each row of a board, and equal neighbours merge. */
#include "bytes.h"

volatile u8 seed = 14;
u8 board[4][4], dice;

static u8 slide(u8 *row)
{
    u8 from, to = 0, waiting = 0, merged = 0;
    for (from = 0; from < 4; from++) {
        u8 tile = row[from];
        if (!tile)
            continue;
        row[from] = 0;
        if (tile == waiting) {
            row[to - 1] = (u8)(tile + 1);
            waiting = 0;
            merged++;
        } else
            row[to++] = waiting = tile;
    }
    return merged;
}

static void transpose(void)
{
    u8 x, y;
    for (y = 1; y < 4; y++)
        for (x = 0; x < y; x++) {
            u8 tile = board[y][x];
            board[y][x] = board[x][y];
            board[x][y] = tile;
        }
}

int main(void)
{
    u8 turn, y;
    u16 score = 0;
    dice = seed;
    for (turn = 0; turn < 100; turn++) {
        dice = (u8)((u8)(dice * 5) + 9);
        board[(dice >> 4) & 3][3] = (u8)(1 + (dice >> 7));
        for (y = 0; y < 4; y++)
            score += slide(board[y]);
        transpose();
    }
    return score;
}
