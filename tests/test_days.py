"""Days as people say them. Today is Wednesday, 11 March 2026."""

import random
import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta

import pytest
from opencc import OpenCC

from assistant.errors import UsageError
from assistant.text import language
from assistant.text.dates import (
    coming_day,
    coming_moment,
    deadline,
    due_day,
    find_dates,
    long_day,
    split_deadline,
    split_moment,
)
from assistant.text.dates.forms import in_order
from assistant.text.dates.phrases import regex
from assistant.text.dates.plain import Plain
from assistant.text.repeats import read_repeat, split_repeat

TODAY = date(2026, 3, 11)


def day(text):
    return text and date.fromisoformat(text if len(text) > 5 else f"2026-{text}")


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("Fri|this Friday|週五前|星期五吧|Friday the 13th|3月13日(周五)|end of the week|过两天|後天", "03-13"),
        ("下周三|next Wed|Wednesday|a week from today|一个星期之后|Wednesday of next week|in 7 days", "03-18"),
        ("15号|１５號|3/15|15/3|三月十五|the 15th|March fifteenth|15 Mar 2026|20260315|3.15前", "03-15"),
        ("月底|本月底|3月月底|end of the month|EOM|the 31st|the last day of March", "03-31"),
        ("两周后的周五|two weeks from Friday|last Friday of March|下下周五", "03-27"),
        ("下个月1号|the first of next month|4月第一个周三|二〇二六年四月一日", "04-01"),
        ("in two months|两个月后", "05-11"),
        ("一个半月后|in a month and a half", "04-26"),
        ("国庆|國慶節", "10-01"),
        ("年底|今年年底|end of the year|end of 2026|New Year's Eve", "12-31"),
        ("2月底|end of February|明年2月最后一天", "2027-02-28"),
        ("25-Dec-27|Dec 25 '27|12/25/2027", "2027-12-25"),
        ("2月29日|Feb 29", "2028-02-29"),
    ],
)
def test_one_day(texts, expected):
    for text in texts.split("|"):
        assert (text, coming_day(text, TODAY), due_day(text, TODAY)) == (text, day(expected), day(expected))


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("下周", "03-16", "03-22"),
        ("下下周", "03-23", "03-29"),
        ("the week after next", "03-23", "03-29"),
        ("by March", "03-11", "03-31"),
        ("by May", "05-01", "05-31"),
        ("周末", "03-14", "03-15"),
        ("下月初", "04-01", "04-10"),
        ("mid-April", "04-11", "04-20"),
        ("next quarter", "04-01", "06-30"),
    ],
)
def test_a_stretch_begins_on_its_first_day_and_is_due_on_its_last(text, first, last):
    assert (coming_day(text, TODAY), due_day(text, TODAY)) == (day(first), day(last))


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        (
            "soonish||农历八月十五|tuesday week|Friday 20|March 20 to 22|周一到周五|每周五|5pm|end of",
            "is not a day. Use",
        ),
        ("2月30日|2026-13-45|April 31", "not a day in the calendar"),
        ("3月13日周六", "that day is Friday, Mar 13, 2026"),
        ("上周五|yesterday|2020-01-01", "in the past"),
    ],
)
def test_what_is_not_a_coming_day_is_refused_with_the_cause(texts, cause, monkeypatch):
    monkeypatch.setattr(language, "_chosen", "en")
    for text in texts.split("|"):
        with pytest.raises(UsageError, match=cause):
            coming_day(text, TODAY)


@pytest.mark.parametrize(
    ("text", "title", "due"),
    [
        ("1月20日前读完第5章", "读完第5章", "2027-01-20"),
        ("Send the Report by Friday", "Send the Report", "03-13"),
        ("把論文在月底前改完", "把論文改完", "03-31"),
        ("交报告（截止3月20日）", "交报告", "03-20"),
        ("月底前进行复盘", "进行复盘", "03-31"),
        ("周五前提交", "提交", "03-13"),
        ("三天内读完", "读完", "03-14"),
        ("Finish essay, due: 2026-04-01", "Finish essay", "04-01"),
        ("tidy notes from Monday by end of tomorrow", "tidy notes from Monday", "03-12"),
        ("周五下午5点前交报告", "周五下午5点前交报告", "03-13"),
        ("周五截止的作业", "周五截止的作业", "03-13"),
    ],
)
def test_a_title_gives_up_its_deadline(text, title, due):
    assert split_deadline(text, TODAY) == (title, day(due))


