"""The few C routines that stand for Python's built-in arithmetic. Only those in use are written."""

from transpile.py2c.spans import CTYPES, I8, I16, U8, U16

INTEGERS = """\
/* The four widths. */
#ifndef INTEGERS_H
#define INTEGERS_H

typedef unsigned char u8;
typedef signed char i8;
typedef unsigned short u16;
typedef short i16;

#endif
"""


def routines() -> dict[str, tuple[str, list[str]]]:
    """Each routine's heading and body, or each table's declaration and no body, by name."""
    found: dict[str, tuple[str, list[str]]] = {}

    def add(result: str, name: str, parameters: str, *body: str) -> None:
        found[name] = f"{result} {name}({parameters})", list(body)

    for ctype in CTYPES:
        t, size = ctype.name, (U8 if ctype.bits == 8 else U16).name
        pair = f"{t} a, {t} b"
        add(t, f"min_{t}", pair, "return a < b ? a : b;")
        add(t, f"max_{t}", pair, "return a > b ? a : b;")
        add(size, f"distance_{t}", pair, f"return ({size})(a > b ? a - b : b - a);")
        add(size, f"excess_{t}", pair, "if (a <= b) return 0;", f"return ({size})(a - b);")
        add(t, f"shift_right_{t}", f"{t} a, u16 n", "for (; n; n--) a >>= 1;", "return a;")
    for signed, unsigned in ((I8, U8), (I16, U16)):
        t, size = signed.name, unsigned.name
        add(size, f"abs_{t}", f"{t} a", f"return ({size})(a < 0 ? -a : a);")
    add(
        "i16",
        "saturated_sum",
        "i16 a, i16 b",
        "if (b > 0 && a > 32767 - b) return 32767;",
        "if (b < 0 && a < -32767 - 1 - b) return -32767 - 1;",
        "return (i16)(a + b);",
    )
    count = "for (n = 0; *text; text++) n++;"
    add("u8", "text_length", "const char *text", "u8 n;", count, "return n;")
    add("u16", "shift_left", "u16 a, u16 n", "for (; n; n--) a <<= 1;", "return a;")
    add("u8", "byte_bit", "u16 n", "if (n > 7) return 0;", "return BYTE_BITS[(u8)n];")
    add("u16", "word_bit", "u16 n", "if (n > 15) return 0;", "return WORD_BITS[(u8)n];")
    add(
        "i16",
        "floor_divide",
        "i16 a, i16 b",
        "if (b > 0) return a < 0 ? (i16)~((u16)~a / (u16)b) : (i16)((u16)a / (u16)b);",
        "return a > 0 ? (i16)~((u16)(a - 1) / (u16)-b) : (i16)((u16)-a / (u16)-b);",
    )
    add("i16", "floor_modulo", "i16 a, i16 b", "return (i16)(a - floor_divide(a, b) * b);")
    return found


TABLES = {"BYTE_BITS": U8, "WORD_BITS": U16}
"""Powers of two, since the 6809 shifts one place at a time."""
