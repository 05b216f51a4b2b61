/* Many small calls: a ring buffer that feeds a clamped filter, and Collatz's steps. */
struct ring {
    unsigned char head, tail;
    int items[16];
};

static struct ring input, output;

static int is_empty(const struct ring *r) { return r->head == r->tail; }
static int is_full(const struct ring *r) { return ((r->head + 1) & 15) == r->tail; }

static void put(struct ring *r, int value)
{
    r->items[r->head] = value;
    r->head = (r->head + 1) & 15;
}

static int get(struct ring *r)
{
    int value = r->items[r->tail];
    r->tail = (r->tail + 1) & 15;
    return value;
}

static int least(int a, int b) { return a < b ? a : b; }
static int most(int a, int b) { return a > b ? a : b; }
static int clamp(int value, int lo, int hi) { return most(lo, least(value, hi)); }

static int steps(unsigned n)
{
    int count = 0;
    for (; n != 1; count++)
        n = n & 1 ? 3 * n + 1 : n / 2;
    return count;
}

int main(void)
{
    int n = 1, level = 0, sum = 0;
    while (n < 60) {
        while (!is_full(&input))
            put(&input, steps(n++));
        while (!is_empty(&input)) {
            level += clamp(get(&input) - level, -9, 9);
            put(&output, clamp(level, 0, 30));
        }
        while (!is_empty(&output))
            sum += get(&output);
    }
    return sum;
}
