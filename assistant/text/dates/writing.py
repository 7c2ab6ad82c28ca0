"""Days and times as we write them."""

from datetime import date, datetime

from assistant.text.language import say_in, word_list


def short_date(language: str, day: date) -> str:
    name = word_list("months", language)[day.month - 1]
    return say_in(language, "date", month=day.month, month_name=name, day=day.day)


def weekday_name(language: str, day: date) -> str:
    return say_in(language, "weekday", name=word_list("weekdays", language)[day.weekday()])


def long_day(language: str, day: date) -> str:
    """With its weekday and its year, so that a misread day shows at a glance."""
    return say_in(
        language, "long_day", year=day.year, date=short_date(language, day), weekday=weekday_name(language, day)
    )


def long_moment(language: str, moment: datetime) -> str:
    """On the 24-hour clock of the moment's own zone."""
    return say_in(language, "long_moment", day=long_day(language, moment.date()), time=f"{moment:%H:%M}")
