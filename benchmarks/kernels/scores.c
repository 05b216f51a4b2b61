/* Points are added in decimal digits, and each finished game is ranked in a table. */
#include "bytes.h"

volatile u8 seed = 55;
u8 score[6], table[5][6];

static void add(u8 place, u8 points)
{
    do {
        points += score[place];
        score[place] = points > 9 ? (u8)(points - 10) : points;
        points = points > 9;
    } while (points && place--);
}

static u8 beats(const u8 *other)
{
    u8 i;
    for (i = 0; i < 6; i++)
        if (score[i] != other[i])
            return score[i] > other[i];
    return 0;
}

int main(void)
{
    u8 game, i, rank, dice = seed;
    u16 sum = 0;
    for (game = 0; game < 20; game++) {
        for (i = 0; i < 6; i++)
            score[i] = 0;
        for (i = 0; i < 20; i++) {
            dice = (u8)(dice * 5) + 3;
            add(dice & 64 ? 3 : 4, (u8)((u8)(dice >> 2) & 7) + 1);
        }
        for (rank = 5; rank && beats(table[rank - 1]); rank--)
            for (i = 0; i < 6; i++) {
                if (rank < 5)
                    table[rank][i] = table[rank - 1][i];
                table[rank - 1][i] = score[i];
            }
        sum += (u8)(rank * 11) + table[4][3];
    }
    return sum;
}
