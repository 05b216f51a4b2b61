/* The frame loop. A host may read and write `state` just as frame_start restarts the timer. */
#include "console.h"
#include "hero_loop.h"

int main(void)
{
    sound_registers = GAME_SOUND_REGISTERS;
    game_boot();
    for (;;) {
        frame_start();
        game_step(controller);
        GAME_UPDATE_SOUND();
        sound_send();
        game_draw();
        frame_wait();
    }
}
