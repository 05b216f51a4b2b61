/* The console's end of the smart cartridge. docs/3d.md gives the protocol. */
#include "console.h"

/* The window, which the host writes. */
#define READY (*(const volatile unsigned char *)0x7000)
#define PAGE_0 ((const unsigned char *)0x6000)
#define PAGE_1 ((const unsigned char *)0x6800)

/* The host watches these. It leaves alone the page that is showing. */
volatile unsigned char showing, controls;

/* smart.asm */
extern const unsigned char *page;
void draw_page(void);

int main(void)
{
    for (;;) {
        frame_start();
        controls = controller;
        showing = READY;
        page = showing ? PAGE_1 : PAGE_0;
        draw_page();
        frame_wait();
    }
}
