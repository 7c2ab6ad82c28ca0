"""Titles, changes of topic, and going back to one."""

from contextlib import closing

import pytest

from assistant.chat.turn import Chat
from assistant.memory.topics import announces_new_topic
from tests.server import error
from tests.talk import history, lossless, marks, marks_in, prompt, said, system, turns, whole


def test_a_topic_gets_its_title_once_after_its_first_exchange(world, server):
    server.will("title", "“Cache design”\nI hope this helps!")
    world.say("How should the cache work?", "And then?")
    assert [request.purpose for request in server.requests] == ["chat", "title", "chat"]
    assert "Current topic: Cache design\n" in server.requests[-1].last


def test_without_a_title_from_the_model_the_first_words_serve(world, server):
    server.will("title", error(401, "bad api key"))
    world.say("How should the cache work?")
    assert "Current topic: How should the cache work?" in whole(world)


def test_new_summarises_the_old_topic_with_its_state(world, server, steward):
    server.will("title", "Caching")
    server.will(
        "condense",
        "[1,3] overview: Choosing a cache for the workers.\n[1] decision: Redis for the cache\n"
        "[3] blocker: Eviction is unclear\n[4] advice: Try LRU first",
    )
    server.will("chat", "Noted.", "Try LRU first.")
    lines = ["I decided on Redis for the workers' cache.", "Eviction is unclear to me.", "/new Thesis", "Chapter two."]
    assert steward("chat", stdin="\n".join(lines)).code == 0
    assert system(world).endswith(
        "### Caching\n- Choosing a cache for the workers.\n- Decided: Redis for the cache\n"
        "- Blocked: Eviction is unclear\n- Steward's advice: Try LRU first"
    )
    assert [message["content"] for message in history(world)] == ["Chapter two.", "Noted."]
    assert "Current topic: Thesis\nToday's other topics: Caching\n" in whole(world)


def test_new_names_a_topic_that_is_still_empty(world, server, steward):
    steward("chat", stdin="/new Thesis\nChapter two.")
    assert "Current topic: Thesis" in whole(world)


def test_the_turn_that_changes_the_subject_opens_the_new_topic(world, server):
    server.answer = lossless
    server.will("chat", "Noted.", "Sure.\n@steward topic Running")
    reply = world.say(*turns(1, 2))
    assert (reply.text.strip(), reply.notices) == ("Sure.", ["A new topic has begun."])
    first, *rest = prompt(world).messages
    assert (marks_in(first), marks_in(*rest)) == (marks(1, 1), marks(2, 2))
    assert "Current topic: Running" in whole(world)


@pytest.mark.parametrize(
    ("text", "announces"),
    [
        ("New topic: my thesis", True),
        ("OK, let's change the subject. What about Rust?", True),
        ("换个话题聊聊论文", True),
        ("我们换个话题吧，论文怎么办", True),
        ("I read about a new topic in class today", False),
        ("导师给的新话题好难", False),
    ],
)
def test_a_change_of_topic_in_the_users_words(text, announces):
    assert announces_new_topic(text) == announces


def test_a_resumed_topic_has_its_turns_again_and_the_other_stays_in_memory(world, server, steward):
    server.answer = lossless
    name = steward("ask", "--json", said(1)).json["conversation"]
    steward("chat", "--new", stdin=said(2))
    listed = steward("chat", stdin="/topics").out.splitlines()
    assert len(listed) == 2 and listed[1] == f"  {name}  2026-03-11  A topic"
    assert steward("chat", stdin=f"/resume {name}").out == "Back to: A topic\n- mark1x\n"
    assert marks_in(*history(world)) == marks(1, 1)
    assert "mark2x" in system(world)


def test_resuming_what_does_not_exist_says_where_to_look(server, steward):
    result = steward("chat", "--resume", "nowhere")
    assert result.code == 1 and "/topics" in result.err


def test_every_one_of_many_topics_keeps_a_line(world, server):
    world.set(memory__mode="buffer", memory__recall_tokens=0)
    with closing(Chat(world.home)) as chat:
        for n in range(1, 21):
            chat.new_topic(f"A rather long title for the topic that came as number {n}")
            list(chat.send(said(n) + " It has many reasons, which take more room than a digest can spare for them"))
    world.set(memory__context_tokens=2400)
    assert marks_in(*prompt(world).messages) == marks(1, 20)
