"""The one condenser: numbered lines in, checked points out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from assistant.digest.checks import FACT_KINDS, Checker, parse
from assistant.digest.extractive import EXCERPT, TASK_KINDS, extract, weight
from assistant.digest.material import Item, from_points, only_of_tasks
from assistant.home import Home
from assistant.model.client import Model
from assistant.model.failures import ModelFailure
from assistant.store.tables import Fact, Point
from assistant.text.tokens import batches, tokens

# Output that fails the checks is asked for this many times in all.
ATTEMPTS = 2
# A model may pass its limit by this much before the least telling points are dropped.
SPARE_POINTS = 3


@dataclass
class Condensed:
    points: list[Point] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)


def numbered(home: Home, items: Sequence[Item]) -> str:
    lines, above = [], None
    for n, item in enumerate(items, start=1):
        speaker = home.say({"user": "me"}.get(item.voice, item.voice))
        label = item.label if item.label and item.voice == "user" else f"{item.label} {speaker}".strip()
        if label != above:
            lines.append(f"## {label}")
        above = label
        status = home.say(f"status_{item.kind}") + home.say("colon") if item.kind in TASK_KINDS else ""
        lines.append(f"[{n}] {status}{item.text}")
    return "\n".join(lines)


@dataclass
class Condenser:
    home: Home
    model: Model
    # "notes", "chats", "fold", "week" or "month".
    purpose: str
    most: int
    # None when no facts are wanted.
    known_facts: Sequence[str] | None = None

    def condense(self, items: Sequence[Item]) -> Condensed:
        """Raises ModelFailure, as "garbled" if nothing passed the checks."""
        if not items:
            return Condensed()
        return self._within(items, self.home.settings.memory.context_tokens // 3, self.known_facts)

    def _within(self, items: Sequence[Item], budget: int, known: Sequence[str] | None) -> Condensed:
        """Input too long for one call is split and merged, never cut."""
        parts = batches(items, budget, lambda item: tokens(item.text) + 4)
        if len(parts) == 1:
            try:
                return self._ask(items, known)
            except ModelFailure as failure:
                if failure.cause != "overflow" or len(items) < 2:
                    raise
                return self._within(items, sum(tokens(item.text) + 4 for item in items) // 2 + 1, known)
        found = Condensed()
        for part in parts:
            condensed = self._within(part, budget, known)
            found.points += condensed.points
            found.facts += condensed.facts
        points = [point for point in found.points if point.kind != "overview"] or found.points
        if sum(tokens(point.text) for point in points) * 3 > sum(tokens(item.text) for item in items) * 2:
            # It does not shrink, so another round would only cost more.
            return Condensed(self._trimmed(found.points), found.facts)
        merged = from_points(points, dated=self.purpose in ("week", "month"))
        return Condensed(self._within(merged, budget, None).points if merged else [], found.facts)

    def _ask(self, items: Sequence[Item], known: Sequence[str] | None) -> Condensed:
        values = {"purpose": self.purpose, "most": self.most, "known_facts": known}
        messages = self.home.prompts.ask("condense", numbered(self.home, items), **values)
        for _ in range(ATTEMPTS):
            try:
                reply = self.model.complete(messages, self.purpose)
            except ModelFailure as failure:
                if failure.cause != "garbled":
                    raise
                why = failure
                continue
            checker, claims = Checker(items), list(parse(reply))
            points = [p for claim in claims if claim.kind not in FACT_KINDS and (p := checker.point(claim))]
            facts = [
                f for claim in claims if claim.kind in FACT_KINDS and known is not None and (f := checker.fact(claim))
            ]
            if facts or any(point.kind != EXCERPT for point in points) or reply.strip("。. ").lower() == "none":
                return Condensed(self._trimmed(self._filled(points, items)), facts)
            why = ModelFailure("garbled", f"Nothing that {self.model.name} wrote passed the checks")
        raise why

    def _filled(self, points: list[Point], items: Sequence[Item]) -> list[Point]:
        """A reply that only restates tasks must not push out what the user wrote beside them."""
        if all(point.kind == "overview" or only_of_tasks(point) for point in points):
            return points + extract(items, self.most)
        return points

    def _trimmed(self, points: Sequence[Point]) -> list[Point]:
        overview = [point for point in points if point.kind == "overview"][:1]
        rest = list({point.text: point for point in points if point.kind != "overview"}.values())
        best = sorted(rest, key=lambda point: -weight(point.text, point.kind))[: self.most + SPARE_POINTS]
        return overview + [point for point in rest if point in best]
