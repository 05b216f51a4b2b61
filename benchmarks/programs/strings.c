/* The usual string routines, by pointer. */
static char line[80], copy[80];
static const char *words[] = {"cave", "lantern", "miner", "dynamite", "raft", "spider"};

static int length(const char *s)
{
    const char *p = s;
    while (*p)
        p++;
    return (int)(p - s);
}

static void copy_to(char *to, const char *from)
{
    while ((*to++ = *from++) != 0)
        ;
}

static int compare(const char *a, const char *b)
{
    while (*a && *a == *b) {
        a++;
        b++;
    }
    return (int)*a - (int)*b;
}

static void reverse(char *s)
{
    char *end = s + length(s) - 1;
    while (s < end) {
        char c = *s;
        *s++ = *end;
        *end-- = c;
    }
}

static void upper(char *s)
{
    for (; *s; s++)
        if (*s >= 'a' && *s <= 'z')
            *s -= 'a' - 'A';
}

int main(void)
{
    int i, total = 0;
    line[0] = 0;
    for (i = 0; i < 6; i++) {
        copy_to(line + length(line), words[i]);
        copy_to(copy, line);
        total += compare(line, copy);
        reverse(copy);
        upper(copy);
        total += compare(line, copy) + length(copy);
    }
    return total;
}
