"""Tasks with parents, rules and counts."""

import re
from datetime import date

import pytest

from assistant.actions import task_changes
from assistant.tasks.ledger import ledger
from tests.server import call, calling

TODAY = "Steward/Today.md"


def add(world, text, **fields):
    return world.do(task_changes.add_task, text=text, **fields).as_json()


def listed(world):
    world.tasks()
    return [task.as_json() for task in ledger(world.home).tasks]


def test_a_deadline_is_read_from_the_text_and_a_note_with_the_same_work_is_the_same_task(world):
    world.write("2026-03-10.md", "- [ ] 3月20日前交报告\n")
    assert (add(world, "4月20日前读完第5章")["text"], add(world, "Send the draft by Friday")["due"]) == (
        "读完第5章",
        date(2026, 3, 13),
    )
    add(world, "交报告")
    world.write("2026-03-11.md", "- [ ] 4月20日前读完第5章\n- [x] Send the draft\n")
    assert [(task["due"].day, task["status"]) for task in listed(world)] == [(20, "open"), (20, "open"), (13, "done")]


def test_a_box_a_chat_and_a_line_in_today_are_one_task_done_once(world, server, steward):
    world.write("Projects/Blog.md", "- [ ] Write the about page\n")
    server.will("chat", calling(call("add_task", text="Write the about page"), text="OK."))
    world.say("Add it")
    world.write(TODAY, world.read(TODAY) + "- [x] Write the about page\n")
    world.write("2026-03-11.md", "- [x] Write the about page\n")
    assert len(listed(world)) == len(steward("show", "today", "--json").json["done"]) == 1


def test_nested_boxes_give_parents_and_ticking_the_last_step_only_asks(world):
    world.write("2026-03-10.md", "- [ ] Move house\n\t- [ ] Book the van\n\t\t- [x] Compare the prices\n")
    house, van, prices = listed(world)
    assert (house["parent"], van["parent"], prices["parent"]) == (None, house["id"], van["id"])
    assert "Nothing is left of “Move house”" in world.do(task_changes.done, task="van").text
    assert world.tasks()["Move house"].status == "open"


def test_the_same_text_under_two_parents_is_two_tasks(world):
    parents = [add(world, name, goal=True)["id"] for name in ("Learn Go", "Learn Rust")]
    steps = [add(world, "Read the book", parent=parent) for parent in (*parents, parents[0])]
    assert [step["parent"] for step in steps] == [*parents, parents[0]]
    assert steps[0]["id"] == steps[2]["id"] != steps[1]["id"] and steps[0]["planned"] is None
    world.do(task_changes.done, task=steps[0]["id"])
    world.write("2026-03-11.md", "- [x] Read the book\n")
    assert [task["status"] for task in listed(world)[2:]] == ["done", "open"]


def test_what_cannot_be_is_refused_and_changes_nothing(world, steward):
    add(world, "Whole thing")
    add(world, "First part", parent="Whole thing")
    before = listed(world)
    for arguments, why in [
        (["edit", "Whole thing", "--text", "New", "--parent", "First part"], "cannot be its parent"),
        (["edit", "Whole thing", "--parent", "Whole thing"], "cannot be its parent"),
        (["add", "Whole thing", "--parent", "First part"], "cannot be its parent"),
        (["add", "More", "--due", "2026-02-30"], "2026-02-30"),
        (["add", "More", "--repeat", "now and then"], "now and then"),
        (["add", "More", "--parent", "z9zz"], "no task"),
        (["count", "First part", "lots"], "not a count"),
    ]:
        result = steward("tasks", *arguments)
        assert result.code and why in result.err and listed(world) == before


def test_editing_and_counting(world, steward):
    add(world, "Do the exercises")
    edited = steward("tasks", "edit", "exercises", "--goal", "--target", 150, "--due", "end of April", "--json").json
    assert (edited["goal"], edited["target"], edited["due"]) == (True, 150, "2026-04-30")
    assert [steward("tasks", "count", "exercises", n, "--json").json["count"] for n in ("12", "+3", "-1")] == [
        12,
        15,
        14,
    ]
    emptied = steward("tasks", "edit", "exercises", "--no-goal", "--target", "none", "--due", "none", "--json").json
    assert (emptied["goal"], emptied["target"], emptied["due"]) == (False, None, None)


