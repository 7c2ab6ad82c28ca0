"""Committing the steward's folder and pushing it.

A commit that does not reach the remote is undone, so no old version of a page waits to go out with a later push.
"""

from assistant.sync.git_history import History, read_history, remember_tip
from assistant.sync.git_private import is_database, refuse_committed_databases, refuse_ignored_notes
from assistant.sync.git_repository import Repository, Stopped, some_of
from assistant.text.language import say


def _remote_moved() -> Stopped:
    return Stopped(say("git_remote_moved"), say("git_pulls_first"))


def _changes(repository: Repository) -> tuple[list[str], list[str]]:
    """The changed files of the steward's folder that are to be committed, and the databases that are not."""
    entries = repository.listed("status", "--porcelain", "--no-renames", "--untracked-files=all", *_folder(repository))
    paths = [entry[3:] for entry in entries]
    databases = [path for path in paths if is_database(repository.top / path)]
    return [path for path in paths if path not in databases], databases


def report_databases(repository: Repository) -> None:
    _, databases = _changes(repository)
    told = say("git_database", paths=some_of(databases))
    repository.home.report("git database", told if databases else None)


def commit_and_push(repository: Repository) -> None:
    with repository.alone():
        before = read_history(repository)
        if before.base != before.theirs:
            raise _remote_moved()
        refuse_ignored_notes(repository, before)
        head = _commit(repository) or before.head
    if head == before.theirs:
        return
    try:
        refuse_committed_databases(repository, before._replace(head=head))
        _push(repository, before, head)
    except Stopped:
        if head != before.head:
            repository.uncommit(head, before.head)
        raise
    remember_tip(repository, head)


def _folder(repository: Repository) -> tuple[str, ...]:
    return "--", f":(literal){repository.own}", f":(exclude){repository.own}*.partial"


def _commit(repository: Repository) -> str | None:
    changed, databases = _changes(repository)
    if not changed:
        return None
    paths = (*_folder(repository), *(f":(exclude,literal){path}" for path in databases))
    with repository.changing():
        repository.git("add", *paths)
        repository.git("commit", "--quiet", "-m", "Update the steward's pages", *paths)
    return repository.head()


def _push(repository: Repository, before: History, head: str) -> None:
    branch = repository.remote_branch
    # `head` descends from the expected tip, so this forces nothing. A plain push would also succeed after
    # the branch was wound back or deleted, and would undo that.
    lease = f"--force-with-lease={branch}:{before.theirs}"
    try:
        repository.git("push", "--quiet", "--no-follow-tags", lease, "--", repository.remote, f"{head}:{branch}")
    except Stopped as cause:
        if "(stale info)" in str(cause):
            raise _remote_moved() from None
        raise
