"""Opening a note by the name that someone gives it. A note or a section that is not read does not exist here."""

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches

from assistant.errors import StewardError
from assistant.home import Home
from assistant.store import index, notes
from assistant.text.terms import caseless, content_terms, query_terms, squeeze
from assistant.vault.brain import part_of
from assistant.vault.files import is_inside, read_text, text_or_nothing
from assistant.vault.note import NoteLine, ParsedNote, Reading, Unreadable, read_note
from assistant.vault.properties import read_properties

MOST_NAMED = 5
# How many notes that hold a name's words are looked at for having it as an alias.
MOST_TRIED = 50
_WRAPPING = " \t\"'“”‘’「」《》[]"


def _paths(home: Home) -> dict[int, str]:
    exclusions = home.exclusions()
    return {id: path for id, path in notes.readable_paths(home.db).items() if not exclusions.pattern_for(path)}


def _title(path: str) -> str:
    return path.rpartition("/")[2][:-3]


def _read(home: Home, path: str) -> tuple[str, ParsedNote] | None:
    """As it is on the disk now, so that a heading that was typed a moment ago counts."""
    with suppress(Unreadable, FileNotFoundError):
        if is_inside(home.vault, path):
            text = read_text(home.vault, path)
            note = read_note(text, Reading(exclude_headings=tuple(home.settings.vault.exclude_headings)), path)
            return None if note.properties.ignore or note.properties.is_drawing else (text, note)
    return None


def _has_alias(home: Home, path: str, name: str) -> bool:
    values = read_properties(text_or_nothing(home.vault, path)).values
    aliases = values.get("aliases") or values.get("alias") or []
    aliases = aliases if isinstance(aliases, list) else str(aliases).split(",")
    return caseless(name) in (caseless(str(alias)).strip() for alias in aliases)


def _meant(home: Home, name: str, paths: dict[int, str]) -> Iterator[list[str]]:
    """The notes that a name may mean, by ever looser readings of it."""
    wanted = caseless(name).removesuffix(".md")
    plain = {path: caseless(path)[:-3] for path in paths.values()}
    yield [path for path in plain if path.removesuffix(".md") == name.removesuffix(".md")]
    yield [path for path, own in plain.items() if own == wanted]
    yield [path for path, own in plain.items() if own.endswith(f"/{wanted}")]
    if terms := [term for term, weight in query_terms(name).items() if weight == 1][:8]:
        holding = dict.fromkeys(index.split(row)[1] for row in index.rows_with(home.db, terms, 5000, index.LINE))
        yield [paths[id] for id in list(holding)[:MOST_TRIED] if id in paths and _has_alias(home, paths[id], name)]
    if (letters := squeeze(wanted)) and "/" not in name:
        yield [path for path, own in plain.items() if squeeze(own.rpartition("/")[2]) == letters]


def _as_written(text: str, lines: list[NoteLine]) -> str:
    """The lines that were read, and the blank lines, fences and rules among them, which hold no words."""
    rows, read = text.split("\n"), {line.number: line.raw for line in lines}
    kept, last = [], max(read, default=0)
    for number in range(min(read, default=len(rows) + 1), len(rows) + 1):
        if number in read or not squeeze(rows[number - 1]):
            kept.append(read.get(number, rows[number - 1]))
        elif number > last:
            break
    return re.sub(r"\n{3,}", "\n\n", "\n".join(kept)).strip("\n")


def open_note(home: Home, link: str) -> tuple[str, str] | None:
    """The path and the masked text of `name` or `name#heading`."""
    paths, link = _paths(home), link.strip()
    name, _, heading = link.strip(_WRAPPING).partition("|")[0].partition("#")
    name = name.strip(_WRAPPING)
    # A title may itself hold a # or a bracket, as in "C# basics".
    if any(link in (path, path[:-3], _title(path)) for path in paths.values()):
        name, heading = link, ""
    found = next(filter(None, _meant(home, name, paths)), [])
    if len(found) > 1:
        raise StewardError(home.say("note_ambiguous", name=name, paths=home.say("list").join(found[:MOST_NAMED])))
    if not found or not (read := _read(home, found[0])):
        return None
    text, note = read
    if heading and not part_of(note.lines, heading):
        headings = [line.text for line in note.lines if line.kind == "heading"][:20]
        raise StewardError(home.say("no_heading", name=found[0], headings=home.say("list").join(headings) or "–"))
    return found[0], _as_written(text, part_of(note.lines, heading))


def similar_names(home: Home, name: str) -> list[str]:
    paths, terms, wanted = list(_paths(home).values()), content_terms(name[:200]), caseless(name[:200])
    shared = {path: len(terms & content_terms(_title(path))) for path in paths}
    near = set(get_close_matches(wanted, [caseless(_title(path)) for path in paths], MOST_NAMED, 0.75))
    found = [path for path in paths if shared[path] or caseless(_title(path)) in near]
    return [path[:-3] for path in sorted(found, key=lambda path: -shared[path])[:MOST_NAMED]]
