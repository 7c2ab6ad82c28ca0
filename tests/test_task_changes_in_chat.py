"""The model proposes changes inside its reply; code decides."""

import re
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.chat.steward_lines import MOST_CHANGES, Proposals
from assistant.errors import StewardError
from assistant.tasks.ledger import ledger
from tests.server import Raw, event, streamed

PARSER, SHED, RESUME, PASSPORT = "Write the parser", "Paint the shed", "更新个人简历", "换发护照"


@pytest.fixture
def tasks(world):
    world.write("2026-03-10.md", "".join(f"- [ ] {text}\n" for text in (PARSER, SHED, RESUME, PASSPORT)))


def proposing(action, text, rest=""):
    """A reply that takes the task's id from the prompt."""

    def reply(request):
        id = re.search(rf"^- (\w+) {text}", request.last, re.M)[1]
        return streamed(f"Noted.\n@steward {action} {id} {rest}", size=3)

    return reply


def standing(world):
    return {text: task.now for text, task in world.tasks().items()}


def test_a_change_is_made_in_one_call_shown_kept_out_of_the_text_and_undone(world, server, steward, tasks):
    server.will("chat", proposing("done", PARSER))
    result = steward("ask", "做完了")
    assert (result.out, result.err) == ("Noted.\n", f"· Done: {PARSER}\n")
    assert [request.purpose for request in server.requests if request.purpose != "title"] == ["chat"]
    assert "tools" not in server.requests[0].body
    assert f"[x] {PARSER}" in world.read("Steward/Today.md")
    assert "conversation" in world.tasks()[PARSER].as_json()["sources"][-1]
    assert "@steward" not in steward("export").out
    steward("chat", stdin="/undo\n")
    assert f"[ ] {PARSER}" in world.read("Steward/Today.md")


def test_adding_and_dropping(world, server, tasks):
    server.will("chat", proposing("drop", SHED, "\n@steward add Call the bank 2026-03-13"))
    reply = world.say("Forget the shed, and remind me to call the bank on Friday.")
    assert reply.notices == [f"Dropped: {SHED}", "Added: Call the bank"]
    assert world.tasks()["Call the bank"].now.planned == date(2026, 3, 13)


@pytest.mark.parametrize(
    ("message", "proposed", "day"),
    [
        ("挪到周五", "2026-03-14", 13),
        ("Move the shed to Friday", "", 13),
        ("I am away on Friday, so put the shed off", "2026-03-16", 16),
        ("Move the parser to Friday, and the shed some days further", "2026-03-17", 17),
        ("Put the shed off", "", 12),
    ],
)
def test_the_day_that_the_user_moves_a_task_to_beats_the_models(world, server, tasks, message, proposed, day):
    server.will("chat", proposing("defer", SHED, proposed))
    world.say(message)
    assert world.tasks()[SHED].now.planned == date(2026, 3, day)


@pytest.mark.parametrize(
    ("message", "text", "closes"),
    [
        ("The parser is done, the shed is not.", PARSER, True),
        ("The parser is done, the shed is not.", SHED, False),
        ("Got the parser working. I haven't touched the shed.", PARSER, True),
        ("Finished the parser, it wasn't hard. What next?", PARSER, True),
        ("I didn't sleep, but the parser is finished.", PARSER, True),
        ("简历还没改，护照拿到手了。", PASSPORT, True),
        ("简历还没改，护照拿到手了。", RESUME, False),
        ("简历快做完了", RESUME, False),
        ("简历改了一半", RESUME, False),
        ("I'll finish the parser tomorrow", PARSER, False),
        ("Sent Dana the parser, she hasn't replied yet", PARSER, True),
        ("简历改完了吗", RESUME, False),
        ("The parser is almost done.", PARSER, False),
        ("I believed the parser was done, but two cases still fail.", PARSER, False),
        ("Is the parser done?", PARSER, False),
        ("If the parser is done by noon, I may go out.", PARSER, False),
        ("I finished painting the shed.", PARSER, False),
    ],
)
def test_a_task_is_not_closed_against_the_users_own_words(world, server, tasks, message, text, closes):
    server.will("chat", proposing("done", text))
    (notice,) = world.say(message).notices
    assert (world.tasks()[text].status == "done") == closes
    assert closes or f"/done {world.tasks()[text].id}" in notice


