"""Where a model call goes, and what of the environment goes with it."""

from contextlib import closing

import pytest

from assistant.model.failures import ModelFailure
from assistant.model.wire import client
from assistant.text.addresses import is_loopback
from tests.server import Raw, Server
from tests.test_providers import KEY, ask, failure_of


@pytest.fixture(autouse=True)
def no_cached_client():
    """A client reads the environment once, when it is made."""
    client.cache_clear()
    yield
    client.cache_clear()


@pytest.fixture
def other():
    with closing(Server()) as server:
        yield server


@pytest.mark.parametrize(
    "host", ["localhost", "LocalHost.", "llm.localhost", "127.8.9.1", "127.1", "[::1]", "[::ffff:127.0.0.1]", "0.0.0.0"]
)
def test_these_hosts_are_this_machine(host):
    assert is_loopback(f"http://me:word@{host}:8000/v1")


@pytest.mark.parametrize(
    "host", ["localhost.example", "notlocalhost", "127.0.0.1.example", "192.0.2.1", "[2001:db8::1]"]
)
def test_these_hosts_are_not(host):
    assert not is_loopback(f"http://localhost@{host}/localhost")


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "all_proxy"])
@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
def test_a_model_on_this_machine_is_reached_without_the_proxy(world, server, other, monkeypatch, variable, host):
    monkeypatch.setenv(variable, other.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    world.set(chat__base_url=server.url.replace("127.0.0.1", host))
    assert (ask(world), len(server.requests), other.requests) == ("Noted.", 1, [])


def test_an_unusable_proxy_is_named_but_does_not_stop_a_local_model(world, server, other, monkeypatch):
    monkeypatch.setenv("all_proxy", other.url.replace("http", "socks"))
    assert ask(world) == "Noted."
    with pytest.raises(ModelFailure, match="ALL_PROXY"):
        client("https://model.example/v1", KEY, 1, is_openai=False)


@pytest.mark.parametrize("provider", ["", "deepseek", "openai"])
@pytest.mark.parametrize("key", ["", KEY])
def test_no_openai_variable_reaches_another_host(world, server, other, monkeypatch, provider, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID", "WEBHOOK_SECRET"):
        monkeypatch.setenv(f"OPENAI_{name}", "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: private\nauthorization: Bearer private\nUser-Agent: private")
    monkeypatch.setenv("OPENAI_BASE_URL", other.url)
    world.set(chat__provider=provider, chat__api_key=key)
    ask(world)
    (request,) = server.requests
    assert "private" not in str(request) and not any("openai" in name for name in request.headers)
    assert request.headers["authorization"] == f"Bearer {key or 'none'}"


def test_openai_still_gets_its_organisation(server, monkeypatch):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-mine")
    assert client(server.url, KEY, 1, is_openai=True).default_headers["OpenAI-Organization"] == "org-mine"


@pytest.mark.parametrize("status", [302, 307, 308])
def test_a_redirect_to_another_server_is_named_and_not_followed(world, server, other, status):
    server.answer = Raw([], status, headers={"Location": f"{other.url}/chat/completions?ticket=private"})
    message = str(failure_of(world))
    assert f"redirects to {other.url.removesuffix('/v1')}. " in message and "base_url" in message
    assert (len(server.requests), other.requests) == (1, [])


def test_a_redirect_within_the_server_is_followed(world, server):
    server.will("chat", Raw([], 307, headers={"Location": "/v2/chat/completions"}))
    assert (ask(world), len(server.requests)) == ("Noted.", 2)
