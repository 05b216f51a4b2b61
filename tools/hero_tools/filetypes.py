"""The types of file that the tools write, and how to tell each by its content.

Every save names one of these, and `saving` lets it replace only a file of the same type. A name's
ending plays no part, so a mistyped `-o` or a link in a stranger's project cannot destroy a source.
"""

import json
import re
from pathlib import Path
from typing import NamedTuple

HEAD_BYTES = 1 << 16


class FileType(NamedTuple):
    """A type of file, known by a regular expression that the start of its text matches."""

    description: str
    signature: str
    vouched: bool = False
    """The caller has read the old file, or owns its folder, so only a link's target is tested."""

    def recognises(self, path: Path) -> bool:
        """Whether an existing file is of this type."""
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
        # WAV's length and a cartridge's header hold zeros, which would pass for UTF-16.
        texts = head.decode("latin-1"), head.decode(json.detect_encoding(head), "replace")
        return any(re.match(self.signature, text, re.DOTALL | re.IGNORECASE) for text in texts)


def _yaml_key(name: str) -> str:
    """The signature of a YAML file that has this key at its top level."""
    return rf"""(|.*[\r\n]|\s*\{{.*)["']?{name}["']? *:"""


ASSEMBLY_HEADING = "; Written by hero cc.\n"

ASSEMBLY = FileType("assembly that `hero cc` wrote", re.escape(ASSEMBLY_HEADING.strip()))
CARTRIDGE = FileType("a cartridge", "g GCE")
CSV = FileType("a table of figures", r"[\w .%/()-]+([,;][\w .%/()-]+)+[\r\n]+[-\d.]+[,;]")
GIF = FileType("a GIF picture", "GIF8[79]a")
HASHES = FileType("an export's list of hashes", r"[0-9a-f]{64}  ")
HTML = FileType("a web page", r"\s*<(!doctype )?html")
PNG = FileType("a PNG picture", r"\x89PNG\r\n")
SCRIPT = FileType("a script", _yaml_key("inputs"))
SVG = FileType("an SVG picture", r"\s*(<[?!][^>]*>\s*)*<svg")
SYMBOLS = FileType("a cartridge's symbols", r'\s*\{\s*"format".*"symbols"')
TRACE = FileType("a golden trace", r"\s*format +\d+\s")
WAV = FileType("a WAV sound", "RIFF....WAVE")

PROJECT_FILE = FileType("a project's file", _yaml_key("format"), vouched=True)
"""For the editor and the tuner, which write back a file that they have read."""
OWN_FILE = FileType("the kit's own file", "(?!)", vouched=True)
"""For the cache, high scores, new projects and exports. It is never written through a link."""


_CONTENT = FileType("content", _yaml_key("(rooms|outlines|presets|sprites|sounds|title)"))


def is_content(path: Path) -> bool:
    """Whether a YAML file is a level or another of a project's files, and so no script."""
    return _CONTENT.recognises(path) and not SCRIPT.recognises(path)


def picture_type(path: Path) -> FileType:
    """The type of picture that an output's name asks for."""
    return {".svg": SVG, ".gif": GIF}.get(path.suffix.lower(), PNG)
