/* Two fighters change stance by a state machine, and a history of the buttons finds special moves. */
#include "bytes.h"

enum { IDLE, WALK, PUNCH, BLOCK, STUNNED };
struct fighter { u8 state, timer, health, x, history; };

volatile u8 seed = 77;
struct fighter left, right;

static void act(struct fighter *self, struct fighter *foe, u8 button)
{
    self->history = (u8)(self->history << 2) | button;
    switch (self->state) {
    case IDLE:
        self->state = button;
        self->timer = 3;
        return;
    case WALK:
        self->x += self->x < foe->x ? 4 : 252;
        break;
    case PUNCH:
        if (self->timer == 2 && (u8)((u8)(self->x - foe->x) + 20) < 40) {
            if (foe->state == BLOCK)
                self->state = STUNNED;
            else {
                foe->health -= (u8)(self->history & 15) == 6 ? 9 : 3;
                foe->state = STUNNED;
                foe->timer = 4;
            }
        }
        break;
    }
    if (!--self->timer)
        self->state = IDLE;
}

int main(void)
{
    u8 frame, dice = seed;
    u16 sum = 0;
    left.x = 90;
    right.x = 150;
    left.health = right.health = 200;
    for (frame = 0; frame < 250; frame++) {
        dice = (u8)(dice * 29) + 17;
        act(&left, &right, dice >> 6);
        act(&right, &left, (u8)(dice >> 3) & 3);
        sum += (u8)(left.health ^ right.health);
    }
    return sum;
}
