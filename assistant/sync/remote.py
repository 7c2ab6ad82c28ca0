"""Notes that arrive by git, and our pages going back the same way.

A merge is worked out in an index of its own, and the vault only ever fast-forwards to the result. So neither a
conflict nor a crash can leave it mid-merge, and no conflict marker is ever read as a note.
"""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.home import Home
from assistant.store import state
from assistant.text.masking import mask
from assistant.vault.survey import brain_folder

TIMEOUT_SECONDS = 120
_OPTIONS = ("-c", "user.name=Learning Steward", "-c", "user.email=steward@localhost", "--no-optional-locks")
_UNFINISHED = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply")
# The commit that the vault is being moved to, kept for as long as git may be writing there.
_UNDER_WAY = "git under way"


class _Stopped(Exception):
    pass


def _git(folder: Path, *arguments: str, stdin: str = "", **variables: str) -> str:
    try:
        process = subprocess.Popen(
            ["git", "-C", str(folder), *_OPTIONS, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="surrogateescape",
            env=os.environ | {"GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C"} | variables,
            # Out of reach of a Ctrl-C meant for us, and of a terminal to ask for a password on.
            start_new_session=True,
        )
    except FileNotFoundError:
        raise _Stopped("git is not installed") from None
    with process:
        try:
            out, err = process.communicate(stdin, TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            raise _Stopped(f"git {arguments[0]} did not finish in time") from None
        finally:
            # Git is given a moment to finish and is then asked to stop. Killed, it would leave its locks behind.
            with suppress(subprocess.TimeoutExpired):
                process.wait(2)
            process.terminate()
    if process.returncode:
        lines = (err + out).encode(errors="replace").decode().splitlines()
        said = [line for line in lines if line.startswith(("fatal", "error", " !", "\t"))] or lines
        raise _Stopped(f"git {arguments[0]} failed: {mask(' '.join(' '.join(said[:2]).split()))[:240]}")
    return out.removesuffix("\n")


class _Repository:
    def __init__(self, home: Home) -> None:
        self.home = home
        places = _git(home.vault, "rev-parse", "--show-toplevel", "--absolute-git-dir", "--show-prefix").split("\n")
        self.top, self.git_folder = Path(places[0]), Path(places[1])
        self.own = f"{places[2]}{home.settings.vault.folder}/"
        self.brain = f"{places[2]}{brain_folder(home.settings.vault)}/"
        if any((self.git_folder / name).exists() for name in _UNFINISHED):
            raise _Stopped("a merge or a rebase of yours is under way")
        self.branch = self.git("symbolic-ref", "HEAD")

    def git(self, *arguments: str, stdin: str = "", **variables: str) -> str:
        return _git(self.top, *arguments, stdin=stdin, **variables)

    def count(self, commits: str) -> int:
        return int(self.git("rev-list", "--count", commits))

    @contextmanager
    def _changing(self, target: str) -> Iterator[None]:
        """If the process dies in here, the mark stays for `finish` to find."""
        self._mark(target)
        try:
            yield
        except _Stopped:
            if not self._locks():
                self._mark("")
            raise
        self._mark("")

    def _mark(self, target: str) -> None:
        with self.home.db.write() as session:
            state.put(session, _UNDER_WAY, target)

    def _locks(self) -> list[Path]:
        locks = (self.git_folder / f"{name}.lock" for name in ("index", "HEAD", "ORIG_HEAD", self.branch))
        return [lock for lock in locks if lock.exists()]

    def commit(self) -> None:
        own = ("--", f":(literal){self.own}", f":(exclude){self.own}*.partial")
        if self.git("status", "--porcelain", "--untracked-files=all", *own):
            with self._changing("HEAD"):
                self.git("add", *own)
                self.git("commit", "--quiet", "-m", "Update the steward's pages", *own)

    def merge(self) -> None:
        if not self.count("HEAD..@{upstream}"):
            return
        theirs = self.git("rev-parse", "@{upstream}")
        target, replaced = self._merged_with(theirs) if self.count(f"{theirs}..HEAD") else (theirs, [])
        with self._changing(target):
            self._fast_forward(target)
        told = f"{', '.join(replaced[:3])} changed on both sides. Your edits were taken in and the page written again."
        self.home.report("git conflict", told if replaced else None)

    def _merged_with(self, theirs: str) -> tuple[str, list[str]]:
        """A merge commit, and the pages for which it takes the remote's copy."""
        with TemporaryDirectory(prefix="steward-") as folder:
            index = str(Path(folder) / "index")
            base = self.git("merge-base", "HEAD", theirs)
            self.git("read-tree", "-i", "-m", "--aggressive", base, "HEAD", theirs, GIT_INDEX_FILE=index)
            entries = self.git("ls-files", "-z", "--unmerged", GIT_INDEX_FILE=index).split("\0")[:-1]
            both = sorted({entry.partition("\t")[2] for entry in entries})
            if notes := [path for path in both if not path.startswith(self.own) or path.startswith(self.brain)]:
                raise _Stopped(f"{notes[0]} was changed both here and in the remote")
            if both:
                # That copy has the user's edits, and ours can be written again from the record.
                self.git("reset", "--quiet", theirs, "--", *both, GIT_INDEX_FILE=index, GIT_LITERAL_PATHSPECS="1")
            tree = self.git("write-tree", GIT_INDEX_FILE=index)
        return self.git("commit-tree", tree, "-p", "HEAD", "-p", theirs, "-m", "Merge the remote's notes"), both

    def _fast_forward(self, target: str) -> None:
        self.git("merge", "--quiet", "--ff-only", "--no-autostash", target)

    def finish(self, target: str) -> None:
        """Complete a commit or a fast-forward that a crash or a power cut broke off."""
        for lock in self._locks():
            if time.time() - lock.stat().st_mtime < TIMEOUT_SECONDS:
                raise _Stopped("an earlier git command may still be running")
            lock.unlink()
        with self._changing(target):
            # Files that were written already would otherwise count as local edits, which stop a fast-forward.
            changed = self.git("diff", "--name-only", "--no-renames", "-z", f"HEAD...{target}").split("\0")[:-1]
            there = "".join(f"{path}\0" for path in changed if (self.top / path).is_file())
            self.git("update-index", "--add", "-z", "--stdin", stdin=there)
            self._fast_forward(target)


@contextmanager
def _reported(home: Home, done: str) -> Iterator[None]:
    problem = None
    try:
        yield
    except _Stopped as cause:
        problem = f"The vault was not {done}: {str(cause).rstrip('.')}. Sort it out with git in {home.vault}."
    home.report(f"git {done}", problem)


@contextmanager
def _alone_in_vault(home: Home) -> Iterator[None]:
    """Never held while the network is in use, since a chat would wait for it."""
    with home.lock("pages"), home.lock("scan"):
        yield


def recover(home: Home) -> None:
    """Call before the vault is read. What cannot be put right shows when the pull fails."""
    with home.db.read() as session:
        target = state.get(session, _UNDER_WAY)
    if target:
        with suppress(_Stopped), _alone_in_vault(home):
            _Repository(home).finish(target)


def pull(home: Home, *, commit: bool = True) -> None:
    """Edits made here must be in the record first."""
    with _reported(home, "pulled"):
        repository = _ready(home)
        repository.git("fetch", "--quiet")
        with _alone_in_vault(home):
            if commit:
                repository.commit()
            repository.merge()


def push(home: Home) -> None:
    with _reported(home, "pushed"):
        repository = _ready(home)
        with _alone_in_vault(home):
            repository.commit()
        if repository.count("@{upstream}..HEAD"):
            # Only this branch, whatever push.default says.
            form = "--format=%(upstream:remotename) HEAD:%(upstream:remoteref)"
            repository.git("push", "--quiet", "--", *repository.git("for-each-ref", form, repository.branch).split())


def _ready(home: Home) -> _Repository:
    with home.db.read() as session:
        if state.get(session, _UNDER_WAY):
            raise _Stopped("an earlier git command was broken off; it is finished once its lock is two minutes old")
    return _Repository(home)
