"""Notes that arrive by git, and our pages going back the same way. What stops either shows in `status`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from assistant.home import Home
from assistant.store import state
from assistant.sync import git_pull, git_push
from assistant.sync.git_repository import UNDER_WAY, Repository, Stopped


@contextmanager
def _reported(home: Home, done: str) -> Iterator[None]:
    problem = None
    try:
        yield
    except Stopped as cause:
        next_step = cause.next_step or f"Sort it out with git in {home.vault}."
        problem = f"The vault was not {done}: {str(cause).rstrip('.')}. {next_step}"
    home.report(f"git {done}", problem)


def recover(home: Home) -> None:
    """Call before the vault is read. What cannot be put right shows when the pull fails."""
    mark = state.get(home.db, UNDER_WAY)
    if mark:
        with suppress(Stopped):
            repository = Repository(home)
            with repository.alone():
                git_pull.finish(repository, mark)


def pull(home: Home) -> None:
    """Edits made here should be in the record first."""
    with _reported(home, "pulled"):
        repository = _ready(home)
        git_pull.fetch(repository)
        with repository.alone():
            git_pull.undo_own_commits(repository)
            git_pull.merge(repository)


def push(home: Home) -> None:
    with _reported(home, "pushed"):
        repository = _ready(home)
        git_push.report_databases(repository)
        pulled = "git pulled" not in state.problems(home.db)
        if not pulled:
            raise Stopped("it has to be pulled first", "The pages go out once that works.")
        git_push.commit_and_push(repository)


def _ready(home: Home) -> Repository:
    if state.get(home.db, UNDER_WAY):
        raise Stopped("an earlier git command was broken off; it is finished once its lock is two minutes old")
    return Repository(home)
