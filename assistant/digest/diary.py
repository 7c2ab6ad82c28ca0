"""A diary's sentences as points: a short one whole, and of a long one its openings and what tells most."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from assistant.digest.material import Item
from assistant.store.sources import row_of
from assistant.text.language import cue, language_of, say_in
from assistant.text.tokens import tokens

# With the day's tasks, this much fits a phone screen or two.
WHOLE_TOKENS, WHOLE_POINTS = 420, 14
LONG_TOKENS, LONG_SENTENCES = 520, 10
# Lines up to this long, under one label, share a point.
FRAGMENT_TOKENS = 12
LEAST_WORTH = 1.2


def _line(item: Item) -> str:
    return row_of(item.sources[0])


def _size(item: Item, longest: int) -> int:
    return min(tokens(item.text), longest)


def _grouped(items: Sequence[Item], chosen: Sequence[int], longest: int) -> Iterator[list[Item]]:
    """Neighbouring sentences of one line stay together, and so do the short items of one list."""
    group: list[Item] = []
    last = -1
    for n in chosen:
        item = items[n]
        if group:
            is_listed = item.under and item.under == group[-1].under and tokens(item.text) <= FRAGMENT_TOKENS
            is_listed = is_listed and tokens(group[-1].text) <= FRAGMENT_TOKENS
            goes_on = n == last + 1 and (is_listed or _line(item) == _line(group[-1]))
            if not goes_on or sum(tokens(one.text) + 1 for one in (*group, item)) > longest:
                yield group
                group = []
        group, last = [*group, item], n
    if group:
        yield group


def _choose(items: Sequence[Item], weight: Callable[[str], float], longest: int) -> list[int]:
    """A paragraph's first sentence says what it is about, and so does a section's first paragraph."""
    opens = [n == 0 or _line(item) != _line(items[n - 1]) for n, item in enumerate(items)]
    first_in_section = {item.label: n for n, item in reversed(list(enumerate(items))) if not item.under}
    scores = {
        n: weight(item.text) + 0.8 * opens[n] + 2.0 * (first_in_section.get(item.label) == n) + 1.0 / (1 + n)
        for n, item in enumerate(items)
    }
    pool = set(sorted(scores, key=lambda n: -scores[n])[: LONG_SENTENCES * 8])
    chosen: set[int] = set()
    taken: Counter[str] = Counter()

    def worth(n: int) -> tuple[float, int]:
        """Each pick makes its paragraph and its section count for less, so that one subject cannot fill the page."""
        return scores[n] - 1.0 * taken[_line(items[n])] - 0.15 * taken[items[n].label], -n

    room = LONG_TOKENS
    while (
        pool and len(chosen) < LONG_SENTENCES and (worth(best := max(pool, key=worth))[0] >= LEAST_WORTH or not chosen)
    ):
        # "I'll go with this one" means nothing without the sentence before it.
        text = items[best].text
        leans = cue("leans_on_last").search(text) or (tokens(text) < 30 and cue("anaphor").search(text))
        new = ({best - 1, best} if leans and not opens[best] else {best}) - chosen
        pool -= {best}
        if new and (size := sum(_size(items[n], longest) for n in new)) <= room:
            chosen, room = chosen | new, room - size
            taken.update([_line(items[best]), items[best].label])
    return sorted(chosen)


def passages(items: Sequence[Item], weight: Callable[[str], float], longest: int) -> list[list[Item]]:
    """The sentences of each point. `longest` is the most tokens that a point may have."""
    if len(items) <= 4 * WHOLE_POINTS and sum(tokens(item.text) for item in items) <= WHOLE_TOKENS:
        whole = list(_grouped(items, range(len(items)), longest))
        if len(whole) <= WHOLE_POINTS:
            return whole
    return list(_grouped(items, _choose(items, weight, longest), longest))


def worded(passage: Sequence[Item]) -> tuple[str, str]:
    """A passage with the label that it stands under, and the user's words alone."""
    language = language_of(passage[0].under + passage[0].text)
    words = passage[0].text
    for before, item in pairwise(passage):
        is_ended = _line(item) == _line(before) or before.text[-1] in ".!?。！？"
        words += (" " * before.text[-1].isascii() if is_ended else say_in(language, "semicolon")) + item.text
    under = passage[0].under
    return under + say_in(language, "colon") + words if under else words, words