@pytest.mark.parametrize(
    "text",
    [
        *["Read John 3:16", "读第3章", "明天前端联调", "scale it by 1/2", "the book by Sun Tzu", "3号前台取件"],
        *["delay it by 3 days", "sand it before the 2nd coat", "复习3天前的错题", "group by last week", "明天交报告"],
    ],
)
def test_what_only_looks_like_a_deadline_is_none(text):
    assert split_deadline(text, TODAY) == (text, None)
    assert deadline(text, TODAY, known=True) is None


def test_an_impossible_deadline_is_refused_when_typed_and_ignored_in_a_note():
    with pytest.raises(UsageError, match="2月30日"):
        split_deadline("2月30日前交稿", TODAY)
    assert deadline("2月30日前交稿", TODAY, known=True) is None


def test_a_deadline_in_a_note_needs_one_day_and_a_known_start():
    for text, due in (("月底前交稿", "03-31"), ("pay by the 15th", "03-15"), ("週五下午５點前交", "03-13")):
        assert (deadline(text, TODAY, known=True), deadline(text, TODAY, known=False)) == (day(due), None)
    assert deadline("2026年4月1日前交稿", TODAY, known=False) == day("04-01")
    for text in ("3月10日前交稿", "start Monday, finish by Friday", "三天内读完", "by March 9-12"):
        assert deadline(text, TODAY, known=True) is None


def test_prose_keeps_the_words_that_are_no_days():
    for text in ("i sat in the sun", "you may march on", "刷题 3/10", "买5号电池", "the 3rd floor at 5pm"):
        assert find_dates(text, TODAY) == ([], text)
    assert find_dates("整理一下周一的笔记", TODAY) == ([(day("03-09"), day("03-09"))], "整理一下 的笔记")
    assert find_dates("the week before 9 March", TODAY)[0] == [(day("03-02"), day("03-09"))]
    assert find_dates("at the end of June", TODAY)[0] == [(day("2025-06-01"), day("2025-06-30"))]


def test_a_day_as_we_write_it_is_read_back():
    chance = random.Random(1)
    for _ in range(100):
        some = TODAY + timedelta(chance.randrange(2000))
        assert [coming_day(long_day(code, some), TODAY) for code in language.LANGUAGES] == [some, some]


def test_every_character_of_the_grammar_is_read_in_traditional():
    patterns = "".join(form[0] for _, forms in in_order(True, True) for form in forms)
    simplified = " ".join(sorted(set(re.findall("[一-鿿]", patterns))))
    for variant in ("s2t", "s2tw", "s2hk"):
        assert Plain(OpenCC(variant).convert(simplified)).text == Plain(simplified).text


def test_jumbled_words_are_read_or_refused_and_no_hint_hides_a_form():
    words = re.findall(
        r"\S+",
        """0 1 3 12 15 30 99 2026 9999 一 三 十 两 半 个 年 月 号 日 周 天 点 分 小时 前 后 底 中 下 明 晚 每 的 差 过
        提醒我 每周
        / - : . , @ the of at in on by to a an half past next last every day week month year hours min pm a.m. ago
        from before end may March Fri Sunday tomorrow night noon twenty first 2nd o'clock İ ㍿""",
    )
    chance, now = random.Random(2), datetime(2026, 3, 11, 1, 30, tzinfo=UTC)
    for _ in range(1500):
        text = chance.choice(["", " ", " "]).join(chance.choices(words, k=chance.randint(1, 5)))
        plain = Plain(text).text
        for hint, forms in in_order(True, True):
            assert regex(hint).search(plain) or not any(regex(form[0]).search(plain) for form in forms), (text, hint)
        find_dates(text, TODAY)
        deadline(text, TODAY, known=True)
        with suppress(UsageError):
            assert due_day(text, TODAY) >= coming_day(text, TODAY) >= TODAY
        with suppress(UsageError):
            assert coming_moment(text, now, time(4)) > now
        with suppress(UsageError):
            assert split_moment(text, now, time(4))[1] > now
        with suppress(UsageError):
            assert (split_deadline(text, TODAY)[1] or TODAY) >= TODAY
        with suppress(UsageError):
            assert read_repeat(text).first_on_or_after(TODAY) >= TODAY
        with suppress(UsageError):
            split_repeat(text)
