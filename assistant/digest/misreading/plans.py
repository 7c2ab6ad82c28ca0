"""Something that is only meant, or half done, and is told as done. Or only weighed, and told as decided."""

import re
from collections.abc import Sequence

from assistant.digest.misreading.clauses import Clause, first_word, words
from assistant.text.language import cue


def _is_past(clause: Clause) -> bool:
    return clause.has("already", "happened", "finished") or bool(clause.past_verbs)


def _reads_as_done(clause: Clause, kind: str) -> bool:
    if kind == "blocker" or clause.has("intention", "negation", "failure", "attempt", "reporting"):
        return False
    if kind == "decision":
        return clause.has("already")
    return kind == "progress" or clause.has("already") or clause.text.split()[0] in clause.past_verbs


def _begins_in_the_past(clause: Clause) -> bool:
    """As "Wrote the script to be run tomorrow" does."""
    mark = cue("intention").search(clause.text)
    before = Clause(clause.text[: mark.start()] if mark else "")
    return before.has("already") or bool(before.past_verbs) or "了" in before.text


def _open_clauses(source: Sequence[Clause]) -> list[Clause]:
    found: list[Clause] = []
    for n, clause in enumerate(source):
        is_meant = clause.has("intention", "under_way") and not clause.has("carried_out")
        # "Tomorrow I'll go to the library, write the report" leaves its second clause open too.
        follows = n and source[n - 1] in found and source[n - 1].has("later") and not _is_past(clause)
        if (is_meant and not _begins_in_the_past(clause)) or follows:
            found.append(clause)
    return found


def _only_means(clause: Clause, verb: str) -> bool:
    if any(first_word(clause.text[mark.end() :]) == verb for mark in cue("intention").finditer(clause.text)):
        return not clause.has("carried_out")
    infinitives = words(" ".join(re.findall(r"(?:^|\bto )([a-z]+)(?<!ing)\b", clause.text)))
    return not _is_past(clause) and (verb in infinitives or clause.has("soon", "intention"))


def _puts_in_the_past(clause: Clause, source: Sequence[Clause]) -> bool:
    """There are too many ways to mean something to list them, so a past tense needs one in the source."""
    has_happened = any(_is_past(other) or other.has("success") for other in source)
    if ("了" in clause.text or clause.has("already")) and not has_happened:
        return bool(clause.closest(source))
    for verb in words(" ".join(clause.past_verbs)):
        twins = [twin for twin in source if twin.holds(verb)]
        if twins and all(_only_means(twin, verb) for twin in twins):
            return True
    return False


def makes_done(point: Sequence[Clause], kind: str, source: Sequence[Clause]) -> bool:
    ahead = _open_clauses(source)
    begun = [clause for clause in ahead if clause.has("under_way") and not clause.has("intention")]
    settled = {term for clause in source if clause not in ahead for term in clause.terms}
    open_terms = {term for c in ahead if c.has("later", "under_way") for term in c.terms} - settled
    keeps_it_open = any(
        clause.has("intention", "reservation", "negation") or (begun and clause.has("under_way")) for clause in point
    )
    for clause in (
        clause for clause in point if _reads_as_done(clause, kind) and not (begun and clause.has("under_way"))
    ):
        closest, outright = clause.closest(source), clause.has("already", "finished")
        # "Worked on the slides" is true of slides that are half done.
        is_modest = keeps_it_open or all(twin in begun for twin in closest)
        rests_on_open = closest and all(twin in ahead for twin in closest) and (outright or not is_modest)
        # One part is done, and the point finishes the other along with it.
        ends_more = len(clause.terms & open_terms) > 1 or (begun and not any(c.has("finished") for c in source))
        if rests_on_open or (outright and ends_more and not keeps_it_open) or _puts_in_the_past(clause, source):
            return True
    return False


def makes_decided(point: Sequence[Clause], kind: str, source: Sequence[Clause]) -> bool:
    if kind != "decision" or any(clause.has("doubt", "condition", "holding_off") for clause in point):
        return False
    weighed = [c for n, c in enumerate(source) if c.has("doubt") or (n and source[n - 1].has("condition"))]
    settling = ["adoption", "refusal", *["negation"] * any(clause.has("negation") for clause in point)]
    if any(clause.has(*settling) for clause in source if clause not in weighed):
        return False
    closest = Clause(" ".join(clause.text for clause in point)).closest(source)
    return bool(closest) and all(twin in weighed for twin in closest)
