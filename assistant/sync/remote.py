"""Notes that arrive by git, and our pages going back the same way."""

import shutil
import subprocess
from collections.abc import Callable

from assistant.home import Home
from assistant.store import state
from assistant.text.masking import mask
from assistant.vault.git import git
from assistant.vault.survey import brain_folder

_AUTHOR = ("-c", "user.name=Learning Steward", "-c", "user.email=steward@localhost")


class _Stopped(Exception):
    pass


def _git(home: Home, *arguments: str) -> str:
    result = git(home.vault, *_AUTHOR, "--literal-pathspecs", *arguments)
    if result.returncode:
        said = [line for line in (result.stderr + result.stdout).splitlines() if line.strip()]
        cause = next((line for line in said if line.startswith(("fatal", "error", " !"))), said[0] if said else "")
        raise _Stopped(f"git {arguments[0]} failed: {mask(' '.join(cause.split()))[:200]}")
    return result.stdout


def _is_merging(home: Home) -> bool:
    return git(home.vault, "rev-parse", "--verify", "--quiet", "MERGE_HEAD").returncode == 0


def _note_merging(home: Home, merging: bool) -> None:
    with home.db.write() as session:
        state.put(session, "merging", "1" * merging)


def _commit(home: Home) -> None:
    with home.db.read() as session:
        ours = state.get(session, "merging")
    if _is_merging(home) and ours:
        _git(home, "merge", "--abort")
    elif _is_merging(home):
        raise _Stopped("a merge is under way in the vault")
    _git(home, "symbolic-ref", "HEAD")
    own = home.settings.vault.folder
    if _git(home, "status", "--porcelain", "--", own):
        _git(home, "add", "--", own)
        _git(home, "commit", "--quiet", "-m", "Update the steward's pages", "--", own)


def _merge(home: Home) -> None:
    _git(home, "fetch", "--quiet")
    if _git(home, "rev-list", "--count", "HEAD..@{upstream}").strip() == "0":
        return
    _note_merging(home, True)
    try:
        _git(home, "merge", "--quiet", "--no-edit", "--ff", "--no-autostash", "@{upstream}")
    except _Stopped:
        paths = list(filter(None, _git(home, "diff", "--name-only", "-z", "--diff-filter=U", "--relative").split("\0")))
        vault = home.settings.vault
        theirs = [p for p in paths if not p.startswith(vault.folder + "/") or p.startswith(brain_folder(vault) + "/")]
        if not paths:
            raise
        if theirs:
            raise _Stopped(f"{theirs[0]} was changed both here and in the remote") from None
        # The remote's copy has the user's edits. Ours can be written again from the record.
        for path in paths:
            git(home.vault, "--literal-pathspecs", "checkout", "--theirs", "--", path)
        _git(home, "add", "--", *paths)
        _git(home, "commit", "--quiet", "--no-edit")
        home.report(
            "git conflict",
            f"{paths[0]} was changed on both sides. Your edits were taken in and it was written again.",
        )
    else:
        home.report("git conflict", None)
    finally:
        if _is_merging(home):
            _git(home, "merge", "--abort")
        _note_merging(home, False)


def _attempt(home: Home, about: str, work: Callable[[], None]) -> None:
    problem = None
    try:
        if not shutil.which("git"):
            raise _Stopped("git is not installed")
        with home.lock("pages"), home.lock("scan"):
            work()
    except (_Stopped, subprocess.TimeoutExpired) as error:
        cause = str(error) if isinstance(error, _Stopped) else "git did not answer in time"
        problem = f"The vault was not {about}: {cause.rstrip('.')}. Sort it out with git in {home.vault}."
    home.report(f"git {about}", problem)


def pull(home: Home) -> None:
    """Edits made here must be in the record first."""

    def work() -> None:
        _commit(home)
        _merge(home)

    _attempt(home, "pulled", work)


def push(home: Home) -> None:
    def work() -> None:
        _commit(home)
        if _git(home, "rev-list", "--count", "@{upstream}..HEAD").strip() != "0":
            _git(home, "push", "--quiet")

    _attempt(home, "pushed", work)
