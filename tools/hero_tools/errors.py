"""The error that the tools raise for a request that cannot be met."""


class UsageError(Exception):
    """Bad input that lies in no file. The command line prints it and exits with status 2."""
