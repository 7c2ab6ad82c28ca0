"""Which notes are daily notes, and of which day."""

import json
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.store import notes
from assistant.sync.scan import scan
from assistant.vault.days import Layout, find_days
from assistant.vault.moment import find_date
from assistant.vault.spans import span_of

TODAY = date(2026, 4, 10)
DAYS = st.dates(date(2000, 1, 1), date(2026, 12, 31))


def found(*paths, form=""):
    days = find_days(paths, [Layout("", form, "The setting")] if form else [], "", TODAY)
    return {path: str(dated.day(path, "", TODAY)[0]) for path, dated in days.dated.items() if dated.daily}


def stored(world):
    scan(world.home)
    return {path: note.day for path, note in notes.all_notes(world.home.db).items() if note.role == "daily"}


def configure(world, name, value):
    world.write(f".obsidian/{name}.json", json.dumps(value))


@pytest.mark.parametrize(
    "name",
    [
        *("2026-03-31", "2026.3.31", "2026_03_31", "20260331", "２０２６－０３－３１", "日志/2026/2026-03-31"),
        *("2026年3月31日", "03月31日", "3月31号", "2026-03-31 周二", "2026-03-31——星期二", "2026-03-31 日记"),
        *("31-03-26 Tuesday", "31-03-2026", "03-31-2026", "March 31st, 2026", "Tuesday, 31 March 2026"),
        *("Journal/2026/03/31", "Journal/2026/03-March/31", "2026-03/31", "2026/03-31"),
        *("2026/3月/31日", "2026年3月/31日", "日记/03-31", "Journal/31.03"),
    ],
)
def test_a_daily_note_is_found_by_its_name_alone(name):
    assert found(f"{name}.md") == {f"{name}.md": "2026-03-31"}


@pytest.mark.parametrize(
    "name", ["Python 3.11.7", "10.1.2", "2026-W14", "2026-03", "RFC 9110", "202603311530", "01-02"]
)
def test_other_numbers_in_a_name_are_no_day(name):
    assert find_days([f"{name}.md"], [], "", TODAY).dated == {}


FORMATS = {
    "YYYY-MM-DD": lambda d: f"{d}",
    "DD-MM-YYYY": lambda d: f"{d:%d-%m-%Y}",
    "MM-DD-YYYY": lambda d: f"{d:%m-%d-%Y}",
    "DD-MM-YY dddd": lambda d: f"{d:%d-%m-%y %A}",
    "YYYY-MM-DD——dddd": lambda d: f"{d}——星期{'一二三四五六日'[d.weekday()]}",
    "YYYY年M月Do ddd": lambda d: f"{d.year}年{d.month}月{d.day}日 周{'一二三四五六日'[d.weekday()]}",
    "YYYY-MM-DD-HH-mm-ss": lambda d: f"{d}-21-05-09",
    "YYYY/[W]W/YYYY-MM-DD": lambda d: f"{d.year}/W{d.isocalendar().week}/{d}",
    r"YYYY/\QQ/YYYY-MM-DD": lambda d: f"{d.year}/Q{(d.month + 2) // 3}/{d}",
    "YYYY/MMM/DD": lambda d: f"{d.year}/{d.month}月/{d:%d}",
    "[Day] D MMM YYYY": lambda d: f"Day {d.day} {d:%b %Y}",
    "YYYY-MM-DD DDD": lambda d: f"{d} {int(f'{d:%j}')}",
    "DDDD-YYYY-MM-DD": lambda d: f"{d:%j}-{d}",
    "YYYY-DDDD": lambda d: f"{d:%Y-%j}",
    "YYDDDD": lambda d: f"{d:%y%j}",
    "YYYY/MM/[Day] DDD": lambda d: f"{d:%Y/%m}/Day {int(f'{d:%j}')}",
    "YYYY年第DDDo": lambda d: f"{d.year}年第{int(f'{d:%j}')}日",
    "LL": lambda d: f"{d:%B} {d.day}, {d.year}",
}


@given(DAYS, st.sampled_from(sorted(FORMATS)))
def test_any_day_written_in_a_format_is_read_back(day, form):
    path = FORMATS[form](day) + ".md"
    assert found(path, form=form) == {path: str(day)}


