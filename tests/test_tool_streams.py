"""Tool calls as each provider streams them, and what each wants back."""

import json

import pytest

from assistant.chat.events import Text
from assistant.chat.tools import described
from assistant.chat.turn import Chat
from assistant.errors import StewardError
from assistant.model.messages import tool_tokens
from tests.server import Raw, call, calling, event

FIRST, SECOND = call("add_task", text="买 {牛奶}"), call("add_task", text="Call Sam")
A, B = FIRST["arguments"], SECOND["arguments"]


def part(index=None, id=None, name=None, arguments=None, **more):
    return {"function": {"name": name, "arguments": arguments}, **more} | {
        key: value for key, value in (("index", index), ("id", id)) if value is not None
    }


SHAPES = {
    "openai and kimi": [
        part(0, "a", "add_task", ""),
        part(0, arguments=A[:12]),
        part(0, arguments=A[12:]),
        part(1, "b", "add_task", B),
    ],
    "interleaved": [
        part(0, "a", "add_task", A[:5]),
        part(1, "b", "add_task", B[:5]),
        part(0, arguments=A[5:]),
        part(1, arguments=B[5:]),
    ],
    "glm": [[part(0, "a", "add_task", A), part(1, "b", "add_task", B)]],
    "qwen": [
        part(0, "a", "add_task", A[:5]),
        part(0, "", None, A[5:]),
        part(1, "b", "add_task", B),
        part(1, "", None, ""),
    ],
    "gemini": [part(None, "", "add_task", A), part(None, "", "add_task", B)],
    "ollama": [part(0, "a", "add_task", A), part(0, "b", "add_task", json.loads(B))],
    "counted from one": [part(1, "a", "add_task", A), part(2, "b", "add_task", B)],
    "all repeated": [part(0, "a", "add_task", A[:5]), part(0, "a", "add_task", A[5:]), part(1, "a", "add_task", B)],
    "no index": [
        part(None, "a", "add_task", A[:5]),
        part(arguments=A[5:]),
        part(None, "b", "add_task"),
        part(arguments=B),
    ],
}


def stream(parts, finish="stop"):
    chunks = [event(tool_calls=some if isinstance(some, list) else [some], role="assistant") for some in parts]
    return Raw([*chunks, *([event(finish=finish), "data: [DONE]\n\n"] if finish else [])])


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_two_calls_and_a_result_for_each(world, server, shape):
    server.will("chat", stream(SHAPES[shape]), "Both added.")
    reply = world.say("Add them")
    assert (reply.text, reply.notices) == ("Both added.", ["Added: 买 {牛奶}", "Added: Call Sam"])
    *_, said, first, second = server.asked("chat")[1].messages
    assert [sent["function"] for sent in said["tool_calls"]] == [FIRST, SECOND]
    assert [sent["id"] for sent in said["tool_calls"]] == [first["tool_call_id"], second["tool_call_id"]]
    assert "" != first["tool_call_id"] != second["tool_call_id"]


def test_a_reply_that_is_not_streamed_has_calls_too(world, server):
    message = {"content": "Added.", "tool_calls": [{"id": "a", "function": FIRST}, {"id": "b", "function": SECOND}]}
    body = json.dumps({"choices": [{"message": message, "finish_reason": "tool_calls"}]})
    server.will("chat", Raw([body], content_type="application/json"))
    assert len(world.say("Add them").notices) == 2


@pytest.mark.parametrize("finish", ["length", None])
def test_a_reply_that_is_cut_off_runs_nothing(world, server, finish):
    server.will("chat", stream([part(0, "a", "add_task", A), part(1, "b", "add_task", B[:9])], finish))
    with pytest.raises(StewardError):
        world.say("Add them")
    assert world.tasks() == {}


def test_a_reply_that_the_user_stops_runs_nothing(world, server):
    server.will("chat", calling(FIRST, text="Adding."))
    events = Chat(world.home).send("Add it")
    assert next(events) == Text("Adding.")
    events.close()
    assert world.tasks() == {}


def test_reasoning_and_signatures_go_back_within_the_turn_only(world, server):
    signature = {"google": {"thought_signature": "c2lnbg=="}}
    thinking = [event(reasoning_content="I should "), event(reasoning_content="look.")]
    looking = stream([part(0, "a", "search", '{"query": "x"}', extra_content=signature)])
    server.will("chat", "Hello.", Raw([*thinking, *looking.chunks]), "Nothing.", "Bye.")
    assert world.say("Hello", "Look it up").text == "Nothing."
    world.say("Bye")
    _, _, second_round, next_turn = server.asked("chat")
    replies = [message for message in second_round.messages if message["role"] == "assistant"]
    assert [reply["reasoning_content"] for reply in replies] == ["", "I should look."]
    assert replies[1]["tool_calls"][0]["extra_content"] == signature
    assert all(set(message) == {"role", "content"} for message in next_turn.messages)


def test_deepseek_gets_the_reasoning_field_in_every_reply(world, server):
    world.set(chat__provider="deepseek")
    world.say("Hello", "Again")
    assert [m.get("reasoning_content") for m in server.asked("chat")[1].messages] == [None, None, "", None]


def test_a_leaked_call_is_asked_for_again(world, server):
    server.will("chat", 'Sure.<｜DSML｜tool_calls><｜DSML｜invoke name="add_task">', calling(SECOND, text="Added."))
    reply = world.say("Add it")
    assert (reply.text, reply.notices) == ("Sure.\n\nAdded.", ["Added: Call Sam"])
    assert "did not run" in server.asked("chat")[1].last


def test_the_list_is_small_flat_and_the_same_in_every_request(world, server):
    server.will("chat", calling(call("list_tasks")), "None.")
    world.say("What is open?")
    world.set(language="zh")
    world.say("你好")
    assert len({json.dumps(request.body["tools"]) for request in server.asked("chat")}) == 1
    assert not any("tool_choice" in request.body for request in server.requests)
    assert not any("tools" in request.body for request in server.requests if request.purpose != "chat")
    assert tool_tokens(described()) <= 900
    shapes = [shape for tool in described() for shape in tool["function"]["parameters"]["properties"].values()]
    assert all(set(shape) <= {"type", "enum"} and shape["type"] in ("string", "integer", "boolean") for shape in shapes)
