"""The shipped project: levels, sprites, sounds, tuning and solutions."""
