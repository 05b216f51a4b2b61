"""Bad C is refused with its place and its cause, never with a traceback."""

import os
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest

from transpile.errors import SourceError

# The words that the message must have, then the C. The fault is at the `@`, where one is given.
CASES = r"""
long long is not supported      | long long @x;
long long is not supported      | int x = @1LL;
constant is too large           | int x = @99999999999;
end it with u                   | long x = @4000000000;
floating point                  | float @x;
floating point                  | int x = @1.5;
floating point                  | double half(int); void f(void) { @half(1); }
floating point                  | int f(float *p) { return *p; }
varargs                         | int @f(int a, ...) { return a; }
varargs                         | int g(int a, ...); void f(void) { @g(1, 2); }
is not an address               | void f(void) { ((void (*)(void))0xF192)(); }
'g' is never defined            | void g(void); void (*p)(void) = @g;
this is no function             | int a[2]; void f(void) { a[0](); }
takes 0 arguments, not 1        | void (*p)(void); void f(void) { p(1); }
a function has no size          | void (*p)(void); void f(void) { p++; }
void has no size                | void @v = {1};
flexible array member           | struct { int n; char d[]; } s = {1, {2}};
incomplete                      | struct s { char d[]; int n; };
a bit-field is an integer       | struct s { long a : 17; };
a bit-field is an integer       | struct s { char a : 9; };
a bit-field is an integer       | struct s { int *a : 3; };
no address                      | struct { int a : 3; } s; int *f(void) { return &s.a; }
#include <stdint.h>             | void f(void) { @uint8_t n; }
#include <stddef.h>             | @size_t n;
#include <stdbool.h>            | int n = @true;
inline assembly                 | void f(void) { @asm("nop"); }
comment never ends              | int n; @/* and so
string never ends               | char *s = @"and so;
wide characters                 | int x = L'a';
one character                   | int x = @'ab';
bad escape                      | char *s = @"\x100";
syntax error before 'int'       | int x = 1 @int y;
a ; or a function's body        | int x int y;
ends too early                  | int f(void) {
illegal character               | int x = 1 @` 2;
'y' is not declared             | int f(void) { return @y; }
'g' is not declared             | void f(void) { @g(); }
'g' is never defined            | int g(int); void f(void) { @g(1); }
'x' is never defined            | extern int x; int f(void) { return @x; }
'x' is not a function           | int x; void f(void) { @x(); }
takes 1 arguments, not 2        | void g(int a) {} void f(void) { @g(1, 2); }
already declared                | void f(void) { int a; int @a; }
already declared                | enum { A }; int @A;
already defined                 | int x = 1; int @x = 2;
already defined                 | void f(void) {} void @f(void) {}
already defined                 | struct s { int a; }; struct s { int a; };
different type                  | int x; char @x;
different type                  | int f(int); int @f(char c) { return c; }
different type                  | extern int a[2]; int @a[3];
different type                  | int f; void @f(void);
already a member                | struct s { int a, @a; };
no member 'b'                   | struct { int a; } s; int f(void) { return s.@b; }
no member 'a'                   | int s; int f(void) { return s.@a; }
incomplete                      | struct s @x;
incomplete                      | struct s { struct s inner; };
void has no size                | void @x;
is not a type                   | signed unsigned x;
at least one element            | int a[0];
larger than 64 KB               | int a[200][200];
integer constant is needed      | void f(int n) { int a[@n]; }
does not fit an int             | enum { A = 32767, @B };
must be constant                | int a; int b = @a;
must be constant                | void f(void) { int a; static int *p = &@a; }
too many initialisers           | int a[1] = {1, @2};
string is too long              | char s[2] = "abc";
outside the array               | int a[2] = {[@2] = 1};
names no member                 | struct { int a; } s = {.b = 1};
needs braces                    | int a[2] = 1;
cannot be assigned              | void f(void) { 1 = 2; }
cannot be assigned              | int a[2], b[2]; void f(void) { a = b; }
is const                        | const int k = 1; void f(void) { k++; }
is const                        | void f(const char *s) { *s = 0; }
no address                      | int *f(void) { return &1; }
pointer to an object            | int f(int a) { return *a; }
pointer to an object            | int f(void *p) { return *p; }
pointer operands                | int f(int *p) { return p * 2; }
needs a cast                    | int *p = 5;
needs a cast                    | int f(int *p) { return p; }
cannot be mixed                 | int f(int *p) { return p == 5; }
wrong type                      | struct s { int a; } x; int f(void) { return x; }
wrong type                      | void g(void) {} int f(void) { int a = g(); return a; }
must be integers                | struct s { int a; } x; int f(void) { return x + 1; }
number or a pointer             | struct s { int a; } x; void f(void) { if (x) ; }
division by zero                | int x = 1 / 0;
break is outside                | void f(void) { @break; }
continue is outside             | void f(int a) { switch (a) { case 1: @continue; } }
outside any switch              | void f(void) { @case 1: ; }
already has this label          | void f(int a) { switch (a) { case 1: case 1: ; } }
no label 'out'                  | void f(void) { @goto out; }
already a label                 | void f(void) { a: ; @a: ; }
returns no value                | void f(void) { return 1; }
needs a value                   | int f(void) { @return; }
static assertion failed         | _Static_assert(sizeof(int) == 4, "wide");
there is no C library           | #include <string.h>
'mine.h' not found              | #include "mine.h"
'stdio.h' not found             | #include <stdio.h>
nested more than                | #include "a.c"
#error no good                  | #error no good
unknown directive               | #frobnicate
unterminated #if                | #if 1
"""
ROWS = [[part.strip() for part in line.split("|", 1)] for line in CASES.strip().splitlines()]
PROGRAMS = sorted((Path(__file__).parents[3] / "benchmarks" / "programs").glob("*.c"))


