"""A method that subclasses override: one function that switches on the tag."""

from functools import reduce
from types import FunctionType

from transpile.py2c.catalogue import Definition, plain, snake
from transpile.py2c.kinds import Integer, Kind, Record, Unsupported, concrete
from transpile.py2c.numbers import NOTHING
from transpile.py2c.program import Function, Parameter, Program
from transpile.py2c.spans import Span, ctype_of
from transpile.py2c.values import Block, Line, comment


def definer(cls: type, name: str) -> type | None:
    """The class whose definition of a method `cls` uses."""
    return next((parent for parent in cls.__mro__ if name in vars(parent)), None)


def unwrap(member: object) -> FunctionType:
    """The function behind a method, a static method or a property."""
    function = member.fget if isinstance(member, property) else member
    function = function.__func__ if isinstance(function, staticmethod) else function
    if not isinstance(function, FunctionType):
        raise Unsupported("only a method, a static method or a property can be called")
    return function


def dispatcher(program: Program, cls: type, method: str) -> Function:
    if (cls, method) in program.dispatchers:
        return program.dispatchers[cls, method]
    base = unwrap(vars(definer(cls, method))[method])
    parameters = program.parameters(base, cls)
    cases: dict[Function, list[type]] = {}
    for leaf in concrete(cls):
        owner = definer(leaf, method)
        function = unwrap(vars(owner)[method])
        own = program.parameters(function, owner)
        if [kind for _, kind in own[1:]] != [kind for _, kind in parameters[1:]]:
            raise Unsupported(f"{function.__qualname__} must take what {base.__qualname__} takes")
        cases.setdefault(program.function(function, owner, own), []).append(leaf)

    name = program.claim((cls, method), f"any_{snake(cls.__name__)}_{method}")
    result = _common([case.result for case in cases], method)
    named = [Parameter(plain(n) + "_" * (n in program.taken), kind) for n, kind in parameters]
    arguments = ", ".join(n for n, kind in named if not program.dropped(kind))
    returns = result and not program.dropped(result)
    source = program.source(base.__module__)
    line = getattr(source.function(base), "lineno", 0)

    # The commonest case is the default; one that does nothing needs no call.
    order = sorted(cases, key=lambda case: (len(cases[case]), case.idle))
    body: Block = []
    for case in order:
        if case is order[-1]:
            body.append(Line("default:", line))
        else:
            body += [Line(f"case {program.tag(leaf).term.text}:", line) for leaf in cases[case]]
        call = f"{case.name}({arguments});"
        rows = [f"return {call}"] if returns else ["break;"] if case.idle else [call, "break;"]
        body.append([Line(row, line) for row in rows])
    heading = program.heading(name, named, result)
    switch: Block = [Line(f"switch ({named[0].name}->tag) {{", line), *body, Line("}", line)]
    doc = comment(f"`{method}`, for whichever kind of {cls.__name__} it is.")
    program.definitions[name] = Definition(
        base.__module__,
        (3, len(source.lines) + line),
        [Line(f"{heading};")],
        [*doc, Line(heading, line), Line("{", line), switch, Line("}", line)],
        {program.struct(Record(cls, inline=True))},
        base.__qualname__,
    )
    reads = NOTHING.union(*(case.reads for case in cases))
    writes = NOTHING.union(*(case.writes for case in cases))
    program.dispatchers[cls, method] = Function(name, parameters, result, reads, writes)
    return program.dispatchers[cls, method]


def _common(results: list[Kind | None], method: str) -> Kind | None:
    numbers = [result for result in results if isinstance(result, Integer)]
    if len(numbers) == len(results):
        span = reduce(Span.join, (number.span for number in numbers))
        if ctype := ctype_of(span):
            return Integer(span, ctype, numbers[0].names)
    elif len(set(results)) == 1:
        return results[0]
    raise Unsupported(f"every `{method}` in a family must return the same type")
