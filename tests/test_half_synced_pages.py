"""A line is deleted from a page only for as long as it is not there, and a save beats our rewrite."""

import os
from pathlib import Path

import pytest

from assistant.memory import facts
from assistant.sync.problems import problems
from tests.talk import finding, whole

DAY, WEEK = "Steward/Daily/2026-03-09 summary.md", "Steward/Weekly/2026-W11 summary.md"
FACTS, TODAY = "Steward/Facts.md", "Steward/Today.md"


@pytest.fixture
def lived(world, server):
    server.answer = finding([("Ghent", "fact: me | city | Ghent")])
    world.write("2026-03-09.md", "I decided to stay in Ghent.\nI think 陶艺 suits me.\n\n- [ ] Fire the kiln\n")
    world.write("2026-03-10.md", "I think glazes need patience.\n\n- [ ] Mix a glaze\n- [ ] Buy clay\n")
    world.run()
    for fact in ("me | teacher | Maaike", "me | wheel | electric"):
        facts.remember(world.home, fact)
    world.run()
    server.requests.clear()
    return world


def contents(world):
    return {path: content for path, (content, _) in world.files().items()}


def line_with(world, path, words):
    return next(line for line in world.read(path).splitlines(keepends=True) if words in line)


@pytest.mark.parametrize("path", [DAY, WEEK, FACTS, TODAY])
def test_a_page_cut_anywhere_and_then_completed_changes_and_costs_nothing(lived, server, path):
    before, tasks = contents(lived), list(lived.tasks())
    for size in range(len(before[path]) - 1, 0, -37):
        for content in (before[path][:size], before[path]):
            lived.write(path, content)
            lived.run()
        assert contents(lived) == before, size
    assert (list(lived.tasks()), server.requests, problems(lived.home)) == (tasks, [], [])


@pytest.mark.parametrize(("path", "words"), [(DAY, "陶艺"), (FACTS, "Ghent"), (FACTS, "Maaike"), (TODAY, "Buy clay")])
def test_a_line_that_is_pasted_back_is_back(lived, server, path, words):
    before, line = contents(lived), line_with(lived, path, words)
    lived.edit(path, line, "")
    lived.run()
    assert words not in lived.read(path)
    lived.write(path, lived.read(path) + line)
    lived.run()
    assert (contents(lived), server.requests) == (before, [])
    lived.run(rebuild=True)
    assert words in lived.read(path)


def test_a_deleted_point_leaves_its_week_and_the_prompt_without_a_call(lived, server):
    lived.edit(DAY, line_with(lived, DAY, "陶艺"), "")
    lived.run()
    assert "陶艺" not in lived.read(WEEK) + whole(lived) and "generator: summariser" in lived.read(WEEK)
    assert server.requests == []


def test_a_box_typed_over_the_last_line_is_not_taken_for_a_cut(lived):
    lived.edit(TODAY, line_with(lived, TODAY, "%%"), "- [ ] Sweep the studio")
    assert "Sweep the studio" in lived.tasks()


def test_a_page_that_breaks_off_is_named_and_left_alone(lived):
    cut = lived.read(FACTS).partition("aike")[0]
    lived.write(FACTS, cut)
    lived.run()
    assert lived.read(FACTS) == cut and "breaks off" in problems(lived.home)[0]


@pytest.mark.parametrize("moment", ["flush", "rename"])
def test_a_save_that_races_with_a_rewrite_wins(lived, steward, monkeypatch, moment):
    typed = [lived.read(TODAY) + "- [ ] Wedge the clay\n"]
    owner, name = (os, "fsync") if moment == "flush" else (Path, "replace")
    real = getattr(owner, name)

    def slow(*arguments):
        if typed:
            lived.write(TODAY, typed.pop())
        return real(*arguments)

    monkeypatch.setattr(owner, name, slow)
    steward("tasks", "done", "Buy clay")
    lived.run()
    assert "[ ] Wedge the clay" in lived.read(TODAY) and "[x] Buy clay" in lived.read(TODAY)
    assert not list(lived.vault.rglob("*.partial"))
