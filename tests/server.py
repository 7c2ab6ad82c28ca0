"""A scripted OpenAI-compatible server on loopback, so that tests go through the real client."""

import json
import re
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    body: dict
    headers: dict

    @property
    def messages(self):
        return self.body["messages"]

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.messages)

    @property
    def last(self):
        return self.messages[-1]["content"]

    @property
    def results(self):
        return [message["content"] for message in self.messages if message["role"] == "tool"]

    @property
    def lines(self):
        """The condenser's numbered lines, by number."""
        return {int(n): text for n, text in re.findall(r"^\[(\d+)\] (.*)$", self.last, re.M)}

    def number_of(self, words):
        return next(n for n, text in self.lines.items() if words in text)

    @property
    def purpose(self):
        """chat, condense, plan, check or title."""
        if self.body["model"] == "chatter":
            return "chat"
        system = self.messages[0]["content"]
        signs = {"overview": "condense", "suggestion": "plan", "contradiction": "check"}
        return next((purpose for sign, purpose in signs.items() if sign in system), "title")


@dataclass
class Raw:
    """A response exactly as given. `chunks` may be a generator that waits or never ends."""

    chunks: object
    status: int = 200
    content_type: str = "text/event-stream"
    headers: dict = field(default_factory=dict)


def event(text=None, finish=None, **delta):
    delta |= {"content": text} if text is not None else {}
    return f"data: {json.dumps({'choices': [{'index': 0, 'delta': delta, 'finish_reason': finish}]})}\n\n"


def streamed(text, finish="stop", usage=None, size=7):
    chunks = [event(text[n : n + size]) for n in range(0, len(text), size)] + [event(finish=finish)]
    if usage:
        chunks.append(f"data: {json.dumps({'choices': [], 'usage': usage})}\n\n")
    return Raw([*chunks, "data: [DONE]\n\n"])


def call(name, /, **arguments):
    return {"name": name, "arguments": json.dumps(arguments, ensure_ascii=False)}


def calling(*calls, text="", finish="tool_calls", **first_delta):
    """In OpenAI's shape: each call opens with its id and name, and its arguments follow in fragments."""
    chunks = [event(text or None, **first_delta)]
    for index, function in enumerate(calls):
        opening = {"index": index, "id": f"call_{index}", "function": {"name": function["name"], "arguments": ""}}
        pieces = (function["arguments"][n : n + 16] for n in range(0, len(function["arguments"]), 16))
        fragments = [opening, *({"index": index, "function": {"arguments": piece}} for piece in pieces)]
        chunks += [event(tool_calls=[fragment]) for fragment in fragments]
    return Raw([*chunks, event(finish=finish), "data: [DONE]\n\n"])


def error(status, message, **fields):
    return Raw(
        [json.dumps({"error": {"message": message, **fields}})],
        status,
        "application/json",
        {"Retry-After": "0"},
    )


def faithful(request):
    """What a plain, correct model would answer."""
    if request.purpose == "condense":
        return "\n".join(f"[{n}] learned: {text[:60]}" for n, text in list(request.lines.items())[:12]) or "none"
    return {"chat": "Noted.", "title": "A topic"}.get(request.purpose, "none")


class Server:
    """Answers from `script[purpose]` while it lasts, then from `answer`.

    An answer is a text, a Raw, or a function of the Request that returns one.
    """

    def __init__(self, answer=faithful):
        self.answer = answer
        self.requests = []
        self.script = {purpose: deque() for purpose in ("chat", "condense", "plan", "check", "title")}
        self.faults = []
        outer = self

        class Handler(BaseHTTPRequestHandler):
            disable_nagle_algorithm = True

            def do_POST(self):
                with suppress(ConnectionError, json.JSONDecodeError):
                    body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                    raw = outer._respond(Request(body, {k.lower(): v for k, v in self.headers.items()}))
                    self.send_response(raw.status)
                    for name, value in {"Content-Type": raw.content_type, **raw.headers}.items():
                        self.send_header(name, value)
                    self.end_headers()
                    for chunk in raw.chunks:
                        self.wfile.write(chunk.encode())

            def log_message(self, *arguments):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()

    def _respond(self, request):
        self.requests.append(request)
        queue = self.script[request.purpose]
        answer = queue.popleft() if queue else self.answer
        try:
            answer = answer(request) if callable(answer) else answer
        except Exception as fault:
            self.faults.append(fault)
            return error(400, "the script failed")
        return answer if isinstance(answer, Raw) else streamed(answer)

    def will(self, purpose, *answers):
        self.script[purpose].extend(answers)

    def asked(self, purpose):
        return [request for request in self.requests if request.purpose == purpose]

    def close(self):
        self._http.shutdown()
        self._http.server_close()
