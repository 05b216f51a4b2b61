/* Division: decimal digits, greatest common divisors and square roots. */
static char text[6];

static unsigned char format(unsigned value)
{
    unsigned char count = 0;
    do {
        text[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value);
    return count;
}

static unsigned gcd(unsigned a, unsigned b)
{
    while (b) {
        unsigned rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static unsigned root(unsigned n)
{
    unsigned result = 0, bit = 0x4000;
    while (bit) {
        if (n >= result + bit) {
            n -= result + bit;
            result = (result >> 1) + bit;
        } else
            result >>= 1;
        bit >>= 2;
    }
    return result;
}

int main(void)
{
    unsigned n, sum = 0;
    int mean = 0;
    for (n = 7; n < 60000u; n += 1499) {
        sum += format(n);
        sum += (unsigned)text[0] + gcd(n, 5040) + root(n);
        mean = (mean * 2 - (int)(n & 1023)) / 3;
    }
    return (int)sum + mean;
}