@pytest.mark.parametrize(("words", "source"), ROWS)
def test_refusal(build_c, words, source):
    line = source.replace("@", "")
    with pytest.raises(SourceError) as caught:
        build_c(f"/* two\n lines */ int main(void) {{ return 0; }}\n{line}\n")
    error = caught.value
    assert words in error.cause
    assert (Path(error.file).name, error.line, error.text) == ("a.c", 3, line)
    assert error.column == source.index("@") + 1 if "@" in source else error.column


def test_message_shows_the_line_and_a_caret(build_c):
    with pytest.raises(SourceError) as caught:
        build_c("int main(void)\n{\n    return /* one */ 1 + missing;\n}\n")
    assert str(caught.value).splitlines()[1:] == [
        "        return /* one */ 1 + missing;",
        "                             ^",
    ]


def test_only_the_part_of_a_long_line_near_the_fault_is_shown(build_c):
    with pytest.raises(SourceError) as caught:
        build_c("int a[] = {" + "1, " * 500 + "missing" + ", 1" * 500 + "};")
    _, text, caret = str(caught.value).splitlines()
    assert len(text) < 210 and text[caret.index("^") :].startswith("missing")


def test_a_program_needs_main(build_c):
    with pytest.raises(SourceError, match="'main' is never defined"):
        build_c("")


@pytest.mark.parametrize(
    ("words", "source"),
    [
        ("nested too deeply", "int x = " + "(" * 5000 + "1" + ")" * 5000 + ";"),
        ("nested too deeply", "int f(int a) { return a" + " + a" * 5000 + "; }"),
        ("expands to more", "".join(f"#define M{n} M{n + 1} M{n + 1}\n" for n in range(40)) + "M0"),
        ("larger than 4 MB", " " * 5_000_000),
        ("expands to more", "int x;" * 400_000),
    ],
    ids=("brackets", "sum", "macros", "size", "tokens"),
)
def test_limits(build_c, words, source):
    with pytest.raises(SourceError, match=words):
        build_c(source + "\nint main(void) { return 0; }")


@pytest.mark.parametrize("seed", range(10 * int(os.environ.get("HERO_FUZZ", 1))))
def test_damaged_programs_compile_or_are_refused(build_c, seed):
    dice = random.Random(seed)
    original = re.findall(r"\w+|\n|[-+<>=!&|^*/%]+|'.'|\S", dice.choice(PROGRAMS).read_text())
    for _ in range(12):
        tokens = list(original)
        at = dice.randrange(len(tokens))
        tokens[at : at + dice.randint(0, 2)] = dice.choices(original, k=dice.randint(0, 2))
        with suppress(SourceError):
            assert build_c(" ".join(tokens)).code_bytes
