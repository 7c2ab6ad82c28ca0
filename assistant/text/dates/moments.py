"""When to remind: a day and a time of day, or a length of time from now."""

import re
from datetime import UTC, date, datetime, time, timedelta

from assistant.errors import UsageError
from assistant.text.dates.days import refusal
from assistant.text.dates.parts import Slots
from assistant.text.dates.phrases import (
    REMIND,
    Phrase,
    fit,
    is_filler,
    names_day,
    names_time,
    phrases,
    regex,
)
from assistant.text.dates.plain import Plain
from assistant.text.dates.spans import DAY, NoSuchDay, span_of
from assistant.text.dates.writing import long_moment
from assistant.text.language import chosen, say

_USUAL_HOUR = 9
# For each part of the day: the hour that it means alone, and the hours that it can hold. 25 is 01:00 the next day.
_HALVES: dict[str, tuple[int | None, range]] = {
    "small hours": (None, range(0, 8)),
    "morning": (_USUAL_HOUR, range(1, 13)),
    "noon": (12, range(10, 16)),
    "afternoon": (15, range(12, 24)),
    "close": (17, range(12, 24)),
    "dusk": (18, range(16, 22)),
    "night": (20, range(17, 29)),
    "midnight": (24, range(21, 30)),
}
# Someone who is typing is awake, so the hours just ahead are waking hours whatever the clock says.
_STILL_AWAKE = timedelta(hours=2)
ISO = r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z| ?[+-]\d\d(?::?\d\d)?)?"


def _times(slots: Slots, words: str) -> list[timedelta]:
    """The times after midnight that a phrase could mean, earliest first."""
    usual, possible = _HALVES.get(slots.get("half", ""), (_USUAL_HOUR, range(25)))
    if "clock" not in slots:
        if usual is None:
            raise UsageError(say("which_time", text=words))
        return [timedelta(hours=usual)]
    hour, minute = slots["clock"]
    hours = [hour, hour + 24] if "exact" in slots else [hour % 12, hour % 12 + 12, hour % 12 + 24]
    hours = [hour for hour in hours if hour in possible][: 1 if slots.keys() & {"half", "exact"} else 3]
    if not hours or minute > 59 or hour > 24:
        raise UsageError(say("no_such_time", text=words))
    return [timedelta(hours=hour, minutes=minute) for hour in hours]


def _on(day: date, slots: Slots, now: datetime, words: str) -> list[datetime]:
    """The moments of a day that a phrase could mean, likeliest first."""
    # Adding to a zoned time moves the wall clock. The trip through UTC turns a skipped 02:30 into 03:30.
    walls = [datetime.combine(day, time(), now.tzinfo) + after for after in _times(slots, words)]
    moments = [wall.replace(fold=now.fold * (wall.date() == now.date())).astimezone(UTC) for wall in walls]
    if len(moments) > 1:
        # "Saturday at 6" is in the evening, but "at 6", said at bedtime, is in the morning.
        waking = range(7, 24) if names_day(slots) else range(6, 23)
        awake_until = now.astimezone(UTC) + _STILL_AWAKE * (slots.get("days") == 0 or not names_day(slots))
        moments = [at for at in moments if at.astimezone(now.tzinfo).hour in waking or now < at < awake_until]
        # On Wednesday at noon, "Wednesday at 10" is next week's morning and not tonight.
        moments = moments[:1] if "weekday" in slots else moments
    return [moment + timedelta(seconds=slots.get("offset", (0, 0, 0))[2]) for moment in moments]


def _days(slots: Slots, now: datetime, day_starts_at: time, words: str) -> list[date]:
    """The days that a phrase could mean, likeliest first."""
    today = now.date()
    if not names_day(slots):
        return [today - DAY, today, today + DAY, today + 2 * DAY]
    # In the small hours "tomorrow" is counted from the evening before, but "this afternoon" cannot be.
    bases = [today - DAY, today] if now.time() < day_starts_at else [today]
    if slots.keys() - {"clock", "exact", "half"} == {"weekday"} and names_time(slots):
        # On a Friday morning, "Friday at 5" is today.
        bases = [bases[0] - DAY, *bases]
    days = []
    for base in bases:
        try:
            first, last = span_of(slots, base, ahead=True)
        except NoSuchDay as error:
            raise refusal(error, words) from None
        if first != last:
            raise UsageError(say("which_day", text=words))
        days.append(first)
    return days


def _candidates(slots: Slots, now: datetime, day_starts_at: time, words: str) -> list[datetime]:
    months, days, seconds = slots.get("offset", (0, 0, 0))
    has_hour = bool(slots.keys() & {"clock", "half"})
    if "unreadable" in slots or ("anchored" in slots and seconds and not has_hour):
        raise UsageError(say("not_a_time", text=words))
    if seconds and "anchored" not in slots:
        if months or "clock" in slots or slots.get("days") or slots.keys() - {"offset", "within", "days", "half"}:
            raise UsageError(say("not_a_time", text=words))
        return [now.astimezone(UTC) + timedelta(days=days, seconds=seconds)]
    if not has_hour and not names_day(slots):
        raise UsageError(say("not_a_time", text=words))
    return [moment for day in _days(slots, now, day_starts_at, words) for moment in _on(day, slots, now, words)]


def _first_coming(moments: list[datetime], now: datetime) -> datetime:
    # Two times of one zone are compared by the wall clock, which repeats an hour in autumn.
    coming = next((moment for moment in moments if moment > now.astimezone(UTC)), None)
    if not coming:
        raise UsageError(say("moment_is_past", moment=long_moment(chosen(), moments[-1].astimezone(now.tzinfo))))
    return coming.astimezone(now.tzinfo)


def moment_of(slots: Slots, now: datetime, day_starts_at: time, words: str) -> datetime:
    try:
        moments = _candidates(slots, now, day_starts_at, words)
        if "clock" not in slots and slots.get("days") == 0 and moments[-1] <= now:
            raise UsageError(say("which_time", text=words))
        return _first_coming(moments, now)
    except OverflowError:
        raise UsageError(say("no_such_time", text=words)) from None


def iso_moment(text: str, now: datetime) -> datetime:
    try:
        moment = datetime.fromisoformat(re.sub(" (?=[+-])", "", text.upper()))
        return _first_coming([moment.replace(tzinfo=moment.tzinfo or now.tzinfo).astimezone(UTC)], now)
    except (ValueError, OverflowError):
        raise UsageError(say("no_such_time", text=text)) from None


def coming_moment(text: str, now: datetime, day_starts_at: time) -> datetime:
    """The moment that a whole text names, in the zone of `now`. One that is past or unclear is refused."""
    plain = Plain(text.strip())
    if re.fullmatch(ISO, plain.text, re.I | re.A):
        return iso_moment(plain.text, now)
    found = phrases(plain)
    rest = Plain(" ".join(plain.around((phrase.start, phrase.end) for phrase in found))).text
    if not found or not is_filler(regex(REMIND).sub(" ", rest)) or not (slots := joined(found)):
        raise UsageError(say("not_a_time", text=text))
    return moment_of(slots, now, day_starts_at, text)


def joined(found: list[Phrase]) -> Slots | None:
    slots = Slots()
    for phrase in found:
        if not fit(slots, phrase.slots) or (
            names_day(slots) and names_day(phrase.slots) and "anchored" not in phrase.slots
        ):
            return None
        slots |= phrase.slots
    return slots
