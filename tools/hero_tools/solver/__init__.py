"""Searches the real rules for a rescue that a person could follow.

terrain, field   a coarse model of the level, and what is left to do from each place in it
moves            what a player might do next
search           one attempt
attempts         attempts of growing effort, until one succeeds or the time is up
stored           a project's solution files
whole_game       those joined into one script, from power-on to the ending
"""

from hero_tools.solver.attempts import TIME_LIMIT, Result, solve

__all__ = ["TIME_LIMIT", "Result", "solve"]
