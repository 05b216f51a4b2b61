"""The errors that the tools raise."""


class UsageError(Exception):
    """Bad input that lies in no file. The command line prints it and exits with status 2."""


def user_errors() -> tuple[type[Exception], ...]:
    """The errors that say what is wrong with the user's files or request.

    It is a function so that the packages which define them are loaded only once one is raised.
    """
    from hero_py.content import ContentError
    from hero_py.ruleset import RulesError
    from transpile.errors import SourceError
    from vectrex.errors import EmulationError

    return ContentError, RulesError, UsageError, SourceError, EmulationError, OSError


def missing_extra(job: str, extra: str) -> UsageError:
    """The error for a job whose optional libraries are not installed."""
    command = f'pip install ".[{extra}]"'
    return UsageError(f"{job} needs the extra `{extra}`. In the kit's folder, run: {command}")
