"""A note that is missing or unreadable is not a deleted note."""

import pytest

from assistant.memory import facts
from tests.talk import finding, whole

DIARY, LIST = "2026-03-09.md", "Boat.md"


def overviewing(request):
    answer = finding([("live in Tromsø", "fact: me | city | Tromsø")])(request)
    return (
        f"[1] overview: {' '.join(request.lines.values())[:150]}\n{answer}" if request.purpose == "condense" else answer
    )


@pytest.fixture
def lived(world, server):
    """A list with an old open task and a finished one that was cleared out, and two days that share a task."""
    server.answer = overviewing
    world.at("2026-03-06T09:00")
    world.write(LIST, "- [ ] Varnish the hull\n")
    world.run()
    world.at("2026-03-09T20:00")
    world.write(LIST, "- [ ] Varnish the hull\n- [x] Patch the keel\n\nI think the keel will hold.\n")
    world.write(DIARY, "I decided to live in Tromsø.\n\n- [ ] Order rope\n")
    world.run()
    world.at("2026-03-10T20:00")
    world.edit(LIST, "- [x] Patch the keel\n", "")
    world.write("2026-03-10.md", "I think the wind is better in May.\n\n- [ ] Order rope\n")
    world.run()
    world.at("2026-03-11T09:00")
    world.run()
    assert "Patch the keel" in world.page("2026-03-09") and "generator: summariser" in world.page("week")
    server.requests.clear()
    return world


def state(world):
    tasks = [task.as_json() for task in world.tasks().values()]
    pages = {path: text for path, (text, _) in world.files().items()}
    return tasks, pages, [facts.as_json(world.home, known) for known in facts.all_facts(world.home)]


LOSSES = {
    "moved away": lambda world, path: (world.vault / path).unlink(),
    "cut in a character": lambda world, path: world.write(path, "船".encode()[:2]),
    "emptied": lambda world, path: world.write(path, ""),
}


@pytest.mark.parametrize("how", LOSSES)
@pytest.mark.parametrize(("path", "word"), [(LIST, "keel"), (DIARY, "Tromsø")])
def test_it_leaves_at_once_and_comes_back_as_it_was_for_nothing(lived, server, steward, how, path, word):
    before, text = state(lived), lived.read(path)
    LOSSES[how](lived, path)
    assert word not in steward("search", word).out
    assert word not in steward("context", f"What about {word}?").out.replace(f"What about {word}?", "")
    lived.run()
    assert not any(word.encode() in content for content, _ in lived.files().values())
    lived.write(path, text)
    lived.run()
    assert (state(lived), server.requests) == (before, [])


def test_it_may_come_back_weeks_later_under_another_name(lived, server):
    days, text = {name: task.first_day for name, task in lived.tasks().items()}, lived.read(LIST)
    (lived.vault / LIST).unlink()
    for _ in range(3):
        lived.run()
        lived.later(days=9)
    lived.write("Harbour/Dinghy.md", text)
    lived.run()
    assert {name: task.first_day for name, task in lived.tasks().items()} == days
    assert "Patch the keel" in lived.page("2026-03-09") and "generator: summariser" in lived.page("2026-03-09")
    assert not any("keel will hold" in request.text and "## Dinghy" in request.text for request in server.requests)


def test_after_thirty_days_it_is_erased_without_a_call(lived, server):
    (lived.vault / LIST).unlink()
    lived.run()
    for days, kept in ((29, True), (2, True), (1, False)):
        lived.later(days=days)
        lived.run()
        assert (b"keel" in lived.stored_bytes()) == kept
    assert "live in Tromsø" in lived.page("2026-03-09")
    assert server.requests == []


def test_a_task_keeps_its_age_when_its_note_arrives_by_halves(lived):
    before, text = lived.tasks()["Varnish the hull"].first_day, lived.read(LIST)
    for part in ("- [", text):
        lived.write(LIST, part)
        lived.run()
    assert lived.tasks()["Varnish the hull"].first_day == before


def test_a_line_that_the_user_deletes_is_summarised_away(lived, server):
    lived.edit(LIST, "I think the keel will hold.", "")
    lived.run()
    assert "keel will hold" not in lived.page("2026-03-09") + whole(lived)
    assert server.asked("condense") and "generator: summariser" in lived.page("2026-03-09")


def test_forgetting_reaches_what_is_kept_of_it(lived, steward):
    (lived.vault / LIST).unlink()
    assert "missing note Boat.md" in steward("forget", "keel", "--yes").out
    assert b"keel" not in lived.stored_bytes()


@pytest.mark.parametrize("leftovers", [[], ["lost+found"], ["Steward"]])
def test_nothing_is_written_to_an_empty_mount_point_or_dropped_for_it(lived, steward, tmp_path, leftovers):
    assert steward("init", lived.vault).code == 0
    before = state(lived)
    lived.vault.rename(tmp_path / "disk")
    for name in ("", *leftovers):
        (lived.vault / name).mkdir()
    assert steward("run").code == 1
    assert steward("tasks", "add", "Buy oars").code == steward("tasks", "undo").code == 0
    assert lived.files() == {}
    lived.vault.rename(tmp_path / "mount point")
    (tmp_path / "disk").rename(lived.vault)
    lived.run()
    assert state(lived) == before
