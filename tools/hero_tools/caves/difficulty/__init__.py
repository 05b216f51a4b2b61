"""How hard each level is, as model players find it.

A model player sees the game late and a little wrong, and its fingers are not exact. It knows the
way to the miner, plans most of a second ahead, and corrects itself as it goes. Its runs are played
on the real rules. They compare levels and tunings with each other; they are no playtest.

Who plays:

    skills     the limits of a newcomer, a practised player and an expert
    hands      from the keys that a model means to the keys that it presses
    sight      what it sees of the hazards, and where it expects them
    motion     where it expects its keys to take it
    route      the way to the miner
    planner    the search for its next few moves
    players    the loop of looking, planning and pressing
    trials     many seeded runs on all cores, one run as a script, and the test of hovering

What happens, whoever plays:

    runs       one run's deaths, causes, places, time and fuel
    people     the same from recordings, with where players gave up and what they said
    summary    many runs as figures for each level, and the chance of finishing
    report     those figures as a table, JSON, a curve and a map
"""

from hero_tools.caves.difficulty.runs import Death, LevelRun, watch
from hero_tools.caves.difficulty.skills import SKILLS, Skill
from hero_tools.caves.difficulty.summary import LevelSummary, Summary, summarise
from hero_tools.caves.difficulty.trials import hover_band, judge_levels, model_script

__all__ = [
    "SKILLS",
    "Death",
    "LevelRun",
    "LevelSummary",
    "Skill",
    "Summary",
    "hover_band",
    "judge_levels",
    "model_script",
    "summarise",
    "watch",
]
