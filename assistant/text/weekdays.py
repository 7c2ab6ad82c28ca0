"""The names of weekdays, on their own and in lists."""

import re

from assistant.errors import UsageError
from assistant.text.language import say, word_list


def weekday_number(name: str) -> int:
    """Monday is 0. It reads "Sunday", "sun", 周日, 星期天 and 週日."""
    bare = re.sub("^每?(?:[周週]|星期|[礼禮]拜)?", "", name.strip().lower()).replace("天", "日").replace("七", "日")
    for number, (english, chinese) in enumerate(
        zip(word_list("weekdays", "en"), word_list("weekdays", "zh"), strict=True)
    ):
        if bare == chinese or (len(bare) >= 3 and f"{english.lower()}s".startswith(bare)):
            return number
    raise UsageError(say("not_a_weekday", text=name))


def weekday_numbers(text: str) -> list[int]:
    """Of "Sat, Sun", "weekends" or 周六周日."""
    text = re.sub(r"(?i)weekends?|[周週]末", " sat sun ", text)
    spaced = re.sub("(?<=[一二三四五六日天])", " ", text)
    names = [name for name in re.split(r"[\W和与及跟]+", spaced) if name.lower() not in ("", "and", "every", "on")]
    return sorted(set(map(weekday_number, names or [text])))
