"""Web pages that need no other file, made from templates."""

import json
import re
from pathlib import Path

INCLUDE = re.compile(r"^/\* include (\S+) \*/$", re.MULTILINE)


def fill(template: Path, data: object) -> str:
    """A template with JSON for its `__DATA__`, and a file for each line `/* include FILE */`."""

    def included(line: re.Match[str]) -> str:
        return (template.parent / line[1]).read_text("utf-8")

    # With no `<` in it, no name can close the script element.
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    return INCLUDE.sub(included, template.read_text("utf-8")).replace("__DATA__", text)
