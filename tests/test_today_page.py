"""The boxes in Today.md."""

import re
from datetime import date

import pytest

from assistant.actions.undoing import undo
from assistant.cli.new_home import set_up
from assistant.tasks import decisions

PAGE = "Steward/Today.md"
PARSER, SHED = "Write the parser", "Paint the shed"
WEDNESDAY, THURSDAY, FRIDAY = (date(2026, 3, day) for day in (11, 12, 13))


@pytest.fixture(autouse=True)
def two_tasks(world):
    world.write("2026-03-10.md", f"- [ ] {PARSER}\n- [ ] {SHED}\n")
    world.run()


def boxes(world):
    world.tasks()
    return {text: mark for mark, text in re.findall(r"^- \[(.)\] (.*) \^t-\w+$", world.read(PAGE), re.M)}


def mark(world, text, to):
    world.write(PAGE, re.sub(rf"\[.\](?= {text})", f"[{to}]", world.read(PAGE)))
    return world.tasks()[text]


def next_morning(world, note="A quiet evening of reading.\n"):
    world.write(f"{world.home.today()}.md", note)
    world.later(days=1)
    world.run()


@pytest.mark.parametrize(
    ("to", "status", "planned"), [("x", "done", None), ("-", "dropped", None), (">", "open", THURSDAY)]
)
def test_a_mark_changes_the_task_and_clearing_it_brings_the_task_back(world, to, status, planned):
    note = world.files()["2026-03-10.md"]
    task = mark(world, PARSER, to)
    assert (task.status, task.now.planned) == (status, planned)
    assert boxes(world) == {PARSER: to, SHED: " "}
    assert mark(world, PARSER, " ").status == "open"
    assert boxes(world) == {PARSER: " ", SHED: " "}
    assert len(world.tasks()[PARSER].deferrals) == (to == ">")
    assert world.files()["2026-03-10.md"] == note


@pytest.mark.parametrize(("first", "second", "status"), [("x", "-", "dropped"), ("-", "x", "done"), ("x", ">", "open")])
def test_one_mark_can_replace_another(world, first, second, status):
    mark(world, PARSER, first)
    assert mark(world, PARSER, second).status == status
    assert boxes(world)[PARSER] == second


@pytest.mark.parametrize("line", [f"[ ] {PARSER} ⏳ 2026-03-13", f"[>] {PARSER} friday", f"[>] {PARSER} 挪到周五"])
def test_a_day_on_the_line_moves_the_task_there(world, line):
    world.edit(PAGE, f"[ ] {PARSER}", line)
    assert world.tasks()[PARSER].now.planned == FRIDAY
    assert "moved to Mar 13" in world.read(PAGE)


def test_a_tick_in_a_note_shows_on_the_page(world):
    world.write("2026-03-11.md", f"- [x] {SHED}\n")
    assert boxes(world) == {PARSER: " ", SHED: "x"}


def test_undo_clears_a_tick(world):
    mark(world, PARSER, "x")
    world.do(undo)
    assert boxes(world)[PARSER] == " "


def test_new_boxes_become_tasks_once_and_other_text_stays(world):
    world.write(PAGE, world.read(PAGE) + "- [ ] Call the bank\n- [x] Buy stamps\n\nThe plumber comes at noon.\n")
    assert boxes(world) == {PARSER: " ", SHED: " ", "Call the bank": " ", "Buy stamps": "x"}
    assert world.read(PAGE).count("Call the bank") == 1
    next_morning(world)
    assert set(boxes(world)) == {PARSER, SHED, "Call the bank"}
    assert "The plumber comes at noon." in world.read(PAGE)


def test_new_words_rename_the_task(world):
    id = world.tasks()[PARSER].id
    world.edit(PAGE, PARSER, "Draft a grammar")
    assert world.tasks()["Draft a grammar"].id == id
    assert set(boxes(world)) == {"Draft a grammar", SHED}


