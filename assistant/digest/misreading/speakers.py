"""Someone else's advice, decision or deed that is made the user's."""

import re
from collections.abc import Sequence

from assistant.digest.misreading.clauses import Clause, clauses
from assistant.text.language import cue, pattern

_OWN_KINDS = ("decision", "plan", "opinion")
_SUBJECT = re.compile(rf"(?:{pattern('opening')}| )*")


def _is_anothers(clause: Clause) -> bool:
    """Whether its subject is another person, or anyone at all who is reported as speaking."""
    text = _SUBJECT.sub("", clause.text, count=1)
    if clause.has("hearsay"):
        return True
    if clause.has("together"):
        return False
    if (said := cue("reporting").search(text)) and (speaker := text[: said.start()].strip()):
        return not cue("i_myself").match(speaker) or bool(cue("person").search(speaker))
    return bool(cue("person").match(text)) and not cue("i_myself").match(cue("person").sub("", text, count=1))


def _voices(line: str) -> tuple[list[Clause], list[Clause]]:
    """The user's clauses, and other people's. Another's words run on until the user speaks again."""
    own: list[Clause] = []
    others: list[Clause] = []
    speaker = own
    for clause in clauses(line):
        if _is_anothers(clause):
            speaker = others
        elif clause.has("adoption") or (clause.has("i_myself") and not clause.has("told_to")):
            speaker = own
        speaker.append(clause)
    return own, others


def is_someone_elses(sentence: str) -> bool:
    own, others = _voices(sentence)
    return bool(others) and not own


def takes_over(point: Sequence[Clause], kind: str, lines: Sequence[str]) -> bool:
    voices = [_voices(line) for line in lines]
    own, others = ([clause for voice in voices for clause in voice[n]] for n in (0, 1))
    borrowed = [c for c in point if (closest := c.closest(own + others)) and all(twin in others for twin in closest)]
    if not borrowed:
        return False
    declines = [clause for clause in own if clause.has("negation", "refusal", "doubt")]
    if any(clause.has("adoption") and not clause.has("doubt") and clause not in declines for clause in own):
        return False
    if declines and any(clause.has("negation", "refusal", "doubt") for clause in point):
        return False
    credited = any(_is_anothers(clause) or clause.has("reporting", "person") for clause in point)
    decides = any(clause.has("adoption") and not _is_anothers(clause) and not clause.has("doubt") for clause in point)
    if kind == "decision" or decides:
        # "Decided: my flatmate is moving out" is labelled badly, but says who.
        return decides or not any(map(_is_anothers, point)) or any(clause.has("reporting") for clause in others)
    return not credited and (kind in _OWN_KINDS or kind == "progress")
