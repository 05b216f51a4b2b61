/* Sorts words by insertion and bytes by bubbling, then searches the words. */
static int words[48];
static unsigned char bytes[32];
static unsigned seed;

static unsigned next(void)
{
    seed = seed * 25173u + 13849u;
    return seed;
}

static void insertion_sort(int *a, int n)
{
    int i;
    for (i = 1; i < n; i++) {
        int key = a[i];
        int j = i - 1;
        while (j >= 0 && a[j] > key) {
            a[j + 1] = a[j];
            j--;
        }
        a[j + 1] = key;
    }
}

static void bubble_sort(unsigned char *a, unsigned char n)
{
    unsigned char i, j;
    for (i = 0; i < n - 1; i++)
        for (j = 0; j < n - 1 - i; j++)
            if (a[j] > a[j + 1]) {
                unsigned char t = a[j];
                a[j] = a[j + 1];
                a[j + 1] = t;
            }
}

static int search(const int *a, int n, int key)
{
    int lo = 0, hi = n - 1;
    while (lo <= hi) {
        int middle = (lo + hi) / 2;
        if (a[middle] == key)
            return middle;
        if (a[middle] < key)
            lo = middle + 1;
        else
            hi = middle - 1;
    }
    return -1;
}

int main(void)
{
    int i, sum = 0;
    for (i = 0; i < 48; i++)
        words[i] = (int)(next() >> 4) - 2000;
    for (i = 0; i < 32; i++)
        bytes[i] = (unsigned char)(next() >> 8);
    insertion_sort(words, 48);
    bubble_sort(bytes, 32);
    for (i = 0; i < 32; i++)
        sum += search(words, 48, words[i]) + bytes[i];
    return sum;
}
