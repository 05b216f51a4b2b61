/* Bounces structs in 8.8 fixed point, and counts their collisions. */
typedef struct {
    int x, y, vx, vy;
    unsigned char alive;
} Particle;

static Particle particles[12];

static void move(Particle *p)
{
    p->vy -= 12;
    p->x += p->vx;
    p->y += p->vy;
    if (p->y < 0) {
        p->y = -p->y;
        p->vy = -(p->vy - (p->vy >> 2));
    }
    if (p->x < -25600 || p->x > 25600)
        p->vx = -p->vx;
}

static int distance(int a, int b)
{
    return a > b ? a - b : b - a;
}

static unsigned char touch(const Particle *a, const Particle *b)
{
    return distance(a->x >> 8, b->x >> 8) < 6 && distance(a->y >> 8, b->y >> 8) < 6;
}

int main(void)
{
    unsigned char i, j, frame;
    int hits = 0;
    for (i = 0; i < 12; i++) {
        Particle *p = &particles[i];
        p->x = (int)i * 1500 - 9000;
        p->y = 4000 + (int)i * 100;
        p->vx = 300 - (int)i * 50;
        p->vy = 0;
        p->alive = i != 5;
    }
    for (frame = 0; frame < 30; frame++)
        for (i = 0; i < 12; i++) {
            if (!particles[i].alive)
                continue;
            move(&particles[i]);
            for (j = 0; j < i; j++)
                if (touch(&particles[i], &particles[j]))
                    hits++;
        }
    return hits;
}
