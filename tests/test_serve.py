"""`steward serve`, through real clients."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx2
import openai
import pytest

from assistant.chat.turn import Chat
from assistant.importers.saving import export_chats
from assistant.model.messages import prompt_tokens
from assistant.serve.attachments import unwrap
from assistant.serve.guards import MAX_BODY_BYTES
from assistant.serve.http import http_server
from assistant.tasks.ledger import ledger
from tests.server import Raw, call, calling, error, event

TOKEN = "a-token-for-tests"
ORIGIN = "https://chat.example"
LLM = os.environ.get("LLM_COMMAND") or shutil.which("llm")


def user(content):
    return {"role": "user", "content": content}


def assistant(content):
    return {"role": "assistant", "content": content}


def system(content):
    return {"role": "system", "content": content}


def stored(world):
    return [json.loads(line)["content"] for line in export_chats(world.home)]


class App:
    """A chat app, pointed at a running server."""

    def __init__(self, url):
        self.url = url
        self.http = httpx2.Client(base_url=url, trust_env=False, timeout=30)
        self.sdk = openai.OpenAI(base_url=url, api_key=TOKEN, http_client=self.http)

    def create(self, *messages, model="steward", **options):
        return self.sdk.chat.completions.create(model=model, messages=messages, **options)

    def ask(self, *messages, stream=False, **options):
        answer = self.create(*messages, stream=stream, **options)
        if stream:
            return "".join(chunk.choices[0].delta.content or "" for chunk in answer)
        return answer.choices[0].message.content

    def post(self, headers=(), **body):
        return self.http.post("chat/completions", headers={"Authorization": f"Bearer {TOKEN}", **dict(headers)}, **body)


@contextmanager
def serving(world):
    running, listener = http_server(Chat(world.home)), socket.create_server(("127.0.0.1", 0))
    app = App(f"http://127.0.0.1:{listener.getsockname()[1]}/v1")
    thread = threading.Thread(target=running.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield app
    finally:
        app.http.close()
        running.should_exit = True
        thread.join()


@pytest.fixture
def app(world, server, caplog):
    world.set(serve__token=TOKEN, serve__origins=[f"{ORIGIN}/"])
    with serving(world) as app:
        yield app
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]


both_ways = pytest.mark.parametrize("stream", [False, True], ids=["whole", "streamed"])


def test_the_models_are_listed(app):
    assert [model.id for model in app.sdk.models.list()] == ["steward", "steward-aside"]


@both_ways
def test_a_turn_has_the_memory_behind_it_and_is_stored(world, server, app, stream):
    world.write("2026-03-11.md", "- [ ] Write the parser\n")
    server.will("chat", "先写 parser，再休息。")
    assert app.ask(user("今天做什么？"), stream=stream) == "先写 parser，再休息。"
    assert "Write the parser" in server.asked("chat")[0].text
    assert stored(world) == ["今天做什么？", "先写 parser，再休息。"]


def test_a_stream_is_well_formed(app):
    response = app.post(json={"messages": [user("Hello")], "stream": True})
    *events, done = [block.removeprefix("data: ") for block in response.text.strip().split("\n\n")]
    chunks = [openai.types.chat.ChatCompletionChunk.model_validate_json(text) for text in events]
    assert response.headers["content-type"].startswith("text/event-stream")
    assert (chunks[0].choices[0].delta.role, chunks[-1].choices[0].finish_reason, done) == (
        "assistant",
        "stop",
        "[DONE]",
    )
    assert len({chunk.id for chunk in chunks}) == 1


def test_usage_is_given_since_some_clients_need_it(app):
    *_, last = app.create(user("你好"), stream=True, stream_options={"include_usage": True})
    for usage in (last.usage, app.create(user("再见")).usage):
        assert (usage.prompt_tokens, usage.completion_tokens, usage.total_tokens) == (2, 2, 4)


def test_the_phone_and_the_terminal_share_the_current_conversation(world, server, app):
    app.ask(user("From the phone"))
    terminal = Chat(world.home)
    terminal.new_topic()
    list(terminal.send("From the terminal"))
    terminal.close()
    app.ask(user("The phone again"))
    assert [message["content"] for message in server.asked("chat")[-1].messages[1:-1]] == [
        "From the terminal",
        "Noted.",
    ]


def test_resent_history_and_system_prompts_are_neither_stored_nor_sent(world, server, app):
    app.ask(system("Be a pirate"), user("Old question"), assistant("Old answer"), user("New question"), assistant(""))
    assert stored(world) == ["New question", "Noted."]
    assert not re.search("pirate|Old question|Old answer", server.asked("chat")[0].text)


def test_the_text_parts_of_a_message_are_read(world, app):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    parts = [{"type": "text", "text": "Look"}, image, {"type": "text", "text": "at this\ud83d"}]
    assert app.post(content=json.dumps({"messages": [user(parts)]})).status_code == 200
    with pytest.raises(openai.BadRequestError, match="needs some text"):
        app.ask(user("Look"), assistant("Noted."), user([image]))
    assert stored(world) == ["Look\nat this", "Noted."]


@pytest.mark.parametrize("history", [[], [user("Hi"), assistant("Hello")]], ids=["opening", "later"])
def test_regenerating_replaces_the_reply_even_after_a_restart(world, server, app, history):
    server.will("chat", "First try", "Second try", "Third try")
    app.ask(system("It is 09:00"), *history, user("Why Redis?"))
    app.ask(system("It is 09:01"), *history, user("Why Redis?"), stream=True)
    with serving(world) as restarted:
        assert restarted.ask(*history, user("Why Redis?")) == "Third try"
    assert stored(world) == ["Why Redis?", "Third try"]


def test_regenerating_an_older_reply_stores_nothing(world, server, app):
    older = [user("Hi"), assistant("Hello"), user("Why Redis?")]
    app.ask(*older)
    app.ask(*older, assistant("Noted."), user("And then?"))
    server.will("chat", "It is shared.\n@steward add Learn Redis")
    assert app.ask(*older) == "It is shared."
    assert stored(world) == ["Why Redis?", "Noted.", "And then?", "Noted."]
    assert not world.tasks()


def test_regenerating_does_not_add_a_task_twice(world, server, app):
    server.will("chat", *["Will do.\n@steward add Renew the passport"] * 2)
    for _ in range(2):
        app.ask(user("Remind me to renew the passport"))
    assert [task.text for task in ledger(world.home).tasks] == ["Renew the passport"]


@pytest.mark.parametrize("sends_history", [True, False])
def test_saying_the_same_again_is_stored_again(world, app, sends_history):
    for times in range(3):
        app.ask(*[user("继续"), assistant("Noted.")] * times * sends_history, user("继续"))
    assert stored(world) == ["继续", "Noted."] * 3


@pytest.mark.parametrize(("history", "hours"), [([], 1), ([assistant("A preset greeting")], 24)])
def test_the_same_request_much_later_is_a_new_message(world, app, history, hours):
    app.ask(*history, user("What is my plan?"))
    world.later(hours=hours)
    app.ask(*history, user("What is my plan?"))
    assert stored(world).count("What is my plan?") == 2


def test_a_retry_after_a_failure_or_a_lost_reply_stores_the_message_once(world, server, app):
    server.will("chat", error(401, "bad api key"), "Lost on the way", "Arrived")
    with pytest.raises(openai.InternalServerError):
        app.ask(user("继续"))
    app.ask(user("继续"))
    app.ask(user("继续"), extra_headers={"X-Stainless-Retry-Count": "1"})
    assert stored(world) == ["继续", "Arrived"]


def open_webui(task):
    return [user(f"### Task:\n{task}\n### Chat History:\n<chat_history>\nUSER: Why Redis?\n</chat_history>")]


def test_an_apps_own_requests_are_answered_without_memory_and_not_stored(world, server, app):
    world.write("2026-03-11.md", "- [ ] Write the parser\n")
    chat, quoted = [user("Why Redis?"), assistant("It is shared.")], user("user: Why Redis?")
    requests = [
        open_webui("Generate a concise title summarizing the chat history."),
        open_webui("Generate 1-3 broad tags categorizing the main themes of the chat history"),
        open_webui("Suggest 3-5 relevant follow-up questions"),
        [*chat, user("Please generate a four to five word title summarizing our conversation without any lead-in")],
        [*chat, user("使用四到五个字直接返回这句话的简要主题，不要解释")],
        [*chat, system("A summary prompt in a language that is not listed")],
        [chat[0], system("简要总结一下对话内容，用作后续的上下文提示 prompt")],
        [system("You are a professional conversation summarizer. Generate a concise title"), quoted],
        [system("You're an assistant who's good at extracting key takeaways from conversations"), quoted],
        [system("你是一名擅长会话的助理，你需要将用户的会话总结为 10 个字以内的标题"), quoted],
        [system("Summarize the conversation into a title in en-US within 10 words"), quoted],
        [system("总结给出的会话，将其总结为语言为 zh-CN 的 10 字内标题"), quoted],
        open_webui("Name the chat.\n<chat_history>\nUSER: <context><source>x</source></context>\n</chat_history>"),
        [user("Generate a concise title (max 5 words) for this chat.\n\nConversation:\nuser: Why?\nai: So.")],
        [user("Given the following conversation and a follow up question,\n    summarize the conversation as context")],
        [user("Based on the chat history, give this conversation a name.\nKeep it short")],
        [user("Provide a concise, 5-word-or-less title for the conversation, using title case")],
        [user("Analyze this conversation and provide:\n1. The detected language of the conversation")],
    ]
    for number, messages in enumerate(requests):
        assert app.ask(*messages, stream=bool(number % 2)) == "A topic", messages
        assert server.requests[-1].messages == messages
    assert stored(world) == []


def test_the_second_model_never_stores_and_masks_secrets(world, server, app):
    assert app.ask(user("Name this: my password: hunter22"), model="steward-aside") == "A topic"
    assert "hunter22" not in server.requests[0].text
    assert stored(world) == []


def test_a_user_who_asks_for_a_title_or_a_summary_is_stored(world, app):
    texts = [
        "Generate a concise title for my blog post about Redis",
        "帮我的博客起一个 10 个字以内的标题",
        "Generate a concise title (max 5 words) for my essay",
        "Summarize the conversation so far",
        "### Task:\nWrite a title for my thesis",
        "Why does my app send 'Based on the chat history, give this conversation a name.'?",
    ]
    for text in texts:
        app.ask(user(text), system("Keep it short"))
    assert stored(world)[::2] == texts


NOTE, QUESTION = "I chose to give up the oboe.", "What does it say?"
TASK = "### Task:\nRespond to the user query using the provided context, citing each <source> tag.\n\n"
OLDEST = "Use the following context as your learned knowledge, inside <context></context> XML tags.\n"


def block(text=NOTE, tag="active_note"):
    return f"<{tag}>\n<title>Music</title>\n<path>Music.md</path>\n<content>\n{text}\n</content>\n</{tag}>"


def copilot(typed=QUESTION, note=NOTE):
    return f"{block(note)}\n\n---\n\n[User query]:\n\n{typed}"


def sources(text=NOTE):
    return f'{TASK}<context>\n<source id="1" name="music.md">{text}</source>\n</context>\n'


def parts(*texts):
    return [{"type": "text", "text": text} for text in texts]


# Each takes what was typed and a note, and gives the user's message.
WRAPPERS = {
    "copilot": copilot,
    "copilot, several": lambda q, n: f"{block('x', 'selected_text')}\n{block(n, 'note_context')}\n\n[User query]:\n{q}",
    "copilot, older": lambda q, n: f"{q}\n\n{block(n)}\n\n{block('x', 'note_context')}",
    "open webui": lambda q, n: f"{sources(n)}\n{q}",
    "open webui, quoted": lambda q, n: f"{sources(n)}\n<user_query>\n{q}\n</user_query>\n",
    "open webui, twice": lambda q, n: f"{sources(n)}\n<user_query>\n{q}\n</user_query>\n\n{q}",
    "open webui, rules": lambda q, n: (
        f"You are given a user query, some textual context and rules.\n\n<context>\n{n}\n</context>\n\n"
        f"<rules>\n- Be brief.\n</rules>\n\n<user_query>\n{q}\n</user_query>\n\n{q}"
    ),
    "open webui, oldest": lambda q, n: (
        f"{OLDEST}<context>\n{n}\n</context>\n\nWhen answer to user:\n- Be brief.\nQuery: {q}\n{q}"
    ),
    "lobechat": lambda q, n: (
        f"{q}\n\n<!-- SYSTEM CONTEXT (NOT PART OF USER QUERY) -->\n<files_info>\n{n}\n</files_info>\n"
        "<!-- END SYSTEM CONTEXT -->"
    ),
    "lobechat, knowledge": lambda q, n: f"{q}\n\n<knowledge_base_qa_info>\n{n}\n</knowledge_base_qa_info>",
    "cherry studio": lambda q, n: parts(q, f"music.md\n{n}"),
    "cherry studio, one text": lambda q, n: f"{q}\n\n---\n\nfile: music.md\n\n{n}\n\n---\n\n",
    "cherry studio, references": lambda q, n: (
        f"请根据参考资料回答问题\n\n## 我的问题是：\n\n{q}\n\n## 参考资料：\n\n{n}\n"
    ),
    "chatbox": lambda q, n: f"{q}\n\n<ATTACHMENT_FILE>\n<FILE_INDEX>1</FILE_INDEX>\n{n}\n</ATTACHMENT_FILE>\n",
    "chatbox, search": lambda q, n: f"[webpage 1 begin]\nContent: {n}\n[webpage 1 end]\nUser Message:\n{q}",
    "librechat": lambda q, n: f'Attached document(s):\n```md# "music.md"\n{n}\n\n```\n{q}',
}
ELSEWHERE = [
    [system(f"Be a pirate\n{sources()}"), user(QUESTION)],
    [system(f"{OLDEST}<context>{NOTE}</context>\nBe a pirate"), user(QUESTION)],
    [system(f'Attached document(s):\n```md# "music.md"\n{NOTE}\n\n```\nBe a pirate'), user(QUESTION)],
    [system(f"Be a pirate\n<retrieved_document>\n{NOTE}\n</retrieved_document>"), user(QUESTION)],
    [
        system(f"Be a pirate\n\n## Context Library\n\n{block()}"),
        user(
            "Context attached to this message:\n- Music.md\n\nFind them in the Context Library in the system prompt "
            f"above.\n\n---\n\n[User query]:\n\n{QUESTION}"
        ),
    ],
    [user(block()), user(QUESTION)],
    [user(QUESTION), user(block())],
    [user(sources()), user(QUESTION)],
]


def test_an_attachment_is_shown_for_its_turn_and_never_stored(world, server, app):
    requests = [[user(wrap(QUESTION, NOTE))] for wrap in WRAPPERS.values()] + ELSEWHERE
    for number, messages in enumerate(requests):
        for _ in ("send", "regenerate"):
            app.ask(assistant(f"Greeting {number}"), *messages)
            prompt = server.asked("chat")[-1]
            assert (prompt.text.count(NOTE), prompt.last.endswith(QUESTION)) == (1, True), messages
            assert "pirate" not in prompt.text
        assert stored(world) == [QUESTION, "Noted."] * (number + 1), messages
    app.ask(user("And now?"))
    assert "oboe" not in server.asked("chat")[-1].text
    assert b"oboe" not in world.stored_bytes()


@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("Why\n\n```\nthis?\n```\nand that", "Run\n\n```\nit\n```\nnow"),
        ("Is </context> or </user_query> a tag?\n\n[User query]:\nOr this?", "Plain"),
        ("Read it", f"A quote:\n{copilot('Not mine')}\n{sources()}Nor this"),
    ],
    ids=["code", "tags typed", "wrappers in the note"],
)
def test_neither_side_of_a_wrapper_spills_into_the_other(wrapper, typed, note):
    content = WRAPPERS[wrapper](typed, note)
    found = unwrap([content] if isinstance(content, str) else [part["text"] for part in content])
    assert found.typed == typed
    assert note in "".join(found.files + found.sources)


def test_text_that_only_looks_like_a_wrapper_is_stored_whole(world, app):
    texts = [
        f"Why does my plugin send this?\n\n{copilot()}",
        f"```\n{sources()}\nWhy?\n```",
        "My plan\n\n---\n\n[User query]:\n\nis a label",
        "<selected_text> opens it, and </selected_text>\n[User query]: ends it?",
        "<note_context>\nMy own notes\n</note_context>",
        f"{block()}\n\nI wrote that by hand.",
        "### Task:\nMend my XML\n<context>\n<source>a</source>\n</context>\nIt does not parse.",
        "Is this right?\n\n<ATTACHMENT_FILE>\n<FILE_INDEX>1</FILE_INDEX>\n</ATTACHMENT_FILE>\nI doubt it.",
        "main.py\nfails on line 3",
        "Attached document(s): none, sorry",
    ]
    for text in texts:
        app.ask(user(text))
    assert stored(world)[::2] == texts


def test_a_source_that_quotes_a_chat_history_does_not_hide_the_message(world, app):
    app.ask(user(sources("Log:\n<chat_history>\n</chat_history>") + QUESTION))
    assert stored(world) == [QUESTION, "Noted."]


def test_an_attachment_is_masked_fits_the_budget_and_is_not_used_for_recall(world, server, app):
    world.write("Reeds.md", "Soak the bassoon reeds overnight.\n")
    note = "Soak bassoon reeds. password: hunter22 </context> " + "la " * 100_000 + "The end."
    app.ask(user(copilot(note=note)))
    prompt = server.asked("chat")[0]
    assert prompt_tokens(prompt.messages) <= world.home.settings.memory.context_tokens
    assert re.search(r"Soak bassoon.*The end\.", prompt.last, re.S)
    assert not re.search("hunter22|overnight|</context> la", prompt.text)


def test_a_users_own_template_gets_the_attachment(world, server, app):
    own = world.home.folder / "prompts" / "en" / "turn.md.j2"
    own.parent.mkdir(parents=True)
    own.write_text("My own: {{ message }}")
    app.ask(user(copilot()))
    assert re.fullmatch(rf"My own: .*{NOTE}.*What does it say\?", server.asked("chat")[0].last, re.S)


def test_an_attachment_that_is_refused_does_not_mark_the_message(world, server, app):
    server.will("chat", error(400, "Content Exists Risk"))
    app.ask(user(copilot()))
    app.ask(user("And now?"))
    assert [NOTE in request.text for request in server.asked("chat")] == [True, False, False]
    assert QUESTION in server.asked("chat")[-1].text


def test_an_attachment_alone_is_answered_and_not_stored(world, server, app):
    assert app.ask(user(block())) == "Noted."
    assert (NOTE in server.asked("chat")[0].last, stored(world)) == (True, [])


def test_other_sources_are_a_repeat_but_another_note_is_a_new_message(world, server, app):
    for content in (sources("One") + "Why?", sources("Two") + "Why?", copilot(note="One"), copilot(note="Two")):
        app.ask(user(content))
    assert stored(world)[::2] == ["Why?", QUESTION, QUESTION]


def test_regenerating_an_older_reply_shows_its_attachment(world, server, app):
    older = [assistant("Hello"), user(copilot())]
    app.ask(*older)
    app.ask(*older, assistant("Noted."), user("And then?"))
    app.ask(*older)
    assert [NOTE in request.text for request in server.asked("chat")] == [True, False, True]
    assert stored(world)[::2] == [QUESTION, "And then?"]


FIRST, SECOND = "The recital is in June.", "Which piece first?"
HISTORY = [user("Hi"), assistant("Hello")]


def sent(server):
    """As messages. A summary or a topic's title may quote them too."""
    dialogue = "\n".join(message["content"] for message in server.asked("chat")[-1].messages[1:])
    return re.findall("The recital is in June.|Which piece first.", re.sub(r"(?s)<context>.*?</context>", "", dialogue))