@pytest.mark.parametrize(
    ("form", "name", "day"),
    [
        ("DDDo [day of] YYYY", "102nd day of 2025", "2025-04-12"),
        ("YYYY-DDDD", "2024-366", "2024-12-31"),
        ("YYYY-DDDD", "2025-366", None),
        ("YYYY-DDDD", "2025-000", None),
        ("YYYY-DDD", "2025-03", None),
        ("YYYY-MM-DD DDD", "2025-02-03 35", "2025-02-03"),
    ],
)
def test_the_day_of_the_year_dates_a_note_that_has_no_month_and_day(world, form, name, day):
    world.set(vault__daily_format=form)
    world.write(f"{name}.md", "text")
    assert stored(world).get(f"{name}.md") == day


def test_a_day_of_the_year_with_no_year_is_not_a_daily_format(world, steward):
    world.set(vault__daily_format="DDDD")
    assert "vault.daily_format needs" in steward("run").err


@given(st.dates(date(2015, 1, 1), date(2026, 3, 1)), st.sampled_from(["%d-%m-%Y", "%m-%d-%Y", "%d-%m-%y %A"]))
def test_two_weeks_of_siblings_settle_the_order(first, form):
    days = {f"{day:{form}}.md": str(day) for day in (first + timedelta(n) for n in range(14))}
    assert found(*days) == days


@given(st.text("YMDdoWwQLH[]\\/-年(*", max_size=12), st.text("0123456789-/. 年月日WMarTue", max_size=16))
def test_any_format_and_name_give_a_real_day_or_none(form, name):
    if parts := find_date(form, name):
        assert name.startswith(parts[1]) and name.endswith(parts[2])
    assert all(date.fromisoformat(day) for day in found(f"{name}.md", form=form).values())


def test_an_order_that_cannot_be_told_is_reported_with_the_setting_that_settles_it(world, steward):
    world.write("03-02-2026.md", "Read about B-trees.")
    (problem,) = steward("status", "--json").json["problems"]
    assert "03-02-2026.md" in problem and "vault.daily_format" in problem
    assert stored(world) == {}
    world.set(vault__daily_format="MM-DD-YYYY")
    assert stored(world) == {"03-02-2026.md": "2026-03-02"}
    assert steward("status", "--json").json["problems"] == []


def test_a_new_sibling_settles_the_notes_before_it(world):
    world.write("03-02-2026.md", "one")
    assert stored(world) == {}
    world.write("25-02-2026.md", "two")
    assert stored(world) == {"03-02-2026.md": "2026-02-03", "25-02-2026.md": "2026-02-25"}


def test_a_weekday_settles_the_order():
    assert found("05-06-07 Tuesday.md", "03-06-07 Sunday.md")["05-06-07 Tuesday.md"] == "2007-06-05"


def test_a_setting_that_the_names_contradict_is_not_believed():
    assert found("03-04-2026.md", "03-25-2026.md", form="DD-MM-YYYY")["03-04-2026.md"] == "2026-03-04"


DAY_FIRST = {"enabled": True, "format": "DD-MM-YYYY", "folder": "/log"}


@pytest.mark.parametrize(
    ("periodic", "plugins", "day"),
    [
        ({"daily": DAY_FIRST}, ["periodic-notes"], "2026-02-03"),
        ({"activeCalendarSet": "a", "calendarSets": [{"id": "a", "day": DAY_FIRST}]}, None, "2026-02-03"),
        ({"daily": DAY_FIRST | {"enabled": False}}, ["periodic-notes"], "2026-03-02"),
        ({"daily": DAY_FIRST}, [], "2026-03-02"),
        ({"daily": 7, "calendarSets": [None]}, None, "2026-03-02"),
    ],
)
def test_periodic_notes_beats_the_built_in_setting_only_while_it_is_on(world, periodic, plugins, day):
    configure(world, "daily-notes", {"format": "MM-DD-YYYY", "folder": "log/"})
    configure(world, "plugins/periodic-notes/data", periodic)
    configure(world, "community-plugins", plugins)
    world.write("log/old/03-02-2026.md", "text")
    assert stored(world) == {"log/old/03-02-2026.md": day}


def test_a_renamed_settings_folder_is_found(world):
    world.write(".obsidian-phone/app.json", "{}")
    world.write(".obsidian-phone/daily-notes.json", '{"format": "DD-MM-YYYY"}')
    world.write("03-02-2026.md", "text")
    assert stored(world) == {"03-02-2026.md": "2026-02-03"}


