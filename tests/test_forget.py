"""Forgetting reaches the database file, the digests and the pages, and lasts."""

import json
from contextlib import closing

import pytest

from assistant.chat.turn import Chat
from assistant.job_bridge import jobs
from assistant.memory import facts
from assistant.memory.forget import preview
from tests.talk import PATIENCE, Held, finding, history, lossless, marks, marks_in, prompt, said, turns, whole

# The index keeps a word's stem, and Chinese as pairs.
TRACES = ["zanzib", "桑给"]
CHATS = [
    ("trip", "a", "user", "I decided to move to Zanzibar, 桑给巴尔."),
    ("trip", "b", "assistant", "Zanzibar is a fine choice."),
    ("trip", "c", "user", "I decided to learn the cello this year."),
    ("trip", "d", "assistant", "Practise daily."),
    ("work", "a", "user", "I decided to write the parser by hand."),
]


@pytest.fixture
def chats_file(world, server, steward, tmp_path):
    """Yesterday's chats, imported and summarised, with one fact found in them."""
    file = tmp_path / "chats.jsonl"
    rows = (dict(zip(("conversation", "id", "role", "content"), row, strict=True)) for row in CHATS)
    file.write_text("\n".join(json.dumps(row | {"time": "2026-03-10T20:00:00+08:00"}) for row in rows))
    server.answer = finding([("move to Zanzibar", "fact: me | next home | Zanzibar")])
    steward("import", file)
    world.run()
    assert "Zanzibar" in world.page("yesterday") and "Zanzibar" in world.read("Steward/Facts.md")
    return file


def traces(world):
    stores = {"database": world.stored_bytes(), **{name: content for name, (content, _) in world.files().items()}}
    return [name for name, content in stores.items() if any(word.encode() in content.lower() for word in TRACES)]


def forget(world, target):
    jobs.run.forget(world.home, preview(world.home, target))


@pytest.mark.parametrize(
    ("target", "left"), [("f1", 3), ("trip/a", 3), ("b", 3), ("trip", 1), ("zanzibar", 3), ("桑给巴尔", 3)]
)
def test_what_is_forgotten_leaves_no_trace_and_never_comes_back(world, server, steward, chats_file, target, left):
    calls = len(server.requests)
    assert steward("forget", target, "--yes").code == 0
    assert traces(world) == []
    assert len(server.requests) == calls
    assert "parser" in world.page("yesterday")
    assert steward("import", chats_file, "--json").json["added"] == 0
    world.run(rebuild=True)
    assert traces(world) == []
    assert len(steward("export").out.splitlines()) == left


def test_the_preview_erases_nothing_and_names_what_is_out_of_reach(world, steward, chats_file):
    world.write("Travel.md", "Flights to Zanzibar are dear.\n")
    result = steward("forget", "f1")
    assert all(words in result.out for words in ("fact f1", "trip/a", "trip/b", "Travel.md", "backups", "git history"))
    assert "--yes" in result.err
    assert len(steward("export").out.splitlines()) == len(CHATS)


@pytest.mark.parametrize(("target", "advice"), [("a", "CONVERSATION/MESSAGE"), ("%_", "matches"), ("z", "two")])
def test_a_target_that_is_unclear_erases_nothing(steward, chats_file, target, advice):
    result = steward("forget", target, "--yes")
    assert result.code == 1 and advice in result.err


def test_a_fact_from_a_note_is_not_found_again(world, server, steward):
    server.answer = finding([("Zanzibar", "fact: me | next home | Zanzibar")])
    world.write("2026-03-10.md", "I decided to move to Zanzibar.\n")
    world.run()
    assert "your own notes: 2026-03-10.md" in steward("forget", "f1", "--yes").out
    server.answer = finding([("Zanzibar", "fact: user | is moving | to Zanzibar")])
    world.run(rebuild=True)
    assert facts.all_facts(world.home) == []


def test_a_folded_turn_leaves_the_digest_and_the_title_and_opens_no_gap(world, server):
    world.set(memory__window_turns=2, memory__fold_turns=2, memory__recall_tokens=0)
    server.will("title", "Moving to Zanzibar")
    world.say("I decided to move to Zanzibar.", *turns(2, 5))
    forget(world, "move to Zanzibar")
    assert traces(world) == []
    assert marks_in(*prompt(world).messages) == marks(2, 5)


