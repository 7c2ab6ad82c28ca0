"""Facts from the user's own words, and the page where they are corrected."""

import pytest

from assistant.memory import facts
from assistant.sync.catch_up import catch_up
from tests.talk import finding, prompt, system

PAGE = "Steward/Facts.md"
DATABASES = [("use MySQL", "fact: me | database | MySQL"), ("use Postgres", "fact: me | database | Postgres")]


@pytest.fixture
def folding(world, server):
    """Every turn is folded at once."""
    world.set(memory__mode="summary", memory__recall_tokens=0)


def held(world):
    return {known.text(world.home) for known in facts.current_facts(world.home)}


def remember(world, *texts):
    for text in texts:
        facts.remember(world.home, text)
    catch_up(world.home)


def test_a_newer_fact_supersedes_an_older_one_which_stays_as_history(world, server, folding, steward):
    server.answer = finding(DATABASES)
    world.say("I use MySQL at work.")
    world.later(days=2)
    world.say("From now on I use Postgres.")
    old, new = steward("facts", "--all", "--json").json
    assert (old["value"], old["since"], old["until"]) == ("MySQL", "2026-03-11", "2026-03-13")
    assert (new["value"], new["until"], list(new["sources"][0])) == ("Postgres", None, ["conversation", "message"])
    assert "## About me\n- me · database: Postgres (2026-03-13)\n\n" in system(world)
    assert "## Earlier\n- me · database: MySQL (2026-03-11 → 2026-03-13)" in world.read(PAGE)


def test_what_was_said_last_holds_even_if_it_was_found_first(world, server, folding):
    server.answer = finding(DATABASES[1:])
    world.say("I use MySQL at work.", "Wrong, I use Postgres at work.")
    server.answer = finding(DATABASES)
    world.later(days=1)
    world.run()
    assert [(k.first.value, len(k.statements)) for k in facts.all_facts(world.home)] == [("MySQL", 1), ("Postgres", 1)]
    assert held(world) == {"me · database: Postgres"}


def test_a_fact_given_outright_is_not_displaced_by_that_days_summary(world, server):
    server.answer = finding(DATABASES)
    world.say("I use MySQL at work.")
    remember(world, "me | database | SQLite")
    world.later(days=1)
    world.run()
    assert held(world) == {"me · database: SQLite"}


def test_facts_of_one_sentence_stand_together(world, server, folding):
    found = ["me | language | Python", "me | language | Go", "Ada | language | Go"]
    server.answer = finding([("write", f"fact: {fact}") for fact in found])
    world.say("I write Python, and like Ada I write Go.")
    assert held(world) == {"me · language: Python", "me · language: Go", "Ada · language: Go"}


def test_the_daily_job_finds_facts_in_notes_and_they_go_with_their_line(world, server, steward):
    server.answer = finding(DATABASES)
    world.write("2026-03-10.md", "I use Postgres at work.\n")
    world.run()
    assert steward("facts", "--json").json[0]["sources"] == [{"path": "2026-03-10.md", "line": 1}]
    world.write("2026-03-10.md", "I went for a long walk.\n")
    assert steward("facts", "--json").json == []


@pytest.mark.parametrize(
    ("message", "reply", "words", "fact"),
    [
        ("Which database do I have?", "You use MySQL.", "use MySQL", "me | database | MySQL"),
        ("Should I use MySQL?", "Perhaps.", "use MySQL", "me | database | MySQL"),
        ("Hello, thanks!", "Hi.", "Hello", "me | greeting | Hello"),
        ("你好，谢谢", "在的。", "你好", "我 | 问候 | 你好"),
        ("Look:\n> I use MySQL at work.", "I see.", "use MySQL", "me | database | MySQL"),
        ("I use a database at work.", "I see.", "a database", "me | database | Oracle"),
    ],
    ids=["echo", "question", "small talk", "Chinese small talk", "quotation", "invention"],
)
def test_only_the_users_own_statements_yield_facts(world, server, folding, message, reply, words, fact):
    server.answer = finding([(words, f"fact: {fact}")])
    server.will("chat", reply)
    world.say(message)
    assert any(words in request.last for request in server.asked("condense"))
    assert facts.all_facts(world.home) == []


def test_an_echo_of_an_old_value_does_not_bring_it_back(world, server, folding):
    server.answer = finding(DATABASES)
    server.will("chat", "Noted.", "Noted.", "As you said, you use MySQL.")
    world.say("I use MySQL at work.", "Now I use Postgres.", "Remind me of my setup.")
    assert held(world) == {"me · database: Postgres"}


