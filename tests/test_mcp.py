"""`steward mcp`, through the SDK's own client, over stdio."""

import json
import subprocess
import sys
from contextlib import contextmanager
from datetime import datetime
from functools import partial

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

SECRET = "sk-Abcdefghijklmnop0123456789"


def arguments(world):
    return ["-m", "assistant", "mcp", "--home", str(world.folder)]


@contextmanager
def connected(world):
    """Yields the tools, and a function that calls one."""
    client = Client(StdioServerParameters(command=sys.executable, args=arguments(world)), read_timeout_seconds=60)
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(client):
        tools = portal.call(client.list_tools).tools
        yield tools, lambda name, /, **given: portal.call(partial(client.call_tool, name, given))


def data(result):
    assert not result.is_error, result.content
    return json.loads(result.content[0].text)


@pytest.fixture
def world(world):
    """The server is another process, which reads the real clock."""
    world.now = datetime.now(world.zone)
    # Half a day away, so that the day does not end during a test.
    world.set(day_starts_at=f"{(world.now.hour + 12) % 24:02}:00")
    return world


def test_the_tools_answer_as_the_commands_do_from_the_vault_as_it_is_now(world, steward):
    today = world.home.today()
    with connected(world) as (tools, call):
        assert {tool.name: tool.annotations.read_only_hint for tool in tools} == {
            **dict.fromkeys(["context", "search", "summaries", "tasks", "read", "list_tasks"], True),
            **dict.fromkeys(["plan", "remember", "add_task", "change_task", "save_note"], False),
            **dict.fromkeys(["answer_proposal", "set_limits", "review"], False),
        }
        assert all(tool.description for tool in tools)
        assert data(call("tasks")) == []
        world.write(
            f"{today}.md", "I decided to keep the 缓存 in Redis.\n\n- [ ] Write the parser\n- [x] Read chapter 3\n"
        )
        assert [task["text"] for task in data(call("tasks"))] == ["Write the parser"]
        for result, command in [
            (call("tasks", all=True), ["tasks", "--all"]),
            (call("plan"), ["plan"]),
            (call("search", query="缓存", budget=200), ["search", "缓存", "--budget", 200]),
            (call("summaries", period="today"), ["show", "today"]),
        ]:
            assert f"{today}" in result.content[0].text
            assert data(result) == steward(*command, "--json").json
        fact = data(call("remember", text="I | mentor | Dr Wu"))
        assert steward("facts", "--json").json == [fact]
        assert "Dr Wu" in world.read("Steward/Facts.md")
        context = data(call("context", text="Who is my mentor?"))
        assert context.keys() == steward("context", "--json").json.keys()
        assert "Dr Wu" in context["messages"][0]["content"]
        assert steward("export").out == ""


def test_read_only_tools_write_nothing_and_the_others_can_be_undone(world, server, steward):
    world.write("Locks.md", "- [ ] Read about gap locks\n")
    world.write("Private/Pay.md", "I earn 4100.\n")
    with connected(world) as (tools, call):
        files, needed = world.files(), {"search": {"query": "locks"}, "read": {"name": "Locks"}}
        for tool in (tool for tool in tools if tool.annotations.read_only_hint):
            assert data(call(tool.name, **needed.get(tool.name, {}))) is not None
        assert (world.files(), server.requests) == (files, [])

        assert data(call("read", name="Pay"))["text"] == "I earn 4100."
        world.set(vault__exclude=["Private"])
        assert call("read", name="Pay").is_error

        added = data(call("add_task", text="Call Sam", due="tomorrow"))
        assert data(call("change_task", task=added["id"], status="done"))["status"] == "done"
        assert data(call("save_note", title="Gaps", text="They stop phantoms."))["path"] == "Steward/Notes/Gaps.md"
    assert "Saved" in steward("undo").out and "Done: Call Sam" in steward("undo").out


def test_secrets_are_masked_and_failures_are_explained(world, server):
    world.write(f"{world.home.today()}.md", f"I decided to rotate {SECRET} today.\n\n- [ ] Rotate {SECRET}\n")
    world.say(f'I decided to rotate the "password": "hunter22" and {SECRET}')
    with connected(world) as (_, call):
        for result in [
            call("context", text="rotate"),
            call("search", query="rotate"),
            call("summaries", period="today"),
            call("tasks"),
            call("plan"),
            call("remember", text=f"I must rotate {SECRET}"),
        ]:
            shown = json.dumps(data(result))
            assert "otate" in shown and SECRET not in shown and "hunter22" not in shown
        for result, hint in [
            (call("summaries", period="the other day"), "yesterday"),
            (call("remember", text=" "), "subject | relation | value"),
            (call("search", query="rotate", budget=0), "budget"),
            (call("search"), "query"),
        ]:
            assert result.is_error and hint in result.content[0].text
        world.vault.rename(world.vault.with_name("unplugged"))
        result = call("tasks")
        assert len(data(result)) == 1
        assert "out of date" in result.content[1].text


def test_stdout_holds_only_the_protocol_and_the_server_ends_with_its_input(world):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "older", "version": "1"}}
    with subprocess.Popen(
        [sys.executable, *arguments(world)], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:

        def send(**message):
            process.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
            process.stdin.flush()
            return json.loads(process.stdout.readline())["result"] if "id" in message else None

        assert send(id=1, method="initialize", params=hello)["serverInfo"]["name"] == "steward"
        send(method="notifications/initialized")
        assert send(id=2, method="tools/call", params={"name": "tasks"})["content"] == [{"type": "text", "text": "[]"}]
        assert process.communicate()[0] == b""
    assert process.returncode == 0
