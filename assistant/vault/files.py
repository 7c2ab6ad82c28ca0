"""Listing, reading and writing files, never outside the vault."""

import os
import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fnmatch import translate
from functools import cache
from pathlib import Path

from assistant.errors import StewardError
from assistant.text.prose import CONTROL
from assistant.vault.note import Unreadable

MOST_BYTES = 2_000_000
_NOT_TEXT = "not UTF-8; if it is text, save it again as UTF-8"
_LEFTOVER = re.compile(
    r"conflicted copy|\.sync-conflict-|-NSConflict|-冲突-|冲突副本|^conflict-files-obsidian-git|^~syncthing~",
    re.I,
)


@dataclass
class Listing:
    # Each note's size and modification time: enough to know which files need not be read again.
    stamps: dict[str, str] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    unlisted: list[str] = field(default_factory=list)


def _composed(name: str) -> str:
    """macOS may store `é` as two characters, and a setting spell it as one."""
    return unicodedata.normalize("NFC", name)


@cache
def _excluding(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """As in .gitignore: a name with no slash matches at any depth, and a folder takes all that is in it."""
    forms = []
    for pattern in patterns:
        name = (
            _composed(pattern).replace("\\", "/").removeprefix("./").strip("/").removesuffix("/**").removeprefix("**/")
        )
        places = ("", "*/") if "/" not in name or pattern.startswith("**/") else ("",)
        for spelling in {name, name.replace("[", "[[]")} if name else ():
            forms += [translate(place + spelling + end) for place in places for end in ("", ".md", "/*")]
    return re.compile("|".join(forms) or "(?!)", re.I)


def is_excluded(path: str, patterns: Sequence[str]) -> bool:
    return bool(_excluding(tuple(patterns)).match(_composed(path)))


def require_vault(vault: Path) -> None:
    if not vault.is_dir():
        raise StewardError(f"The vault {vault} is not there. Mount it, or run `steward init VAULT` with its new place.")


def list_notes(vault: Path, exclude: Sequence[str], start: str = "") -> Listing:
    listing = Listing()
    folders = [start + "/" if start else ""]
    while folders:
        folder = folders.pop()
        try:
            with os.scandir(vault / folder) as entries:
                for entry in entries:
                    name, path = entry.name, folder + entry.name
                    if name.startswith("."):
                        continue
                    if entry.is_symlink():
                        listing.skipped[path] = "a symbolic link"
                    elif CONTROL.search(name) or "\n" in name:
                        listing.skipped[ascii(path)] = "its name is not plain UTF-8"
                    elif entry.is_dir():
                        folders.append(path + "/")
                    elif not name.lower().endswith(".md") or not entry.is_file():
                        continue
                    elif exclude and is_excluded(path, exclude):
                        listing.skipped[path] = "excluded by vault.exclude"
                    elif _LEFTOVER.search(name):
                        listing.skipped[path] = "a sync-conflict copy"
                    elif name.lower().endswith(".excalidraw.md"):
                        listing.skipped[path] = "a drawing"
                    else:
                        # It may have been deleted since the folder was listed.
                        with suppress(FileNotFoundError):
                            stat = entry.stat()
                            listing.stamps[path] = f"{stat.st_size}:{stat.st_mtime_ns}:{stat.st_ctime_ns}"
        except OSError:
            listing.unlisted.append(folder)
    return listing


def modified_at(stamp: str) -> float:
    return int(stamp.split(":")[1]) / 1e9


def is_inside(vault: Path, path: str) -> bool:
    """Whether a path stays where it says, with no link on the way."""
    return (vault / path).resolve() == vault.resolve() / path


def read_text(vault: Path, path: str) -> str:
    """Raises Unreadable, or FileNotFoundError."""
    file = vault / path
    try:
        if file.stat().st_size > MOST_BYTES:
            raise Unreadable(f"larger than {MOST_BYTES // 1_000_000} MB")
        text = file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable(_NOT_TEXT) from None
    except FileNotFoundError:
        raise
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from None
    # UTF-16 and binary files can be valid UTF-8, full of NULs. A stray one is only a control character.
    if text.count("\0") * 10 > len(text):
        raise Unreadable(_NOT_TEXT)
    return text


def text_or_nothing(vault: Path, path: str) -> str:
    try:
        return read_text(vault, path)
    except (Unreadable, FileNotFoundError):
        return ""


def write_text(vault: Path, path: str, text: str) -> None:
    """All or nothing, through a hidden file that watchers and sync tools ignore."""
    require_vault(vault)
    if not is_inside(vault, path):
        raise StewardError(f"{path} leads through a symbolic link, so it was not written. Use a real folder.")
    file = vault / path
    staged = file.with_name(".steward.partial")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        staged.unlink(missing_ok=True)
        with staged.open("x", encoding="utf-8", newline="\n") as handle:
            handle.write(text)
            handle.flush()
            os.fsync(handle.fileno())
        staged.replace(file)
    except OSError as error:
        with suppress(OSError):
            staged.unlink()
        raise StewardError(f"Cannot write {file}: {error.strerror}. Check free space and permissions.") from None
