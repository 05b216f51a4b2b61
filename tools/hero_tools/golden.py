"""Golden traces: what a script did, kept as text beside it, and held against both machines.

    format 1
    made-from script=5c1e02aa sprites=9f01b7c3 sounds=77d0a1e4 tuning.gravity=1 ...
    made-from level.1=0b6d2f19 room.1.porch=e3a95c70
    1 mode=playing player.x=-77 ... picture=41c9d0f2
    2 player.x=-75 picture=8a77b210
    end

A frame's line holds the fields that changed, but no memo: a trace must outlive a change that only
makes the rules faster. The `made-from` lines hold the tuning, and a hash of each piece of content
as play first comes to it. They are never compared: they explain a failure.
"""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import starmap
from pathlib import Path
from struct import Struct
from urllib.parse import quote, unquote

from hero_py.content import ContentError
from hero_py.content.presets import spelt
from hero_py.content.problems import refusal
from hero_py.game import Game
from hero_tools import filetypes
from hero_tools.hooks import Row
from hero_tools.lockstep import lockstep
from hero_tools.playback import Playback
from hero_tools.saving import replacing

FORMAT = 1
SUFFIX = ".trace"
LONGEST_LINE = 20_000
MOST_NAMED = 8
_STROKE = Struct(">5f")  # exact, since places count in sixteenths

Facts = dict[str, str]


@dataclass(frozen=True)
class Failure:
    """The first frame on which a run left its golden trace, how, and why."""

    side: str
    frame: int
    fields: dict[str, tuple[str, str]]
    """For each field that differs, what was expected and what came."""
    cause: str

    def __str__(self) -> str:
        rows = [
            f"{key} is {now}, and was {then}"
            for key, (then, now) in self.fields.items()
            if key != "picture"  # two hashes would tell a reader nothing
        ]
        if self.fields.keys() == {"picture"}:
            rows = [f"only the picture differs: `hero shot --frame {self.frame}` shows it"]
        if len(rows) > MOST_NAMED:
            rows[MOST_NAMED:] = [f"and {len(rows) - MOST_NAMED} more"]
        return "\n  ".join([f"frame {self.frame} on {self.side}: {self.cause}", *rows])


def trace_of(playback: Playback) -> Path:
    """Where a script's golden trace is kept."""
    assert playback.script.path, "only a saved script has a golden trace"
    return playback.script.path.with_suffix(SUFFIX)


def update(playback: Playback) -> None:
    """Record a script as Python plays it now."""
    sources = _sources(playback)
    always = [key for key in sources if not key.startswith(("level.", "room."))]
    facts: Facts = {}
    with (
        replacing(trace_of(playback), filetypes.TRACE) as path,
        path.open("w", encoding="utf-8", newline="\n") as out,
    ):
        out.write(f"format {FORMAT}\n")
        for frame, changes in enumerate(_frames(playback), 1):
            facts |= changes
            place = playback.hooks.ingredients_at(facts)
            due = [*always, *(key for key in place if key in sources)]
            if due:
                out.write(_line("made-from", {key: sources.pop(key) for key in due}))
            out.write(_line(str(frame), changes))
            always = []
        out.write("end\n")


def check(playback: Playback) -> Failure | None:
    """Hold Python to the golden trace, and the cartridge to Python. Nothing is written."""
    made_from: Facts = {}
    if failure := _departure(playback, made_from):
        return replace(failure, cause=failure.cause or _cause(playback, made_from, failure))

    outcome = lockstep(playback)
    if found := outcome.difference:
        cause = (
            f"Python still agrees, so the engine or the toolchain changed\n{outcome.explanation}"
        )
        fields = {found.field: (str(found.python), str(found.rom))}
        return Failure("the cartridge", outcome.frames, fields, cause)
    return None


def _departure(playback: Playback, made_from: Facts) -> Failure | None:
    """Where Python leaves the trace. `made_from` gathers what the trace says up to there."""
    expected: Facts = {}
    now: Facts = {}
    frames = _frames(playback)
    frame = 0
    for word, facts in _read(trace_of(playback)):
        if word == "made-from":
            made_from |= facts
            continue
        frame += 1
        expected |= facts
        changes = next(frames, None)
        if (word == "end") != (changes is None):
            length = {"frames": (_length(trace_of(playback)), str(playback.script.frames))}
            return Failure("Python", frame, length, "the script changed")
        now |= changes or {}
        # A field that the rules have gained since is not in the trace, and is not compared.
        if not expected.items() <= now.items():
            wrong = {k: (v, now.get(k, "gone")) for k, v in expected.items() if now.get(k) != v}
            return Failure("Python", frame, wrong, "")
    return None


