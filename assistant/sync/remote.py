"""Notes that arrive by git, and our pages going back the same way. What stops either shows in `status`."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from assistant.home import Home
from assistant.store import state
from assistant.sync import git_pull, git_push
from assistant.sync.git_repository import UNDER_WAY, Repository, Stopped
from assistant.text.language import say


@contextmanager
def _reported(home: Home, done: str) -> Iterator[None]:
    problem = None
    try:
        yield
    except Stopped as cause:
        next_step = cause.next_step or say("git_sort_out", vault=home.vault)
        problem = say(f"git_not_{done}", cause=str(cause).rstrip("."), advice=next_step)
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
            raise Stopped(say("git_pull_first"), say("git_push_later"))
        git_push.commit_and_push(repository)


def _ready(home: Home) -> Repository:
    if state.get(home.db, UNDER_WAY):
        raise Stopped(say("git_broken_off"))
    return Repository(home)