def test_a_title_is_kept_unless_it_has_to_do_with_what_goes(world, server, steward):
    steward("chat", stdin=f"/new Zanzibar\n{said(1)}\n{said(2)}\n/forget mark2x --yes")
    assert "Current topic: Zanzibar" in whole(world)
    forget(world, "zanzibar")
    assert traces(world) == []


def test_a_fold_under_way_does_not_store_what_was_forgotten_meanwhile(world, server):
    world.set(memory__mode="summary")
    held = Held(finding([("Zanzibar", "fact: me | next home | Zanzibar")]))
    server.will("condense", held)
    with closing(Chat(world.home)) as chat:
        list(chat.send("I decided to move to Zanzibar."))
        assert held.reached.wait(PATIENCE)
        forget(world, "Zanzibar")
        held.release()
    assert traces(world) == []


def test_a_reply_under_way_goes_with_its_message_and_the_chat_goes_on(world, server):
    server.answer = lossless
    server.will("chat", "Well, Zanzibar is a fine choice.")
    with closing(Chat(world.home)) as chat:
        pieces = chat.send("I decided to move to Zanzibar.")
        next(pieces)
        forget(world, "Zanzibar")
        list(pieces)
        list(chat.send(said(1)))
    assert traces(world) == []
    assert marks_in(*history(world)) == marks(1, 1)


def test_a_task_that_a_message_added_goes_with_it(world, server):
    server.will("chat", "Added.\n@steward add Book the Zanzibar flight")
    world.say("Add a task to book the Zanzibar flight.")
    assert "Zanzibar" in world.read("Steward/Today.md")
    forget(world, "Zanzibar")
    assert traces(world) == []


def test_a_word_takes_its_plural_along(world, server, steward):
    world.say("I keep two Wombats at home.")
    assert steward("forget", "wombat", "--yes").code == 0
    assert steward("export").out == ""


@pytest.mark.parametrize(
    ("typed", "target"),
    [
        ("zoë", "ZOË"),
        ("ОЛЬГА", "ольга"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
        ("Straße", "STRASSE"),
        ("臺灣", "台湾"),
        ("Ｚｏｅ", "zoe"),
    ],
)
def test_any_case_in_any_alphabet(world, server, steward, typed, target):
    world.say(f"About {typed} again.")
    assert steward("forget", target, "--yes").code == 0
    assert steward("export").out == ""


@pytest.mark.parametrize("way", ["command", "page", "new name"])
def test_a_task_is_erased_with_all_that_was_done_to_it(world, steward, way):
    steward("tasks", "add", "Pay the rent")
    steward("tasks", "add", {"command": "Ring Zanzibar"}.get(way, "Ring home"))
    world.run()
    if way == "page":
        world.write("Steward/Today.md", world.read("Steward/Today.md") + "- [ ] Ring [[Zanzibar]] #calls\n")
    elif way == "new name":
        world.edit("Steward/Today.md", "Ring home", "Ring Zanzibar")
    steward("tasks", "defer", "Ring Zanzibar")
    world.run()
    assert "task" in steward("forget", "ZANZIBAR", "--yes").out
    assert traces(world) == []
    assert "Pay the rent" in world.tasks()


def test_a_fact_that_was_deleted_from_the_page_is_reached(world, steward):
    steward("remember", "me | island | Zanzibar")
    world.write("Steward/Facts.md", world.read("Steward/Facts.md").partition("- me")[0])
    assert steward("forget", "zanzibar", "--yes").code == 0
    assert traces(world) == []


@pytest.mark.parametrize("target", ["zanzibar", "trip"])
def test_each_backup_that_holds_the_words_is_named(world, steward, tmp_path, request, target):
    clean = steward("backup").out.strip()
    request.getfixturevalue("chats_file")
    world.later(hours=1)
    holding = [steward("backup", *place).out.strip() for place in ([], [tmp_path / "elsewhere.db"])]
    told = steward("forget", target, "--yes").out
    assert all(name in told for name in holding) and clean not in told
    assert all(name in steward("forget", "zanzibar").err for name in holding)
