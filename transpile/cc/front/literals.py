"""The values of integer, character and string literals.

An integer has the first type in C's list that can hold it, so `40000` is a long and `0x9C40` is an
unsigned int. Strings are kept as the bytes of the file, which is UTF-8.
"""

import re

from transpile.cc.front.ctype import INT, LONG, LONG_LONG, UINT, ULONG, Refusal, Type

_ESCAPE = re.compile(rb"\\(x[0-9a-fA-F]+|[0-7]{1,3}|.)")
_ESCAPES = dict(zip(b"abfnrtve\\'\"?", b"\a\b\f\n\r\t\v\x1b\\'\"?", strict=True))


def integer(text: str) -> tuple[int, Type]:
    if text.endswith("'"):
        return character(text), INT
    text = text.lower()
    if "ll" in text:
        raise Refusal(LONG_LONG.refusal)
    value = magnitude(text)
    for type in (LONG, ULONG) if "l" in text else (INT, UINT, LONG, ULONG):
        # A decimal constant without a `u` is always signed.
        allowed = "u" not in text if type.signed else "u" in text or text[0] == "0"
        if allowed and value < 1 << 8 * type.size - type.signed:
            return value, type
    advice = " for a long; end it with u" if value < 1 << 32 else ""
    raise Refusal(f"the constant is too large{advice}")


def magnitude(text: str) -> int:
    """The value of an integer literal, whatever its type."""
    digits = text.lower().rstrip("ul")
    if len(digits) > 70:
        raise Refusal("the constant is too large")
    return int(digits, 8 if digits.isdigit() and digits[0] == "0" else 0)


def character(text: str) -> int:
    if len(code := characters(text)) != 1:
        raise Refusal("a character constant holds one character")
    return int.from_bytes(code, signed=True)


def characters(text: str) -> bytes:
    """The bytes between the quotes of a string or character literal."""
    if text[0] not in "'\"":
        raise Refusal("wide characters are not supported")
    # Adjacent strings may come as one literal, and an escape ends with its string.
    bodies = re.findall(r'"((?:\\.|[^"\\])*)"', text) if text[0] == '"' else [text[1:-1]]
    return b"".join(_ESCAPE.sub(_escape, body.encode(errors="surrogateescape")) for body in bodies)


def _escape(match: re.Match[bytes]) -> bytes:
    code = match[1]
    if code[0] in b"01234567":
        value = int(code, 8)
    else:
        value = int(code[1:], 16) if len(code) > 1 else _ESCAPES.get(code[0], 256)
    if value > 255:
        raise Refusal(f"bad escape sequence \\{code.decode(errors='replace')}")
    return bytes([value])
