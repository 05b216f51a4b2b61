/* A game on any machine. The host calls these functions, and supplies portable_stroke. */
#ifndef PORTABLE_H
#define PORTABLE_H

/* Power on. Call it once, before all else. */
void portable_boot(void);

/* Run a frame, 50 times a second. Left 1, right 2, up 4, down 8; buttons 1 to 4 are 16 to 128. */
void portable_step(unsigned char controls);

/* Draw the last frame, by one call of portable_stroke for each lit line. */
void portable_draw(void);

/* A line, in units from the centre with y upward. Its intensity is from 1 to 127. */
void portable_stroke(double x0, double y0, double x1, double y1, int intensity);

/* The sound chip's registers 0 to 10. */
const unsigned char *portable_sound(void);

/* A copy of the state: one number for each field in portable-fields.h. */
long *portable_snapshot(void);
extern const int portable_field_count;

/* Go on from that copy, after the host has written into it. */
void portable_restore(void);

#endif
