"""A clock that is wrong for one run changes nothing for good, and costs nothing."""

from datetime import date, timedelta

import pytest

from assistant.memory import facts
from assistant.sync.problems import problems


@pytest.fixture
def lived(world, server):
    for back in range(30):
        world.write(f"{date(2026, 3, 11) - timedelta(back)}.md", f"I decided on plan {back}.\n- [ ] Step {back}\n")
    world.write("Ideas.md", "Old ideas.\n")
    world.set(backfill_days=3)
    world.run()
    server.requests.clear()
    return world


def contents(world):
    return {path: content for path, (content, _) in world.files().items()}


def with_clock(world, days, action):
    world.later(days=days)
    action()
    world.later(days=-days)


@pytest.mark.parametrize("days", [-1100, -20, -1, 90, 1100])
def test_one_run_with_a_wrong_clock(lived, server, days):
    lived.later(hours=2)
    lived.edit("Ideas.md", "Old ideas.", "I think a kite would do.")
    with_clock(lived, days, lived.run)
    lived.run()
    assert server.requests == [] and problems(lived.home) == []
    assert "generator: summariser" in lived.page("week")
    assert "Worked on: Ideas" in lived.page("today") and "start: 2026-03-11" in lived.read("Steward/Today.md")
    days_with_pages = sorted(file.name[:10] for file in (lived.vault / "Steward/Daily").iterdir())
    assert days_with_pages == ["2026-03-08", "2026-03-09", "2026-03-10", "2026-03-11"]


def test_what_was_said_and_decided_under_a_clock_far_ahead_comes_back_to_today(lived, server, steward):
    def use():
        lived.say("I decided to learn the oboe.")
        steward("tasks", "add", "Rent an oboe")
        lived.write("Ideas.md", "I think reeds are dear.\n")
        lived.run()

    with_clock(lived, 1100, use)
    lived.run()
    assert all(words in lived.page("today") for words in ("learn the oboe", "Rent an oboe", "Worked on: Ideas"))
    assert not [path for path in lived.files() if "2029" in path]


def test_what_is_said_while_the_clock_is_behind_belongs_to_the_last_known_day(lived, server, steward):
    with_clock(lived, -1100, lambda: steward("ask", "I decided to learn the oboe."))
    assert "stays at that day" in problems(lived.home)[0]
    lived.run()
    assert "learn the oboe" in lived.page("today")


@pytest.mark.parametrize(("first", "second"), [(1, 0), (0, -1), (400, 0), (0, -400)])
def test_the_fact_given_last_is_current(lived, steward, first, second):
    with_clock(lived, first, lambda: steward("remember", "me | bike | Brompton"))
    with_clock(lived, second, lambda: steward("remember", "me | bike | Moulton"))
    lived.run()
    assert [known.first.value for known in facts.current_facts(lived.home)] == ["Moulton"]


def test_after_a_real_long_break_summaries_wait_an_hour_unless_the_diary_bears_it_out(lived, server):
    lived.later(days=200)
    assert lived.run().pending and not server.requests and "jumped" in problems(lived.home)[0]
    lived.later(hours=1)
    assert not lived.run().pending and server.requests and problems(lived.home) == []
    lived.later(days=200)
    lived.write(f"{lived.home.today() - timedelta(1)}.md", "I decided to come back.\n")
    assert not lived.run().pending


def test_init_says_that_a_clock_which_seems_behind_is_right(lived, steward):
    lived.later(days=-30)
    assert steward("plan", "--json").json["day"] == "2026-03-11"
    steward("init", lived.vault)
    assert steward("plan", "--json").json["day"] == "2026-02-09"


def test_a_clock_far_ahead_does_not_erase_a_missing_note(lived):
    before, text = contents(lived), lived.read("2026-03-10.md")
    (lived.vault / "2026-03-10.md").unlink()
    lived.run()
    with_clock(lived, 1100, lived.run)
    lived.write("2026-03-10.md", text)
    lived.run()
    assert contents(lived) == before
