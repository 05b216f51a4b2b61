/* Conway's Life on a small torus. */
#define SIZE 16

static unsigned char cells[SIZE][SIZE], next[SIZE][SIZE];

static unsigned char neighbours(unsigned char x, unsigned char y)
{
    unsigned char left = (x - 1) & (SIZE - 1), right = (x + 1) & (SIZE - 1);
    const unsigned char *above = cells[(y - 1) & (SIZE - 1)], *below = cells[(y + 1) & (SIZE - 1)];
    return above[left] + above[x] + above[right] + cells[y][left] + cells[y][right]
         + below[left] + below[x] + below[right];
}

static int generation(void)
{
    unsigned char x, y;
    int alive = 0;
    for (y = 0; y < SIZE; y++)
        for (x = 0; x < SIZE; x++) {
            unsigned char n = neighbours(x, y);
            next[y][x] = n == 3 || (n == 2 && cells[y][x]);
        }
    for (y = 0; y < SIZE; y++)
        for (x = 0; x < SIZE; x++)
            alive += cells[y][x] = next[y][x];
    return alive;
}

int main(void)
{
    int turn, total = 0;
    cells[7][8] = cells[7][9] = cells[8][7] = cells[8][8] = cells[9][8] = 1;
    for (turn = 0; turn < 4; turn++)
        total += generation();
    return total;
}
