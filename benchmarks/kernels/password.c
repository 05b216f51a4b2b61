/* A saved game is packed into letters of four bits, scrambled, and read back. */
#include "bytes.h"

volatile u8 seed = 90;
const char alphabet[17] = "BCDFGHJKLMNPRSTV";
u8 saved[6], restored[6];
char letters[13];

static void encode(u8 key)
{
    u8 i;
    char *to = letters;
    for (i = 0; i < 6; i++) {
        u8 byte = saved[i] ^ key;
        *to++ = alphabet[byte >> 4];
        *to++ = alphabet[byte & 15];
        key = (u8)(key + byte + 1);
    }
    *to = 0;
}

static u8 value_of(char letter)
{
    u8 value = 0;
    while (value < 16 && alphabet[value] != letter)
        value++;
    return value;
}

static u8 decode(const char *from, u8 key)
{
    u8 i, check = 0;
    for (i = 0; i < 6; i++) {
        u8 byte = (u8)(value_of(*from++) << 4);
        byte |= value_of(*from++);
        restored[i] = byte ^ key;
        check += restored[i];
        key = (u8)(key + byte + 1);
    }
    return check;
}

int main(void)
{
    u8 game, i;
    u16 sum = 0;
    for (game = 0; game < 20; game++) {
        for (i = 0; i < 6; i++)
            saved[i] += (u8)(game + i);
        encode(seed);
        sum += decode(letters, seed);
    }
    return sum;
}
