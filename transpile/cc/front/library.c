/* The operations on long that are too large to expand in line. `longs.py` calls them, and they are
 * compiled with the program that needs them, so they are inlined and specialised like its own. */

typedef unsigned char byte;
typedef unsigned long ulong;

/* Four products of bytes. None of the sums can pass 16 bits. */
ulong __unsigned_product(unsigned a, unsigned b)
{
    unsigned low = (a & 255) * (b & 255);
    unsigned first = (a >> 8) * (b & 255) + (low >> 8);
    unsigned second = (a & 255) * (b >> 8) + (first & 255);
    unsigned high = (a >> 8) * (b >> 8) + (first >> 8) + (second >> 8);
    return (ulong)high << 16 | (second << 8 | (low & 255));
}

/* Read as unsigned, a negative factor is 65536 too large. */
long __signed_product(int a, int b)
{
    ulong product = __unsigned_product(a, b);
    if (a < 0)
        product -= (ulong)b << 16;
    if (b < 0)
        product -= (ulong)a << 16;
    return product;
}

ulong __long_udiv(ulong dividend, ulong divisor)
{
    if (divisor >> 16 == 0)
        return dividend / (unsigned)divisor;
    /* The quotient fits a word. Its bits enter `lower` as the dividend's leave. */
    ulong rest = dividend >> 16;
    unsigned lower = dividend;
    for (byte steps = 16; steps; steps--) {
        rest = rest << 1 | lower >> 15;
        lower <<= 1;
        if (rest >= divisor) {
            rest -= divisor;
            lower++;
        }
    }
    return lower;
}

ulong __long_umod(ulong dividend, ulong divisor)
{
    return dividend - dividend / divisor * divisor;
}

long __long_sdiv(long dividend, long divisor)
{
    ulong quotient = (ulong)(dividend < 0 ? -dividend : dividend) / (divisor < 0 ? -divisor : divisor);
    return (dividend ^ divisor) < 0 ? -quotient : quotient;
}

long __long_smod(long dividend, long divisor)
{
    return dividend - dividend / divisor * divisor;
}

#define SHIFT(name, type, operator)       \
    type name(type value, byte count)     \
    {                                     \
        for (; count >= 8; count -= 8)    \
            value = value operator 8;     \
        for (; count; count--)            \
            value = value operator 1;     \
        return value;                     \
    }

SHIFT(__long_shl, ulong, <<)
SHIFT(__long_shr, ulong, >>)
SHIFT(__long_sar, long, >>)
