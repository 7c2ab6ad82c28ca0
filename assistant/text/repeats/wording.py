"""A rule in words."""

from assistant.text.dates import long_day
from assistant.text.language import say_in, word_list
from assistant.text.repeats.rule import WORKING_DAYS, Rule


def _listed(language: str, words: list[str]) -> str:
    if len(words) == 1:
        return words[0]
    return say_in(language, "repeat_and", others=say_in(language, "repeat_comma").join(words[:-1]), last=words[-1])


def _figure(language: str, n: int) -> str:
    suffix = "th" if 10 < n < 14 else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n}{suffix}" if language == "en" else str(n)


def _ordinal(language: str, n: int) -> str:
    name = "repeat_nth" if n > 0 else "repeat_last" if n == -1 else "repeat_nth_last"
    return say_in(language, name, n=_figure(language, abs(n)))


def _day(language: str, n: int) -> str:
    name = "repeat_day" if n > 0 else "repeat_last_day" if n == -1 else "repeat_day_from_end"
    return say_in(language, name, n=_figure(language, abs(n)))


def _weekday(language: str, weekday: int, nth: int) -> str:
    name = say_in(language, "weekday", name=word_list("weekdays", language)[weekday])
    return say_in(language, "repeat_nth_weekday", nth=_ordinal(language, nth), name=name) if nth else name


def _schedule(rule: Rule, language: str) -> str | None:
    """None for the rare rule that has no short name."""
    every = say_in(language, f"repeat_{rule.frequency.lower()}", n=rule.interval)
    is_short = rule.frequency in ("DAILY", "WEEKLY")
    if rule.positions:
        if rule.frequency != "MONTHLY" or rule.weekdays != WORKING_DAYS or rule.days or rule.months:
            return None
        places = _listed(language, [_ordinal(language, n) for n in rule.positions])
        day = say_in(language, "repeat_nth_weekday", nth=places, name=say_in(language, "repeat_working_day"))
        return say_in(language, "repeat_on_the", every=every, days=day)
    if (rule.days and rule.weekdays) or (is_short and (rule.days or rule.months)):
        return None
    weekdays = [_weekday(language, *weekday) for weekday in rule.weekdays]
    if is_short and weekdays:
        if rule.weekdays == WORKING_DAYS and rule.interval == 1:
            return say_in(language, "repeat_working_days")
        name = "repeat_weekdays" if rule.interval == 1 else "repeat_weeks_on"
        return say_in(language, name, n=rule.interval, days=_listed(language, weekdays))
    days = weekdays or [_day(language, day) for day in rule.days]
    if not all(nth for _, nth in rule.weekdays) or (rule.frequency == "YEARLY" and days and not rule.months):
        return None
    if rule.months:
        names = word_list("months", language)
        months = [names[month - 1] if language == "en" else f"{month}月" for month in rule.months]
        name = "repeat_months" if rule.interval == 1 else "repeat_years_in"
        every = say_in(language, name, n=rule.interval, months=_listed(language, months))
    name = "repeat_on_the" if rule.interval == 1 else "repeat_apart_on_the"
    return say_in(language, name, every=every, days=_listed(language, days)) if days else every


def describe(rule: Rule, after_done: bool, language: str) -> str:
    words = _schedule(rule, language) or say_in(language, "repeat_by_rule", rule=rule._replace(until=None))
    if after_done:
        words = say_in(language, "repeat_after_done", every=words)
    return say_in(language, "repeat_until", every=words, day=long_day(language, rule.until)) if rule.until else words


def for_tasks_plugin(rule: Rule, after_done: bool) -> str | None:
    """The plugin reads English only, and nearly as we write it."""
    words = _schedule(rule, "en")
    is_beyond_it = rule.until or rule.positions or rule.week_start or (rule.months and rule.interval > 1)
    if not words or is_beyond_it or min(rule.days, default=0) < -1:
        return None
    if rule.frequency in ("DAILY", "WEEKLY") and rule.weekdays and words != "every weekday":
        every = say_in("en", "repeat_weekly", n=rule.interval)
        words = f"{every} on {', '.join(_weekday('en', *weekday) for weekday in rule.weekdays)}"
    return words.replace("last day", "last") + " when done" * after_done
