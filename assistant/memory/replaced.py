"""Decisions that no longer hold: by a change of mind, or by a newer value of a fact from the same sentence."""

from collections.abc import Iterator
from datetime import date

from assistant.digest.changes_of_mind import standing
from assistant.digest.summaries import Summaries
from assistant.home import Home
from assistant.memory.facts import all_facts
from assistant.store import changes
from assistant.store.tables import Change, Point
from assistant.text.chinese import simplified
from assistant.text.language import cue
from assistant.text.terms import content_terms, mentions


def _replacements(summaries: Summaries, point: Point) -> Iterator[tuple[str, date]]:
    for change in changes.replacing(summaries.home.db, point.sources):
        if standing(summaries, change):
            yield change.earlier, change.later_day
    if point.kind == "decision" or cue("decision").search(simplified(point.text)):
        for known in all_facts(summaries.home):
            # One sentence may hold a decision and, beside it, a fact about something else.
            value = known.first.value
            if known.until and (mentions(point.text, value) or content_terms(value) & content_terms(point.text)):
                yield from ((fact.source, known.until) for fact in known.statements if fact.source in point.sources)


def replaced_on(summaries: Summaries, point: Point) -> date | None:
    """The day on which what a point says was replaced, if it was."""
    found = dict(_replacements(summaries, point))
    day = min(found.values(), default=None)
    # A point that also cites what came later tells of the change itself.
    return day if day and (point.day < day or found.keys() >= set(point.sources)) else None


def days_concerned(home: Home) -> set[tuple[date, object]]:
    """Each day that has a side of a replacement, with what it is. When these differ, so do the day's week and month."""
    found: set[tuple[date, object]] = set()
    for change in home.db.every(Change):
        found |= {(day, change.seal) for day in (change.earlier_day, change.later_day)}
    superseded = (known for known in all_facts(home) if known.until)
    return found | {(fact.day, (fact.source, known.until)) for known in superseded for fact in known.statements}
