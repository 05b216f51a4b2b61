"""Macros: their definitions, and their expansion.

A macro's replacement is pushed back onto the input and read again, so it may call other macros, or
take its arguments from what follows. Until the whole replacement has been read the macro is active,
and its own name is painted: left as it is, for good. That is what ends `#define x (4 + x)` after
one step. Where the standard leaves a choice, this is gcc's.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from transpile.cc.front.tokens import MAX_TOKENS, TOO_MANY_TOKENS, Token, is_one_token, spelling

_COST_OF_A_CALL = 10  # in tokens, so that macros that expand to almost nothing meet the limit too


@dataclass(frozen=True)
class Macro:
    body: list[Token]
    parameters: list[str] | None = None  # None if it is used without brackets
    variadic: bool = False  # the last parameter takes all the remaining arguments


class Macros:
    def __init__(self, built_in: dict[str, Callable[[Token], str]]) -> None:
        """The text of a `built_in` macro depends on where it is used."""
        self._macros: dict[str, Macro | Callable[[Token], str]] = dict(built_in)
        self._active: set[str] = set()
        self._tokens_read = 0

    def __contains__(self, name: str) -> bool:
        return name in self._macros

    def define(self, name: Token, rest: list[Token]) -> None:
        """`rest` is all that follows the name in a `#define`."""
        macro = Macro(rest)
        if rest and rest[0].text == "(" and not rest[0].spaced:
            macro = _with_parameters(name, rest)
        if macro.body and "##" in (macro.body[0].text, macro.body[-1].text):
            raise name.error("## needs something on each side")
        self._macros[name.text] = macro

    def undefine(self, name: str) -> None:
        self._macros.pop(name, None)

    def count(self, tokens: int, where: Token) -> None:
        """Refuse a file that grows without bound."""
        self._tokens_read += tokens
        if self._tokens_read > MAX_TOKENS:
            raise where.error(TOO_MANY_TOKENS)

    def expand(self, tokens: Iterable[Token]) -> Iterator[Token]:
        source = iter(tokens)
        pushed: list[Token | str] = []  # a macro's name marks the end of its replacement

        def take() -> Token | None:
            while isinstance(token := pushed.pop() if pushed else next(source, None), str):
                self._active.remove(token)
            return token._replace(painted=True) if token and token.text in self._active else token

        def replace(call: Token, macro: Macro, arguments: dict[str, list[Token]]) -> None:
            pushed.extend([call.text, *reversed(self._replacement(call, macro, arguments))])
            self._active.add(call.text)

        while token := take():
            macro = self._macros.get(token.text)
            if not macro or token.painted:
                yield token
            elif callable(macro):
                yield token._replace(text=macro(token), expanded=True)
            elif macro.parameters is None:
                replace(token, macro, {})
            elif (following := take()) and following.text == "(":
                replace(token, macro, _arguments(token, macro, take))
            else:
                pushed += [following] if following else []
                yield token

    def _replacement(
        self, call: Token, macro: Macro, arguments: dict[str, list[Token]]
    ) -> list[Token]:
        """The body with the arguments put in."""
        expanded: dict[str, list[Token]] = {}
        result: list[Token] = []
        texts = ["", *(token.text for token in macro.body), ""]
        for token, before, after in zip(macro.body, texts, texts[2:], strict=False):
            name = token.text
            if name == "##" or (before == "#" and name in arguments):
                continue
            if name == "#" and after in arguments:
                part = [call._replace(text=_quoted(arguments[after]))]
            elif name not in arguments:
                part = [call._replace(text=name)]
            elif "##" in (before, after):
                part = arguments[name]
            else:
                if name not in expanded:
                    expanded[name] = list(self.expand(arguments[name]))
                part = expanded[name]
            first, *others = part or [call._replace(text="")]
            if before != "##":
                result += first._replace(spaced=token.spaced), *others
            elif macro.variadic and result[-1].text == "," and [name] == [*arguments][-1:]:
                result[-1:] = [result[-1], *part] if part else []  # gcc's `, ## __VA_ARGS__`
            else:
                result[-1:] = _pasted(result[-1], first), *others
            self.count(len(part), call)
        self.count(_COST_OF_A_CALL + sum(map(len, arguments.values())), call)
        result = [token._replace(expanded=True) for token in result if token.text]
        result[:1] = [token._replace(spaced=call.spaced) for token in result[:1]]
        return result


def _with_parameters(name: Token, rest: list[Token]) -> Macro:
    texts = [token.text for token in rest]
    end = texts.index(")") if ")" in texts else 0
    parameters = [each.strip() for each in " ".join(texts[1:end]).split(",")] if end > 1 else []
    variadic = bool(parameters) and parameters[-1].endswith("...")
    if variadic:
        parameters[-1] = parameters[-1].removesuffix("...").strip() or "__VA_ARGS__"
    if not end or len(set(filter(str.isidentifier, parameters))) < len(parameters):
        raise name.error("a macro's parameters are different names, between brackets")
    for text, following in zip(texts, [*texts[1:], ""], strict=True):
        if text == "#" and following not in parameters:
            raise name.error("# must be followed by a parameter")
    return Macro(rest[end + 1 :], parameters, variadic)


def _arguments(
    call: Token, macro: Macro, take: Callable[[], Token | None]
) -> dict[str, list[Token]]:
    """Read a call's arguments, from after its opening bracket to its closing one."""
    names, depth = macro.parameters or [], 0
    found: list[list[Token]] = [[]]
    while (token := take()) and (depth or token.text != ")"):
        depth += (token.text == "(") - (token.text == ")")
        if token.text == "," and not depth and not (macro.variadic and len(found) == len(names)):
            found.append([])
        else:
            found[-1].append(token)
    if not token:
        raise call.error(f"the arguments of '{call.text}' never end")
    if macro.variadic and len(found) == len(names) - 1:
        found.append([])
    if len(found) != len(names) and (names or found != [[]]):
        raise call.error(f"'{call.text}' takes {len(names)} arguments, not {len(found)}")
    return dict(zip(names, found, strict=False))


def _quoted(argument: list[Token]) -> str:
    escaped = [
        token._replace(text=re.sub(r'["\\]', r"\\\g<0>", token.text))
        if token.text[-1] in "'\""
        else token
        for token in argument
    ]
    return f'"{spelling(escaped)}"'


def _pasted(left: Token, right: Token) -> Token:
    if not left.text or not right.text:
        return left if left.text else right._replace(spaced=left.spaced)
    text = left.text + right.text
    if not is_one_token(text):
        raise left.error(f"## makes '{text}', which is not one token")
    return left._replace(text=text, painted=False)
