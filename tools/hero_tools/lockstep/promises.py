"""Finds where a value left the range that the rules declare for it.

The translator trusts declared ranges, and neither side checks them as it plays. So once something
is known to be wrong with a frame, Python runs it again a line at a time. After each line, every
field of the state and every annotated local is held to its declaration, as are arguments,
results and the records that locals hold.
"""

from __future__ import annotations

import ast
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import is_dataclass
from functools import lru_cache
from itertools import cycle
from pathlib import Path
from types import CodeType, FrameType
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from hero_py.game import Game
from hero_py.layout import Field, Values, declarations, is_frozen, scalar
from hero_py.ruleset import KIT, RulesError, Ruleset

RESULT = "the result"


def broken_promise(game: Game, before: Values, controls: int) -> str | None:
    """The first value to leave its range in a frame's step or its drawing, with its line."""
    own = {str(path) for path in game.rules.files.values()}
    lines: dict[FrameType, int] = {}
    found: list[str] = []

    def watch(frame: FrameType, event: str, result: Any) -> Any:
        file = frame.f_code.co_filename
        if found or not (file in own or Path(file).parent == KIT):
            return None
        returned = event == "return" and result is not None
        values = {**frame.f_locals, **({RESULT: result} if returned else {})}
        declared = _annotations(game.rules, frame)
        checks = [(field, values[field.name]) for field in declared if field.name in values]
        culprit = frame.f_back if event == "call" else frame
        checks += _stores(game.state, "")
        for name, value in frame.f_locals.items():  # A record may have been made in this frame.
            checks += _within(value, None, name) if value is not game.world else ()
        for field, value in checks:
            if culprit and not field.admits(value):
                line = lines.get(culprit, culprit.f_lineno)
                found.append(
                    f"{Path(culprit.f_code.co_filename).name}:{line}: {field.complaint(value)}"
                )
                break
        lines[frame] = frame.f_lineno
        return watch

    game.restore(before)
    previous = sys.gettrace()
    sys.settrace(watch)
    try:
        with suppress(RulesError):
            game.step(controls)
            game.strokes()
    finally:
        sys.settrace(previous)
    return found[0] if found else None


def _stores(record: Any, path: str) -> Iterator[tuple[Field, object]]:
    """Every declared integer within a mutable record, with its value."""
    for name, hint in _declarations(record.__class__):
        yield from _within(getattr(record, name, None), hint, f"{path}{name}")


def _within(value: Any, hint: Any, path: str) -> Iterator[tuple[Field, object]]:
    items = get_args(get_args(hint)[0] if get_origin(hint) is Annotated else hint)
    if field := _scalar(hint, path):
        yield field, value
    elif isinstance(value, tuple) and hasattr(value, "_fields"):
        for name, item in get_type_hints(type(value), include_extras=True).items():
            yield from _within(getattr(value, name), item, f"{path}.{name}")
    elif isinstance(value, list | tuple) and ... not in items:
        for index, (each, item) in enumerate(zip(value, cycle(items), strict=False)):
            yield from _within(each, item, f"{path}[{index}]")
    elif is_dataclass(value) and not isinstance(value, type) and not is_frozen(type(value)):
        yield from _stores(value, f"{path}.")


_scalar = lru_cache(maxsize=4096)(scalar)


@lru_cache(maxsize=256)
def _declarations(record: Any) -> list[tuple[str, Any]]:
    return list(declarations(record).items())


_ANNOTATIONS: dict[CodeType, list[Field]] = {}


def _annotations(rules: Ruleset, frame: FrameType) -> list[Field]:
    """The parameters, annotated locals and result of a running function."""
    code = frame.f_code
    if code not in _ANNOTATIONS:
        declared = []
        for name, annotation in _written(rules, code):
            with suppress(NameError):  # a class that is imported only for type checkers
                hint = eval(ast.unparse(annotation), frame.f_globals)
                # A result that is a bare `int` is inferred, and so promises nothing.
                if (name, hint) != (RESULT, int) and (field := scalar(hint, name)):
                    declared.append(field)
        _ANNOTATIONS[code] = declared
    return _ANNOTATIONS[code]


def _written(rules: Ruleset, code: CodeType) -> Iterator[tuple[str, ast.expr]]:
    for function in ast.walk(ast.parse(rules.text_of(Path(code.co_filename)))):
        if isinstance(function, ast.FunctionDef) and code.co_name == function.name:
            first = min([function.lineno, *(each.lineno for each in function.decorator_list)])
            if first != code.co_firstlineno:
                continue
            for node in ast.walk(function):
                match node:
                    case ast.arg(name, ast.expr() as annotation):
                        yield name, annotation
                    case ast.AnnAssign(ast.Name(name), annotation):
                        yield name, annotation
            if function.returns:
                yield RESULT, function.returns
