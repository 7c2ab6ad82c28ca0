"""Cards: how they are made, kept in step with notes, scheduled, graded and exported."""

import csv
import html
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest

from assistant.chat.commands import dispatch
from assistant.chat.turn import Chat
from assistant.job_bridge import jobs
from assistant.memory.forget import preview
from assistant.planning.plan import plan_of
from assistant.review import deck, schedule
from assistant.review.making import gives_away
from assistant.store import cards
from assistant.sync.catch_up import catch_up
from assistant.vault.flashcards import is_plugin_card
from tests.server import call, calling, faithful
from tests.talk import whole

NOTE = "Daily/2026-03-10.md"
LESSON = "Sourdough rises slowly in the fridge because cold yeast makes less gas."
QUESTION = "Why does sourdough rise slowly in the fridge?"


def asking(*pairs):
    """A summariser that writes each question for the line that holds the given words."""

    def answer(request):
        found = [f"[{n}] card: {q}" for n, text in request.lines.items() for words, q in pairs if words in text]
        return "\n".join([faithful(request), *found]) if request.purpose == "condense" else faithful(request)

    return answer


def every(world):
    catch_up(world.home)
    return list(deck.shown(world.home.db, cards.every(world.home.db)))


def by_hand(world, count):
    for n in range(1, count + 1):
        cards.add(world.home.db, f"Question {n}?", world.home.today(), answer=f"Answer {n}")


def typed(world, line):
    with closing(Chat(world.home)) as chat:
        return "".join(event.text for event in dispatch(chat, line))


@pytest.fixture
def card(world, server):
    world.write(NOTE, f"Baked all afternoon. {LESSON}\n\nThe bus was late again.\n")
    server.answer = asking(("Sourdough", QUESTION))
    world.run()


def test_a_summary_writes_a_card_whose_answer_is_the_users_sentence(world, server, steward, card):
    (shown,) = steward("review", "list", "--json").json
    assert (shown["question"], shown["answer"], shown["sources"]) == (QUESTION, LESSON, [{"path": NOTE, "line": 1}])
    assert f"> [!question]- {QUESTION}\n> {LESSON} [[Daily/2026-03-10|" in world.read("Steward/Review.md")
    assert "[[Steward/Review|Review]] 1" in world.read("Steward/Today.md")
    assert QUESTION not in world.page("2026-03-10")
    assert len(server.asked("condense")) == 1


def test_unsound_questions_are_dropped(world, server):
    lines = [LESSON, "- [x] Buy rye flour", "How hot should the oven be?", "> Salt slows the yeast down a lot."]
    lines += ["Steam keeps the crust soft while the loaf expands.", "Rye has little gluten, so its loaves are dense."]
    world.write(NOTE, "\n\n".join(lines) + "\n")
    server.answer = asking(
        ("Sourdough", QUESTION),
        ("Sourdough", "What slows a chilled dough down?"),
        ("rye flour", "What did I buy?"),
        ("oven", "What was I unsure of?"),
        ("Salt", "What does salt do?"),
        ("Steam", "Does steam keep the crust soft?"),
        ("gluten", "Why did Hamelman bake 12 dense loaves?"),
    )
    world.run()
    assert [one.card.question for one in every(world)] == [QUESTION]


@pytest.mark.parametrize(
    ("question", "answer", "gives"),
    [
        ("间隙锁是为了防什么？", "间隙锁是为了防止幻读。", False),
        ("间隙锁是为了防止幻读吗？", "间隙锁在可重复读下是为了防止幻读。", True),
        ("间隙锁防什么？防幻读。", "间隙锁在可重复读下是为了防止幻读。", True),
        ("Which port does Redis use by default?", "By default Redis uses port 6379.", False),
        ("Why does Redis use port 6379 by default?", "By default Redis uses port 6379.", True),
        ("Is a tuple mutable or fixed?", "A tuple cannot be changed once it is made.", False),
    ],
)
def test_giving_away(question, answer, gives):
    assert gives_away(question, answer) == gives


def test_the_plugins_cards_are_left_to_it(world, server):
    world.write(NOTE, f"#flashcards\n\nWhy chill it\n?\n{LESSON}\n")
    server.answer = asking(("Sourdough", QUESTION))
    world.run()
    assert LESSON in server.asked("condense")[0].last and not every(world)
    text = "#flashcards/bread\n\nRye::dense\n\nPlain prose.\n\nThe ==crust== browns."
    assert [is_plugin_card(text, n) for n in (3, 5, 7)] == [True, False, True]
    assert is_plugin_card("#cards\nRye::dense\n<!--SR:!2026-03-01,3,250-->", 2)
    assert not is_plugin_card("std::vector grows by doubling.", 1)