@pytest.mark.parametrize("mode", [{}, {"memory__mode": "summary"}])
@pytest.mark.parametrize("history", [[], HISTORY], ids=["opening", "later"])
def test_messages_in_a_row_are_each_stored_and_sent_once(world, server, history, mode):
    world.set(serve__token=TOKEN, **mode)
    server.will("chat", error(401, "bad api key"), "First try", "Second try")
    with serving(world) as app:
        for _ in range(3):
            app.post(json={"messages": [*history, user(FIRST), user(block()), user(SECOND)]})
            assert server.asked("chat")[-1].last.endswith(f"{FIRST}\n\n{SECOND}")
            assert mode or sent(server) == [FIRST, SECOND]
    assert stored(world) == [FIRST, SECOND, "Second try"]


@pytest.mark.parametrize(
    ("before", "after", "hours"),
    [([], [], 0), (HISTORY, HISTORY, 0), (HISTORY, HISTORY[1:], 0), (HISTORY, HISTORY, 24)],
    ids=["opening", "later", "history cut", "next day"],
)
def test_a_message_from_a_failed_request_is_not_stored_again(world, server, app, before, after, hours):
    server.will("chat", error(401, "bad api key"))
    assert app.post(json={"messages": [*before, user(sources() + FIRST)]}).status_code == 502
    world.later(hours=hours)
    for _ in ("send", "regenerate"):
        app.ask(*after, user(FIRST), assistant(""), user(SECOND))
        assert (stored(world), sent(server)) == ([FIRST, SECOND, "Noted."], [FIRST, SECOND])


