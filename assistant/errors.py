class StewardError(Exception):
    """A failure the user can act on. Its message is one line: the cause, then the next step."""

    exit_code = 1


class UsageError(StewardError):
    exit_code = 2


class TryLater(StewardError):
    """Work was left for later, and nothing was lost."""

    exit_code = 75
