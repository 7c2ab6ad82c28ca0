"""The headings, labels and list items above a line, and what they say of it."""

import re
from dataclasses import dataclass, field
from functools import cache

from assistant.text.terms import fold
from assistant.vault.task_lines import label_meaning

# Below the six levels of `#`: `二、感悟`, then `1、背景`, then a label such as `Tomorrow:` or a callout's title.
PLAIN_LEVEL, NUMBERED_LEVEL, LABEL_LEVEL = 7, 8, 9


@cache
def _excluding(words: tuple[str, ...]) -> re.Pattern[str]:
    forms = [re.escape(word) for word in (fold(word).strip("# ") for word in words) if word]
    return re.compile("|".join(rf"(?<![a-z]){f}s?(?![a-z])" if f.isascii() else f for f in forms) or "(?!)")


@dataclass(slots=True)
class _Scope:
    level: int
    title: str
    meaning: str = ""
    excluded: bool = False
    is_task: bool = False


@dataclass
class Outline:
    exclude_headings: tuple[str, ...]
    sections: list[_Scope] = field(default_factory=list)
    items: list[_Scope] = field(default_factory=list)

    def excludes(self, title: str) -> bool:
        return bool(_excluding(self.exclude_headings).search(fold(title)))

    def _named(self, level: int, title: str) -> _Scope:
        return _Scope(level, title, label_meaning(title[:60]), self.excludes(title))

    def leave(self, level: int) -> None:
        while self.sections and self.sections[-1].level >= level:
            self.sections.pop()

    def enter(self, level: int, title: str) -> None:
        self.leave(level)
        self.items.clear()
        self.sections.append(self._named(level, title))

    def leave_items(self, depth: int) -> None:
        while self.items and self.items[-1].level >= depth:
            self.items.pop()

    def add_item(self, depth: int, title: str, *, is_name: bool, is_task: bool) -> None:
        self.items.append(self._named(depth, title) if is_name else _Scope(depth, title, is_task=is_task))

    @property
    def excluded(self) -> bool:
        return any(scope.excluded for scope in self.sections + self.items)

    @property
    def section(self) -> str:
        return next((scope.title for scope in reversed(self.sections) if scope.level < LABEL_LEVEL), "")

    @property
    def meaning(self) -> str:
        return next((scope.meaning for scope in reversed(self.sections + self.items) if scope.meaning), "")

    @property
    def parent(self) -> str:
        return self.items[-1].title if self.items and not self.items[-1].meaning else ""

    @property
    def under_a_task(self) -> bool:
        return any(item.is_task for item in self.items)