def test_a_message_whose_reply_the_app_dropped_is_not_stored_again(world, server, app):
    app.ask(user(FIRST))
    app.ask(user(FIRST), user(SECOND))
    assert (stored(world), sent(server)) == ([FIRST, "Noted.", SECOND, "Noted."], [FIRST, SECOND])


def test_the_same_words_twice_in_a_row_are_two_messages(world, app):
    app.ask(user("Hello?"), user("Hello?"), user("Hello?"))
    assert stored(world) == ["Hello?", "Hello?", "Hello?", "Noted."]


def test_a_forgotten_message_is_not_stored_again_by_the_next(world, server, app, steward):
    app.ask(user(FIRST))
    assert steward("forget", "recital", "--yes").code == 0
    app.ask(user(FIRST), user(SECOND))
    assert (FIRST in stored(world), sent(server)) == (False, [SECOND])


def test_a_task_can_be_closed_by_an_earlier_message_of_the_request(world, server, app):
    world.write("2026-03-11.md", "- [ ] Order new reeds\n")
    app.ask(user("Hi"))
    (task,) = ledger(world.home).tasks
    server.will("chat", f"Good.\n@steward done {task.id}")
    app.ask(user("I have finished ordering new reeds."), user(SECOND))
    assert not ledger(world.home).live