def test_a_deleted_box_leaves_the_plan_until_it_is_added_again_and_its_task_stays_open(world):
    world.write(PAGE, re.sub(rf".*{PARSER}.*\n.*\n", "", world.read(PAGE)))
    assert set(boxes(world)) == {SHED}
    assert world.tasks()[PARSER].status == "open"
    decisions.add(world.home, PARSER)
    assert set(boxes(world)) == {PARSER, SHED}


def test_a_tick_counts_although_a_plugin_took_the_id_and_added_a_date(world):
    world.write(PAGE, re.sub(rf"\[ \] {PARSER}.*", f"[x] {PARSER} ✅ 2026-03-10", world.read(PAGE)))
    assert world.tasks()[PARSER].done_day == date(2026, 3, 10)
    assert boxes(world) == {PARSER: "x", SHED: " "}


def test_a_tick_on_an_older_revision_does_not_undo_what_happened_since(world):
    old = world.read(PAGE)
    decisions.decide(world.home, "done", world.tasks()[SHED])
    assert boxes(world)[SHED] == "x"
    world.write(PAGE, old.replace(f"[ ] {PARSER}", f"[x] {PARSER}"))
    assert boxes(world) == {PARSER: "x", SHED: "x"}


def test_a_device_that_sends_its_edits_again_changes_nothing(world):
    old = world.read(PAGE).replace(f"[ ] {SHED}", f"[>] {SHED}") + "- [ ] Call the bank\n"
    world.write(PAGE, old)
    mark(world, "Call the bank", " ")
    mark(world, "Call the bank", "x")
    world.write(PAGE, old.replace(f"[ ] {PARSER}", f"[x] {PARSER}"))
    assert boxes(world) == {PARSER: "x", SHED: ">", "Call the bank": "x"}
    assert len(world.tasks()[SHED].deferrals) == 1


def test_a_tick_that_syncs_days_late_counts_for_its_own_day_and_repairs_the_pages(world):
    old = world.read(PAGE)
    next_morning(world)
    next_morning(world, "Another evening, spent on the garden.\n")
    world.write(PAGE, old.replace(f"[ ] {PARSER}", f"[x] {PARSER}"))
    world.run()
    assert world.tasks()[PARSER].done_day == WEDNESDAY
    assert f"## Done\n- {PARSER}" in world.page("2026-03-11")
    assert f"## Done\n- {PARSER}" in world.page("week")
    assert PARSER not in world.page("2026-03-12")
    assert "Friday" in world.read(PAGE)


def test_tomorrow_on_yesterdays_page_is_today(world):
    world.later(days=1)
    assert mark(world, PARSER, ">").now.planned == THURSDAY


def test_a_tick_on_a_page_that_stood_still_through_a_holiday_counts_for_the_day_it_was_made(world):
    world.later(days=9)
    assert mark(world, PARSER, "x").done_day == date(2026, 3, 20)


def test_both_sides_of_a_merge_conflict_count(world):
    page = world.read(PAGE)
    both = page[page.index("- [ ]") : page.index("\n%%")]
    sides = [both.replace(f"[ ] {text}", f"[x] {text}") for text in (PARSER, SHED)]
    world.write(PAGE, page.replace(both, f"<<<<<<< HEAD\n{sides[0]}=======\n{sides[1]}>>>>>>> phone\n"))
    assert boxes(world) == {PARSER: "x", SHED: "x"}


@pytest.mark.parametrize("text", ["", None])
def test_an_emptied_or_missing_page_changes_nothing(world, text):
    (world.vault / PAGE).unlink() if text is None else world.write(PAGE, text)
    assert boxes(world) == {PARSER: " ", SHED: " "}


def test_a_habit_is_ticked_and_unticked_for_the_day(world):
    decisions.decide(world.home, "habit", world.tasks()[SHED])
    assert mark(world, SHED, "x").ticks == {WEDNESDAY}
    assert mark(world, SHED, " ").ticks == set()
    mark(world, SHED, "x")
    next_morning(world)
    assert boxes(world)[SHED] == " "


