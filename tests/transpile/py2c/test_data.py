"""The data writer: layout, sharing and range checks."""

import subprocess
import sys
from dataclasses import dataclass, replace
from typing import Annotated

import pytest

from transpile.asm import FLAT, assemble, link
from transpile.errors import SourceError
from transpile.py2c.data import write_data


@dataclass(frozen=True)
class Art:
    code: bytes


@dataclass(frozen=True)
class Spot:
    x: Annotated[int, range(-5, 6)]
    far: Annotated[int, range(-300, 300)] = -2


@dataclass(frozen=True)
class Map:
    name: str
    spots: tuple[Spot, ...]
    again: tuple[Spot, ...]
    art: Art
    home: Spot | None


MAP = Map('"\\;', (Spot(-1), Spot(5, 258)), (Spot(-1), Spot(5, 258)), Art(b"\1\2\3"), None)
FOREIGN = {Art: lambda art: art.code}


def test_layout():
    data = write_data(MAP, "map", FOREIGN)
    image = link([assemble(data.assembly, "data")], FLAT)
    memory, start = image.flat(), image.symbols["_map"]
    name, spots, again, art, home = (
        int.from_bytes(memory[at : at + 2]) for at in range(start, start + 10, 2)
    )
    assert memory[name : name + 4] == b'"\\;\0'
    assert list(memory[spots : spots + 7]) == [2, 255, 255, 254, 5, 1, 2]
    assert again == spots
    assert memory[art : art + 3] == b"\1\2\3"
    assert home == 0
    assert data.sizes == {"Map": 10, "str": 4, "Spot": 7, "Art": 3}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"spots": (Spot(0), Spot(6))},
            "map.spots[1].x is 6, but must be a whole number from -5 to 5",
        ),
        ({"home": Spot(1.0)}, "map.home.x is 1.0"),
        ({"spots": (Spot(0),) * 256}, "map.spots has a length of 256"),
        ({"spots": (MAP,)}, "map.spots[0] is a Map, not a Spot"),
        ({"name": "A\nB"}, "printable ASCII"),
        ({"art": None}, "map.art is None"),
    ],
)
def test_a_value_that_does_not_fit_is_named(change, message):
    with pytest.raises(SourceError) as caught:
        write_data(replace(MAP, **change), "map", FOREIGN)
    assert message in str(caught.value)


def test_it_loads_none_of_the_translator():
    check = "import sys, transpile.py2c.data; assert 'transpile.py2c.model' not in sys.modules"
    subprocess.run([sys.executable, "-c", check], check=True)