@pytest.mark.parametrize(
    ("known", "question"),
    [
        (["我 | 导师 | 王教授", "王教授 | 项目 | 星图", "星图 | 数据库 | TiDB"], "我导师的项目用什么数据库"),
        (["王教授 | 身份 | 我的导师", "王教授 | 项目 | 星图", "星图 | 数据库 | TiDB"], "我导师的项目用什么数据库"),
        (["我的导师 | 项目 | 星图系统", "星图 | 数据库 | TiDB"], "我导师的项目用什么数据库"),
        (["me | advisor | Dr Lee", "Atlas | lead | Dr Lee", "Atlas | store | TiDB"], "What does my advisor work with?"),
    ],
)
def test_linked_facts_come_in_weeks_later_and_only_when_asked_for(world, known, question):
    remember(world, *known, "Bob | hobby | chess")
    world.later(weeks=5)
    turn = prompt(world, question).messages[-1]["content"]
    assert "TiDB" in turn and "chess" not in turn
    assert all("TiDB" not in message["content"] for message in prompt(world, "今天做什么").messages)


def test_the_end_of_a_chain_is_not_crowded_out(world):
    remember(world, "我 | 导师 | 王教授", "王教授 | 项目 | 星图", "星图 | 数据库 | TiDB")
    remember(world, *(f"王教授 | 第{n}篇论文 | 关于分布式事务的第{n}项研究" for n in range(30)))
    assert "星图 · 数据库: TiDB" in prompt(world, "我导师的项目用什么数据库").messages[-1]["content"]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("马丁·福勒 | 著作 | 重构", ("马丁·福勒", "著作", "重构")),
        ("马丁·福勒 · 著作：重构", ("马丁·福勒", "著作", "重构")),
        ("我·城市：上海", ("我", "城市", "上海")),
        ("me | wakes at | 06:30", ("me", "wakes at", "06:30")),
        ("Note: I work best early", ("me", "note", "Note: I work best early")),
    ],
)
def test_the_forms_of_a_fact_given_outright(world, text, parts):
    fact = facts.remember(world.home, text).first
    assert (fact.subject, fact.relation, fact.value) == parts


def test_editing_a_line_corrects_the_memory_for_good(world, server, folding):
    server.answer = finding(DATABASES)
    world.say("I use MySQL at work.")
    world.edit(PAGE, "database: MySQL", "database: MariaDB")
    world.say("What next?")
    assert "me · database: MariaDB (2026-03-11)" in server.asked("chat")[-1].messages[0]["content"]
    world.later(days=1)
    world.run(rebuild=True)
    assert [known.first.value for known in facts.all_facts(world.home)] == ["MariaDB"]
    assert world.read(PAGE).count("MariaDB") == 1


def test_deleting_a_line_drops_the_fact_for_good(world, server, folding):
    server.answer = finding(DATABASES)
    world.say("I use MySQL at work.")
    world.edit(PAGE, next(line for line in world.read(PAGE).splitlines() if "MySQL" in line), "")
    world.later(days=1)
    world.run(rebuild=True)
    assert held(world) == set() and "MySQL" not in world.read(PAGE)


def test_correcting_one_of_several_values_leaves_the_others(world, server, folding):
    server.answer = finding([("write", "fact: me | language | Python"), ("write", "also: me | language | Go")])
    world.say("I write Python and Go.")
    world.edit(PAGE, "Python", "Ruby")
    catch_up(world.home)
    assert held(world) == {"me · language: Ruby", "me · language: Go"}


def test_a_corrected_line_of_history_stays_history(world):
    remember(world, "me | city | Pari")
    world.later(days=3)
    remember(world, "me | city | Rome")
    world.edit(PAGE, "Pari ", "Paris ")
    catch_up(world.home)
    assert held(world) == {"me · city: Rome"}
    assert "Paris (2026-03-11 → 2026-03-14)" in world.read(PAGE)


def test_a_date_in_a_value_survives_an_edit(world):
    remember(world, "me | exam | IELTS (2026-06-01)")
    world.edit(PAGE, "IELTS", "TOEFL")
    catch_up(world.home)
    assert held(world) == {"me · exam: TOEFL (2026-06-01)"}


def test_an_added_item_becomes_a_fact_and_other_text_is_kept(world):
    remember(world, "me | city | Rome")
    world.write(PAGE, world.read(PAGE) + "- Ada · role: my mentor\n\nCheck these in June.\n")
    catch_up(world.home)
    assert held(world) == {"me · city: Rome", "Ada · role: my mentor"}
    assert world.read(PAGE).count("my mentor") == world.read(PAGE).count("Check these in June.") == 1


@pytest.mark.parametrize("loss", [lambda file: file.unlink(), lambda file: file.write_text("")])
def test_a_missing_or_emptied_page_deletes_nothing(world, loss):
    remember(world, "me | city | Rome")
    loss(world.vault / PAGE)
    catch_up(world.home)
    assert "me · city: Rome" in world.read(PAGE)


@pytest.mark.parametrize("form", ["我的导师是{}。", "My mentor is {}."])
def test_a_remembered_sentence_about_my_something_supersedes_the_last(steward, form):
    for name in ("Ada", "Grace"):
        steward("remember", form.format(name))
    assert [fact["value"] for fact in steward("facts", "--json").json] == ["Grace"]
