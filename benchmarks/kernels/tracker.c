/* Three voices read a tune, with envelopes and vibrato, into the sound chip's registers. */
#include "bytes.h"

struct voice { u8 at, wait, volume, phase; u16 period; };

volatile u8 seed = 3;
const u16 periods[8] = {478, 426, 379, 358, 319, 284, 253, 239};
const s8 vibrato[8] = {0, 2, 3, 2, 0, -2, -3, -2};
const u8 tune[16] = {0x40, 0x22, 0x24, 0x87, 0x15, 0x14, 0x62, 0x38,
                     0x21, 0x23, 0x45, 0x18, 0x76, 0x27, 0x24, 0x50};
struct voice voices[3];
u8 chip[11];

static void play(struct voice *voice, u8 channel)
{
    u16 period;
    if (!voice->wait--) {
        u8 note = tune[voice->at];
        voice->at = (u8)(voice->at + 1) & 15;
        voice->wait = note >> 4;
        voice->volume = note & 8 ? 0 : 15;
        voice->period = periods[note & 7];
    } else if (voice->volume > 4)
        voice->volume--;
    period = voice->period + (s16)vibrato[++voice->phase & 7];
    chip[(u8)(channel << 1)] = (u8)period;
    chip[(u8)(channel << 1) + 1] = (u8)(period >> 8);
    chip[channel + 8] = voice->volume;
}

int main(void)
{
    u8 frame, channel;
    u16 sum = 0;
    voices[1].at = seed;
    voices[2].at = 9;
    for (frame = 0; frame < 150; frame++) {
        for (channel = 0; channel < 3; channel++)
            play(&voices[channel], channel);
        sum += (u8)((u8)(chip[0] ^ chip[2] ^ chip[5]) + chip[10]);
    }
    return sum;
}