@pytest.mark.parametrize(("waiting", "per_day", "wanted"), [(0, 5, 3), (4, 5, 1), (5, 5, 0), (0, 0, 0)])
def test_questions_are_asked_for_only_while_there_is_room(world, server, waiting, per_day, wanted):
    world.set(review__per_day=per_day)
    by_hand(world, waiting)
    things = ("Salt", "Steam", "Rye", "Malt")
    world.write(NOTE, "Salt tightens gluten.\n\nSteam delays crusting.\n\nRye absorbs water.\n\nMalt feeds yeast.\n")
    server.answer = asking(*((thing, f"What does {thing.lower()} do?") for thing in things))
    world.run()
    assert ("card:" in server.asked("condense")[0].text) == bool(wanted)
    assert len(every(world)) == waiting + wanted


def test_grades_outlast_a_rebuild_a_rename_and_an_edit(world, steward, card):
    due = steward("review", "grade", "c1", "good", "--json").json["due"]
    world.run(rebuild=True)
    (world.vault / "Journal").mkdir()
    (world.vault / NOTE).rename(world.vault / (moved := "Journal/2026-03-10.md"))
    world.run()
    world.edit(moved, "Baked all afternoon.", "Up early. Baked all afternoon.")
    world.edit(moved, "cold yeast makes less gas", "yeast is nearly dormant at four degrees")
    world.run()
    (shown,) = steward("review", "list", "--all", "--json").json
    assert (shown["id"], shown["due"], shown["sources"][0]["path"]) == ("c1", due, moved)
    assert shown["answer"] == "Sourdough rises slowly in the fridge because yeast is nearly dormant at four degrees."


@pytest.mark.parametrize("how", ["sentence", "line", "exclude", "heading", "forget"])
def test_a_card_goes_with_its_source(world, card, how):
    if how == "exclude":
        world.set(vault__exclude=["Daily/"])
    elif how == "heading":
        world.set(vault__exclude_headings=["Private"])
        world.edit(NOTE, "Baked", "## Private\nBaked")
    elif how == "forget":
        jobs.run.forget(world.home, preview(world.home, "why does sourdough"))
    else:
        world.edit(NOTE, LESSON if how == "sentence" else f"Baked all afternoon. {LESSON}", "")
    world.run()
    assert not cards.every(world.home.db)
    assert "ourdough" not in world.read("Steward/Review.md")
    assert how in ("sentence", "line") or QUESTION.encode() not in world.stored_bytes()


def test_the_page_follows_an_edit_of_punctuation_alone(world, card):
    world.edit(NOTE, "fridge because", "fridge, because")
    catch_up(world.home)
    assert "fridge, because" in world.read("Steward/Review.md")


def test_a_missing_note_hides_its_card_until_it_returns(world, card):
    world.write("Other.md", "This one stays.\n")
    text = world.read(NOTE)
    (world.vault / NOTE).unlink()
    assert not every(world) and QUESTION not in world.read("Steward/Review.md")
    world.write(NOTE, text)
    assert [one.card.name for one in every(world)] == ["c1"]


def test_a_card_from_a_chat_links_to_it_and_is_forgotten_with_it(world, server):
    world.say(LESSON)
    world.later(days=1)
    server.answer = asking(("Sourdough", QUESTION))
    world.run()
    (one,) = every(world)
    assert one.answer == LESSON and LESSON in world.read("Steward/Chats/2026-03-11 chat.md")
    jobs.run.forget(world.home, preview(world.home, one.places[0].conversation))
    assert not cards.every(world.home.db) and b"ourdough" not in world.stored_bytes()


def test_the_schedule():
    graded, day, gaps = None, date(2026, 3, 1), []
    for _ in range(4):
        graded = schedule.after(graded, 3, day)
        gaps.append((graded.due - day).days)
        day = graded.due
    assert gaps == [2, 11, 46, 163]


def test_after_a_month_away_it_is_still_five_with_the_weakest_first(world, steward):
    by_hand(world, 12)
    for id in range(1, 12):
        cards.add_grade(world.home.db, id, schedule.after(None, {9: 1, 7: 2}.get(id, 4), world.home.today()))
    world.later(days=30)
    assert [card["id"] for card in steward("review", "list", "--json").json] == ["c9", "c7", "c1", "c2", "c3"]
    assert steward("review", stdin="\n3\n" * 9).out.count("next on") == 5
    assert steward("review", "list", "--json").json == []
    world.later(days=1)
    steward("rest", "today")
    assert "rest day" in steward("review").out


def test_leaving_midway_keeps_the_grades(world, steward):
    by_hand(world, 4)
    out = steward("review", stdin="\nperhaps\ngood\n\nd\nq\n").out
    assert "Answer 2" in out and "Question 3" in out and "Answer 3" not in out
    assert [card["id"] for card in steward("review", "list", "--json").json] == ["c3", "c4"]
    steward("undo")
    assert [card["id"] for card in steward("review", "list", "--json").json] == ["c2", "c3", "c4"]


