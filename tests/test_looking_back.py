"""Days, weeks and months compare plan with outcome."""

import pytest

NOTES = {
    "2026-03-23": "- [ ] Port the scheduler\n- [x] Write the changelog\n\nI decided to store events in MongoDB.",
    "2026-03-30": "- [ ] Port the scheduler\n- [-] Redesign the logo\n\n## Tomorrow\n- Book the exam\n- Call the bank",
    "2026-03-31": "- [ ] Port the scheduler\n- [x] Book the exam",
    "2026-04-01": "- [ ] Port the scheduler\n- [x] Renew the domain\n\nI changed my mind: events leave MongoDB.",
}


@pytest.fixture(autouse=True)
def history(world):
    for day in ("2026-03-24", "2026-03-25", "2026-03-26", "2026-03-27"):
        world.write(f"{day}.md", "- [ ] Port the scheduler\n\n## Habits\n- [x] Stretch\n")
    for day, text in NOTES.items():
        world.write(f"{day}.md", f"{text}\n\n## Habits\n- [{' ' if day.endswith('31') else 'x'}] Stretch\n")
    world.at("2026-04-07T09:00")
    world.run()


def test_a_day_shows_plan_against_outcome_with_ages_as_of_that_day(world):
    page = world.page("2026-03-31")
    assert "1 of 2 planned" in page
    assert "- Port the scheduler (8 days) [[2026-03-31|↗]]" in page
    assert "Call the bank" not in page
    assert "## Next\n- Book the exam" in world.page("2026-03-30")


def test_a_week_shows_what_is_finished_stuck_dropped_and_its_habits(world):
    page = world.page("2026-W14")
    for expected in ("## Stuck\n- Port the scheduler (13 days)", "## Dropped\n- Redesign the logo", "Stretch 2/7"):
        assert expected in page
    assert "  bar [0, 1, 1, 0, 0, 0, 0]\n```" in page


def test_a_week_in_two_months_is_counted_once(steward):
    done = {
        month: [task["text"] for task in steward("show", month, "--json").json["done"]]
        for month in ("2026-03", "2026-04")
    }
    assert done == {"2026-03": ["Write the changelog", "Book the exam"], "2026-04": ["Renew the domain"]}


def test_pages_link_to_their_neighbours_and_parents_and_every_link_opens_a_file(world):
    page = world.page("2026-03-30")
    assert all(f"{name} summary|" in page for name in ("2026-03-27", "2026-W14", "2026-03-31"))
    assert all(f"{name} summary|" in world.page("2026-W14") for name in ("2026-W13", "2026-03", "2026-04"))
    for file in world.vault.glob("Steward/**/*.md"):
        for link in file.read_text("utf-8").split("[[")[1:]:
            assert (world.vault / f"{link.split('|')[0].split('#')[0]}.md").is_file()


def test_a_late_tick_repairs_the_day_and_the_week(world):
    world.edit("2026-04-01.md", "[ ] Port", "[x] Port")
    world.run()
    assert "- Port the scheduler (took 9 days)" in world.page("2026-04-01")
    assert "## Stuck" not in world.page("2026-W14")


def test_the_first_page_after_a_holiday_has_no_backlog(world):
    world.write("2026-04-07.md", "- [ ] Fix the gutter\n- [ ] Pay the rent 📅 2026-04-25\n")
    world.write("2026-04-22.md", "I am back from the coast.\n")
    world.at("2026-04-23T09:00")
    world.run()
    assert ("rent" in world.page("yesterday"), "gutter" in world.page("yesterday")) == (True, False)
    assert "gutter" in world.page("week")
