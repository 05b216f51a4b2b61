"""The errors that the tools raise."""


class UsageError(Exception):
    """Bad input that lies in no file. The command line prints it and exits with status 2."""


class RangeError(Exception):
    """A bug in the rules: a field has left its declared range. The exit status is 1."""


def missing_extra(job: str, extra: str) -> UsageError:
    """The error for a job whose optional libraries are not installed."""
    command = f'pip install ".[{extra}]"'
    return UsageError(f"{job} needs the extra `{extra}`. In the kit's folder, run: {command}")
