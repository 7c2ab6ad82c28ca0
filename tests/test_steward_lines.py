"""`@steward` lines, for endpoints without tools and for templates that ask for them."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.chat.steward_lines import LineReader
from assistant.errors import StewardError
from tests.server import Raw, call, calling, error, event, streamed

PARSER, SHED = "Write the parser", "Paint the shed"


@pytest.fixture
def ids(world):
    world.write("2026-03-10.md", f"- [ ] {PARSER}\n- [ ] {SHED}\n")
    return {text: task.id for text, task in world.tasks().items()}


def test_without_tools_the_model_is_asked_for_lines_and_they_act_in_one_call(world, server, steward, ids):
    world.set(chat__tools=False)
    lines = f"@steward done {ids[PARSER]}\n@steward defer {ids[SHED]} 2026-03-13\n@steward add Call the bank 2026-03-12"
    server.will("chat", streamed(f"Noted.\n\n{lines}", size=3))
    result = steward("ask", "Nothing in these words names a task")
    (request,) = server.asked("chat")
    assert ("tools" in request.body, "@steward done TASK-ID" in request.text) == (False, True)
    assert result.out == "Noted.\n"
    assert result.err.splitlines() == [
        f"· Done: {PARSER}",
        f"· Moved to Friday, Mar 13: {SHED}",
        "· Added: Call the bank (planned for Thursday, Mar 12)",
    ]
    assert world.tasks()[SHED].now.planned == date(2026, 3, 13)
    assert "@steward" not in steward("export").out


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("@steward done z9zz", "no task 'z9zz'"),
        ("@steward done", "no task"),
        ("@steward add", "needs a few words"),
        ("@steward defer ID 2020-01-01", "2020-01-01"),
        ("@steward finish ID", "no tool '@steward finish'"),
        ("@steward done ID is what I would write", "no task"),
    ],
)
def test_a_bad_line_changes_nothing_and_the_model_hears_of_it_next_turn(world, server, ids, line, why):
    before = {text: task.now for text, task in world.tasks().items()}
    server.will("chat", line.replace("ID", ids[SHED]))
    (notice,) = world.say("Go on").notices
    assert notice.startswith("Not changed") and why in notice
    assert {text: task.now for text, task in world.tasks().items()} == before
    world.say("And?")
    assert why in server.asked("chat")[1].last


def test_a_reply_that_breaks_off_changes_nothing(world, server):
    server.will(
        "chat", Raw([event("Noted.\n@steward add Call the bank\n"), 'data: {"error": {"message": "gone"}}\n\n'])
    )
    with pytest.raises(StewardError):
        world.say("Remind me to call the bank")
    assert world.tasks() == {}


def test_a_change_that_comes_both_as_a_call_and_as_a_line_is_made_once(world, server, ids):
    done = call("change_task", task=ids[SHED], status="done")
    server.will("chat", calling(done, text=f"Good.\n@steward done {ids[SHED]}"))
    assert world.say("The shed is painted").notices == [f"Done: {SHED}"]


@pytest.mark.parametrize(
    ("status", "message"),
    [
        (400, "registry.example/library/tiny:1b does not support tools"),
        (500, "tools param requires --jinja flag"),
        (400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'),
        (404, "No endpoints found that support tool use."),
        (400, "Function tools with reasoning_effort are not supported for this model in /v1/chat/completions."),
        (400, "该模型不支持工具调用"),
    ],
)
def test_an_endpoint_that_refuses_tools_gets_lines_from_then_on(world, server, steward, ids, status, message):
    server.will("chat", error(status, message), f"Good.\n@steward done {ids[SHED]}")
    assert world.say("The shed is painted").notices == [f"Done: {SHED}"]
    world.restart()
    world.say("Thanks")
    assert [("tools" in r.body, "@steward done TASK-ID" in r.text) for r in server.asked("chat")] == [
        (True, False),
        (False, True),
        (False, True),
    ]
    assert any("@steward lines" in problem for problem in steward("status", "--json").json["problems"])


def test_the_check_tries_a_call_and_sets_the_way_accordingly(world, server, steward):
    server.will("chat", "OK", "I have no tools.", "OK", calling(call("search", query="test")))
    assert "@steward lines" in steward("status", "--check").out
    result = steward("status", "--check")
    assert (result.code, "It calls tools." in result.out, "@steward lines" in result.out) == (0, True, False)


DONE = ("change_task", {"task": "a2bc", "status": "done"})
ACTING = [
    ("Good.\n\n@steward done a2bc\n", "Good.\n", [DONE]),
    ("好。\n@Steward：add买牛奶", "好。\n", [("add_task", {"text": "买牛奶", "planned": ""})]),
    ("Good.\n- @steward done a2bc\nMore.", "Good.\nMore.", [DONE]),
    ("```py\nx = 1\n```\n**@steward done a2bc**", "```py\nx = 1\n```\n", [DONE]),
    ("Use ```x``` here.\n@steward done a2bc", "Use ```x``` here.\n", [DONE]),
]
ORDINARY = [
    "> @steward done a2bc",
    "So:\n```\n@steward done a2bc\n```\nThat is how.",
    "````md\n```\n@steward done a2bc\n```\n````",
    "- ~~~\n  @steward done a2bc",
    "Code:\n\n    @steward done a2bc",
    "`@steward done a2bc`",
    "I would write @steward done a2bc once it is finished.",
    "@steward lines are hidden from you.",
    "Mail me@steward.example or @st",
    "İİ a <| b and <tool_call> in a sentence\n\n- *it* ->\n1. <",
]


def read(reply, cuts):
    ends, lines = [0, *sorted(cuts), len(reply)], LineReader()
    return "".join(lines.take(reply[ends[n] : ends[n + 1]]) for n in range(len(ends) - 1)) + lines.finish(), lines


@given(case=st.sampled_from(ACTING + [(text, text, []) for text in ORDINARY]), cuts=st.lists(st.integers(0, 60)))
def test_only_a_whole_line_outside_quotes_and_code_acts_wherever_the_stream_is_cut(case, cuts):
    for some in (cuts, range(len(case[0]))):
        shown, lines = read(case[0], some)
        assert (shown, [(call.name, call.parsed()) for call in lines.calls]) == case[1:]


@pytest.mark.parametrize("marker", ["<｜DSML｜tool_calls>", "<||DSML||tool_calls>", "<‖DSML‖invoke>", "\n<tool_call>"])
def test_a_call_that_leaks_into_the_text_is_never_shown(marker):
    reply = f"Let me look.{marker}\n@steward done a2bc"
    for cuts in ([], range(len(reply))):
        shown, lines = read(reply, cuts)
        assert (shown.strip(), lines.has_leaked, lines.calls) == ("Let me look.", True, [])


def test_ordinary_text_is_not_held_back():
    lines = LineReader()
    assert [lines.take(piece) for piece in ["One", " @st", "op\n", "@st", "op"]] == ["One", " @st", "op\n", "", "@stop"]
