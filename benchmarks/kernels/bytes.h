/* The kernels' types. Each kernel reads its seed from a volatile, so it cannot be folded away. */
typedef signed char s8;
typedef unsigned char u8;
typedef short s16;
typedef unsigned short u16;
