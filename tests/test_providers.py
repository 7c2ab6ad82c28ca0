"""What providers really send, replayed from a server on loopback through the real client."""

import json
import socket
import threading
from itertools import repeat

import pytest

from assistant.model.failures import ModelFailure, from_error
from assistant.settings import PROVIDERS
from assistant.store import usage
from assistant.sync.problems import problems
from tests.server import Raw, error, event, faithful, streamed

KEY = "k3y-of-the-user"


def ask(world, text="Hello", role="chat"):
    return world.home.model(role).complete([{"role": "user", "content": text}], "chat" if role == "chat" else "notes")


def failure_of(world, **options):
    with pytest.raises(ModelFailure) as caught:
        ask(world, **options)
    return caught.value


def whole(body, content_type="application/json", status=200):
    return Raw([body if isinstance(body, str) else json.dumps(body)], status, content_type, {"Retry-After": "0"})


def data(**fields):
    return f"data: {json.dumps(fields)}\n\n"


def calls(world):
    return [row[3:] for row in usage.since(world.home.db, world.home.today())]


def write_days(world, count=2):
    for n in range(count):
        world.write(f"2026-03-{2 + n:02}.md", f"I decided to try the design numbered {n}0 for the cache.\n")


PRESETS = {
    "deepseek": {"max_tokens": 4096, "thinking": {"type": "disabled"}},
    "glm": {"max_tokens": 4096, "reasoning_effort": "low"},
    "openai": {"max_completion_tokens": 4096},
    "kimi": {"max_completion_tokens": 4096, "reasoning_effort": "low"},
    "qwen": {"max_tokens": 4096, "enable_thinking": False},
    "openrouter": {"max_tokens": 4096},
    "ollama": {"max_tokens": 4096, "reasoning_effort": "none"},
    "llama.cpp": {"max_tokens": 4096},
}
LOW = {"reasoning_effort": "low"}
CHAT_FIELDS = {"deepseek": LOW, "glm": LOW, "kimi": LOW, "ollama": {"reasoning_effort": "none"}}


def special_fields(request):
    return {k: v for k, v in request.body.items() if k not in ("model", "messages", "stream", "stream_options")}


@pytest.mark.parametrize("provider", PROVIDERS)
def test_a_preset_sends_its_own_fields_and_no_temperature_tools_or_json_mode(world, server, provider):
    world.set(chat__provider=provider, chat__api_key=KEY)
    assert world.home.settings.endpoint("summary").settings.address == server.url
    ask(world)
    ask(world, role="summary")
    assert list(map(special_fields, server.requests)) == [CHAT_FIELDS.get(provider, {}), PRESETS[provider]]
    assert {request.headers["authorization"] for request in server.requests} == {f"Bearer {KEY}"}


def test_extra_fields_replace_the_presets_and_may_name_the_output_cap(world, server):
    world.set(chat__provider="deepseek", summary__extra={"max_completion_tokens": 900})
    ask(world, role="summary")
    assert special_fields(server.requests[0]) == {"max_completion_tokens": 900}


@pytest.mark.parametrize("extra", [{}, {"reasoning_effort": "max"}])
def test_extra_fields_replace_the_presets_in_a_chat(world, server, extra):
    world.set(chat__provider="kimi", chat__extra=extra)
    ask(world)
    assert special_fields(server.requests[0]) == extra


@pytest.mark.parametrize(
    ("provider", "model", "fields"),
    [
        ("glm", "GLM-4.7-Flash", [{}, {}]),
        ("glm", "glm-5", [{}, {}]),
        ("glm", "glm-5.3", [LOW, LOW]),
        ("kimi", "kimi-k2.6", [{}, {}]),
        ("kimi", "kimi-k3.1-pro", [LOW, LOW]),
        ("qwen", "qwen3-32b-thinking-2507", [{}, {}]),
    ],
)
def test_a_model_is_sent_no_switch_that_it_lacks(world, provider, model, fields):
    world.set(chat__provider=provider, chat__model=model)
    assert [world.home.settings.endpoint(role).extra for role in ("chat", "summary")] == fields


