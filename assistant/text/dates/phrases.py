"""Finding the parts in a text, and joining those that belong together: 下周三 + 晚上 + 八点半."""

import re
from functools import cache
from typing import NamedTuple

from assistant.text.dates.parts import A_CUE, A_NEIGHBOUR, NOTHING, TAKEN, TIME_SLOTS, Form, Reader, Slots, compiled
from assistant.text.dates.plain import Plain

regex = cache(compiled)

REMIND = (
    r"(?:请你?|麻烦你?|记得|别忘了|帮我|到时候?)*(?:提醒(?:１下)?我?|[叫喊]我|通知我|告诉我)(?:１下)?"
    r"|<(?:(?:please|can you|could you) )*(?:(?:remind|ping|tell|notify) me|set a reminder|^reminder:|^remind)>"
)
BEFORE = (
    r"(?:<(?:at|on|by|before|around|about|approximately|due|until|till|this|the|later|from|starting) |@ ?"
    r"|(?<![现正存实])在|大[约概]|最[晚迟]|截[止至]到?)"
)
AFTER = r"(?:左右|前后|[之以][前后内]|前(?![端台面往进辈任置提景沿缀])|的时候|那天|当天|准时| sharp>| or so>)"
_GLUE = r"(?:[ ,(@]|的|那天|当天|大[约概]|<(?:at|on|of|in|the|around|about|by|before)>)*"
_FILLER = rf"(?:{BEFORE}|{AFTER}|[\W吧了啊呀的到]|再说|<(?:for|to|of|in|please)>)*"
_DAY_CUE = r"(?:<(?:on|by|due|before|until|till|deadline|ddl|this|over)|在|到|于|截[止至]|提醒我):? ?$"
_CLOCK_CUE = r"(?:<(?:at|around|about|by|before)|@|在|提醒我) ?$"
_CUE_AFTER = r" ?(?:[之以]?前(?![端台面往进辈任置提景沿缀])|截止|到期|提醒|[叫喊]我|那天|当天)"
# No phrase fills two slots of one row.
_RIVALS = [
    {"year", "years", "months", "weeks", "days"},
    {"month", "quarters", "months", "weeks", "days"},
    {"day", "days", "weekend", "edge", "nth"},
    {"weekday", "weekend", "edge"},
]


class Part(NamedTuple):
    start: int
    end: int
    slots: Slots
    needs: int


class Phrase(NamedTuple):
    start: int
    end: int
    slots: Slots
    parts: tuple[Part, ...]


def names_day(slots: Slots) -> bool:
    return bool(slots.keys() - TIME_SLOTS - {"offset", "anchored", "within"}) or any(slots.get("offset", ())[:2])


def names_time(slots: Slots) -> bool:
    return bool(slots.keys() & TIME_SLOTS) or slots.get("offset", (0, 0, 0))[2] != 0


def fit(first: Slots, second: Slots) -> bool:
    both = first.keys() | second.keys()
    return not first.keys() & second.keys() and all(len(both & row) < 2 for row in _RIVALS)


@cache
def _forms(has_chinese: bool, has_letters: bool) -> list[tuple[re.Pattern[str], Reader, int]]:
    """Only a script that the text uses is compiled and tried."""
    from assistant.text.dates import day_forms as day
    from assistant.text.dates import time_forms as time

    def is_needed(form: Form) -> bool:
        pattern = re.sub(r"\(\?<?!.*?\)|\?P<\w+>|\\.|a-z|\[一-鿿\]|[０-９]", "", form[0])
        is_chinese, is_english = not pattern.isascii(), bool(re.search("[a-z]{2}", pattern))
        return is_chinese == is_english or (has_chinese if is_chinese else has_letters)

    forms = time.FIRST + day.DATES + time.CLOCKS[:6] + day.NAMES + time.LENGTHS + time.CLOCKS[6:]
    forms += time.HALVES + day.ORDINALS + time.LAST
    return [(regex(form[0]), form[1], form[2]) for form in forms if is_needed(form)]


def _parts(text: str) -> tuple[list[Part], str]:
    """Also returns the text with those parts taken."""
    parts = []
    for pattern, read, needs in _forms(bool(regex("[一-鿿]").search(text)), bool(regex("[a-z]").search(text))):
        if not pattern.search(text):
            continue
        for match in pattern.finditer(text):
            if slots := read(match):
                start, end = match.span()
                parts.append(Part(start, end, slots, needs))
                text = text[:start] + TAKEN * (end - start) + text[end:]
    return sorted(parts, key=lambda part: part.start), text


def _is_cued(plain: Plain, part: Part) -> bool:
    before, words = plain.text[max(part.start - 12, 0) : part.start], plain.text[part.start : part.end]
    if part.needs > A_CUE or (before.endswith("by ") and regex(r"[1-9]/(?:\d|10)|\d+-\d+").fullmatch(words)):
        return False
    # "By Sun Tzu" names an author.
    if words.isalpha() and re.match(" [A-Z][a-z]", plain.as_typed(part.end, part.end + 3)):
        return False
    opens = not before and (not words.isascii() or "clock" in part.slots)
    cue = _CLOCK_CUE if names_time(part.slots) else _DAY_CUE
    is_reminded = before.endswith("remind me ")
    return opens or is_reminded or bool(regex(cue).search(before) or regex(_CUE_AFTER).match(plain.text, part.end))


def _joins(plain: Plain, phrase: Phrase, part: Part) -> bool:
    last = phrase.parts[-1]
    # "John 3:16 tomorrow" and "tomorrow, sun cream" are about tomorrow alone.
    if ("days" in part.slots and last.needs and "half" not in last.slots and "offset" not in last.slots) or (
        "days" in last.slots and part.needs and "weekday" in part.slots
    ):
        return False
    gap = plain.text[phrase.end : part.start].lstrip(")")
    return fit(phrase.slots, part.slots) and bool(regex(_GLUE).fullmatch(gap))


def is_filler(text: str) -> bool:
    """Whether words add nothing to a day or a time beside them."""
    return len(text) < 200 and bool(regex(_FILLER).fullmatch(text))


def phrases(plain: Plain) -> list[Phrase]:
    """In the order of the text."""
    parts, rest = _parts(plain.text)
    is_whole = bool(parts) and is_filler(rest)
    found: list[Phrase] = []
    for part in parts:
        if part.needs and (is_whole or _is_cued(plain, part)):
            part = part._replace(needs=NOTHING)
        if part.needs > A_NEIGHBOUR:
            continue
        if found and _joins(plain, last := found[-1], part):
            found[-1] = Phrase(last.start, part.end, last.slots | part.slots, (*last.parts, part))
        else:
            found.append(Phrase(part.start, part.end, part.slots, (part,)))
    return [phrase for phrase in found if len(phrase.parts) > 1 or not phrase.parts[0].needs]