def _frames(playback: Playback) -> Iterator[Facts]:
    """What each frame changes. The first changes everything."""
    game = Game(playback.content)
    last: Row = {}
    memos = [field.name for field in game.rules.layout.fields if field.memo]
    for controls in playback.controls(game):
        game.step(controls)
        row = playback.hooks.describe(game.snapshot())
        for name in memos:
            del row[name]
        row["picture"] = _digest(b"".join(starmap(_STROKE.pack, game.strokes())))
        yield {key: str(value) for key, value in row.items() if last.get(key) != value}
        last = row


def _sources(playback: Playback) -> Facts:
    """All that a run is made from, but the rules."""
    script, content = playback.script, playback.content
    sources = {
        "script": _hash((script.inputs, script.room, script.state, script.level is None)),
        "preset": playback.preset,
    }
    tuning = spelt(playback.project.rules.first_tuning(content))
    sources |= {f"tuning.{name}": text for name, text in tuning.items()}
    for name, piece in playback.hooks.ingredients(script, content).items():
        sources[name] = str(piece) if isinstance(piece, int) else _hash(piece)
    return sources


def _cause(playback: Playback, then: Facts, failure: Failure) -> str:
    now = _sources(playback)
    changed = [key for key, value in then.items() if now.get(key) != value]
    retuned = {key[len("tuning.") :]: then[key] for key in changed if key.startswith("tuning.")}
    changes = []
    if retuned and "preset" not in changed and not _fails_anyway(playback, retuned, failure):
        moves = (f"{k} from {old} to {now.get(f'tuning.{k}')}" for k, old in retuned.items())
        changes.append(f"the tuning changed ({', '.join(moves)})")
    for key in changed:
        match key.split(".", 2):
            case ["tuning", _]:
                pass
            case ["preset"]:
                changes.append(f"the tuning changed (preset from {then[key]} to {now[key]})")
            case ["presets"] if retuned:
                pass
            case ["level", number]:
                changes.append(f"level {number} changed")
            case ["room", number, name]:
                changes.append(f"level {number} changed in room {name}")
            case _:
                changes.append(f"the {key} changed")
    return "; ".join(changes) or "the rules changed"


def _fails_anyway(playback: Playback, settings: Facts, failure: Failure) -> bool:
    """Whether the tuning is innocent: with its old values back, the failure is just the same."""
    script = playback.script
    script = replace(script, settings={**script.settings, **playback.overrides, **settings})
    with suppress(ContentError):  # the rules no longer allow them
        return _departure(Playback(playback.project, script, playback.preset), {}) == failure
    return False


def _hash(value: object) -> str:
    return _digest(repr(value).encode())


def _digest(data: bytes) -> str:
    return hashlib.blake2s(data, digest_size=4).hexdigest()


def _line(word: str, facts: Facts) -> str:
    return " ".join([word, *starmap(_pair, facts.items())]) + "\n"


@lru_cache(maxsize=4096)
def _pair(key: str, value: str) -> str:
    return f"{quote(key, '[]')}={quote(value)}"


def _length(path: Path) -> str:
    return str(sum(word.isdecimal() for word, _ in _read(path)))


def _read(path: Path) -> Iterator[tuple[str, Facts]]:
    """Each line's first word and its facts, up to `end`."""
    if not path.is_file():
        raise refusal("there is no golden trace here yet; `hero golden update` records it", path)
    frame = None
    number = 0
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), ""), 1):
            if not line.strip():
                continue
            word, *pairs = line.split()
            if frame is None:
                if word != "format" or pairs != [str(FORMAT)]:
                    raise refusal(f"a golden trace must start with 'format {FORMAT}'", path, number)
                frame = 1
                continue
            if word not in ("made-from", "end", str(frame)) or any("=" not in p for p in pairs):
                raise refusal(f"expected frame {frame}, then KEY=VALUE pairs", path, number)
            frame += word == str(frame)
            parts = (pair.partition("=") for pair in pairs)
            yield word, {unquote(key): unquote(value) for key, _, value in parts}
            if word == "end":
                return
    raise refusal("the trace is cut short: it has no 'end'", path, number)
