/* The test pattern: the calibration screen, with a room's edges, some levels of brightness and
 * the controls. docs/beam.md says how to read it. Its shapes are in transpile/beam/pattern.py. */
#include "console.h"
#include "pen.h"

extern const Shape pattern_room, pattern_box;

static void draw_brightness(void)
{
    signed char y = 32;
    unsigned char level;

    for (level = 0x7F; level >= 0x3F; level -= 0x10) {
        pen_intensity(level);
        pen_move(70, y);
        pen_line(110, y);
        y -= 16;
    }
}

/* A box for each control that is held: left, right, up, down, and the buttons. */
static void draw_controls(void)
{
    signed char x = -56;
    unsigned char held;

    for (held = controller; held; held >>= 1) {
        if (held & 1) pen_shape(&pattern_box, x, -88, 0);
        x += 16;
    }
}

int main(void)
{
    for (;;) {
        frame_start();
        calibration_step();
        pen_shape(&pattern_room, 0, 0, 0);
        draw_controls();
        draw_brightness();
        frame_wait();
    }
}