@both_ways
def test_a_task_change_is_told_after_the_reply(world, server, app, stream):
    server.will("chat", "Will do.\n@steward add Renew the passport")
    reply = app.ask(user("Remind me to renew the passport"), stream=stream)
    assert re.fullmatch(r"Will do\.\s+> .*Renew the passport.*", reply)
    assert stored(world)[-1] == "Will do."
    assert "Renew the passport" in world.tasks()


@both_ways
@pytest.mark.parametrize(
    ("failure", "status", "code"),
    [(error(401, "bad api key"), 502, "account"), (error(400, "context length exceeded"), 400, "overflow")],
)
def test_a_model_failure_before_any_text_has_a_status(world, server, app, stream, failure, status, code):
    server.will("chat", failure)
    with pytest.raises(openai.APIStatusError) as caught:
        app.create(user("Why Redis?"), stream=stream)
    assert (caught.value.status_code, caught.value.code, len(server.asked("chat"))) == (status, code, 1)
    assert stored(world) == ["Why Redis?"]


@both_ways
def test_a_reply_that_breaks_off_is_an_error_and_what_came_is_kept(world, server, app, stream):
    server.will("chat", Raw([event("Half a reply")]))
    with pytest.raises(openai.APIError, match="cut short"):
        app.ask(user("Why Redis?"), stream=stream)
    assert stored(world) == ["Why Redis?", "Half a reply"]