@pytest.mark.parametrize(("to", "statuses"), [("x", ["done"]), ("-", [])])
def test_a_suggestion_is_a_task_only_once_ticked(world, steward, to, statuses):
    world.write("Steward/Brain/Goals.md", "## Goals\n- Learn to juggle\n")
    steward("plan", "--again")
    assert len(world.tasks()) == 3
    world.edit(PAGE, "[ ] Spend half", f"[{to}] Spend half")
    assert [task.status for text, task in world.tasks().items() if text.startswith("Spend half")] == statuses
    assert "Suggestions" not in world.read(PAGE)


def test_a_task_full_of_markup_is_inert_and_ticks_without_being_renamed(world):
    decisions.add(world.home, "Check <% tp.date %> and $x * y$ in a_b [draft]")
    (text,) = set(boxes(world)) - {PARSER, SHED}
    assert "<%" not in text
    world.edit(PAGE, f"[ ] {text}", f"[x] {text}")
    assert world.tasks()["Check <% tp.date %> and $x * y$ in a_b [draft]"].status == "done"


@pytest.mark.parametrize(
    "typed",
    [
        "15:00-16:00 Group meeting",
        "Read [the docs](https://example.org) and [[Notes|mine]] #read",
        "Milk 📅 2026-03-20",
    ],
)
def test_a_box_stays_as_it_was_typed_with_its_remark_through_a_tick(world, typed):
    world.write(PAGE, world.read(PAGE) + f"- [ ] {typed}\n\t- my remark\n")
    assert boxes(world)[typed] == " "
    world.edit(PAGE, f"[ ] {typed}", f"[x] {typed} ✅ 2026-03-11")
    assert boxes(world) == {PARSER: " ", SHED: " ", typed: "x"}
    assert "\t- added today\n\t- my remark\n" in world.read(PAGE)
    assert len(world.tasks()) == 3


def test_a_tag_added_to_our_box_and_boxes_nested_under_it_stay(world):
    first = next(iter(boxes(world)))
    world.edit(PAGE, first, f"{first} #home")
    world.write(PAGE, re.sub(r"(#home.*\n.*\n)", r"\1\t- [x] Make a list\n\t- [ ] Buy brushes\n", world.read(PAGE)))
    world.run()
    lines = re.findall(r"^(\t?- \[.\] .*) \^t-", world.read(PAGE), re.M)
    assert lines[:3] == [f"- [ ] {first} #home", "\t- [x] Make a list", "\t- [ ] Buy brushes"]
    assert len(world.tasks()) == 4


def test_a_home_that_takes_over_keeps_the_ticks_the_added_boxes_and_the_facts_page(world, steward, tmp_path):
    steward("remember", "me | editor | Helix")
    world.write(PAGE, world.read(PAGE) + "- [ ] Send the invoice\n")
    mark(world, PARSER, "x")
    world.folder = tmp_path / "other"
    set_up(world.folder, world.vault, {"language": "en", "timezone": "Asia/Shanghai"}, take_over=True)
    world.restart()
    world.run()
    assert {text: task.status for text, task in world.tasks().items()} == {
        PARSER: "done",
        SHED: "open",
        "Send the invoice": "open",
    }
    assert "Helix" in world.read("Steward/Facts.md")


def test_while_the_user_is_away_only_a_due_day_gets_a_plan_and_it_costs_no_call(world, server):
    world.write("2026-03-11.md", "- [ ] Pay the rent 📅 2026-03-16\n")
    planned = {}
    for _ in range(12):
        world.run()
        planned.setdefault(re.search(r"start: 2026-03-(\d+)", world.read(PAGE))[1], len(server.requests))
        world.later(days=1)
    assert planned == {"11": planned["11"], "12": len(server.requests), "16": len(server.requests)}
    assert "Pay the rent" in boxes(world)
