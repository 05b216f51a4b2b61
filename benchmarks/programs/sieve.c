/* Counts the primes below 2000. */
#define LIMIT 2000

static unsigned char composite[LIMIT];

int main(void)
{
    int count = 0;
    int i, j;
    for (i = 0; i < LIMIT; i++)
        composite[i] = 0;
    for (i = 2; i < LIMIT; i++) {
        if (composite[i])
            continue;
        count++;
        for (j = i + i; j < LIMIT; j += i)
            composite[j] = 1;
    }
    return count;
}
