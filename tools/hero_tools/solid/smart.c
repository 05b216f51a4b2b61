/* The console's end of the smart cartridge. docs/3d.md gives the protocol. */
#include "console.h"
#include "pen.h"

#define DARK 0
#define END 255

typedef struct Step {
    unsigned char intensity; /* or DARK, or END */
    signed char x, y;
} Step;

/* The window, which the host writes. */
#define READY (*(const volatile unsigned char *)0x7000)
#define PAGE_0 ((const Step *)0x7400)
#define PAGE_1 ((const Step *)0x7800)

/* The host watches these. It leaves alone the page that is showing. */
volatile unsigned char showing, controls;

static void draw(const Step *step)
{
    for (; step->intensity != END; step++) {
        if (step->intensity == DARK) {
            pen_move(step->x, step->y);
        } else {
            if (step->intensity != pen_level) pen_intensity(step->intensity);
            pen_line(step->x, step->y);
        }
    }
}

int main(void)
{
    for (;;) {
        frame_start();
        controls = controller;
        showing = READY;
        draw(showing ? PAGE_1 : PAGE_0);
        frame_wait();
    }
}
