/* Paged data. A 64 KB cartridge shows the 6809 one of two banks, and each page lies in one.
 *
 * PB6 selects the upper bank while it is an input, and the lower while it drives the 0 that port B
 * always holds there. Code lies at the same addresses in both, so it runs on across a switch. */
#ifndef PAGES_H
#define PAGES_H

#ifdef __GNUC__
/* A larger machine sees all pages at once. */
#define page_in(page) (page)
#else

#define VIA_BYTE(number) (*(volatile unsigned char *)(0xD000 + (number)))
#define VIA_PAIR(number) (*(volatile unsigned *)(0xD000 + (number)))

void pen_flush(void);

/* Switch to a page's bank, and give its address there. The top bit of `page` marks the lower.
 *
 * A console needs only the first write. vecx switches after this very run of writes, which is
 * how the BIOS sets up the VIA. It changes the DAC, and the pen may still be reading a shape
 * in the old bank, so the pen must finish first. */
static const void *page_in(const void *page)
{
    unsigned char wanted = (unsigned char)((unsigned)page >> 8) >> 1;

    if ((wanted ^ VIA_BYTE(2)) & 0x40) {
        pen_flush();
        VIA_PAIR(2) ^= 0x4000;     /* the ports' directions */
        VIA_PAIR(0) = 0x0100;      /* the ports */
        VIA_BYTE(11) = 0x98;       /* the timers' and the shift register's modes */
        VIA_BYTE(4) = VIA_BYTE(6); /* timer 1's low byte, as it was */
    }
    return (const void *)((unsigned)page & 0x7FFF);
}

#endif
#endif
