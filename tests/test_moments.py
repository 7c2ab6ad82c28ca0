"""When to remind. Unless a test says otherwise, it is 10:30 on Wednesday, 11 March 2026."""

import random
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from assistant.errors import UsageError
from assistant.text import language
from assistant.text.dates import coming_moment, long_moment, split_moment

SHANGHAI, NEW_YORK = ZoneInfo("Asia/Shanghai"), ZoneInfo("America/New_York")
STARTS = time(4)


def at(text, zone=SHANGHAI):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=zone)


NOW = at("03-11 10:30")


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.setattr(language, "_chosen", "en")


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("半小时后|in half an hour|30 mins later|过三十分钟|30m|十一点|11ish", "03-11 11:00"),
        ("一个半小时后|1小時30分鐘後|in 1h30m|in 1.5 hours|in an hour and a half|noon|中午|12pm", "03-11 12:00"),
        ("5|at five|5, tonight|下午５點|5pm|17:00|five in the afternoon|Wed at 5|today at 5|EOD", "03-11 17:00"),
        ("差一刻八点|七点三刻|晚上七点四十五|quarter to eight|seven forty-five tonight|at 7.45", "03-11 19:45"),
        ("下午十点|10 at night", "03-11 22:00"),
        ("今晚十二点|midnight|midnight tonight|12am|零点|24点", "03-12 00:00"),
        ("今晚1点|凌晨一点|tonight at 1am|01:00", "03-12 01:00"),
        (
            "明早八点半|8:30am tmrw|half past eight tomorrow morning|2026-03-12T08:30|2026-03-12T00:30:00Z",
            "03-12 08:30",
        ),
        ("明天|tomorrow|明天上午|tmr 9|早上九点", "03-12 09:00"),
        ("Sat at 5|周六五点|3/14 5pm|in 3 days at 5|Sat 14 at 5|March 14 at 5|三天后下午五点", "03-14 17:00"),
        ("周六十一点十分|ten past eleven on Saturday|20 minutes before 11:30 Saturday", "03-14 11:10"),
        ("周三十点|下週三 10:00|Wednesday 10am", "03-18 10:00"),
    ],
)
def test_a_moment(texts, expected):
    for text in texts.split("|"):
        moment = coming_moment(text, NOW, STARTS)
        assert (text, moment, moment.tzinfo) == (text, at(expected), SHANGHAI)


@pytest.mark.parametrize(
    ("now", "text", "expected"),
    [
        ("03-12 01:30", "明早八点", "03-12 08:00"),
        ("03-12 01:30", "tomorrow", "03-12 09:00"),
        ("03-12 01:30", "明天3点", "03-12 15:00"),
        ("03-12 01:30", "今天下午三点", "03-12 15:00"),
        ("03-12 01:30", "Thursday 8am", "03-12 08:00"),
        ("03-12 01:30", "今晚两点", "03-12 02:00"),
        ("03-12 01:30", "at 2", "03-12 02:00"),
        ("03-12 04:00", "明早八点", "03-13 08:00"),
        ("03-11 22:15", "11点", "03-11 23:00"),
        ("03-11 22:15", "6点", "03-12 06:00"),
        ("03-11 22:15", "at 4", "03-12 16:00"),
    ],
)
def test_late_at_night(now, text, expected):
    assert coming_moment(text, at(now), STARTS) == at(expected)


@pytest.mark.parametrize(
    ("now", "text", "expected"),
    [
        (at("03-07 20:00", NEW_YORK), "tomorrow 8am", "2026-03-08T08:00:00-04:00"),
        (at("03-07 20:00", NEW_YORK), "in 12 hours", "2026-03-08T09:00:00-04:00"),
        (at("03-07 20:00", NEW_YORK), "in 24 hours", "2026-03-08T21:00:00-04:00"),
        (at("03-07 20:00", NEW_YORK), "tomorrow 2:30am", "2026-03-08T03:30:00-04:00"),
        (at("10-31 20:00", NEW_YORK), "tomorrow 1:30am", "2026-11-01T01:30:00-04:00"),
        (at("11-01 01:45", NEW_YORK), "in 30 minutes", "2026-11-01T01:15:00-05:00"),
        (at("11-01 01:10", NEW_YORK).replace(fold=1), "1:30am", "2026-11-01T01:30:00-05:00"),
    ],
)
def test_the_clocks_change(now, text, expected):
    assert coming_moment(text, now, STARTS).isoformat() == expected


