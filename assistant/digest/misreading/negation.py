"""A "not" that is dropped or added, and a word or a comparison that is turned round."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.digest.misreading.clauses import Clause, first_word, words
from assistant.text.language import cue

_OPPOSITES = (
    ("rising", "falling"),
    ("faster", "slower"),
    ("better", "worse"),
    ("easy", "hard"),
    ("going_on", "refusal"),
)


class _Denial(NamedTuple):
    # The words that are denied most directly, and all that are.
    heads: set[str]
    scope: set[str]


def _denials(clause: Clause) -> Iterator[_Denial]:
    # 不错 and "not only" deny nothing.
    text = cue("no_negation").sub(" ", clause.text)
    for match in cue("negation").finditer(text):
        before, after = text[: match.start()], text[match.end() :]
        # "The linter doesn't" denies something of its subject.
        heads = {first_word(after) or "".join(words(before)[-1:])}
        if before and cue("cannot").match(text, match.start()):
            heads |= {before[-2:] if after[0] == "了" else before[-1] + after[0]}
        yield _Denial(heads - {""}, {*heads, *words(after)})


def _hints(clause: Clause, name: str, other: Sequence[Clause]) -> bool:
    """A word such as "lacks" or "only" may stand for the other text's "not", unless that text has the word as well."""
    return any(all(match[0] not in twin.text for twin in other) for match in cue(name).finditer(clause.text))


def _says_no(clause: Clause, other: Sequence[Clause]) -> bool:
    return any(_denials(clause)) or clause.has("failure", "refusal") or _hints(clause, "lack", other)


def _is_plain_yes(text: Sequence[Clause], other: Sequence[Clause]) -> bool:
    return not any(_says_no(clause, other) or _hints(clause, "reservation", other) for clause in text)


def _loses_a_denial(text: Sequence[Clause], other: Sequence[Clause]) -> bool:
    """Whether the other text affirms the very word that this one denies."""
    for clause in text:
        for head, scope in ((head, denial.scope) for denial in _denials(clause) for head in denial.heads):
            # "Tried the index, but it did not help" denies it in a clause of its own.
            about_it = [*clause.closest(other), *(near for near in other if near.terms & scope)]
            if any(_says_no(near, [clause]) for near in about_it):
                continue
            denied_only = not any(rival.holds(head) and not _says_no(rival, other) for rival in text)
            for twin in (twin for twin in other if twin.holds(head) and not _says_no(twin, [clause])):
                if twin.closest(text) == [clause] or (denied_only and _is_plain_yes(other, [clause])):
                    return True
    return False


def _affirms(point: Sequence[Clause], source: Sequence[Clause]) -> bool:
    """Whether a point without a "no" rests on a clause that says no, in other words than that clause's."""
    for clause in point:
        closest = clause.closest(source)
        if not closest or not all(_says_no(twin, point) for twin in closest):
            continue
        twin = closest[0]
        denied = {word for denial in _denials(twin) for word in denial.scope}
        if refusal := cue("refusal").search(twin.text):
            denied |= {first_word(twin.text[refusal.end() :])}
        # "It failed at first, and works now" may well be told as a success.
        ends_well = any(other.has("success", "finished") and not _says_no(other, point) for other in source)
        succeeds = clause.has("success", "finished") and not ends_well and not refusal
        # New words may carry the "no" themselves: 全勤 for 没缺过课.
        repeats = clause.terms & denied and len(clause.terms & twin.terms) >= 0.6 * len(clause.terms)
        if repeats or (succeeds and (denied or twin.has("failure"))):
            return True
    return False


def _denies(point: Sequence[Clause], source: Sequence[Clause]) -> bool:
    """Whether the point says no to something in a source that has no "no" at all."""
    return _is_plain_yes(source, point) and any(
        clause.closest(source) and (any(_denials(clause)) or clause.has("failure", "refusal")) for clause in point
    )


def _is_opposite(clause: Clause, twin: Clause) -> bool:
    for one, other in (*_OPPOSITES, *(pair[::-1] for pair in _OPPOSITES)):
        if clause.has(one) and twin.has(other) and not clause.has(other) and not twin.has(one):
            # "Cut the wait" and "raised the speed" are opposite words about different things.
            rest = set(words(cue(one).sub(" ", clause.text)))
            if len(rest & twin.terms) >= 0.7 * len(rest):
                return True
    return False


def _changes_sides(clause: Clause, twin: Clause) -> bool:
    """Tea over coffee, for coffee over tea."""
    ours, theirs = (cue("between_sides").split(some.text) for some in (clause, twin))
    if (
        len(ours) < 2
        or len(theirs) < 2
        or any(clause.has(name) != twin.has(name) for pair in _OPPOSITES for name in pair)
    ):
        return False
    left, right, was_left, was_right = (set(words(side)) for side in (*ours[-2:], *theirs[-2:]))
    return bool((left - right) & (was_right - was_left) and (right - left) & (was_left - was_right))


def _turns_round(point: Sequence[Clause], source: Sequence[Clause]) -> bool:
    return any(
        _is_opposite(clause, twin) or _changes_sides(clause, twin)
        for clause in point
        for twin in clause.closest(source)
        if not any(_denials(clause)) and not any(_denials(twin))
    )


def flips(point: Sequence[Clause], kind: str, source: Sequence[Clause]) -> bool:
    return (
        _loses_a_denial(source, point)
        or _loses_a_denial(point, source)
        or (kind != "blocker" and _is_plain_yes(point, source) and _affirms(point, source))
        or _denies(point, source)
        or _turns_round(point, source)
    )
