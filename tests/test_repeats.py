"""Repeat rules: reading them, following them and wording them."""

import random
from datetime import UTC, date, datetime, time, timedelta

import pytest

from assistant.errors import UsageError
from assistant.text import language
from assistant.text.dates import split_moment
from assistant.text.repeats import Repeat, read_repeat, split_repeat

day = date.fromisoformat


@pytest.mark.parametrize(
    ("texts", "stored"),
    [
        ("每天|每日|每晚|daily|everyday|every morning|🔁 every day|rrule:freq=daily;interval=1", "DAILY"),
        ("隔天|每隔一天|每两天|every other day|两天一次", "DAILY;INTERVAL=2"),
        (
            "完成后每3天|每３天（完成後）|every 3 days after done|every three days when done",
            "DAILY;INTERVAL=3;X-FROM=DONE",
        ),
        ("每周一三五|每週一、三、五|每周135|mon, wed, fri|FREQ=WEEKLY;BYDAY=FR,MO,WE", "WEEKLY;BYDAY=MO,WE,FR"),
        ("every Mon and Thu|every week on Monday, Thursday|每星期一和星期四", "WEEKLY;BYDAY=MO,TH"),
        ("工作日|周一到周五|every weekday|Mon-Fri", "WEEKLY;BYDAY=MO,TU,WE,TH,FR"),
        ("每周末|每周六日|weekends", "WEEKLY;BYDAY=SA,SU"),
        ("每周一次|once a week|weekly", "WEEKLY"),
        ("每两周|隔周|every 2 weeks|fortnightly", "WEEKLY;INTERVAL=2"),
        ("每两周的周五|隔周五|every other Friday", "WEEKLY;INTERVAL=2;BYDAY=FR"),
        ("每月15号|每个月十五|monthly on the 15th|the 15th of each month", "MONTHLY;BYMONTHDAY=15"),
        ("每月最后一天|每月底|every month on the last|the last day of every month", "MONTHLY;BYMONTHDAY=-1"),
        ("每月最后一个周五|every month on the last Friday|the last Friday of every month", "MONTHLY;BYDAY=-1FR"),
        ("every month on the 2nd last Friday|每月倒数第二个周五", "MONTHLY;BYDAY=-2FR"),
        ("every 6 months on the 2nd Wednesday|每半年的第二个周三", "MONTHLY;INTERVAL=6;BYDAY=2WE"),
        ("每月第一个工作日|every month on the first working day", "MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=1"),
        ("每年3月5日|every year on March 5|every March on the 5th", "YEARLY;BYMONTH=3;BYMONTHDAY=5"),
        ("every May and November on the 2nd and 20th", "YEARLY;BYMONTH=5,11;BYMONTHDAY=2,20"),
    ],
)
def test_a_rule(texts, stored):
    for text in texts.split("|"):
        assert (text, str(read_repeat(text))) == (text, f"FREQ={stored}")


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ("|sometimes|every week on the 1st|FREQ=OFTEN|FREQ=WEEKLY;BYDAY=XX|INTERVAL=2", "cannot tell how often"),
        ("每小时|每天两次|每天8点|every 10 minutes|FREQ=SECONDLY|FREQ=DAILY;BYHOUR=8", "finer than a day"),
        ("每周三次|twice a week", "On which days"),
        ("每年2月30日|每月32号|every 0 days|FREQ=YEARLY;BYMONTH=4;BYMONTHDAY=31", "No day fits"),
        ("FREQ=MONTHLY;BYDAY=1MO;BYMONTHDAY=20|FREQ=MONTHLY;BYDAY=MO;BYSETPOS=9", "No day fits"),
        ("FREQ=DAILY;INTERVAL=7;BYDAY=MO|FREQ=MONTHLY;INTERVAL=12;BYMONTH=2", "never come round"),
        ("FREQ=DAILY;COUNT=3", "COUNT"),
    ],
)
def test_a_bad_rule_is_refused_with_the_cause(texts, cause, monkeypatch):
    monkeypatch.setattr(language, "_chosen", "en")
    for text in texts.split("|"):
        with pytest.raises(UsageError, match=cause):
            read_repeat(text)


@pytest.mark.parametrize(
    ("text", "title", "rule"),
    [
        ("每天刷两道题", "刷两道题", "daily"),
        ("每天早上八点提醒我背單詞", "早上八点提醒我背單詞", "daily"),
        ("每周二四六十点游泳", "十点游泳", "Tue, Thu, Sat"),
        ("每周五晚看电影", "晚上看电影", "Fridays"),
        ("每周一篇博客", "一篇博客", "weekly"),
        ("每月一本书", "一本书", "monthly"),
        ("每周日记", "日记", "weekly"),
        ("Water plants every 3 days after done", "Water plants", "完成后每3天"),
        ("pay rent on the 1st of every month", "pay rent", "每月1号"),
        ("gym on Mondays and Thursdays", "gym", "每周一四"),
        ("review notes daily", "review notes", "每天"),
        *[
            (text, text, None)
            for text in ("write the weekly report", "整理每天的笔记", "3个工作日内回复", "try every door")
        ],
    ],
)
def test_a_title_gives_up_its_rule(text, title, rule):
    assert split_repeat(text) == (title, rule and read_repeat(rule))


