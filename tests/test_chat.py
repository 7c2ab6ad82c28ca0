"""One turn, and the commands around it."""

from contextlib import closing

import pytest
from rich.console import Console

from assistant.chat.commands import COMMANDS
from assistant.chat.turn import Chat
from assistant.cli.screen import as_markdown
from assistant.memory import facts
from tests.server import Raw, error, event, faithful
from tests.talk import history


def told(world):
    return [message["content"] for message in history(world)]


def test_each_piped_line_is_a_turn_and_a_failure_costs_only_its_own(world, server, steward):
    server.will("chat", "One.", error(401, "bad api key"), "Three.")
    result = steward("chat", stdin="first\n\nsecond\nthird\n/quit\nfourth\n")
    assert (result.code, result.out, result.err.count("\n")) == (75, "One.\nThree.\n", 1)
    assert told(world) == ["first", "One.", "second\n\nthird", "Three."]


def test_a_stopped_reply_keeps_what_came(world, server):
    server.will("chat", "First, read the paper.\n@steward add Never seen")
    with closing(Chat(world.home)) as chat, closing(chat.send("What now?")) as pieces:
        came = next(pieces)
    assert told(world) == ["What now?", came.text.strip()]
    assert world.tasks() == {}


def test_a_reply_that_breaks_off_keeps_what_came(world, server, steward):
    server.will("chat", Raw([event("First, read")]))
    result = steward("ask", "What now?")
    assert (result.code, result.out) == (75, "First, read\n")
    assert told(world) == ["What now?", "First, read"]


def test_a_reply_stays_with_its_message_when_two_terminals_overlap(world, server):
    server.will("chat", "The slow answer.", "The quick answer.")
    with closing(Chat(world.home)) as chat:
        pieces = chat.send("slow")
        next(pieces)
        world.say("quick")
        list(pieces)
    assert told(world) == ["slow", "The slow answer.", "quick", "The quick answer."]


def test_a_reply_belongs_to_the_day_of_its_message(world, server, steward):
    world.at("2026-03-12T03:59")
    server.will("chat", "Sleep on the flamegraph.")
    with closing(Chat(world.home)) as chat:
        pieces = chat.send("Still up")
        next(pieces)
        world.later(minutes=2)
        list(pieces)
    assert steward("search", "flamegraph", "--json").json[0]["day"] == "2026-03-11"


def moderated(request):
    return error(400, "Content Exists Risk") if "touchy" in request.text else faithful(request)


def test_a_refused_message_is_kept_but_gets_no_later_prompt_refused(world, server, steward):
    server.answer = moderated
    assert steward("ask", "I decided on the touchy parser design").code == 75
    sent = len(server.requests)
    assert steward("chat", stdin="Which parser design?\n/new\nAnd the parser design?").code == 0
    world.later(days=1)
    assert (steward("run").code, steward("ask", "What was the parser design?").out) == (0, "Noted.\n")
    assert not any("touchy" in request.text for request in server.requests[sent:])
    assert "I decided on the touchy parser design" in steward("export").out


def test_a_refused_note_costs_the_reply_its_memory_and_not_the_message(world, server):
    server.answer = moderated
    world.write("2026-03-11.md", "I read a touchy history.\n")
    reply = world.say("What next?")
    assert (reply.text, "this reply had none" in reply.notices[0]) == ("Noted.", True)
    assert history(world)[0]["content"] == "What next?"


def test_reasoning_with_no_opening_tag_is_not_stored(world, server):
    server.will("chat", "Let me see.</think>\nHello.")
    world.say("Hi")
    assert told(world) == ["Hi", "Hello."]


@pytest.mark.parametrize(("day", "planned"), [("", "12"), (" next monday", "16"), (" 周五", "13")])
def test_a_task_to_defer_may_be_named_by_several_words(world, steward, day, planned):
    steward("chat", stdin=f"/add Read the Redis docs\n／defer the Redis docs{day}")
    assert steward("tasks", "--json").json[0]["planned"] == f"2026-03-{planned}"


def test_retry_replaces_the_reply_only_once_a_new_one_has_begun(world, server, steward):
    server.will("chat", "Weak.", error(401, "bad api key"), "Better.")
    steward("chat", stdin="Explain\n/retry")
    assert told(world) == ["Explain", "Weak."]
    assert steward("chat", stdin="/retry").out == "Better.\n"
    assert told(world) == ["Explain", "Better."]
    assert "Weak." not in server.asked("chat")[-1].text


def test_check_shows_a_contradiction_with_a_fact_that_only_the_question_names(world, server, steward):
    facts.remember(world.home, "Atlas | database | TiDB")
    server.will("chat", "It runs on MySQL.")
    server.will("check", "[1] contradiction: says MySQL\n[7] contradiction: no such fact", "none", "Looks good!")
    result = steward("chat", stdin="What is behind Atlas?\n/check\n/check\n/check")
    assert result.out.splitlines()[1:] == [
        "May contradict a known fact: Atlas · database: TiDB — says MySQL",
        "No contradiction with known facts was found.",
    ]
    assert "no verdict" in result.err


def test_every_reply_can_be_checked_and_a_failed_check_costs_no_reply(world, server):
    world.set(memory__check_replies=True)
    assert world.say("Hello").notices == server.asked("check") == []
    facts.remember(world.home, "me | city | Rome")
    server.will("check", "[1] contradiction: says Paris", error(401, "bad api key"))
    assert world.say("Where am I?").notices == ["May contradict a known fact: me · city: Rome — says Paris"]
    reply = world.say("And now?")
    assert reply.text == "Noted." and "not checked" in reply.notices[0]


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("/context", "history"),
        ("/remember me | city | Rome", "Remembered: me · city: Rome"),
        ("/search flamegraph", "The flamegraph is flat."),
        ("/sea nowhere", "None."),
        ("/forget flamegraph", "Nothing was erased."),
        ("/usage", "2026-03-11 chat"),
        ("/re", "/read, /reopen, /remember"),
        ("/hlep", "Try /help"),
        ("/search", "/search QUERY"),
    ],
)
def test_a_command_is_answered_without_the_model(world, server, steward, line, shown):
    world.say("The flamegraph is flat.")
    calls = len(server.requests)
    result = steward("chat", stdin=line)
    assert shown in result.out + result.err
    assert len(server.requests) == calls


@pytest.mark.parametrize("language", ["en", "zh"])
def test_help_lists_every_command(world, steward, language):
    world.set(language=language)
    assert [line.split()[0] for line in steward("chat", stdin="/help").out.splitlines()] == [f"/{n}" for n in COMMANDS]


def test_a_path_is_a_message_and_not_a_command(server, steward):
    assert steward("chat", stdin="/usr/bin is missing").out == "Noted.\n"


def test_markdown_keeps_angle_brackets_and_line_ends():
    console = Console(width=40, color_system=None)
    with console.capture() as drawn:
        console.print(as_markdown("Use **List<String>**\n第二行\n\n<div>\ninside\n</div>"))
    assert [line.strip() for line in drawn.get().splitlines()] == [
        "Use List<String>",
        "第二行",
        "",
        "<div>",
        "inside",
        "</div>",
    ]
