/* A lift that gathers speed, written by hand with separate globals. Its Python is in the test. */
#include "console.h"
#include "pen.h"
#include <stdint.h>

#pragma vx_title "LIFT"

#define GRAVITY 1
#define MOTOR 3
#define TOP_SPEED 5
#define UP 4
#define BUTTON_1 16

typedef struct {
    uint8_t lit;
    int16_t visits;
} Landing;

int8_t lift_y;
int8_t lift_speed;
uint8_t playing;
Landing landings[TOP_SPEED - 3];
const int8_t heights[] = {-40, 40};
volatile unsigned delay;

#ifdef _CMOC_VERSION_
float unused_ratio = 1.5f;
struct { char low : 4, high : 4; } nibbles;

asm __norts__ void jump(void)
{
    asm {
        lda #$7F    ; the BIOS's usual scale
        jmp $F192
    }
}

interrupt void on_timer(void) { asm("clr", playing); }
#endif

void run_motor(void)
{
    lift_speed -= GRAVITY;
    if (controller & UP)
        lift_speed += MOTOR;
    if (lift_speed > TOP_SPEED)
        lift_speed = TOP_SPEED;
    if (lift_speed < -TOP_SPEED)
        lift_speed = -TOP_SPEED;
}

void move_lift(void)
{
    uint8_t i;
    lift_y += lift_speed;
    for (i = 0; i < 2; i++)
        if (i ? lift_y >= heights[i] : lift_y <= heights[i]) {
            lift_y = heights[i];
            lift_speed = 0;
            landings[i].visits += 100;
        }
}

int main(void)
{
    lift_y = 77;
    for (;;) {
        frame_start();
        if (playing) {
            run_motor();
            move_lift();
            for (delay = 0; delay < 2000; delay++) { /* This frame is far too long for 50 Hz. */
            }
        }
        playing |= controller & BUTTON_1;
        pen_intensity(0x5F);
        pen_move(-10, lift_y);
        pen_line(10, lift_y);
        frame_wait();
    }
}
