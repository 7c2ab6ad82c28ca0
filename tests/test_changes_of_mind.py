"""The week's model points at a change of mind, and pages show the user's two sentences."""

import pytest

from assistant.job_bridge import jobs
from assistant.memory import forget
from assistant.store.tables import Change
from tests.server import error

EARLIER, LATER = "I decided to store events in MongoDB.", "I decided that events belong in Postgres."
PAIR = f"“{EARLIER}” [[2026-03-03|Mar 3]] → “{LATER}” [[2026-03-10|Mar 10]]"
WEEKS = "2026-W10", "2026-W11", "2026-03"


def is_week(request):
    return "change:" in request.messages[0]["content"]


def kind_of(text):
    return "decision" if "decided" in text or "编辑器" in text else "learned"


def model(first="MongoDB", second="Postgres", extra=""):
    """It copies every line, and pairs two of them when a week's prompt has both."""

    def answer(request):
        if request.purpose != "condense":
            return "Noted." if request.purpose == "chat" else "none"
        lines = request.lines.items()
        reply = [f"[{n}] {kind_of(text)}: {text}" for n, text in lines]
        if is_week(request) and all(word in request.last for word in (first, second)):
            reply += [f"[{request.number_of(first)}, {request.number_of(second)}] change: storage", extra]
        return "\n".join(reply)

    return answer


def live(world, earlier=EARLIER, later=LATER):
    notes = {"02": "The garden needs rain.", "03": earlier, "09": "The fence got its paint.", "10": later}
    for day, text in notes.items():
        if text:
            world.write(f"2026-03-{day}.md", f"{text}\n")
    world.at("2026-03-17T09:00")
    world.run()


def stored(world):
    return world.home.db.every(Change)


def pages(world):
    return "".join(file.read_text("utf-8") for file in world.vault.glob("Steward/**/*.md"))


def test_the_weeks_one_call_finds_it_and_the_earlier_decision_is_marked_in_the_same_run(world, server):
    server.answer = model()
    live(world)
    assert [is_week(request) for request in server.asked("condense")] == [False, False, True] * 2
    assert [PAIR in world.page(period) for period in WEEKS] == [False, True, True]
    assert [f"{EARLIER} (replaced Mar 10)" in world.page(period) for period in WEEKS] == [True, False, True]
    assert "replaced" not in world.page("2026-03-03")
    assert f"{LATER} (replaced" not in pages(world)
    assert not world.run().written


def test_with_no_model_there_are_none(world):
    live(world, later="I changed my mind: events no longer go in MongoDB.")
    assert "Changes of mind" not in pages(world)


@pytest.mark.parametrize(
    ("earlier", "later", "first", "second"),
    [
        ("我们课上讲过。\n\n电阻应该只和材料有关。", "升温以后，电阻不再只和材料有关。", "应该", "不再"),
        (EARLIER, "My mentor says Postgres is the better store.", "MongoDB", "Postgres"),
        (EARLIER, "Should I move to Postgres?", "MongoDB", "Postgres"),
        (EARLIER, "- [x] Install Postgres", "MongoDB", "Postgres"),
        (f"{EARLIER}\n\n{LATER}", "The gate squeaks.", "MongoDB", "Postgres"),
        (f"{EARLIER}\n\n{LATER}", "The gate squeaks.", "MongoDB", "MongoDB"),
    ],
    ids=["a study note", "another's view", "a question", "a task", "one day", "one line"],
)
def test_a_proposal_that_is_not_two_statements_of_the_users_is_refused(world, server, earlier, later, first, second):
    server.answer = model(first, second)
    live(world, earlier, later)
    assert all(word in server.asked("condense")[-1].last for word in (first, second))
    assert not stored(world)


def test_the_sides_are_shown_in_time_order_however_they_were_cited(world, server):
    server.answer = model("Postgres", "MongoDB")
    live(world)
    assert PAIR in world.page("2026-W11")


def test_an_edit_of_an_earlier_week_does_not_have_this_one_paid_for_again(world, server):
    server.answer = model()
    live(world)
    server.requests.clear()
    world.edit("2026-03-03.md", EARLIER, f"I decided to sell the bike.\n\n{EARLIER}")
    world.run()
    assert not any("Postgres" in request.last for request in server.asked("condense"))
    assert PAIR in world.page("2026-W11")


