"""Dating lines by the vault's git history."""

import os
import shutil
import subprocess
from itertools import chain
from pathlib import Path

# More notes than this in one commit or one day is an import or a reformat, not a day's work.
MOST_NOTES_AT_ONCE = 30
# Whatever the user's own git settings say.
_PLAIN_PATCHES = "-p -M -U0 --no-color --no-ext-diff --no-textconv --no-show-signature --date-order"


def is_in_repository(vault: Path) -> bool:
    """Told without running git, which on a Mac without developer tools opens an installer."""
    place = vault.resolve()
    marks = (folder / ".git" for folder in (place, *place.parents))
    # In a worktree or a submodule, `.git` is a file.
    return "GIT_DIR" in os.environ or any(mark.is_file() or os.access(mark / "HEAD", os.R_OK) for mark in marks)


def head(vault: Path) -> str:
    """The current commit, or "" if the vault is no repository."""
    if not is_in_repository(vault) or not shutil.which("git"):
        return ""
    command = ["git", "-C", str(vault), "rev-parse", "--verify", "--quiet", "HEAD"]
    return subprocess.run(command, capture_output=True).stdout.decode().strip()


def line_mark(line: str) -> int:
    return hash(line.strip().lstrip("\ufeff"))


def lines_added(vault: Path, since: str, own_folder: str) -> dict[int, int | None]:
    """When each line was first committed after the commit `since`; None if that commit was not a day's work."""
    command = ["git", "-C", str(vault), "log", *_PLAIN_PATCHES.split(), "--format=%x00%at %P", "--ignore-missing"]
    command += ["HEAD", *([f"^{since}"] if since else []), "--", "*.md", f":(exclude,literal){own_folder}"]
    times: dict[int, int | None] = {}
    added: list[int] = []
    when, files = None, 0
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8", errors="replace"
    ) as log:
        # Newest first, so that the earliest commit of a text has the last word.
        for line in chain(log.stdout or (), ["\0"]):
            if line.startswith("\0"):
                times.update(dict.fromkeys(added, when if files <= MOST_NOTES_AT_ONCE else None))
                header = line[1:].split()
                # A commit with no parent holds whatever was there before the history began.
                when = int(header[0]) if len(header) > 1 and header[0].isdecimal() else None
                added, files = [], 0
            elif line.startswith("+++ "):
                files += "/dev/null" not in line
            elif line.startswith("+"):
                added.append(line_mark(line[1:]))
    return times
