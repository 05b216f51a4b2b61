"""`python -m hero_tools` is `hero`."""

from hero_tools.cli import main

main()
