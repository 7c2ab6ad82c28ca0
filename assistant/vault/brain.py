"""The Brain: the user's goals, deadlines, routines and limits, read live with their embeds."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import unquote

from assistant.settings import Vault
from assistant.vault.files import is_excluded, is_inside, list_notes, read_text
from assistant.vault.note import NoteLine, Reading, Unreadable, read_note
from assistant.vault.survey import brain_folder

EMBED_DEPTH = 3
_EMBED = re.compile(
    r"!\[\[([^\]|#]{0,300})(?:#([^\]|]{0,300}))?(?:\|[^\]]{0,300})?\]\]|!\[[^\]]{0,300}\]\(([^)#]{1,300})\.md\)"
)


@dataclass(frozen=True)
class BrainLine:
    path: str
    line: NoteLine


def _part(lines: list[NoteLine], anchor: str) -> list[NoteLine]:
    """The block or the section that an embed names."""
    name = anchor.rpartition("#")[2].strip()
    if name.startswith("^"):
        return [line for line in lines if line.raw.rstrip().endswith(name)]
    kept: list[NoteLine] = []
    level = 0
    for line in lines:
        depth = len(line.raw) - len(line.raw.lstrip("#")) if line.kind == "heading" else 0
        if kept and 0 < depth <= level:
            break
        if kept or not name or (depth and line.text.casefold() == name.casefold()):
            level = level or (depth if name else -1)
            kept.append(line)
    return kept


def read_brain(settings: Vault, locate: Callable[[str], str | None]) -> list[BrainLine]:
    """`locate` gives the path of the note that a link names."""
    vault, reading = settings.path, Reading(exclude_headings=tuple(settings.exclude_headings))
    paths: list[str] = []
    for place in (brain_folder(settings), *(name.strip("/") for name in settings.brain)):
        if is_inside(vault, place):
            is_folder = (vault / place).is_dir()
            paths += sorted(list_notes(vault, (), place).stamps) if is_folder else [place.removesuffix(".md") + ".md"]
    seen: set[tuple[str, str]] = set()

    def read(path: str, anchor: str, depth: int) -> Iterator[BrainLine]:
        if (path, anchor) in seen or is_excluded(path, settings.exclude) or not is_inside(vault, path):
            return
        seen.add((path, anchor))
        with suppress(Unreadable, FileNotFoundError):
            for line in _part(read_note(read_text(vault, path), reading).lines, anchor):
                if line.text:
                    yield BrainLine(path, line)
                for name, part, linked in _EMBED.findall(line.raw) if depth and line.kind != "code" else ():
                    target = locate((name or unquote(linked)).strip()) if name or linked else path
                    yield from read(target, part, depth - 1) if target else ()

    return [line for path in paths for line in read(path, "", EMBED_DEPTH)]
