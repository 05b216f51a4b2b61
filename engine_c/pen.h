/* The pen: everything that draws. Places are in units, within 127 of the centre.
 *
 * The driver (pen.asm) takes its arguments in globals, so that any C compiler can call it. It may
 * go on reading a shape until the next call, or frame_wait, so the shape must be in ROM. */
#ifndef PEN_H
#define PEN_H

/* Beam commands, made at build time by transpile.beam.encode. Only its address is of use. */
typedef struct Shape {
    unsigned char commands;
} Shape;

extern const Shape *pen_outline;
extern signed char pen_x, pen_y, pen_to_x, pen_to_y;
extern unsigned char pen_level, pen_angle, pen_scale;

void pen_do_intensity(void);
void pen_do_shape(void);
void pen_do_mirrored(void);
void pen_do_follow(void);
void pen_do_move(void);
void pen_do_line(void);
void pen_do_turned(void);

/* Set the arguments and call the driver. CMOC refuses a comma expression that ends in void. */
#define PEN_CALL(arguments, routine) do { arguments; routine(); } while (0)

/* The brightness of what follows, from 0 to 127. */
#define pen_intensity(level) PEN_CALL(pen_level = (level), pen_do_intensity)

/* Draw a shape with its origin at a place. */
#define pen_shape(shape, x, y, mirrored) \
    do {                                 \
        pen_outline = (shape);           \
        pen_x = (x);                     \
        pen_y = (y);                     \
        if (mirrored) pen_do_mirrored(); \
        else pen_do_shape();             \
    } while (0)

/* Draw a shape one advance to the right of the last. */
#define pen_follow(shape) PEN_CALL(pen_outline = (shape), pen_do_follow)

/* Go to a place, and draw on to another. After a shape, a line starts where the next would. */
#define pen_move(x, y) PEN_CALL(pen_to_x = (x); pen_to_y = (y), pen_do_move)
#define pen_line(x, y) PEN_CALL(pen_to_x = (x); pen_to_y = (y), pen_do_line)

/* Draw a shape that was encoded to turn: by 256ths of a turn, and scaled in 32nds, from 8 to 64. */
#define pen_turned(shape, x, y, angle, scale)                                            \
    PEN_CALL(pen_outline = (shape); pen_to_x = (x); pen_to_y = (y); pen_angle = (angle); \
             pen_scale = (scale), pen_do_turned)

#endif
