"""One request to an OpenAI-compatible endpoint. Imported only when needed: the SDK takes half a second to load."""

import json
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

from assistant.model.failures import ModelFailure, from_error, from_finish
from assistant.settings import Endpoint

FINISHED = ("stop", "eos", "end_turn", "normal")


@dataclass
class Spent:
    """Tokens as the provider reports them, and what it sent, for an estimate if it reports none."""

    answered: bool = False
    input: int = 0
    cached: int = 0
    output: int = 0
    generated: str = ""


class _Deadline(httpx2.SyncByteStream):
    """The SDK's timeout limits silence, so keep-alives alone could hold a call open for ever."""

    def __init__(self, stream: Any, end: float) -> None:
        self._stream, self._end = stream, end

    def __iter__(self) -> Iterator[bytes]:
        for block in self._stream:
            if time.monotonic() > self._end:
                raise httpx2.ReadTimeout("deadline")
            yield block

    def close(self) -> None:
        self._stream.close()


@cache
def _client(address: str, key: str, seconds: float) -> openai.OpenAI:
    def limit(response: httpx2.Response) -> None:
        response.stream = _Deadline(response.stream, response.request.extensions["began"] + seconds)

    def begin(request: httpx2.Request) -> None:
        request.extensions["began"] = time.monotonic()

    return openai.OpenAI(
        base_url=address,
        # Never empty, or the SDK would send OPENAI_API_KEY to this address.
        api_key=key or "none",
        max_retries=0,
        timeout=httpx2.Timeout(seconds, connect=min(seconds, 10)),
        http_client=openai.DefaultHttpxClient(event_hooks={"request": [begin], "response": [limit]}),
    )


def _events(endpoint: Endpoint, messages: Any, fields: dict[str, Any]) -> Iterator[dict[str, Any]]:
    settings = endpoint.settings
    raw = _client(settings.address, settings.api_key, settings.timeout).chat.completions.with_raw_response.create(
        model=endpoint.model,
        messages=messages,
        stream=True,
        stream_options={"include_usage": True},
        extra_body=fields | endpoint.extra,
    )
    response = raw.http_response
    try:
        if re.search("json|html", response.headers.get("content-type", "")):
            # Errors under HTTP 200 come this way, and whole replies from servers that do not stream.
            yield json.loads(response.read())
        else:
            yield from (chunk.to_dict(warnings=False) for chunk in raw.parse())
    finally:
        response.close()


def request(endpoint: Endpoint, messages: Any, fields: dict[str, Any], spent: Spent) -> Iterator[str]:
    """The reply's text as it arrives, without reasoning fields. Raises ModelFailure unless it ends properly."""
    where, key = urlsplit(endpoint.settings.address).netloc.rpartition("@")[2], endpoint.settings.api_key
    reason = None
    try:
        for event in _events(endpoint, messages, fields):
            if event.get("error"):
                raise from_error(where, 200, event["error"], key)
            spent.answered = True
            if usage := event.get("usage"):
                details = usage.get("prompt_tokens_details") or {}
                spent.input = int(usage.get("prompt_tokens") or 0)
                spent.output = int(usage.get("completion_tokens") or 0)
                spent.cached = int(details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens") or 0)
            for choice in (event.get("choices") or [])[:1]:
                reason = choice.get("finish_reason") or reason
                delta = choice.get("delta") or choice.get("message") or {}
                text = delta.get("content") or ""
                spent.generated += text + (delta.get("reasoning_content") or delta.get("reasoning") or "")
                if text:
                    yield text
    except openai.APIStatusError as error:
        wait = error.response.headers.get("retry-after", "")
        raise from_error(where, error.status_code, error.body, key, wait) from None
    except (openai.APITimeoutError, httpx2.TimeoutException):
        raise ModelFailure("down", f"{where} did not finish within {endpoint.settings.timeout:g} s") from None
    except (openai.APIConnectionError, httpx2.HTTPError):
        if spent.answered:
            raise from_finish(where, None) from None
        raise ModelFailure("down", f"Cannot reach {where}", retry_after=0.2) from None
    except openai.APIError as error:
        raise from_error(where, 200, error.body or error.message, key) from None
    except (ValueError, AttributeError, TypeError):
        raise ModelFailure("down", f"{where} answered with something that is not a chat completion") from None
    if reason not in FINISHED:
        raise from_finish(where, reason)