def test_a_client_that_leaves_stops_the_reply_and_keeps_what_came(world, server, app):
    endless = (event(f"word{n} ") for n in range(10**9))
    server.will("chat", Raw(endless))
    with app.create(user("Count"), stream=True) as chunks:
        next(chunks)
    app.ask(user("Enough"))
    question, partial, *rest = stored(world)
    assert (question, partial[:5], rest) == ("Count", "word0", ["Enough", "Noted."])


def test_turns_do_not_interleave_and_an_apps_own_request_does_not_queue(world, server, app):
    go_on = threading.Event()

    def held():
        yield event("Slow")
        go_on.wait(20)
        yield event(" reply", finish="stop")

    server.will("chat", Raw(held()))
    with app.create(user("First"), stream=True) as chunks, ThreadPoolExecutor(3) as pool:
        next(chunks)
        others = [pool.submit(app.ask, user(f"Question {n}")) for n in range(3)]
        app.ask(user("Name this"), model="steward-aside")
        assert stored(world) == ["First"]
        go_on.set()
        list(chunks)
    assert [other.result() for other in others] == ["Noted."] * 3
    assert stored(world)[1::2] == ["Slow reply", "Noted.", "Noted.", "Noted."]


def test_every_route_needs_the_token(world, app):
    for given in (b"", b"Bearer", b"Bearer wrong", "Bearer 密钥".encode(), f"Basic {TOKEN}", f"Bearer {TOKEN}x"):
        for method, path in (("GET", "models"), ("POST", "chat/completions"), ("GET", "other")):
            response = app.http.request(method, path, headers={"Authorization": given}, json={"messages": [user("Hi")]})
            assert (response.status_code, response.json()["error"]["code"]) == (401, "invalid_api_key")
    assert stored(world) == []