def test_only_a_few_earlier_views_are_sent_and_those_on_the_weeks_subjects_are_among_them(world, server):
    server.answer = model()
    world.write("2026-02-25.md", f"{EARLIER}\n")
    for day in ("04", "05", "06"):
        world.write(f"2026-03-{day}.md", "\n\n".join(f"I decided to plant bed {day}{n}." for n in range(6)))
    world.at("2026-03-07T09:00")
    world.run()
    live(world, earlier="")
    sent = server.asked("condense")[-1].last.partition("## Said in earlier weeks")[2]
    assert sent.count("I decided") == 12
    assert f"“{EARLIER}” [[2026-02-25|Feb 25]] →" in world.page("2026-W11")


@pytest.mark.parametrize(("note", "word"), [("2026-03-03.md", "MongoDB"), ("2026-03-10.md", "Postgres")])
def test_excluding_either_sentence_takes_the_pair_from_pages_prompts_and_the_database(world, server, note, word):
    server.answer = model(extra="[2] learned: Events no longer belong in mongodb\n[2] overview: Events left mongodb.")
    live(world)
    server.requests.clear()
    world.set(vault__exclude=[note])
    world.run()
    assert not stored(world)
    assert "replaced" not in pages(world)
    left = pages(world) + "".join(request.text for request in server.requests)
    assert word.lower().encode() not in (left.encode() + world.stored_bytes()).lower()


def test_a_sentence_that_is_deleted_from_its_note_takes_the_pair_along(world, server):
    server.answer = model()
    live(world)
    world.edit("2026-03-03.md", EARLIER, "The hedge was cut.")
    world.run()
    assert (stored(world), "MongoDB" in pages(world)) == ([], False)


def test_a_missing_note_hides_the_pair_until_it_is_back(world, server):
    server.answer = model()
    live(world)
    (world.vault / "2026-03-03.md").unlink()
    world.run()
    assert "MongoDB" not in pages(world)
    world.write("2026-03-03.md", f"{EARLIER}\n")
    world.run()
    assert PAIR in world.page("2026-W11")


def test_forgetting_a_message_takes_the_pair_along(world, server):
    server.answer = model()
    world.at("2026-03-03T20:00")
    world.say(EARLIER)
    live(world, earlier="")
    assert f"“{EARLIER}” [[Steward/Chats/2026-03-03 chat#" in world.page("2026-W11")
    jobs.run.forget(world.home, forget.preview(world.home, "MongoDB"))
    assert not stored(world)
    assert b"mongodb" not in (pages(world).encode() + world.stored_bytes()).lower()


@pytest.mark.parametrize(
    ("page", "words"), [("Daily/2026-03-03", EARLIER), ("Weekly/2026-W11", " → "), ("Monthly/2026-03", "” [[")]
)
def test_deleting_a_side_or_the_pair_from_one_page_takes_it_off_all(world, server, page, words):
    server.answer = model()
    live(world)
    path = f"Steward/{page} summary.md"
    line = next(line for line in world.read(path).split("\n") if line.startswith("- ") and words in line)
    world.edit(path, f"{line}\n", "")
    world.run()
    assert ("” [[" in pages(world), "replaced" in pages(world)) == (False, False)


def test_an_earlier_line_that_the_provider_refuses_does_not_cost_the_week_its_summary(world, server):
    plain = model()
    refusal = error(400, "Content Exists Risk")
    server.answer = lambda request: refusal if "earlier weeks (" in request.last else plain(request)
    live(world)
    assert "generator: summariser" in world.page("2026-W11")


def test_a_superseded_fact_marks_the_decision_that_stated_it(world, server):
    def answer(request):
        if is_week(request) or "决定" not in request.last:
            return "none" if request.purpose != "condense" else model("no", "pair")(request)
        verb, name = ("用", "Vim") if "Vim" in request.last else ("改成", "Helix")
        return f"[1] decision: 编辑器{verb} {name}\n[1] fact: 我 | 编辑器 | {name}"

    server.answer = answer
    world.set(language="zh")
    live(world, "我决定编辑器用 Vim。", "我决定编辑器改成 Helix。")
    for period in ("2026-W10", "2026-03"):
        assert "编辑器用 Vim（3月10日已改）" in world.page(period)
    assert world.page("2026-03").count("已改") == 1