@pytest.mark.parametrize(
    ("text", "title", "first"),
    [
        ("每天早上八点提醒我背单词", "背单词", "03-12 08:00"),
        ("每晚十点吃药", "吃药", "03-11 22:00"),
        ("remind me every evening at 7 to stretch", "stretch", "03-11 19:00"),
        ("stretch every night", "stretch", "03-11 20:00"),
    ],
)
def test_the_time_is_left_for_the_moment(text, title, first):
    left, moment = split_moment(split_repeat(text)[0], datetime(2026, 3, 11, 10, 30, tzinfo=UTC), time(4))
    assert (left, f"{moment:%m-%d %H:%M}") == (title, first)


@pytest.mark.parametrize(
    ("rule", "scheduled", "done", "expected"),
    [
        ("每天", "2026-03-02", "2026-03-11", "2026-03-12"),
        ("每周一三五", "2026-03-13", "2026-03-11", "2026-03-16"),
        ("每两周", "2026-03-02", "2026-03-20", "2026-03-30"),
        ("完成后每3天", "2026-03-02", "2026-03-11", "2026-03-14"),
        ("完成后每3天", "2026-03-20", "2026-03-11", "2026-03-14"),
        ("every month when done", "2026-01-05", "2026-01-31", "2026-02-28"),
        ("FREQ=DAILY;UNTIL=20260311T235959Z", "2026-03-11", "2026-03-11", None),
    ],
)
def test_the_next_turn(rule, scheduled, done, expected):
    assert read_repeat(rule).next_after(day(scheduled), day(done)) == (expected and day(expected))


@pytest.mark.parametrize(
    ("rule", "start", "turns"),
    [
        ("monthly", "2026-01-31", "2026-01-31 2026-02-28 2026-03-31 2026-04-30 2026-05-31"),
        ("每月30号", "2026-01-02", "2026-01-30 2026-02-28 2026-03-30 2026-04-30"),
        ("每月15号和31号", "2026-02-01", "2026-02-15 2026-02-28 2026-03-15 2026-03-31"),
        ("yearly", "2028-02-29", "2028-02-29 2029-02-28 2030-02-28 2031-02-28 2032-02-29"),
        ("every other Monday", "2026-03-11", "2026-03-16 2026-03-30 2026-04-13"),
        ("每月最后一个工作日", "2026-01-01", "2026-01-30 2026-02-27 2026-03-31"),
    ],
)
def test_turns_neither_drift_nor_skip(rule, start, turns):
    days = [read_repeat(rule).first_on_or_after(day(start))]
    repeat = read_repeat(rule).starting(days[0])
    while len(days) < len(turns.split()):
        days.append(repeat.next_after(days[-1], days[-1]))
    assert " ".join(map(str, days)) == turns


@pytest.mark.parametrize(
    ("rule", "zh", "en", "plugin"),
    [
        ("每周一四", "每周一和周四", "every Monday and Thursday", "every week on Monday, Thursday"),
        ("完成后每3天", "完成后每3天", "every 3 days after done", "every 3 days when done"),
        ("每月底", "每月最后一天", "every month on the last day", "every month on the last"),
        ("每月第一个工作日", "每月第1个工作日", "every month on the 1st weekday", None),
        (
            "FREQ=DAILY;UNTIL=20260401",
            "每天，到2026年4月1日（周三）为止",
            "every day until Wednesday, Apr 1, 2026",
            None,
        ),
        ("FREQ=DAILY;BYMONTH=2", "按规则 FREQ=DAILY;BYMONTH=2", "by the rule FREQ=DAILY;BYMONTH=2", None),
    ],
)
def test_a_rule_in_words(rule, zh, en, plugin):
    repeat = read_repeat(rule)
    assert (repeat.describe("zh"), repeat.describe("en"), repeat.as_tasks_plugin()) == (zh, en, plugin)


def test_every_wording_of_a_rule_is_read_back_and_its_turns_move_on():
    chance, codes = random.Random(4), ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]

    def some(values):
        return ",".join(map(str, chance.sample(list(values), chance.randint(1, 3))))

    for _ in range(300):
        days = f";BYMONTHDAY={some([*range(1, 29), -1, -2])}"
        weekdays = f";BYDAY={some(f'{nth}{code}' for nth in (1, 2, 4, -1, -2) for code in codes)}"
        rule = chance.choice(
            [
                *("DAILY", "WEEKLY", "MONTHLY", "YEARLY", f"WEEKLY;BYDAY={some(codes)}"),
                *(f"MONTHLY{days}", f"MONTHLY{weekdays}", f"YEARLY;BYMONTH={some(range(1, 13))}{days}"),
            ]
        )
        repeat = read_repeat(
            f"FREQ={rule};INTERVAL={chance.choice([1, 1, 2, 12])}{chance.choice(['', ';X-FROM=DONE'])}"
        )
        assert Repeat.from_stored(str(repeat)) == repeat
        for words in filter(
            None, (str(repeat), repeat.describe("zh"), repeat.describe("en"), repeat.as_tasks_plugin())
        ):
            assert read_repeat(words) == repeat, words
        first = repeat.first_on_or_after(day("2026-01-01") + timedelta(chance.randrange(800)))
        done = first + timedelta(chance.randrange(100))
        assert repeat.next_after(first, done) > done