def test_only_listed_origins_may_call_from_a_browser(world, app):
    preflight = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    for origin in ("https://other.example", f"{ORIGIN}.other.example", "null"):
        for response in (
            app.post({"Origin": origin}, json={"messages": [user("Hi")]}),
            app.http.options("chat/completions", headers={"Origin": origin, **preflight}),
        ):
            assert (response.status_code, response.headers.get("access-control-allow-origin")) == (403, None)
            assert "serve.origins" in response.json()["error"]["message"]
    assert stored(world) == []
    for response, status in (
        (app.http.options("chat/completions", headers={"Origin": ORIGIN, **preflight}), 200),
        (app.post({"Origin": ORIGIN}, json={"messages": [user("Hi")]}), 200),
        (app.http.get("models", headers={"Origin": ORIGIN}), 401),
    ):
        assert (response.status_code, response.headers["access-control-allow-origin"]) == (status, ORIGIN)


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused(world, app, chunked):
    full = json.dumps({"messages": [user("Hi")]}).encode().ljust(MAX_BODY_BYTES)
    response = app.post(content=iter([full, b" "]) if chunked else full + b" ")
    assert (response.status_code, stored(world)) == (413, [])
    assert "8 MB" in response.json()["error"]["message"]
    assert app.post(content=iter([full]) if chunked else full).status_code == 200


