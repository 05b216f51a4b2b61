/* The smallest host, to be replaced by one with a screen. Build it with: cc -fwrapv *.c
 *
 * For each byte of controls on its input it prints a line: the state, and the number of strokes. */
#include <stdio.h>

#include "portable.h"

static int strokes;

void portable_stroke(double x0, double y0, double x1, double y1, int intensity)
{
    strokes++;
}

int main(void)
{
    int controls, field;

    portable_boot();
    while ((controls = getchar()) != EOF) {
        const long *state;

        portable_step((unsigned char)controls);
        strokes = 0;
        portable_draw();
        state = portable_snapshot();
        for (field = 0; field < portable_field_count; field++) printf("%ld ", state[field]);
        printf("%d\n", strokes);
    }
    return 0;
}