@pytest.mark.parametrize(
    ("rule", "first", "done_on", "following"),
    [
        ("每周一三五", 11, 11, 13),
        ("每周一三五", 11, 19, 20),
        ("every 3 days after done", 11, 13, 16),
        ("every Monday", 16, 11, 23),
    ],
)
def test_a_recurring_task_keeps_its_id_and_moves_on_without_a_pile(world, rule, first, done_on, following):
    added = add(world, "Go running", repeat=rule)
    world.at(f"2026-03-{done_on}T20:00")
    done = world.do(task_changes.done, task="running").as_json()
    assert (added["due"].day, done["id"], done["status"], done["due"].day) == (first, added["id"], "open", following)
    world.write(f"2026-03-{done_on}.md", "- [x] Go running\n")
    world.run()
    assert [task["due"].day for task in listed(world)] == [following]
    assert world.page("today").count("Go running") == 1
    world.write(f"2026-03-{done_on}.md", "Tired.\n")
    assert world.do(task_changes.reopen, task="running").as_json()["due"].day == first


def plugin_ticks(world, path, following, *, above=True):
    """As the Tasks plugin does: the old line gets its tick and date, and the next one has no block id."""
    line = re.search(r"^- \[ \] Water.*$", world.read(path), re.M)[0]
    words, _, block = line.partition(" ^")
    ticked = f"{words.replace('[ ]', '[x]')} ✅ {world.home.today()}" + f" ^{block}" * bool(block)
    new = re.sub(r"\d{4}-\d\d-\d\d", following, words)
    world.edit(path, line, f"{new}\n{ticked}" if above else f"{ticked}\n{new}")


@pytest.mark.parametrize("above", [True, False])
@pytest.mark.parametrize("written_in", [TODAY, "Garden.md", "2026-03-10.md"])
@pytest.mark.parametrize("ticked_in", ["today", "note"])
def test_the_tasks_plugin_makes_no_duplicate_and_loses_no_round(world, written_in, ticked_in, above):
    line = "- [ ] Water the ferns 🔁 every week 📅 2026-03-11\n"
    world.run()
    world.write(written_in, (world.read(TODAY) if written_in == TODAY else "") + line)
    world.run()
    (first,) = listed(world)
    for week, following in enumerate(("2026-03-18", "2026-03-25"), start=1):
        assert f"🔁 every week 📅 {world.home.today()}" in world.read(TODAY)
        plugin_ticks(world, TODAY if ticked_in == "today" else written_in, following, above=above)
        world.run()
        (task,) = ledger(world.home).tasks
        assert (task.id, task.status, str(task.now.due), len(task.rounds)) == (first["id"], "open", following, week)
        assert re.findall(r"\[(.)\] Water", world.read(TODAY)) == ["x"]
        world.later(days=7)
        world.run()
    assert all("Water the ferns" in world.page(day) for day in ("2026-03-11", "2026-03-18"))


def test_two_rounds_ticked_before_a_sync_both_count(world):
    add(world, "Water the ferns", repeat="every week")
    world.run()
    plugin_ticks(world, TODAY, "2026-03-18")
    plugin_ticks(world, TODAY, "2026-03-25")
    assert [(len(task.rounds), task.now.due.day) for task in world.tasks().values()] == [(2, 25)]


def test_old_ticked_rounds_with_no_next_line_have_ended(world):
    world.write("Old.md", "- [x] Pay the gym 🔁 every month 📅 2024-01-05 ✅ 2024-01-05\n")
    assert [task["status"] for task in listed(world)] == ["done"]


def test_the_id_that_a_round_once_had_still_resolves(world):
    # With a rule that cannot be read, each round is still a task of its own, with the id that it always had.
    lines = "- [ ] Water the ferns 🔁 {0} 📅 2026-03-18\n- [x] Water the ferns 🔁 {0} 📅 2026-03-11 ✅ 2026-03-10\n"
    world.write("Garden.md", lines.format("every blue moon"))
    ids = [task["id"] for task in listed(world)]
    world.write("Garden.md", lines.format("every week"))
    (task,) = world.tasks().values()
    assert len(ids) == 2 and {ledger(world.home).named(id) for id in ids} == {task}
