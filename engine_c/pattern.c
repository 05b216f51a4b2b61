/* The test pattern, for calibrating a console. docs/beam.md says how to read it.
 * Its shapes come from transpile.beam.pattern_shapes. */
#include "console.h"
#include "pen.h"

#define TEETH 12
#define PITCH 12
#define COMB_LEFT (-(TEETH - 1) * PITCH / 2)

extern const Shape pattern_room, pattern_tooth, pattern_box;

/* The upper teeth are each placed from the centre. The lower ones follow one another in many
 * short ramps, which gather any error of tail (sideways) or zero offset (upwards too). */
static void draw_combs(void)
{
    signed char x = COMB_LEFT;
    unsigned char tooth;

    for (tooth = 0; tooth < TEETH; tooth++) {
        pen_move(x, 40);
        pen_line(x, 52);
        x += PITCH;
    }
    pen_shape(&pattern_tooth, COMB_LEFT, 40, 0);
    for (tooth = 1; tooth < TEETH; tooth++) pen_follow(&pattern_tooth);
}

static void draw_brightness(void)
{
    signed char y = -20;
    unsigned char level;

    for (level = 0x7F; level >= 0x3F; level -= 0x10) {
        pen_intensity(level);
        pen_move(-60, y);
        pen_line(60, y);
        y -= 8;
    }
}

/* A box for each control that is held: left, right, up, down, and the buttons. */
static void draw_controls(void)
{
    signed char x = -56;
    unsigned char held;

    for (held = controller; held; held >>= 1) {
        if (held & 1) pen_shape(&pattern_box, x, -76, 0);
        x += 16;
    }
}

int main(void)
{
    for (;;) {
        frame_start();
        pen_intensity(0x5F);
        pen_shape(&pattern_room, 0, 0, 0);
        draw_combs();
        draw_controls();
        draw_brightness();
        frame_wait();
    }
}