@pytest.mark.parametrize(
    ("texts", "question"),
    [
        ("|later|等会儿|3pm EST|3-5pm|下午3点到5点|农历八月十五8点|每天8点|tomorrow in 2 hours", "When do you mean"),
        ("25:00|8点70|上午15点|15am|2026-02-30 08:00", "no such time"),
        ("昨天8点|today 9am|2026-03-11 10:00|2 hours ago", "in the past"),
        ("下周|this weekend at 5|April", "Which day"),
        ("today|明天凌晨|今早", "At what time"),
    ],
)
def test_what_is_past_or_unclear_is_refused_with_a_question(texts, question):
    for text in texts.split("|"):
        with pytest.raises(UsageError, match=question):
            coming_moment(text, NOW, STARTS)


@pytest.mark.parametrize(
    ("text", "title", "expected"),
    [
        ("明早八点半交报告", "交报告", "03-12 08:30"),
        ("提醒我半小时后关火", "关火", "03-11 11:00"),
        ("remind me to call Sam on Sat at 5", "call Sam", "03-14 17:00"),
        ("Remind me tomorrow at 9am to Email Dr. Li", "Email Dr. Li", "03-12 09:00"),
        ("請在週五下午３點提醒我繳 ＡＢＣ 電費", "繳 ＡＢＣ 電費", "03-13 15:00"),
        ("明天提醒我8点开会", "开会", "03-12 08:00"),
        ("明天有考试，八点提醒我复习", "有考试，复习", "03-12 08:00"),
        ("晚上8点提醒我准备明天的会议", "准备明天的会议", "03-11 20:00"),
        ("明早8点提醒我下午3点开会", "下午3点开会", "03-12 08:00"),
        ("明天下午3点开会，提前10分钟提醒我", "开会", "03-12 14:50"),
        ("提醒我明天下午3点的面试", "明天下午3点的面试", "03-12 15:00"),
        ("明天8点订周五机票", "订周五机票", "03-12 08:00"),
        ("明天六点叫我起床", "起床", "03-12 06:00"),
        ("明天早一点买一点水果", "早一点买一点水果", "03-12 09:00"),
        ("15号线上选课", "线上选课", "03-15 09:00"),
        ("明天8点30组会", "组会", "03-12 08:30"),
        ("15号交房租", "交房租", "03-15 09:00"),
        ("明天写提醒功能", "写提醒功能", "03-12 09:00"),
        ("remind me at 5 to prepare for Friday", "prepare for Friday", "03-11 17:00"),
        ("remind me on Friday to book the 3pm train", "book the 3pm train", "03-13 09:00"),
        ("Read John 3:16 tomorrow", "Read John 3:16", "03-12 09:00"),
        ("read pages 3-5 at 8pm", "read pages 3-5", "03-11 20:00"),
        ("study for the SAT tomorrow", "study for the SAT", "03-12 09:00"),
        ("meet on the 3rd floor at 4", "meet on the 3rd floor", "03-11 16:00"),
        ("at 5 call Sam", "call Sam", "03-11 17:00"),
        ("dentist (Friday 3pm)", "dentist", "03-13 15:00"),
        ("Submit form, tomorrow 5pm, room 3", "Submit form, room 3", "03-12 17:00"),
        ("2026-03-12 05:00 站会", "站会", "03-12 05:00"),
        ("10分钟后叫我", "", "03-11 10:40"),
    ],
)
def test_a_title_gives_up_its_moment(text, title, expected):
    assert split_moment(text, NOW, STARTS) == (title, at(expected))


@pytest.mark.parametrize(
    "text", ["buy milk", "Read John 3:16", "pills at 8 and 9pm", "明天下班后取快递", "call Sam this time tomorrow"]
)
def test_a_title_with_no_single_moment_is_refused_with_a_question(text):
    with pytest.raises(UsageError, match=r"\?"):
        split_moment(text, NOW, STARTS)


def test_a_receipt_and_a_question_are_in_the_users_language(monkeypatch):
    assert long_moment("en", at("03-14 17:00")) == "Saturday, Mar 14, 2026 at 17:00"
    assert long_moment("zh", at("03-14 17:00")) == "2026年3月14日（周六）17:00"
    monkeypatch.setattr(language, "_chosen", "zh")
    with pytest.raises(UsageError, match="“下周”不止一天"):
        coming_moment("下周", NOW, STARTS)


def test_a_receipt_is_read_back():
    chance = random.Random(3)
    for _ in range(150):
        moment = (NOW.astimezone(UTC) + timedelta(minutes=chance.randrange(1000, 10**6))).astimezone(SHANGHAI)
        for code in language.LANGUAGES:
            assert coming_moment(long_moment(code, moment), NOW, STARTS) == moment
            assert split_moment(f"{long_moment(code, moment)} Tea 茶", NOW, STARTS) == ("Tea 茶", moment)