@pytest.mark.parametrize(
    ("url", "provider"),
    [
        *((preset["base_url"], name) for name, preset in PROVIDERS.items()),
        ("https://API.deepseek.com:443/v1/", "deepseek"),
        ("https://api.z.ai/api/coding/paas/v4", "glm"),
        ("https://dashscope-intl.aliyuncs.com/compatible-mode/v1", "qwen"),
        ("http://[::1]:11434/v1", "ollama"),
        ("https://api.openai.com.relay.example/v1", ""),
        ("https://relay.example/api.openai.com", ""),
    ],
)
def test_a_base_url_alone_tells_the_provider(world, url, provider):
    world.set(chat__base_url=url, chat__model="any")
    endpoint = world.home.settings.endpoint("chat")
    assert (endpoint.provider, endpoint.extra) == (provider, CHAT_FIELDS.get(provider, {}))


def test_stream_options_are_not_sent_once_streaming_is_turned_off(world, server):
    world.set(chat__extra={"stream": False})
    server.answer = whole({"choices": [{"message": {"content": "Fine."}, "finish_reason": "stop"}]})
    assert ask(world) == "Fine."
    assert "stream_options" not in server.requests[0].body


def test_with_no_key_the_one_in_the_environment_is_not_sent(world, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    ask(world)
    assert KEY not in str(server.requests[0].headers)


def test_a_system_message_comes_only_first_and_a_user_message_last(world, server):
    write_days(world)
    world.run()
    world.say("One thing.", "Another thing.")
    for request in server.requests:
        roles = [message["role"] for message in request.messages]
        assert set(roles[1:]) <= {"user", "assistant"}
        assert roles[-1] == "user"


def test_a_lone_surrogate_does_not_stop_a_message(world, server):
    assert ask(world, "half an emoji \ud83d here") == "Noted."


REPLIES = {
    "reasoning_content": Raw([event(reasoning_content="Hmm."), event("Fine."), event(finish="stop")]),
    "reasoning": Raw([event("", reasoning="Hmm.", reasoning_details=[{}]), event("Fine.", "stop")]),
    "think tags cut across chunks": streamed("\n<think>Hmm.\nWell.</think>\n\nFine.", size=2),
    "think tag opened by the template": streamed("Hmm.\n[1] decision: no\n</think>\n\nFine."),
    "keep-alives": Raw([": keep-alive\n\n", "\n", event("Fine."), ": OPENROUTER PROCESSING\n\n", event(finish="stop")]),
    "chunks with no choice": Raw([data(choices=[]), event("Fine.", "stop"), data(choices=None)]),
    "blank lines, then no stream": whole(
        '\n\n{"choices": [{"message": {"content": "Fine."}, "finish_reason": "stop"}]}'
    ),
}


@pytest.mark.parametrize("case", REPLIES)
def test_only_the_answer_is_taken_from_a_reply(world, server, case):
    server.answer = REPLIES[case]
    assert ask(world) == "Fine."


def test_think_tags_that_an_answer_speaks_of_are_kept(world, server):
    server.answer = text = "Qwen wraps it so:\n<think>\nreasons\n</think>\nand then answers."
    assert ask(world) == text


BAD = "invalid_request_error"
FAILURES = {
    "no text": (streamed(""), "empty"),
    "only spaces": (streamed("   \n  "), "empty"),
    "think tag never closed": (streamed("<think>Hmm, well"), "empty"),
    "stream cut": (Raw([event("Half a")]), "empty"),
    "body shorter than declared": (Raw([event("Half a")], headers={"Content-Length": "9000"}), "empty"),
    "deepseek out of resources": (streamed("Half a", "insufficient_system_resource"), "empty"),
    "deepseek aborted": (streamed("Half a", "aborted"), "empty"),
    "glm network_error": (streamed("Half a", "network_error"), "empty"),
    "openrouter finish error": (streamed("Half a", "error"), "empty"),
    "reasoning used up the cap": (Raw([event(reasoning_content="Hmm."), event(finish="length")]), "garbled"),
    "endless loop": (Raw(repeat(event("again and again, "))), "garbled"),
    "finish content_filter": (streamed("Half a", "content_filter"), "moderation"),
    "glm finish sensitive": (streamed("Half a", "sensitive"), "moderation"),
    "deepseek moderation": (error(400, "Content Exists Risk", code=BAD), "moderation"),
    "glm moderation": (error(400, "不安全", code="1301"), "moderation"),
    "kimi moderation": (error(400, "Considered high risk", type="content_filter"), "moderation"),
    "qwen moderation": (error(400, "Inappropriate", code="data_inspection_failed"), "moderation"),
    "openrouter moderation": (error(403, "Your input was flagged", code=403), "moderation"),
    "glm finish overflow": (streamed("", "model_context_window_exceeded"), "overflow"),
    "deepseek overflow": (error(400, "This model's maximum context length is 8192", code=BAD), "overflow"),
    "glm overflow": (error(400, "超长", code=1261), "overflow"),
    "openai overflow": (error(400, "Too many", code="context_length_exceeded"), "overflow"),
    "kimi overflow": (error(400, "Your request exceeded model token limit", type=BAD), "overflow"),
    "kimi input overflow": (error(400, "Input token length too long", type=BAD), "overflow"),
    "qwen overflow": (error(400, "Range of input length should be [1, 30720]", code="InvalidParameter"), "overflow"),
    "llama.cpp overflow": (error(500, "Too large", type="exceed_context_size_error"), "overflow"),
    "bad key": (error(401, "Authentication Fails"), "account"),
    "deepseek balance": (error(402, "Insufficient Balance"), "account"),
    "glm balance": (error(429, "请充值", code="1113"), "account"),
    "openai balance": (error(429, "See your plan", code="insufficient_quota"), "account"),
    "kimi balance": (error(429, "Suspended", type="exceeded_current_quota_error"), "account"),
    "kimi balance as 403": (error(403, "Suspended"), "account"),
    "qwen balance": (error(400, "Access denied", code="Arrearage"), "account"),
    "glm unknown model": (error(400, "模型不存在", code="1211"), "account"),
    "no credit, under 200": (whole({"error": {"message": "Top up", "code": 402}}), "account"),
    "bare error body, under 200": (whole({"code": "Arrearage", "message": "Access denied"}), "account"),
    "error event after text": (Raw([event("Half a"), data(error={"message": "Model down", "code": 502})]), "down"),
    "blank body, under 200": (whole("\n\n\n"), "down"),
    "html, under 200": (whole("<html>Log in to this network</html>", "text/html"), "down"),
    "broken event": (Raw(["data: {not json\n\n"]), "down"),
    "glm bad field": (error(400, "参数非法", code="1214"), "rejected"),
    "deepseek bad parameter": (error(422, "Invalid Parameters"), "rejected"),
}


@pytest.mark.parametrize("case", FAILURES)
def test_a_failure_is_told_apart_and_not_repeated_at_once(world, server, case):
    server.answer, cause = FAILURES[case]
    failure = failure_of(world)
    assert (failure.cause, len(server.requests), str(failure).count("\n")) == (cause, 1, 0)


PASSING = {
    "rate limit": error(429, "Token limit per minute reached for this API key", type="rate_limit_reached_error"),
    "glm overload": error(429, "访问量过大", code="1305"),
    "overload": error(503, "Server Overloaded"),
    "gateway page": whole("<html>\n504 Gateway Time-out\n</html>", "text/html", 504),
}


@pytest.mark.parametrize("case", PASSING)
def test_a_passing_fault_gets_three_tries(world, server, case):
    server.will("chat", PASSING[case], PASSING[case], "Fine.")
    assert ask(world) == "Fine."
    server.answer = PASSING[case]
    assert (failure_of(world).cause, len(server.requests)) == ("down", 6)


QUOTA = "You exceeded your current quota; see your billing details."
NO_QUOTA = error(429, QUOTA, code="insufficient_quota")


def google(message, quota="RequestsPerMinute", status=429):
    fields = {"code": 429, "message": message, "status": "RESOURCE_EXHAUSTED", "details": [{"quotaId": quota}]}
    return whole([{"error": fields}], status=status)


BUSY, NO_MONEY, SPENT = ("down", 3, "busy"), ("account", 1, "Top up"), ("account", 1, "allowance is spent")
BY_PROVIDER = {
    "quota words from qwen": ("qwen", NO_QUOTA, BUSY),
    "quota words from openai": ("openai", NO_QUOTA, NO_MONEY),
    "quota words from a relay": ("", NO_QUOTA, NO_MONEY),
    "quota words and a wait": ("", error(429, f"{QUOTA} Please retry in 2ms."), BUSY),
    "qwen through a relay": ("openai", error(429, "See help.aliyun.com", code="insufficient_quota"), BUSY),
    "qwen free tier": ("qwen", error(429, "Free allocated quota exceeded.", code="insufficient_quota"), SPENT),
    "qwen debt": ("qwen", error(400, "Access denied", code="Arrearage"), NO_MONEY),
    "gemini by the minute": ("", google(QUOTA), BUSY),
    "gemini by the day": ("", google(f"{QUOTA} Please retry in 48s.", "RequestsPerDayPerModel"), SPENT),
    "gemini by the day, nearly over": ("", google("Please retry in 0.002s.", "RequestsPerDayPerModel"), BUSY),
    "gemini under 200": ("", google(f"{QUOTA} Please retry in 0.002s.", status=200), BUSY),
    "kimi by the day": ("kimi", error(429, "Reached organization TPD rate limit"), SPENT),
    "kimi balance": ("kimi", error(429, QUOTA, type="exceeded_current_quota_error"), NO_MONEY),
    "a count that looks like a code": ("kimi", error(429, "TPM rate limit, current: 1113, limit: 1308"), BUSY),
    "a rate limit under 200": ("", whole({"error": {"message": "Token limit", "code": "rate_limit_exceeded"}}), BUSY),
    "glm locked": ("glm", error(429, "已锁定", code="1121"), ("account", 1, "locked")),
    "glm plan expired": ("glm", error(429, "已到期", code="1309"), ("account", 1, "Renew")),
    "glm model not in the plan": ("", error(429, "未开放", code=1311), ("account", 1, "another model")),
    **{f"glm {code}": ("glm", error(429, "已达上限", code=code), SPENT) for code in ("1304", "1308", "1310")},
    "glm quoted by a relay": ("", error(429, json.dumps({"error": {"code": "1308"}}), code=429), SPENT),
    "glm rate": ("glm", error(429, "并发过高", code="1302"), BUSY),
}


@pytest.mark.parametrize("case", BY_PROVIDER)
def test_an_error_is_read_as_its_provider_means_it(world, server, case):
    provider, server.answer, (cause, tries, advice) = BY_PROVIDER[case]
    world.set(chat__provider=provider)
    failure = failure_of(world)
    assert (failure.cause, len(server.requests)) == (cause, tries)
    assert advice in str(failure) and "'message'" not in str(failure)


def test_the_host_says_who_answered_even_when_another_preset_is_named(world):
    world.set(chat__provider="openai", chat__base_url=PROVIDERS["qwen"]["base_url"])
    assert from_error(world.home.settings.endpoint("chat"), 429, {"code": "insufficient_quota"}).cause == "down"


def test_a_spent_allowance_ends_a_runs_calls_and_says_so(world, server, steward):
    write_days(world, 4)
    server.answer = BY_PROVIDER["glm 1308"][1]
    result = steward("run")
    assert (result.code, len(server.requests)) == (75, 1)
    assert "allowance is spent" in result.err and "allowance is spent" in problems(world.home)[0]


NOON = "Wed, 11 Mar 2026 12:00:00 GMT"


@pytest.mark.parametrize(
    ("headers", "text", "seconds"),
    [
        ({"retry-after": "7"}, "", 7),
        ({"retry-after": "1.5"}, "", 1.5),
        ({"retry-after-ms": "250", "retry-after": "1"}, "", 0.25),
        ({"retry-after": "Wed, 11 Mar 2026 12:00:09 GMT", "date": NOON}, "", 9),
        ({"retry-after": "Wed Mar 11 12:00:04 2026", "date": NOON}, "", 4),
        ({"retry-after": "Wed, 11 Mar 2026 13:00:00 GMT", "date": NOON}, "", None),
        ({"retry-after": "Sat, 01 Jan 2000 00:00:00 GMT"}, "", 0),
        *(({"retry-after": nonsense}, "", 0.5) for nonsense in ("soon", "-3", "nan", "²")),
        ({"retry-after": "0"}, "Please retry in 8.25s.", 8.25),
        ({}, "Please try again in 120ms.", 0.12),
        ({}, "please try again after 3 seconds", 3),
        ({}, '{"retryDelay": "14s"}', 14),
        ({}, "Please try again in 1m5s.", None),
        ({}, "Try again in 2 steps.", 0.5),
    ],
)
def test_a_stated_wait_is_kept_when_it_is_short(world, server, headers, text, seconds):
    assert from_error(world.home.settings.endpoint("chat"), 429, {"message": text}, headers).retry_after == seconds


def test_a_long_retry_after_is_not_waited_for(world, server):
    server.answer = Raw(["{}"], 429, "application/json", {"Retry-After": "600"})
    assert (failure_of(world).cause, len(server.requests)) == ("down", 1)


@pytest.mark.parametrize(
    ("chunk", "status", "content_type"),
    [(": keep-alive\n\n", 200, "text/event-stream"), ("\n", 200, "application/json"), ("\n", 503, "application/json")],
)
def test_keep_alives_that_never_end_meet_the_deadline(world, server, chunk, status, content_type):
    world.set(chat__timeout=0.1)
    server.answer = Raw(repeat(chunk), status, content_type)
    assert "did not finish within 0.1 s" in str(failure_of(world))


def test_silence_meets_the_deadline(world, server):
    world.set(chat__timeout=0.1)
    over = threading.Event()
    server.answer = Raw(event("Half a") for waits in (False, True) if not waits or over.wait(30))
    assert "did not finish" in str(failure_of(world))
    over.set()


def test_a_closed_port_is_named(world):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        where = f"127.0.0.1:{ours.getsockname()[1]}"
        world.set(chat__base_url=f"http://{where}/v1", chat__model="chatter")
        assert f"Cannot reach {where}" in str(failure_of(world))


def test_a_key_that_the_provider_quotes_is_masked(world, server):
    world.set(chat__api_key=KEY)
    server.answer = error(401, f"Wrong: {KEY}")
    assert KEY not in str(failure_of(world))


COUNTS = {"prompt_tokens": 90, "completion_tokens": 7}
FINISH = [{"delta": {}, "finish_reason": "stop"}]


@pytest.mark.parametrize(
    ("last", "cached"),
    [
        ([data(choices=FINISH, usage=COUNTS | {"prompt_cache_hit_tokens": 64})], 64),
        ([data(choices=FINISH), data(choices=[], usage=COUNTS | {"prompt_tokens_details": {"cached_tokens": 64}})], 64),
        ([data(choices=FINISH), data(choices=[{"delta": {}}], usage=COUNTS | {"prompt_tokens_details": None})], 0),
    ],
)
def test_usage_is_read_wherever_it_comes(world, server, last, cached):
    server.answer = Raw([event("Fine."), *last])
    ask(world)
    assert calls(world) == [(1, 90, cached, 7)]


def test_a_cut_stream_is_counted_by_estimate_with_its_reasoning(world, server):
    server.answer = Raw([event(reasoning_content="many long thoughts " * 100)])
    failure_of(world)
    ((count, sent, _, received),) = calls(world)
    assert count == 1 and sent > 0 and received >= 300


def write_long_day(world):
    lines = [f"I decided that worker number{n:03} keeps a cache of its own, for reasons of speed." for n in range(160)]
    world.write("2026-03-10.md", "\n\n".join(lines))
    return lines


@pytest.mark.parametrize("silently", [False, True])
def test_a_day_too_long_for_the_model_is_split_and_all_of_it_read(world, server, silently):
    world.set(chat__provider="ollama")
    lines, read = write_long_day(world), []

    def small_window(request):
        if len(request.lines) <= 90:
            read.extend(request.lines.values())
            return faithful(request)
        cut = streamed(faithful(request), usage={"prompt_tokens": 1026, "completion_tokens": 9})
        return cut if silently else error(400, "The maximum context length is 2048 tokens")

    server.answer = small_window
    assert world.run().pending == []
    assert set(lines) <= set(read)
    assert "generator: summariser" in world.page("yesterday")


def test_a_chat_prompt_that_ollama_cut_shows_as_a_problem(world, server):
    world.set(chat__provider="ollama")
    server.will("chat", streamed("Fine.", usage={"prompt_tokens": 2050}))
    assert ask(world, "many different words " * 2000) == "Fine."
    assert "OLLAMA_CONTEXT_LENGTH" in problems(world.home)[0]
    ask(world)
    assert problems(world.home) == []


@pytest.mark.parametrize("case", ["bad key", "glm balance"])
def test_a_bad_key_or_an_empty_balance_ends_a_runs_calls_and_says_so(world, server, steward, case):
    write_days(world, 4)
    server.answer = FAILURES[case][0]
    result = steward("run")
    assert (result.code, len(server.requests)) == (75, 1)
    assert ("api_key" if case == "bad key" else "Top up") in result.err and "balance" in problems(world.home)[0]
    assert "generator: extractive" in world.page("2026-03-05")


def test_an_outage_is_not_tried_for_every_day(world, server):
    write_days(world, 6)
    server.answer = PASSING["overload"]
    assert len(world.run().pending) == 7
    assert len(server.requests) == 9


@pytest.mark.parametrize("case", ["deepseek moderation", "glm bad field"])
def test_refused_days_hold_up_neither_the_others_nor_their_week(world, server, case):
    write_days(world, 5)
    server.will("condense", *[FAILURES[case][0]] * 3)
    world.run()
    assert "generator: extractive" in world.page("2026-03-02")
    assert all("generator: summariser" in world.page(period) for period in ("2026-03-06", "2026-W10"))
    assert problems(world.home)


def test_a_day_refused_by_moderation_is_not_sent_again(world, server):
    write_days(world, 1)
    server.answer = FAILURES["deepseek moderation"][0]
    assert [world.run().pending, world.run().pending, len(server.requests)] == [[], [], 1]


def test_days_rejected_for_a_wrong_field_are_summarised_once_it_is_corrected(world, server):
    write_days(world)
    server.answer = FAILURES["glm bad field"][0]
    assert world.run().pending
    server.answer = faithful
    assert (world.run().summarised, problems(world.home)) == (3, [])


def test_a_day_that_only_ever_gets_blank_replies_is_given_up(world, server):
    write_days(world, 1)
    server.answer = " "
    assert [bool(world.run().pending) for _ in range(12)] == [True] * 9 + [False] * 3
    assert len(server.requests) == 10
    assert "--rebuild" in problems(world.home)[0]


def test_status_check_tries_each_endpoint(world, server, steward):
    server.answer = lambda request: "OK" if request.purpose == "chat" else error(401, "No")
    result = steward("status", "--check")
    assert result.code == 1
    assert "The chat model, chatter, answers." in result.out and "The summary model failed." in result.out
    asked = len(server.requests)
    assert steward("status").code == 0
    assert len(server.requests) == asked
