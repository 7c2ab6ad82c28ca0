"""Changes of mind. The week's model points at two sentences; code checks them, and shows them as they were written."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from assistant.digest.extractive import is_question
from assistant.digest.material import Item, from_points
from assistant.digest.misreading.speakers import is_someone_elses
from assistant.digest.summaries import Summaries
from assistant.periods import DAY, Period
from assistant.store import changes
from assistant.store.tables import Change, Page
from assistant.text.chinese import simplified
from assistant.text.fingerprint import fingerprint
from assistant.text.language import cue
from assistant.text.terms import content_terms, squeeze
from assistant.text.tokens import clip, tokens, within

LOOK_BACK = 56 * DAY
MOST_EARLIER, EARLIER_TOKENS, LONGEST_EARLIER_TOKENS = 12, 500, 100
MOST_A_WEEK = 3
_VIEWS = ("decision", "opinion")


class Pair(NamedTuple):
    earlier: Item
    later: Item

    @property
    def name(self) -> str:
        """What its line on a page stands for."""
        return f"change {self.later.sources[0]}"


def _terms(text: str) -> set[str]:
    return content_terms(simplified(text))


def _deleted(summaries: Summaries, item: Item) -> set[str]:
    """What the user took off the pages of a sentence's day, week and month."""
    pages = (summaries.home.db.get(Page, period(item.day).page) for period in (Period.day, Period.week, Period.month))
    return {name for page in pages if page for name in page.deleted}


def _sentences(summaries: Summaries, day: Period) -> dict[str, Item]:
    """The user's own sentences of a day, by source."""
    items = (item for part in summaries.parts(day) for item in part.kept_items)
    return {item.sources[0]: item for item in items if item.voice == "user" and item.quote}


def _statement(summaries: Summaries, point: Item) -> Item | None:
    """The sentence behind a day's point, with the point's kind, if the user states something in it."""
    said = _sentences(summaries, Period.day(point.day))
    found = [said[source] for source in point.sources if source in said and point.voice == "user"]
    terms = _terms(point.text)
    best = max(found, key=lambda item: (item.quote == point.quote, len(terms & _terms(item.text))), default=None)
    if not best or is_question(simplified(best.text)) or is_someone_elses(best.text):
        return None
    # Outside a diary, "I" may be a character or an author, unless the day's model took it for the user.
    if best.note and point.kind not in _VIEWS:
        return None
    return None if best.sources[0] in _deleted(summaries, best) else replace(best, kind=point.kind)


def _views(summaries: Summaries, period: Period) -> Iterator[Item]:
    for day in summaries.closed_days(period):
        for point in from_points(point for point in summaries.points(day) if point.kind != "overview"):
            # A day that no model has read has no kinds.
            is_view = point.kind in _VIEWS or any(cue(name).search(simplified(point.text)) for name in _VIEWS)
            if is_view and (statement := _statement(summaries, point)):
                yield statement


def earlier_views(summaries: Summaries, week: Period, items: Sequence[Item]) -> list[Item]:
    """Decisions and opinions that this week may have taken back: those on its subjects first, then the newest.

    They are no part of the week's input, so a change to them does not make its summary stale.
    """
    if week.start <= summaries.first_day:
        return []
    before = Period(week.start - LOOK_BACK, week.start - DAY, week.kind)
    # Two points may rest on one sentence.
    views = list({view.sources: view for view in _views(summaries, before)}.values())
    terms, subjects = [_terms(view.text) for view in views], _terms(" ".join(item.text for item in items))
    # A word that many of them have, such as "decided", says little about the subject.
    shared = [sum(1 / sum(term in other for other in terms) for term in own & subjects) for own in terms]
    ranked = sorted(range(len(views)), key=lambda n: (shared[n], n), reverse=True)
    views = [replace(view, text=clip(view.text, LONGEST_EARLIER_TOKENS)) for view in views]
    budget = min(EARLIER_TOKENS, summaries.home.settings.memory.context_tokens // 12)
    return [views[n] for n in sorted(within(ranked, budget, lambda n: tokens(views[n].text) + 10)[:MOST_EARLIER])]


def _is_about_the_writer(statement: Item) -> bool:
    """A study note may say "no longer" too, and takes back nothing of the writer's."""
    return statement.kind in _VIEWS or bool(cue("first_person").search(statement.text))


def _seal(pair: Pair) -> str:
    return fingerprint(*(squeeze(side.text) for side in pair))


def checked(summaries: Summaries, week: Period, proposed: Sequence[tuple[Item, Item]]) -> list[Change]:
    """Those of a model's proposals that are two statements of the user's, the later one made in this week."""
    found: dict[str, Change] = {}
    for sides in proposed:
        earlier, later = (_statement(summaries, side) for side in sorted(sides, key=lambda side: side.day))
        if not earlier or not later or earlier.day == later.day or later.day not in week:
            continue
        pair = Pair(earlier, later)
        if squeeze(earlier.text) != squeeze(later.text) and any(map(_is_about_the_writer, pair)):
            change = Change(
                earlier=earlier.sources[0],
                earlier_day=earlier.day,
                later=later.sources[0],
                later_day=later.day,
                seal=_seal(pair),
            )
            found.setdefault(pair.name, change)
    return list(found.values())[:MOST_A_WEEK]


def standing(summaries: Summaries, change: Change) -> Pair | None:
    """Its two sentences, while both read as they did and the user has deleted neither them nor the pair."""
    earlier = _sentences(summaries, Period.day(change.earlier_day)).get(change.earlier)
    later = _sentences(summaries, Period.day(change.later_day)).get(change.later)
    if not earlier or not later or _seal(pair := Pair(earlier, later)) != change.seal:
        return None
    deleted = _deleted(summaries, earlier) | _deleted(summaries, later)
    return pair if deleted.isdisjoint((change.earlier, change.later, pair.name)) else None


def changes_of_mind(summaries: Summaries, period: Period) -> list[Pair]:
    """Those whose later sentence was written in a week or a month."""
    return [pair for change in changes.made_in(summaries.home.db, period) if (pair := standing(summaries, change))]
