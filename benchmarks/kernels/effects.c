/* Sound effects sweep their pitch and fade, and the louder one takes a channel. */
#include "bytes.h"

typedef struct {
    u8 priority, frames, volume, fade;
    s8 sweep;
    u16 period;
} Effect;

volatile u8 seed = 5;
const Effect library[4] = {
    {1, 6, 200, 30, 12, 90}, {2, 20, 255, 12, -3, 400}, {3, 30, 240, 8, 40, 900}, {1, 3, 120, 9, 0, 60},
};
Effect channels[3];
u8 registers[11];

static void start(u8 number)
{
    const Effect *effect = &library[number];
    u8 i, weakest = 0;
    for (i = 1; i < 3; i++)
        if (channels[i].priority < channels[weakest].priority)
            weakest = i;
    if (channels[weakest].priority <= effect->priority)
        channels[weakest] = *effect;
}

static void play(void)
{
    Effect *channel = channels;
    u8 *pitch = registers, i, mixer = 0x3F, bit = 1;
    for (i = 0; i < 3; i++, channel++, bit <<= 1) {
        if (channel->frames) {
            mixer &= (u8)~bit;
            channel->period += channel->sweep;
            channel->volume -= channel->fade;
            if (!--channel->frames)
                channel->priority = channel->volume = 0;
        }
        *pitch++ = (u8)channel->period;
        *pitch++ = (u8)(channel->period >> 8) & 15;
        registers[8 + i] = channel->volume >> 4;
    }
    registers[7] = mixer;
}

int main(void)
{
    u8 frame;
    u16 sum = 0;
    for (frame = 0; frame < 200; frame++) {
        if ((frame & 7) == 0)
            start((u8)((frame >> 3) + seed) & 3);
        play();
        sum += (u8)(registers[0] + registers[7] + registers[9]);
    }
    return sum;
}
