"""Which paths `vault.exclude` covers."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fnmatch import translate
from functools import cache
from itertools import accumulate
from pathlib import Path

from assistant.settings import Vault
from assistant.text.language import say


def _folded(name: str) -> str:
    """macOS may store `é` as two characters, and a setting spell it as one."""
    return unicodedata.normalize("NFC", name).casefold()


def _as_meant(pattern: str, vault: Path) -> str:
    """Without stray spaces, Windows' slashes, or the vault's own path in front."""
    name = _folded(pattern).strip().replace("\\", "/")
    name = _folded(Path.home().as_posix()) + name[1:] if name.startswith("~/") else name
    for place in (vault, vault.resolve()):
        name = name.removeprefix(_folded(place.as_posix()) + "/")
    return name.removeprefix("./")


def _as_shell_pattern(pattern: str) -> list[str]:
    """Wider than git in that `*` crosses folders and brackets may be meant literally. Users rely on both."""
    name = pattern.replace("\\", "/").removeprefix("./").strip("/").removesuffix("/**").removeprefix("**/")
    places = ("", "*/") if "/" not in name or pattern.startswith("**/") else ("",)
    spellings = {name, name.replace("[", "[[]")} if name else ()
    return [translate(place + text + end) for text in spellings for place in places for end in ("", ".md", "/*")]


@cache
def _matcher(pattern: str, vault: Path) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    spellings = [text for text in {_folded(pattern), _as_meant(pattern, vault)} if text.strip("/ ")]
    shell = re.compile("|".join(form for text in spellings for form in _as_shell_pattern(text)) or "(?!)")
    specs = []
    for text in spellings:
        # People name folders `!Inbox` and `#archive`, and one pattern must never let in what another keeps out.
        line = f"\\{text}" if text[0] in "!#" else text
        with suppress(ValueError, re.error):
            specs.append(GitIgnoreSpec.from_lines([line, f"{line.rstrip('/')}.md"], backend="simple"))
    return lambda path: bool(shell.match(path)) or any(spec.match_file(path) for spec in specs)


def places_above(path: str) -> list[str]:
    """`a/`, `a/b/` and `a/b/c.md` for `a/b/c.md`. A folder's name ends with a slash."""
    return list(accumulate(re.findall(r"[^/]+/?", path)))


class Exclusions:
    def __init__(self, settings: Vault, renamed: Mapping[str, str]) -> None:
        """`renamed` leads from each place that excluded notes have moved to, to the pattern that excluded them."""
        self.settings, self.patterns = settings, settings.exclude
        self._matchers = {pattern: _matcher(pattern, settings.path) for pattern in self.patterns}
        self.renamed = {place: pattern for place, pattern in renamed.items() if pattern in self.patterns}
        allowed = {p: _matcher(p.strip()[1:], settings.path) for p in self.patterns if p.strip().startswith("!")}
        self._allowing = {p for p, match in allowed.items() if any(map(match, map(_folded, self.renamed)))}
        self.held = {
            place: pattern
            for place, pattern in self.renamed.items()
            if not any(match(_folded(place)) for match in (*allowed.values(), *self._matchers.values()))
        }

    def pattern_for(self, path: str) -> str | None:
        """The pattern that keeps a note or a folder out, if any."""
        folded = _folded(path) if self.patterns else ""
        matched = next((pattern for pattern, match in self._matchers.items() if match(folded)), None)
        return matched or (self.held.get(self.held_place(path)) if self.held else None)

    def held_place(self, path: str) -> str:
        return next((place for place in places_above(path) if place in self.held), "")

    def reason(self, path: str) -> str:
        place = self.held_place(path)
        return f"excluded as {self.held[place]}, which was renamed" if place else "excluded by vault.exclude"

    def problems(self, places: Iterable[str]) -> list[str]:
        """`places` are all the vault's folders and notes."""
        found = [say("exclusion_renamed", place=place, pattern=pattern) for place, pattern in self.held.items()]
        folded = [_folded(place) for place in places] if self.patterns else []
        explained = {*self.held.values(), *self._allowing}
        for pattern, match in self._matchers.items():
            if pattern not in explained and not any(map(match, folded)):
                why = say("exclusion_negated") if pattern.startswith("!") else ""
                found.append(say("exclusion_unused", pattern=pattern, also=why))
        return found
