/* Cars go round in five lanes, and a frog hops across whenever the next lane is clear. */
#include "bytes.h"

#define LANES 5
#define CARS 4

volatile u8 seed = 37;
const s8 speeds[LANES] = {2, -3, 1, -2, 4};
const u8 lengths[LANES] = {16, 12, 30, 20, 10};
u8 cars[LANES][CARS];

static void drive(void)
{
    u8 lane, car;
    for (lane = 0; lane < LANES; lane++)
        for (car = 0; car < CARS; car++)
            cars[lane][car] += speeds[lane];
}

static u8 is_hit(u8 lane, u8 x)
{
    u8 car;
    for (car = 0; car < CARS; car++)
        if ((u8)(x - cars[lane][car]) < lengths[lane])
            return 1;
    return 0;
}

int main(void)
{
    u8 lane, car, frame, x = 128, crossings = 0, deaths = 0;
    for (lane = 0; lane < LANES; lane++)
        for (car = 0; car < CARS; car++)
            cars[lane][car] = (u8)((u8)(car << 6) + (u8)(lane * seed));
    lane = 0;
    for (frame = 0; frame < 150; frame++) {
        drive();
        if (is_hit(lane, x)) {
            deaths++;
            lane = 0;
            x += 23;
        } else if (lane == LANES - 1) {
            crossings++;
            lane = 0;
        } else if (!is_hit((u8)(lane + 1), x))
            lane++;
    }
    return (u16)crossings * 100 + deaths;
}
