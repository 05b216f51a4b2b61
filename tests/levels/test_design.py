"""The shipped levels as a whole."""

from hero_py.content import load_script
from hero_py.content.caves import kind_of, kinds_of
from hero_py.ruleset import cave_rules
from hero_tools.caves.choosing import Chosen
from hero_tools.caves.difficulty import judge_levels
from hero_tools.caves.figures import measure


def hazards_of(level):
    things = {kind_of(type(thing)).name for room in level.rooms for thing in room.things}
    magma = {"magma" for room in level.rooms for wall in room.walls if wall.magma}
    return things - {"miner"} | magma


def test_there_are_twenty_levels_from_two_rooms_to_sixteen(shipped):
    sizes = [len(level.rooms) for level in shipped.levels]
    assert len({level.name for level in shipped.levels}) == len(sizes) == 20
    assert (sizes[0], sizes[-1]) == (min(sizes), max(sizes)) == (2, 16)
    assert sum(sizes) >= 160


def test_the_rooms_stand_on_fifty_outlines_or_more(shipped):
    rooms = [room for level in shipped.content().levels for room in level.rooms]
    assert len({room.outline.shape for room in rooms}) >= 50


def test_no_room_is_the_copy_of_another(shipped):
    rooms = [room for level in shipped.content().levels for room in level.rooms]
    assert len({(r.outline.shape, r.mirrored, r.walls, r.things) for r in rooms}) == len(rooms)


def test_hazards_arrive_one_to_a_level(shipped):
    met = set()
    for level in shipped.content().levels:
        assert len(hazards_of(level) - met) <= 1, level.name
        met |= hazards_of(level)
    assert met == {kind.name for kind in kinds_of(cave_rules()).values()} - {"miner"} | {"magma"}


def test_a_tank_less_its_reserve_climbs_as_many_rooms_as_the_manual_says(shipped):
    climbs = {
        name: int(0.8 * measure(shipped.content(), tuning)["climb_range"])
        for name, tuning in shipped.presets.items()
    }
    assert climbs == {"classic": 3, "normal": 6, "gentle": 8}


def test_the_practised_model_holds_its_height_and_survives_the_first_levels(shipped):
    levels = [Chosen(shipped, number) for number in (1, 2, 3)]
    (summary,) = judge_levels(levels, runs=6, workers=1)
    assert (summary.deaths, summary.finish_chance) == (0, 1)
    assert summary.hover_band <= 16


def test_each_group_of_five_levels_takes_longer_to_solve_than_the_one_before(shipped):
    frames = [load_script(shipped.solution(number)).frames for number in range(1, 21)]
    groups = [sum(frames[first : first + 5]) for first in range(0, 20, 5)]
    assert groups == sorted(groups)
