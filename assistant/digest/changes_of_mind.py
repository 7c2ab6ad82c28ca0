"""Changes of mind: a sentence that takes something back, beside the earlier one that it takes back."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from assistant.digest.extractive import is_question
from assistant.digest.material import Item
from assistant.digest.summaries import Summaries
from assistant.periods import DAY, Period
from assistant.text.language import cue
from assistant.text.terms import content_terms

LOOK_BACK_DAYS = 28
MOST_CHANGES = 3


class Change(NamedTuple):
    earlier: Item
    later: Item


def _stances(summaries: Summaries, period: Period) -> Iterator[Item]:
    for day in summaries.closed_days(period):
        for item in (item for part in summaries.parts(day) for item in part.kept_items if item.quote):
            cued = any(cue(name).search(item.text) for name in ("decision", "opinion", "reversal"))
            if cued and not is_question(item.text) and not cue("advice").search(item.text):
                yield item


def _subject(text: str) -> set[str]:
    for name in ("reversal", "decision", "opinion"):
        text = cue(name).sub(lambda match: match[0] if len(match[0]) > 8 and not match[0].isascii() else " ", text)
    return content_terms(text)


def changes_of_mind(summaries: Summaries, period: Period) -> list[Change]:
    turned = (item for item in _stances(summaries, period) if cue("reversal").search(item.text))
    reversals = [item for item in turned if not cue("condition").search(item.text)]
    if not reversals:
        return []
    span = Period(period.start - LOOK_BACK_DAYS * DAY, period.end, period.kind)
    stances = {item: _subject(item.text) for item in _stances(summaries, span)}
    spread = Counter(term for terms in stances.values() for term in terms)
    found: list[Change] = []
    for later in reversals:
        # A name that few other sentences use says more than a common pair of characters.
        shared = {
            item: sum((1.0 if term.isascii() else 0.6) / spread[term] ** 0.5 for term in terms & stances[later])
            for item, terms in stances.items()
            if item.day < later.day and not cue("reversal").search(item.text)
        }
        earlier = max(shared, key=shared.__getitem__, default=None)
        told = any(earlier == c.earlier or len(stances[later] & stances[c.later]) >= 2 for c in found)
        if earlier and shared[earlier] >= 0.8 and not told:
            found.append(Change(earlier, later))
    return found[-MOST_CHANGES:]
