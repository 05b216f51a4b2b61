/* A deck is shuffled, and hands of five are scored for pairs and for one suit. */
#include "bytes.h"

volatile u8 seed = 119;
u8 deck[52], ranks[13], dice;

static u8 roll(u8 sides)
{
    dice = (u8)((u8)(dice << 2) + dice + 1);
    return (u8)(((u16)dice * sides) >> 8);
}

static void shuffle(void)
{
    u8 i;
    for (i = 51; i; i--) {
        u8 other = roll((u8)(i + 1)), card = deck[i];
        deck[i] = deck[other];
        deck[other] = card;
    }
}

static u8 score(const u8 *hand)
{
    u8 i, points = 0, suit = hand[0] & 3, flush = 1;
    for (i = 0; i < 13; i++)
        ranks[i] = 0;
    for (i = 0; i < 5; i++) {
        points += ranks[hand[i] >> 2]++;
        if ((hand[i] & 3) != suit)
            flush = 0;
    }
    return flush ? 5 : points;
}

int main(void)
{
    u8 i, deal;
    u16 total = 0;
    dice = seed;
    for (i = 0; i < 52; i++)
        deck[i] = i;
    for (deal = 0; deal < 8; deal++) {
        shuffle();
        for (i = 0; i < 50; i += 5)
            total += score(deck + i);
    }
    return total;
}
