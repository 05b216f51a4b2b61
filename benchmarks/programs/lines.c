/* Bresenham's lines in a bitmap, and a count of its bits. */
static unsigned char bitmap[32][8];

static void plot(int x, int y)
{
    bitmap[y][x >> 3] |= (unsigned char)(0x80 >> (x & 7));
}

static void line(int x0, int y0, int x1, int y1)
{
    int dx = x1 > x0 ? x1 - x0 : x0 - x1, sx = x0 < x1 ? 1 : -1;
    int dy = y1 > y0 ? y0 - y1 : y1 - y0, sy = y0 < y1 ? 1 : -1;
    int error = dx + dy;
    for (;;) {
        int twice = 2 * error;
        plot(x0, y0);
        if (x0 == x1 && y0 == y1)
            break;
        if (twice >= dy) {
            error += dy;
            x0 += sx;
        }
        if (twice <= dx) {
            error += dx;
            y0 += sy;
        }
    }
}

static unsigned char bits(unsigned char byte)
{
    unsigned char count = 0;
    for (; byte; byte >>= 1)
        count += byte & 1;
    return count;
}

int main(void)
{
    int i, j, total = 0;
    for (i = 0; i < 64; i += 9) {
        line(i, 0, 63 - i, 31);
        line(0, i >> 1, 63, 31 - (i >> 1));
    }
    for (i = 0; i < 32; i++)
        for (j = 0; j < 8; j++)
            total += bits(bitmap[i][j]);
    return total;
}
