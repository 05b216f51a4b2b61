/* A larger machine than the console has no banks, and sees all pages at once. */
#define page_in(page) (page)
