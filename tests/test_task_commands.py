"""Changing tasks from the command line, and with slash commands and no model."""

import pytest


@pytest.fixture
def id(world):
    world.write("2026-03-10.md", "- [ ] Write the parser\n- [ ] Write the lexer\n- [x] Buy stamps\n")
    return world.tasks()["Write the parser"].id


@pytest.mark.parametrize(
    ("command", "field", "value"),
    [
        (["done"], "done_day", "2026-03-11"),
        (["drop"], "status", "dropped"),
        (["defer"], "planned", "2026-03-12"),
        (["defer", "周五"], "planned", "2026-03-13"),
        (["habit"], "habit", True),
    ],
)
def test_a_change_is_made_and_undone_without_touching_the_note(world, steward, id, command, field, value):
    note, before = world.files()["2026-03-10.md"], steward("tasks", "--all", "--json").json
    assert steward("tasks", command[0], id, *command[1:], "--json").json[field] == value
    assert "Write the parser" in steward("tasks", "undo").out
    assert steward("tasks", "--all", "--json").json == before
    assert world.files()["2026-03-10.md"] == note


def test_tasks_are_listed_with_age_and_source(steward, id):
    assert steward("tasks").out.splitlines()[0].split() == [
        id,
        "open",
        "1d",
        "Write",
        "the",
        "parser",
        "(2026-03-10.md:1)",
    ]


def test_an_added_task_joins_todays_plan_unless_it_is_due_later(steward, id):
    steward("plan")
    steward("tasks", "add", "Call", "the", "bank")
    assert steward("tasks", "add", "Renew the lease", "--due", "2026-04-01", "--json").json["due"] == "2026-04-01"
    assert [item["text"] for item in steward("plan", "--json").json["items"]][2:] == ["Call the bank"]


def test_merging_keeps_the_first_id(steward, id):
    merged = steward("tasks", "merge", id, "lexer", "--json").json
    assert (merged["id"], len(merged["sources"])) == (id, 2)


def test_a_bad_task_or_day_gets_a_clear_error_and_changes_nothing(world, steward, id):
    before = steward("tasks", "--all", "--json").json
    for arguments, code, words in [
        (["done", "z9zz"], 1, "no task 'z9zz'"),
        (["done", ""], 1, "no task"),
        (["drop", "Write the"], 1, "fits 2 tasks"),
        (["done", "Buy stamps"], 1, "already done"),
        (["defer", id, "2026-02-30"], 2, "not a day"),
        (["defer", id, "2026-03-01"], 2, "in the past"),
        (["add", "Call the bank", "--due", "soonish"], 2, "not a day"),
        (["add", "…"], 2, "needs a few words"),
        (["add", "long " * 200], 2, "at most"),
        (["merge", id, id], 1, "same task"),
        (["undo"], 1, "no change to undo"),
    ]:
        result = steward("tasks", *arguments)
        assert (result.code, result.out, words in result.err) == (code, "", True), result.err
    assert steward("tasks", "--all", "--json").json == before


def test_slash_commands_work_with_no_model(world, steward, id):
    result = steward("chat", stdin=f"/plan\n/done {id}\n/drop lexer\n/undo\n/add Call the bank\n/tasks\n")
    assert result.code == 0
    statuses = {text: task.status for text, task in world.tasks().items()}
    assert statuses == {
        "Write the parser": "done",
        "Write the lexer": "open",
        "Buy stamps": "done",
        "Call the bank": "open",
    }
    assert "- [x] Write the parser" in world.read("Steward/Today.md")
