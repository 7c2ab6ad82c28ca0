"""A run works like make."""

from tests.server import error

MONDAY = """I decided to keep the cache in Redis, since the workers must share it.

- [x] Read chapter 3
- [ ] Write the parser
"""
TUESDAY = "I think the ORM hides too much detail for this project.\n"


def write_days(world):
    world.write("2026-03-03.md", "I think last week's benchmark was not worth the evening.\n")
    world.write("2026-03-04.md", "I decided to profile before changing anything else.\n")
    world.write("2026-03-09.md", MONDAY)
    world.write("2026-03-10.md", TUESDAY)


def test_days_weeks_and_months_get_pages_that_link_to_their_sources(world):
    write_days(world)
    world.run()
    page = world.page("2026-03-09")
    assert "## Done\n- Read chapter 3 [[2026-03-09|↗]]" in page
    assert "## Not done\n- Write the parser [[2026-03-09|↗]]" in page
    assert "- I decided to keep the cache in Redis, since the workers must share it. [[2026-03-09|↗]]" in page
    assert "(so far)" in world.page("week")
    assert "(so far)" not in world.page("2026-W10")
    assert "[[Steward/Daily/2026-03-10 summary|Mar 10]]" in world.page("week")
    assert "[[Steward/Weekly/2026-W10 summary|2026-W10]]" in world.page("month")


def test_a_second_run_makes_no_call_and_writes_no_file(world, server):
    write_days(world)
    world.run()
    calls, files = len(server.requests), world.files()
    world.restart()
    assert world.run().written == []
    assert (len(server.requests), world.files()) == (calls, files)


def test_editing_an_old_note_summarises_only_its_day_and_week_again(world, server):
    write_days(world)
    world.run()
    server.requests.clear()
    world.edit("2026-03-03.md", "evening.", "evening. I decided to delete the benchmark.")
    written = world.run().written
    assert len(server.requests) == 2
    assert all("delete the benchmark" in request.last for request in server.requests)
    assert set(written) <= {
        "Daily/2026-03-03 summary.md",
        "Weekly/2026-W10 summary.md",
        "Monthly/2026-03 summary.md",
    }
    assert "delete the benchmark" in world.page("2026-W10")


def test_the_users_notes_do_not_change(world, server):
    write_days(world)
    before = world.files()
    world.run()
    assert {path: file for path, file in world.files().items() if path in before} == before


def test_an_empty_day_gets_no_page_and_no_call(world, server):
    world.write("2026-03-10.md", "# 2026-03-10\n\n## Notes\n\n- 今日学习成长：\n- 无\n- [ ]\n")
    world.run()
    assert server.requests == []
    assert not (world.vault / "Steward/Daily").exists()


def test_a_failed_call_leaves_the_extractive_page_and_exits_75(world, server, steward):
    world.write("2026-03-10.md", TUESDAY)
    server.answer = error(503, "overloaded")
    result = steward("run")
    assert (result.code, result.err.count("\n")) == (75, 1)
    assert "generator: extractive" in world.page("yesterday")
    assert steward("status", "--json").json["pending"] == ["2026-03-10"]
    server.answer = "[1] opinion: ORMs hide too much"
    assert steward("run").code == 0
    assert f"“{TUESDAY.strip()}”" in world.page("yesterday")
    assert steward("status", "--json").json["problems"] == []