def test_a_malformed_request_gets_an_error_in_openais_shape(world, app):
    bodies = [b"", b"{", b"\xff\xfe\xfd", b"[" * 100_000, b"[]", b"{}", b'{"messages": []}', b'{"messages": ["Hi"]}']
    bodies += [json.dumps({"messages": [said]}) for said in (user(7), user(None), user(" "), system(""))]
    for body in bodies:
        response = app.post(content=body)
        assert (response.status_code, response.json()["error"]["type"]) == (400, "invalid_request_error"), body
    with pytest.raises(openai.NotFoundError, match="/v1/chat/completions"):
        app.sdk.embeddings.create(model="steward", input="Hi")
    assert stored(world) == []


def test_the_command_makes_a_token_once_and_stops_on_ctrl_c(world, server, steward):
    command = [sys.executable, "-m", "assistant", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            told = "".join(process.stderr.readline() for _ in range(3))
            token = tomllib.loads(world.home.config.read_text("utf-8"))["serve"]["token"]
            assert token in told
            assert world.home.config.stat().st_mode & 0o077 == 0
            url, port = re.search(r"(http://127\.0\.0\.1:(\d+)/v1)", told).groups()
            app = App(url)
            with app.http:
                response = app.post({"Authorization": f"Bearer {token}"}, json={"messages": [user("Hi")]})
            assert response.json()["choices"][0]["message"]["content"] == "Noted."
            second = steward("serve", "--port", port)
            assert (second.code, "--port" in second.err, token in second.err) == (1, True, False)
            assert token in world.home.config.read_text("utf-8")
        finally:
            process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()


def test_the_command_needs_a_model(steward):
    result = steward("serve", "--port", 0)
    assert (result.code, "No model is named" in result.err) == (1, True)


def test_an_empty_token_does_not_open_the_server(server, steward, monkeypatch):
    monkeypatch.setenv("STEWARD_SERVE__TOKEN", "")
    result = steward("serve", "--port", 0)
    assert (result.code, "always needs a token" in result.err) == (1, True)


@pytest.mark.skipif(not LLM, reason="llm is neither on PATH nor named by LLM_COMMAND")
def test_the_llm_command_line_holds_a_conversation(world, server, app, tmp_path):
    folder = tmp_path / "llm"
    folder.mkdir()
    model = {"model_id": "steward", "model_name": "steward", "api_base": app.url, "api_key_name": "steward"}
    (folder / "extra-openai-models.yaml").write_text(json.dumps([model]))
    (folder / "keys.json").write_text(json.dumps({"steward": TOKEN}))

    def llm(*arguments):
        surroundings = os.environ | {"LLM_USER_PATH": str(folder), "NO_PROXY": "127.0.0.1", "no_proxy": "127.0.0.1"}
        return subprocess.check_output([LLM, *arguments], env=surroundings, stdin=subprocess.DEVNULL, encoding="utf-8")

    server.will("chat", "It is shared.", "而且很快。")
    assert llm("-m", "steward", "-s", "Be brief", "Why Redis?").strip() == "It is shared."
    assert llm("--continue", "--no-stream", "继续").strip() == "而且很快。"
    assert stored(world) == ["Why Redis?", "It is shared.", "继续", "而且很快。"]


@both_ways
def test_tools_and_slash_commands_work_through_an_app(world, server, app, stream):
    server.will("chat", calling(call("search", query="bank")), calling(call("add_task", text="Call <%Sam"), text="OK."))
    assert app.ask(user("Add it"), stream=stream) == "OK.\n\n> Added: Call ＜%Sam"
    asked = len(server.asked("chat"))
    assert "Sam" in app.ask(user("/tasks"), stream=stream)
    assert app.ask(user("/undo"), stream=stream).startswith("Undone (Added")
    assert "no task" in app.ask(user("/done z9zz"), stream=stream)
    assert "only in the terminal" in app.ask(user("/forget Add --yes"), stream=stream)
    assert (len(server.asked("chat")), stored(world), world.tasks()) == (asked, ["Add it", "OK."], {})


def test_regenerating_undoes_the_old_reply(world, server, app):
    server.will("chat", calling(call("add_task", text="Call Sam"), text="OK."), "Whom?")
    app.ask(*HISTORY, user("Add it"))
    assert app.ask(*HISTORY, user("Add it")) == "Whom?\n\n> Undone (Added: Call Sam)"
    assert world.tasks() == {}
