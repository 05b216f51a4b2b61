"""Where `hero` and `python -m hero_tools` start. It imports nothing until it is safe to."""

import sys

INTERRUPTED = 130


def main() -> None:
    """Run the command line. Ctrl-C ends it quietly, even while it is still being imported."""
    try:
        from hero_tools import cli

        cli.main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    if not sys.flags.safe_path:
        del sys.path[0]  # `python -m` puts the current folder there, and it may be a project.
    main()
