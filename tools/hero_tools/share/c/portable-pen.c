/* The pen, for a host that draws lines. It gives the same strokes as the pen of the Python game.
 *
 * A shape is a byte for its advance, and then five bytes for each point: MOVE or LINE, and x and y
 * in 1/256 units with the high byte first. END closes it. */
#include "hero.h"
#include "pen.h"
#include "portable.h"

enum { END, MOVE, LINE };

#define FIRST_LEVEL 0x5F
#define TRUE_SIZE 32.0
#define STEP_COS 0.9996988186962042 /* of a 256th of a turn */
#define STEP_SIN 0.024541228522912288

const Shape *pen_outline;
signed char pen_x, pen_y, pen_to_x, pen_to_y;
unsigned char pen_level, pen_angle, pen_scale;

static int level;
static double here_x, here_y;

static double coordinate(const unsigned char *bytes)
{
    return (bytes[0] < 128 ? bytes[0] : bytes[0] - 256) + bytes[1] / 256.0;
}

/* Draw pen_outline from here: mirrored if `side` is -1, and then turned and scaled. */
static void draw_outline(int side, double cosine, double sine)
{
    const unsigned char *point = (const unsigned char *)pen_outline + 1;
    double last_x = 0, last_y = 0;

    for (; level && *point != END; point += 5) {
        double across = side * coordinate(point + 1), up = coordinate(point + 3);
        double x = here_x + across * cosine - up * sine, y = here_y + across * sine + up * cosine;

        if (*point == LINE) portable_stroke(last_x, last_y, x, y, level);
        last_x = x;
        last_y = y;
    }
}

static void draw_and_advance(double x, double y, int side)
{
    here_x = x;
    here_y = y;
    draw_outline(side, 1, 0);
    here_x += *(const unsigned char *)pen_outline;
}

void pen_do_intensity(void)
{
    level = pen_level;
}

void pen_do_shape(void)
{
    draw_and_advance(pen_x, pen_y, 1);
}

void pen_do_mirrored(void)
{
    draw_and_advance(pen_x, pen_y, -1);
}

void pen_do_follow(void)
{
    draw_and_advance(here_x, here_y, 1);
}

void pen_do_move(void)
{
    here_x = pen_to_x;
    here_y = pen_to_y;
}

void pen_do_line(void)
{
    if (level) portable_stroke(here_x, here_y, pen_to_x, pen_to_y, level);
    pen_do_move();
}

/* It turns a step at a time, which needs no library of mathematics. */
void pen_do_turned(void)
{
    double cosine = pen_scale / TRUE_SIZE, sine = 0;
    int step;

    for (step = 0; step < pen_angle; step++) {
        double turned = cosine * STEP_COS - sine * STEP_SIN;

        sine = sine * STEP_COS + cosine * STEP_SIN;
        cosine = turned;
    }
    pen_do_move();
    draw_outline(1, cosine, sine);
}

void portable_draw(void)
{
    level = FIRST_LEVEL;
    here_x = here_y = 0;
    game_draw();
}
