"""Something that is only meant, or half done, and is told as done."""

import re
from collections.abc import Sequence

from assistant.digest.misreading.clauses import Clause, first_word, words
from assistant.text.language import cue
from assistant.text.terms import word_forms


def _past_verbs(clause: Clause) -> list[str]:
    found = re.findall(r"[a-z]{3,}", clause.text)
    return [word for word in found if re.search("[^e]ed$", word) or word_forms(word)[0] != word]


def _is_ahead(clause: Clause) -> bool:
    return clause.has("intention", "partly")


def _reads_as_done(clause: Clause, kind: str) -> bool:
    if _is_ahead(clause) or clause.has("negation", "failure", "attempt", "reporting"):
        return False
    if kind == "decision":
        return clause.has("already")
    return kind == "progress" or clause.has("already") or clause.text.split()[0] in _past_verbs(clause)


def _open_clauses(source: Sequence[Clause]) -> list[Clause]:
    """ "Tomorrow I'll go to the library, write the report" leaves its second clause open too."""
    found: list[Clause] = []
    for n, clause in enumerate(source):
        follows = n and source[n - 1] in found and source[n - 1].has("later")
        is_past = clause.has("already", "happened") or _past_verbs(clause)
        if (_is_ahead(clause) and not clause.has("carried_out")) or (follows and not is_past):
            found.append(clause)
    return found


def _meant(clause: Clause) -> str:
    """The verb of an intention."""
    marks = list(cue("intention").finditer(clause.text))
    return first_word(clause.text[marks[-1].end() :]) if marks else ""


def _done_part(clause: Clause) -> list[Clause]:
    """What is told as done before an intention begins: "Wrote the script" in "Wrote the script to run tomorrow"."""
    mark = cue("intention").search(clause.text)
    before = Clause(clause.text[: mark.start()] if mark else "")
    return [before] if before.has("already", "happened") or _past_verbs(before) else []


def makes_done(point: Sequence[Clause], kind: str, source: Sequence[Clause]) -> bool:
    if not (ahead := _open_clauses(source)):
        return False
    settled = [clause for clause in source if clause not in ahead] + [part for c in ahead for part in _done_part(c)]
    verbs = {verb for verb in map(_meant, ahead) if not any(clause.holds(verb) for clause in settled)}
    keeps_it_open = any(map(_is_ahead, point))
    for clause in (clause for clause in point if _reads_as_done(clause, kind)):
        if verbs & set(words(" ".join(_past_verbs(clause)))):
            return True
        closest = clause.closest([*ahead, *settled])
        outright = clause.has("already", "finished")
        if closest and all(twin in ahead for twin in closest):
            # "Worked on the slides" is true of slides that are half done.
            half_done = all(twin.has("partly") and not twin.has("intention") for twin in closest)
            if outright or not (keeps_it_open or half_done):
                return True
    return False
