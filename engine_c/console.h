/* The frame timer, the controller and the sound chip (console.asm).
 *
 * A program calls frame_start, draws, and calls frame_wait, for ever. */
#ifndef CONSOLE_H
#define CONSOLE_H

/* Left 1, right 2, up 4, down 8; buttons 1 to 4 are 16 to 128. */
extern unsigned char controller;

/* The eleven values that sound_send gives to registers 0 to 10. Bit 6 of the mixer must be 0. */
extern const unsigned char *sound_registers;

/* Restart the 50 Hz timer, read the controller and sweep the beam. */
void frame_start(void);

/* Send the sound registers that have changed. */
void sound_send(void);

/* Finish drawing, and park the beam until the timer runs out. */
void frame_wait(void);

/* Let the stick adjust the calibration, and draw the figure that shows it (calibration.asm). */
void calibration_step(void);

#endif
