"""Tasks in sentences: a list after a label, a report of finished work, and "tomorrow I will"."""

import re
from typing import NamedTuple

from assistant.text.language import compiled, cue, pattern
from assistant.text.prose import sentences
from assistant.text.terms import squeeze
from assistant.text.tokens import clip, tokens
from assistant.vault.task_fields import without_stamp
from assistant.vault.task_lines import PLANS, TaskLine, read_task, worded_parts

LONGEST_LISTED_TOKENS = 16
LONGEST_INTENTION_TOKENS = 60
_NUMBERED_OR_SEMICOLON = re.compile(r"[;；]|(?:^|\s)\d[.、．]\s?(?=\D)")
_COMMA = re.compile(r"(，\s*|,\s+|,(?=[^\x00-\x7f]))(?![^(（《“]*[)）》”])")
_PROJECT = re.compile(r"[^:：–—,，]{2,40}(?:[:：]|[–—]+)\s*")
_JOINED = re.compile(r"^(?:and then|and|then|然后|再|还有|以及|顺便|另外)\s*", re.I)
# As in `completed:: 2026-03-01`.
_VALUE = re.compile(r"[\d\W]+|true|false|yes|no", re.I)
_WHEN = f"(?:(?P<plan_tomorrow>{pattern('tomorrow')})|(?P<plan_next_week>{pattern('next_week')}))"
_WILL = rf"我?(?:还|再|也|一定|先|就){{0,2}}{pattern('means_to')}\s*"
_CLAUSE_START = r"(?:^|[，,；;]\s*)(?:(?:so|and|but) |所以|那)?我?"
_INTENTIONS = (
    rf"{_CLAUSE_START}{_WHEN}[，,]?\s*{_WILL}(?P<what>.+)",
    rf"{_CLAUSE_START}(?:打算|准备|计[划画]|争取|决定){_WHEN}(?P<what>.+)",
    rf"{_CLAUSE_START}(?=[a-z]){_WILL}(?P<what>[^,;]+?) {_WHEN}(?:[.!]*$|[,;])",
)


def _is_remark(part: str, before: str) -> bool:
    """Whether words after a comma go on with those before it."""
    lone_word = part.isascii() and " " in before and (" " not in part or bool(re.match(r"\w+ (?:and|or) ", part)))
    goes_on = cue("remark").search(part) or cue("opens_a_sentence").search(before)
    return lone_word or bool(goes_on)


def comma_parts(text: str) -> list[str]:
    """The jobs that a text lists. What only remarks on a job stays with it."""
    first, *rest = _COMMA.split(text)
    if not rest and len(named := text.split("、")) > 1 and not cue("opens_a_sentence").search(named[0]):
        # 、 also joins the objects of one verb, which are shorter than what stands before them.
        return named if min(map(len, named)) >= max(2, min(len(named[0]) - 1, 4)) else [text]
    parts = [first]
    for comma, part in zip(rest[::2], rest[1::2], strict=True):
        job = _JOINED.sub("", part)
        if _is_remark(job, parts[-1]):
            parts[-1] += comma + part
        else:
            parts.append(job)
    return parts


def listed(text: str, *, is_plan: bool) -> list[str]:
    """The tasks in the rest of a line such as "Tomorrow: pack, post the keys". After a project's name, it is one."""
    found: list[str] = []
    for piece in _NUMBERED_OR_SEMICOLON.split(text) if is_plan else [text]:
        parts = [piece] if _PROJECT.match(piece) else comma_parts(piece.strip())
        found += parts if max(map(tokens, parts)) <= LONGEST_LISTED_TOKENS * (1 + is_plan) else [piece]
    return found


def labelled_tasks(text: str, *, in_list: bool) -> list[TaskLine | None]:
    """The tasks of a line that gives their status or their day in its own words. None stands for an empty one."""
    found: list[TaskLine | None] = []
    for meaning, rest in worded_parts(text, in_list=in_list):
        is_plan = meaning in PLANS
        # "Done: the report, but only half" must not be cut where that would finish the report.
        is_one = meaning == "done" and cue("partly").search(rest)
        for job in [""] if _VALUE.fullmatch(rest) else [rest] if is_one else listed(rest, is_plan=is_plan):
            if task := read_task(job, "open" if is_plan else meaning):
                task.plan, task.marks = meaning if is_plan else "", task.marks | {"worded"}
            found.append(task)
    return found


def reports_done(text: str) -> bool:
    """Whether a sentence tells of finished work, with no wish, doubt or remainder in it."""
    project = _PROJECT.match(text)
    told = text[project.end() :] if project else text
    if not (done := cue("did_it").search(told)) or any(
        cue(n).search(told) for n in ("unfinished", "partly", "question")
    ):
        return False
    # Later clauses may well weigh up the result.
    clause_end = _COMMA.search(told, done.end())
    return not cue("wish_or_doubt").search(told[: clause_end.start() if clause_end else None])


class Intention(NamedTuple):
    # One of PLANS.
    plan: str
    what: str
    # Whether the sentence says nothing else.
    is_all: bool


def intention(sentence: str) -> Intention | None:
    if not compiled(_WHEN).search(sentence) or sentence.endswith(("?", "？")) or cue("condition").search(sentence):
        return None
    sentence = without_stamp(sentence)
    match = next(filter(None, (compiled(form).search(sentence[:400]) for form in _INTENTIONS)), None)
    if not match or cue("advice").search(sentence) or cue("question").search(sentence):
        return None
    what = match["what"].strip("。.!！~～ ")
    if len(squeeze(what)) < 2 or tokens(what) > LONGEST_INTENTION_TOKENS or cue("not_a_job").search(what):
        return None
    return Intention("plan_tomorrow" if match["plan_tomorrow"] else "plan_next_week", what, match[0] == sentence)


def intentions(text: str) -> list[TaskLine]:
    found, before = [], ""
    for sentence in sentences(text) if compiled(_WHEN).search(text) else ():
        plan, what, alone = intention(sentence) or ("", "", False)
        opening = _COMMA.split(sentence)[0]
        before = before if alone or what in opening else opening
        for job in listed(what, is_plan=True) if plan else ():
            # "Varnish it" would mean nothing in tomorrow's plan.
            about = clip(before.rstrip("。.!！"), LONGEST_LISTED_TOKENS) if cue("leans_back").search(job) else ""
            if task := read_task(f"{job} ({about})" if about else job, "open"):
                task.plan, task.marks = plan, task.marks | {"prose"}
                found.append(task)
        before = sentence
    return found
