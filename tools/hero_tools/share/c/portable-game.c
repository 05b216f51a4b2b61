/* One frame of the game, as the cartridge's main.c runs it. */
#include "hero_loop.h"
#include "portable-fields.h"
#include "portable.h"

#define PORTABLE_COUNT(field) +1
#define PORTABLE_READ(field) *value++ = field;
#define PORTABLE_WRITE(field) field = *value++;

const int portable_field_count = 0 PORTABLE_FIELDS(PORTABLE_COUNT);
static long portable_values[1 PORTABLE_FIELDS(PORTABLE_COUNT)];

void portable_boot(void)
{
    game_boot();
}

void portable_step(unsigned char controls)
{
    /* A stick cannot lean both ways at once. */
    if ((controls & 3) == 3) controls ^= 3;
    if ((controls & 12) == 12) controls ^= 12;
    game_step(controls);
    GAME_UPDATE_SOUND();
}

const unsigned char *portable_sound(void)
{
    return GAME_SOUND_REGISTERS;
}

long *portable_snapshot(void)
{
    long *value = portable_values;

    PORTABLE_FIELDS(PORTABLE_READ)
    return portable_values;
}

void portable_restore(void)
{
    const long *value = portable_values;

    PORTABLE_FIELDS(PORTABLE_WRITE)
}