@pytest.mark.parametrize("setting", ["{", "[]", '{"format": 3}', "[" * 5000, b"\xff\xfe"], ids=range(5))
def test_broken_settings_leave_the_names(world, setting):
    world.write(".obsidian/daily-notes.json", setting)
    world.write("2026-03-02.md", "text")
    assert stored(world) == {"2026-03-02.md": "2026-03-02"}


def test_status_shows_what_matched_and_what_was_skipped(world, steward):
    configure(world, "daily-notes", {"folder": "daily/", "template": "日志/样板"})
    for name in ("2026-03-02", "2026-03-02 2", "2026-03-02-读书", "2026-13-30", "样板"):
        world.write(f"日志/{name}.md", "正文")
    shown = steward("status").out
    assert "1 of them daily" in shown
    assert "names YYYY-MM-DD in daily, but the notes there do not match" in shown
    assert "2 more belong to the day in their name" in shown
    assert "日志/2026-03-02 2.md (may be a sync copy" in shown
    assert "日志/2026-13-30.md (its name is not a real date)" in shown
    assert "日志/样板.md (a template)" in shown


@pytest.mark.parametrize(
    ("path", "text", "day"),
    [
        ("2024/03月02日.md", "正文", "2024-03-02"),
        ("03月02日.md", "---\n创建时间: 2023-03-05\n---\n正文", "2023-03-02"),
        ("03月02日.md", "正文", "2026-03-02"),
        ("03月31日.md", "正文", "2025-03-31"),
        ("02月29日.md", "正文", "2024-02-29"),
        ("2026-03-02.md", "---\n创建时间: 2026-03-05\n---\n<< [[2026-03-01]] >>", "2026-03-02"),
    ],
)
def test_the_name_gives_the_day_and_only_a_missing_year_comes_from_elsewhere(world, path, text, day):
    world.write(path, text)
    assert stored(world) == {path: day}


def test_an_inferred_year_is_reported_and_survives_time_edits_and_moves(world, steward):
    world.write("03月02日.md", "正文")
    assert "2026 was inferred" in steward("status").out
    world.later(days=400)
    (world.vault / "03月02日.md").unlink()
    world.write("归档/03月02日.md", "改过的正文")
    assert stored(world) == {"归档/03月02日.md": "2026-03-02"}


def test_a_new_year_s_note_is_not_taken_for_last_year_s_moved(world):
    world.write("03月02日.md", "去年的正文")
    scan(world.home)
    world.at("2027-03-02T20:00")
    (world.vault / "旧").mkdir()
    (world.vault / "03月02日.md").rename(world.vault / "旧/03月02日.md")
    scan(world.home)
    world.write("03月02日.md", "今年的正文")
    assert stored(world) == {"旧/03月02日.md": "2026-03-02", "03月02日.md": "2027-03-02"}


@pytest.mark.parametrize(
    ("names", "span"),
    [
        (["2026-W14", "2026w14 review", "2026/W14", "2026年第14周", "Week 14, 2026"], "2026-03-30 2026-04-05"),
        (["2026-W53"], "2026-12-28 2027-01-03"),
        (["2027-W1"], "2027-01-04 2027-01-10"),
        (["2027-W53"], "2028-01-03 2028-01-09"),
        (["2026-02", "2026年2月总结", "February 2026", "2026/02", "2026-Feb"], "2026-02-01 2026-02-28"),
        (["2026-Q2", "2026年第二季度", "Q2 2026"], "2026-04-01 2026-06-30"),
        (["2026", "2026年总结"], "2026-01-01 2026-12-31"),
        (["2026/W14/Reading list", "2026-W99", "CVE-2026-1234", "Windows 2003", "2048 game"], ""),
    ],
)
def test_a_name_may_stand_for_a_longer_period(names, span):
    assert {" ".join(map(str, span_of(f"{name}.md") or ())) for name in names} == {span}


def test_a_folder_named_templates_holds_templates_unless_it_is_within_a_subject(world, steward):
    for path in ("90 模板/日记.md", "Meta/Templates/Daily.md", "算法/模板/线段树.md"):
        world.write(path, "Some text.\n")
    skipped = [note["path"] for note in steward("status", "--json").json["skipped"]]
    assert skipped == ["90 模板/日记.md", "Meta/Templates/Daily.md"]