def test_bad_input(world, steward):
    assert steward("review", "add", "Why?", "Because.", "--json").json["id"] == "c1"
    for arguments, told in [
        (("grade", "c9", "good"), "no card 'c9'"),
        (("grade", "c1", "great"), "again, hard, good or easy"),
        (("drop", "c" + "9" * 30), "no card"),
        (("add", "why?", "Again."), "c1 asks that already"),
        (("add", "How?", " "), "needs a question and an answer"),
    ]:
        result = steward("review", *arguments)
        assert result.code and told in result.err
    steward("undo")
    assert not every(world)


def test_a_quiz_in_chat(world, server):
    by_hand(world, 2)
    server.will("chat", calling(call("review"), text="Here goes."), "Question 1?")
    assert world.say("Quiz me").notices == []
    assert "Answer 1" in server.asked("chat")[-1].results[0]
    server.will("chat", calling(call("review", card="c1", grade="good"), text="Right."), "Question 2?")
    reply = world.say("The first one")
    before, after = server.asked("chat")[-2:]
    assert "c1" in before.last and "Answer 1" in before.last and "Answer 2" in after.results[0]
    assert reply.notices == ["Card c1: good, next on Mar 13"] and reply.text.endswith("Question 2?")
    assert "Undone" in typed(world, "/undo")
    assert [one.card.last for one in every(world)] == [None, None]
    world.say("Something else", "And more")
    assert "Answer 2" not in whole(world)


def test_the_slash_command_needs_no_model(world):
    world.set(language="zh")
    by_hand(world, 2)
    assert "Question 1" in (first := typed(world, "/review")) and "Answer" not in first
    assert "Answer 1" in typed(world, "/review 答案")
    assert "Question 2" in typed(world, "/review 记得")
    assert "Question" not in typed(world, "/undo")
    assert "c2" in typed(world, "/rev c2 easy")


def test_a_second_grade_on_one_day_replaces_the_first(world, steward):
    world.write("2026-03-11.md", "Baked a loaf of rye today.\n")
    by_hand(world, 2)
    dues = [steward("review", "grade", "c1", grade, "--json").json["due"] for grade in ("again", "good")]
    assert dues == ["2026-03-12", "2026-03-13"]
    steward("review", "grade", "c2", "again")
    world.run()
    assert "Review: 2 cards asked, 1 remembered" in world.page("week")


@pytest.mark.parametrize("mark", ["x", "-"])
def test_a_card_forgotten_three_times_suggests_rereading(world, card, mark):
    for n in range(3):
        assert not plan_of(world.home).suggestions, n
        typed(world, "/review again")
        world.later(days=1)
        world.run(hold=True) if n == 2 else None
    assert [entry.text for entry in plan_of(world.home).suggestions] == ["Reread 2026-03-10"]
    world.edit("Steward/Today.md", "- [ ] Reread", f"- [{mark}] Reread")
    assert ("Reread 2026-03-10" in world.tasks()) == (mark == "x")
    world.later(days=1)
    world.run(hold=True)
    assert not plan_of(world.home).suggestions


def test_nothing_is_rewritten_while_the_user_is_away(world, server, card):
    typed(world, "/review good")
    world.later(days=1)
    world.run()
    before, calls = world.files(), len(server.requests)
    for _ in range(3):
        world.later(days=2)
        world.run()
        catch_up(world.home)
    assert (world.files(), len(server.requests)) == (before, calls)


def test_text_stays_text_in_the_export_and_on_the_page(world, steward):
    texts = [
        ("=1+1", '@SUM(A1),=2;"-3"'),
        ("#deck:Other", "<b>x</b> [sound:a.mp3] \\(y\\)"),
        ("-a\tb", "<% tp %> Q::A"),
    ]
    for question, answer in texts:
        cards.add(world.home.db, question, world.home.today(), answer=answer)
    lines = steward("review", "export").out.splitlines()
    assert lines[:2] == ["#separator:Tab", "#html:true"]
    rows = list(csv.reader((line for line in lines if not line.startswith("#")), delimiter="\t"))
    assert [tuple(map(html.unescape, row)) for row in rows] == [(q.replace("\t", " "), a) for q, a in texts]
    cells = [cell for mark in "\t,;" for row in rows for cell in "\t".join(row).split(mark)]
    assert not any(cell.strip().startswith(tuple("=+-@")) or set(cell) & set("<[\\") for cell in cells)
    assert not any(risky in world.read("Steward/Review.md") for risky in ("<%", "<b>", "::", "#deck"))


def test_only_grading_loads_the_library(world):
    by_hand(world, 1)
    code = "import sys, atexit; atexit.register(lambda: print('fsrs' in sys.modules)); import assistant.__main__"
    out = subprocess.run([sys.executable, "-c", code, "review", "list"], capture_output=True, text=True).stdout
    assert "Question 1" in out and out.endswith("False\n")
