/* Shows one sprite. The stick moves it, buttons 1 and 2 size it, and 3 and 4 turn it.
 * Its tables come from turntable.py. */
#include "console.h"
#include "pen.h"

#define TURN 64
#define REACH 126

extern const unsigned char frame_count, frame_rate, true_size;
extern const signed char sine[TURN];
extern const Shape *const shapes[];
/* For each polyline its strokes, then each x and y in 1/128 of the sprite's size; then 0. */
extern const signed char *const outlines[];

struct {
    signed char x, y;
    unsigned char size, angle, phase;
} state;

static signed char pushed(int place, unsigned char less, unsigned char more)
{
    int limit = REACH - state.size;

    if (controller & less) place -= 2;
    if (controller & more) place += 2;
    return place > limit ? limit : place < -limit ? -limit : place;
}

static void steer(void)
{
    if (controller & 16 && state.size > 2) state.size--;
    if (controller & 32 && state.size < REACH) state.size++;
    if (controller & 64) state.angle = (state.angle + 1) % TURN;
    if (controller & 128) state.angle = (state.angle + TURN - 1) % TURN;
    state.x = pushed(state.x, 1, 2);
    state.y = pushed(state.y, 8, 4);
    state.phase += frame_rate;
}

static void draw_turned(const signed char *next)
{
    signed char across = (sine[(state.angle + TURN / 4) % TURN] * state.size + 64) >> 7;
    signed char up = (sine[state.angle] * state.size + 64) >> 7;
    unsigned char strokes, lit;

    while ((strokes = *next++)) {
        lit = 0;
        do {
            signed char x = state.x + ((next[0] * across - next[1] * up + 64) >> 7);
            signed char y = state.y + ((next[0] * up + next[1] * across + 64) >> 7);

            if (lit) pen_line(x, y);
            else pen_move(x, y);
            lit = 1;
            next += 2;
        } while (strokes--);
    }
}

int main(void)
{
    unsigned char frame;

    state.size = true_size;
    for (;;) {
        frame_start();
        steer();
        frame = state.phase * (unsigned)frame_count >> 8;
        pen_intensity(0x5F);
        /* At its own size and upright, it is drawn just as the game draws it. */
        if (state.size == true_size && !state.angle) pen_shape(shapes[frame], state.x, state.y, 0);
        else draw_turned(outlines[frame]);
        frame_wait();
    }
}
