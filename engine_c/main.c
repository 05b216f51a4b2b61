/* The frame loop. A host may read and write `state` just as frame_start restarts the timer. */
#include "console.h"
#include "hero.h"
#include "world.h"

int main(void)
{
    sound_registers = state.sound.registers;
    game_boot();
    for (;;) {
        frame_start();
        game_step(controller);
        sound_send();
        game_draw();
        frame_wait();
    }
}
