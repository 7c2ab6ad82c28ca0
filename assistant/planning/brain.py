"""What the Brain says about priorities and limits."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from assistant.home import Home
from assistant.store import notes
from assistant.store.sources import InNote
from assistant.text.dates import number
from assistant.text.language import cue
from assistant.text.terms import content_terms
from assistant.text.tokens import tokens, within
from assistant.vault.brain import BrainLine, read_brain

# The share of the prompt that the Brain may fill before it is searched instead.
SHARE = 0.2


def _size(line: BrainLine) -> int:
    return tokens(line.line.raw) + 1


def _is_limit(line: BrainLine) -> bool:
    return bool(cue("limit").search(f"{line.line.section} {line.line.text}"))


@dataclass
class Brain:
    lines: list[BrainLine]
    budget: int

    @cached_property
    def size(self) -> int:
        return sum(map(_size, self.lines))

    @cached_property
    def statements(self) -> list[BrainLine]:
        return [line for line in self.lines if line.line.kind in ("text", "task")]

    @cached_property
    def goals(self) -> list[BrainLine]:
        live = (line for line in self.statements if all(task.status in ("open", "doing") for task in line.line.tasks))
        found = [line for line in live if not _is_limit(line)]
        return sorted(found, key=lambda line: not cue("goal").search(f"{line.line.section} {line.line.text}"))

    @cached_property
    def terms(self) -> dict[int, set[str]]:
        return {id(line): content_terms(f"{line.line.section} {line.line.text}") for line in self.lines}

    @property
    def most_tasks(self) -> int | None:
        match = next(filter(None, (cue("most_tasks").search(line.line.text) for line in self.statements)), None)
        return number(next(filter(None, match.groups()))) if match else None

    def goal_of(self, text: str) -> BrainLine | None:
        """The goal that a task serves: they share a phrase, not one common word."""
        terms = content_terms(text)
        for goal in self.goals[:50]:
            shared = terms & content_terms(goal.line.text)
            if sum(1.5 if term.isascii() else 1 for term in shared if not term.isdigit()) >= 3 or (
                terms and shared == terms
            ):
                return goal
        return None

    def standing(self) -> list[BrainLine]:
        """All of a Brain that fits; of a larger one, its goals and limits."""
        if self.size <= self.budget:
            return self.lines
        key = [line for line in self.statements if _is_limit(line) or cue("goal").search(line.line.section)]
        kept = set(map(id, within(key or self.statements, self.budget // 2, _size)))
        return [line for line in self.lines if id(line) in kept]

    def search(self, text: str) -> list[BrainLine]:
        """What `standing` left out that bears on a text."""
        if self.size <= self.budget:
            return []
        terms, shown = content_terms(text), set(map(id, self.standing()))
        spread = Counter(term for own in self.terms.values() for term in own & terms)
        scores = {key: sum(1 / spread[term] for term in own & terms) for key, own in self.terms.items()}
        found = [line for line in self.lines if scores[id(line)] and id(line) not in shown]
        return within(sorted(found, key=lambda line: -scores[id(line)])[:12], self.budget // 2, _size)


def place_of(line: BrainLine) -> InNote:
    return InNote(line.path, line.line.number, line.line.heading)


def as_text(lines: list[BrainLine]) -> str:
    return "\n".join(line.line.raw.strip() for line in lines)


def brain(home: Home) -> Brain:
    with home.db.read() as session:
        lines = read_brain(home.settings.vault, lambda link: notes.locate(session, link))
    has_words = any(line.line.kind not in ("heading", "label") for line in lines)
    return Brain(lines if has_words else [], int(home.settings.memory.context_tokens * SHARE))
