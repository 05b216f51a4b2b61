/* Actors step through frames of animation, and those on screen join a sorted display list. */
#include "bytes.h"

typedef struct {
    u8 shape, frames, next;
} Pose;

typedef struct {
    u8 pose, timer, x, layer;
} Actor;

volatile u8 seed = 1;
const Pose poses[7] = {{1, 4, 1}, {2, 4, 2}, {3, 2, 0}, {8, 1, 4}, {9, 3, 5}, {10, 2, 6}, {11, 6, 3}};
Actor actors[10];
u8 shapes[10], places[10];

static void advance(void)
{
    Actor *actor;
    for (actor = actors; actor != actors + 10; actor++)
        if (!--actor->timer) {
            actor->pose = poses[actor->pose].next;
            actor->timer = poses[actor->pose].frames;
            actor->x += actor->layer + 1;
        }
}

static u8 gather(u8 camera)
{
    u8 layer, i, count = 0;
    for (layer = 0; layer < 2; layer++)
        for (i = 0; i < 10; i++) {
            u8 place = (u8)(actors[i].x - camera);
            if (actors[i].layer == layer && place < 160) {
                shapes[count] = poses[actors[i].pose].shape;
                places[count++] = place;
            }
        }
    return count;
}

int main(void)
{
    u8 i;
    u16 sum = 0;
    for (i = 0; i < 10; i++) {
        actors[i].pose = i & 3;
        actors[i].timer = (u8)(seed + i);
        actors[i].x = (u8)(i * 24);
        actors[i].layer = i & 1;
    }
    for (i = 0; i < 70; i++) {
        advance();
        sum += gather(i);
        sum += (u8)(shapes[2] + places[3]);
    }
    return sum;
}
