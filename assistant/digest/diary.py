"""A diary's sentences as points: a short one whole, and of a long one its openings and what tells most."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise

from assistant.digest.material import Item
from assistant.store.sources import row_of
from assistant.text.language import cue, language_of, say_in
from assistant.text.terms import content_terms, overlap
from assistant.text.tokens import tokens

# With the day's tasks, this much fits a phone screen or two.
WHOLE_TOKENS, WHOLE_POINTS = 420, 14
LONG_TOKENS, LONG_SENTENCES = 600, 10
# Lines up to this long, under one label, share a point.
FRAGMENT_TOKENS = 12
LEAST_WORTH = 0.8


def _line(item: Item) -> str:
    return row_of(item.sources[0])


def _size(item: Item, longest: int) -> int:
    return min(tokens(item.text), longest)


def _leans(item: Item) -> bool:
    """ "I'll go with this one" means nothing without the sentence before it."""
    return bool(cue("leans_on_last").search(item.text) or (tokens(item.text) < 30 and cue("anaphor").search(item.text)))


def _grouped(items: Sequence[Item], chosen: Sequence[int], longest: int, *, by_line: bool) -> list[list[Item]]:
    """A sentence stays with the one that it leans on, or with all its line. So do the short items of one list."""
    groups: list[list[Item]] = []
    for last, n in pairwise([-2, *chosen]):
        item, before = items[n], items[n - 1]
        is_short = tokens(item.text) <= FRAGMENT_TOKENS
        if _line(item) == _line(before):
            goes_on = by_line or _leans(item) or tokens(item.text) <= FRAGMENT_TOKENS // 2
        else:
            goes_on = is_short and item.under == before.under != "" and tokens(before.text) <= FRAGMENT_TOKENS
        if n == last + 1 and goes_on and sum(tokens(one.text) + 1 for one in (*groups[-1], item)) <= longest:
            groups[-1].append(item)
        else:
            groups.append([item])
    return groups


def _choose(items: Sequence[Item], weight: Callable[[str], float], longest: int) -> list[int]:
    """A paragraph's first sentence says what it is about, and so does a section's first paragraph."""
    opens = [n == 0 or _line(item) != _line(items[n - 1]) for n, item in enumerate(items)]
    first_in_section = {item.label: n for n, item in reversed(list(enumerate(items))) if not item.under}

    def score(n: int, text: str) -> float:
        # Another person's "gave up" or "should" is no decision of the writer's.
        of_another = cue("third_person").search(text) and not cue("first_person").search(text)
        telling = min(weight(text), 1.0) if of_another else weight(text)
        place = 1.2 * opens[n] + 1.2 * (first_in_section.get(items[n].label) == n) + 1.0 / (1 + n)
        # A very long sentence takes room from others.
        return telling + place - max(_size(items[n], longest) - 40, 0) / 80

    scores = {n: score(n, item.text) for n, item in enumerate(items)}
    pool = set(sorted(scores, key=lambda n: -scores[n])[: LONG_SENTENCES * 8])
    chosen: set[int] = set()
    taken: Counter[str] = Counter()

    def worth(n: int) -> tuple[float, int]:
        """Each pick makes its paragraph and its section count for less, so that one subject cannot fill the page."""
        return scores[n] - taken[_line(items[n])] * (not opens[n]) - 0.1 * taken[items[n].label], -n

    room, told = LONG_TOKENS, list[set[str]]()
    while (
        pool and len(chosen) < LONG_SENTENCES and (worth(best := max(pool, key=worth))[0] >= LEAST_WORTH or not chosen)
    ):
        pool -= {best}
        new = ({best - 1, best} if not opens[best] and _leans(items[best]) else {best}) - chosen
        terms, size = content_terms(items[best].text), sum(_size(items[n], longest) for n in new)
        if new and size <= room and all(overlap(terms, other) < 0.7 for other in told):
            chosen, room = chosen | new, room - size
            told.append(terms)
            taken.update([_line(items[best]), items[best].label])
    return sorted(chosen)


def passages(items: Sequence[Item], weight: Callable[[str], float], longest: int) -> list[list[Item]]:
    """The sentences of each point. `longest` is the most tokens that a point may have."""
    if len(items) <= 4 * WHOLE_POINTS and sum(tokens(item.text) for item in items) <= WHOLE_TOKENS:
        for by_line, most in ((False, WHOLE_POINTS // 2), (True, WHOLE_POINTS)):
            if len(whole := _grouped(items, range(len(items)), longest, by_line=by_line)) <= most:
                return whole
    return _grouped(items, _choose(items, weight, longest), longest, by_line=True)


def worded(passage: Sequence[Item]) -> tuple[str, str]:
    """A passage with the label that it stands under, and the user's words alone."""
    language = language_of(passage[0].under + passage[0].text)
    words = passage[0].text
    for before, item in pairwise(passage):
        is_ended = _line(item) == _line(before) or before.text[-1] in ".!?。！？"
        words += (" " * before.text[-1].isascii() if is_ended else say_in(language, "semicolon")) + item.text
    under = passage[0].under
    return under + say_in(language, "colon") + words if under else words, words