@pytest.mark.parametrize(
    ("reply", "why"),
    [
        ("@steward done z9zz", "no task 'z9zz'"),
        ("@steward done", "no task"),
        ("@steward add", "needs a few words"),
        ("@steward add Call the bank 2026-02-30", "not a day"),
        (proposing("defer", SHED, "2026-13-45"), "not a day"),
        (proposing("defer", SHED, "2020-01-01"), "in the past"),
        (proposing("finish", SHED), "'finish' is not a change"),
    ],
)
def test_a_bad_proposal_is_reported_and_changes_nothing(world, server, tasks, reply, why):
    before = standing(world)
    server.will("chat", reply)
    answer = world.say("Go on")
    assert "@steward" not in answer.text
    assert [why in notice and notice.startswith("Not changed") for notice in answer.notices] == [True]
    assert standing(world) == before


def test_a_reply_that_breaks_off_changes_nothing(world, server):
    server.will("chat", Raw([event("Noted.\n@steward add Call the ba"), 'data: {"error": {"message": "gone"}}\n\n']))
    with pytest.raises(StewardError):
        world.say("Remind me to call the bank")
    assert world.tasks() == {}


def test_a_flood_of_changes_is_cut_short_and_the_user_is_told(world, server):
    server.will("chat", "".join(f"@steward add Chore {n}\n" for n in range(MOST_CHANGES + 2)))
    assert "2 more" in world.say("Add my chores").notices[-1]
    assert len(ledger(world.home).tasks) == MOST_CHANGES


def test_a_dormant_task_is_in_the_prompt_only_when_the_user_names_it(world, server):
    world.write("2026-03-01.md", "- [ ] Descale the kettle\n")
    for day in range(2, 11):
        world.write(f"2026-03-{day:02}.md", "".join(f"- [ ] Chore {day}{n}\n" for n in range(5)))
    server.will("chat", "Hello.", proposing("done", "Descale the kettle"))
    assert world.tasks()["Descale the kettle"].status == "dormant"
    world.say("Good morning", "I finally descaled the kettle")
    assert "kettle" not in server.asked("chat")[0].last
    assert world.tasks()["Descale the kettle"].status == "done"


REPLIES = [
    ("Good.\n\n@steward done a2bc\n", "Good.\n", [("done", "a2bc")]),
    ("好。 @Steward：add买牛奶", "好。", [("add", "买牛奶")]),
    ("Good.\r\n- `@steward drop a2bc`\r\nMore.", "Good.\r\nMore.", [("drop", "a2bc")]),
    ("Good.\n```text\n@steward done a2bc\n```", "Good.\n", [("done", "a2bc")]),
    ("```py\nx = 1\n```\n**@steward done a2bc**", "```py\nx = 1\n```\n", [("done", "a2bc")]),
    ("@steward done a2bc @steward drop b3cd", "", [("done", "a2bc"), ("drop", "b3cd")]),
    *((text, text, []) for text in ("Mail me@steward.example or @st", "İİ ask @steward about\n\n- *it* ->", "a\n```")),
]


@pytest.mark.parametrize(("reply", "shown", "lines"), REPLIES)
@given(cuts=st.lists(st.integers(0, 60)))
def test_proposals_are_taken_out_wherever_the_stream_is_cut(reply, shown, lines, cuts):
    ends = [0, *sorted(cuts), len(reply)]
    proposals = Proposals()
    pieces = (reply[ends[n] : ends[n + 1]] for n in range(len(ends) - 1))
    assert ("".join(proposals.take_out(pieces)), proposals.lines) == (shown, lines)


def test_ordinary_text_is_not_held_back():
    assert list(Proposals().take_out(["One", " two", " @st", "op"])) == ["One", " two", " @stop"]


@pytest.mark.parametrize(
    ("message", "drops"),
    [("Don't drop the parser, I need it", False), ("What next?", False), ("Can we drop the parser?", True)],
)
def test_a_task_is_not_dropped_against_the_users_own_words(world, server, tasks, message, drops):
    server.will("chat", proposing("drop", PARSER))
    world.say(message)
    assert (world.tasks()[PARSER].status == "dropped") == drops


def test_only_what_was_spoken_of_is_added(world, server):
    server.will("chat", "You could learn Haskell.\n@steward add Learn Haskell", "Added.\n@steward add Learn Haskell")
    assert "you did not ask" in world.say("Hello").notices[0]
    assert world.say("Yes, add that").notices == ["Added: Learn Haskell"]
