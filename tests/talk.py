"""What the tests of the chat and its memory share."""

import re
import threading

from assistant.chat import tools
from assistant.chat.context import preview_prompt
from assistant.chat.events import Text
from assistant.memory.prompt import Question
from tests.server import faithful

# Only ends a test that would otherwise hang.
PATIENCE = 20
MARK = re.compile(r"mark\d+x")


def said(n):
    return f"I decided on mark{n}x."


def turns(first, last):
    return [said(n) for n in range(first, last + 1)]


def marks(first, last):
    return {f"mark{n}x" for n in range(first, last + 1)}


def marks_in(*messages):
    return set(MARK.findall("\n".join(message["content"] for message in messages)))


def prompt(world, text="Go on"):
    return preview_prompt(world.home, Question(text, tools=tools.offered(world.home)))


def words(events):
    return "".join(event.text for event in events if isinstance(event, Text))


def system(world):
    return prompt(world).messages[0]["content"]


def history(world):
    return prompt(world).messages[1:-1]


def whole(world, text="Go on"):
    return "\n".join(message["content"] for message in prompt(world, text).messages)


def lossless(request):
    """A summariser that keeps every mark it is shown and nothing else, three lines to a point."""
    if request.purpose != "condense":
        return faithful(request)
    found = [(str(n), " ".join(MARK.findall(text))) for n, text in request.lines.items() if MARK.search(text)]
    groups = (zip(*found[n : n + 3], strict=True) for n in range(0, len(found), 3))
    return "\n".join(f"[{','.join(numbers)}] learned: {' '.join(kept)}" for numbers, kept in groups) or "none"


def finding(facts):
    """A summariser that reports a fact for each line that holds the given words, whoever said them."""

    def answer(request):
        if request.purpose != "condense":
            return faithful(request)
        lines = request.lines.items()
        found = [f"[{n}] {fact}" for n, text in lines for words, fact in facts if words in text]
        return "\n".join([faithful(request), *found])

    return answer


class Held:
    """An answer that is not given until the test lets it go."""

    def __init__(self, answer=lossless):
        self.answer, self.reached, self.released = answer, threading.Event(), threading.Event()

    def __call__(self, request):
        self.reached.set()
        assert self.released.wait(PATIENCE), "something waited for the held answer"
        return self.answer(request)

    def release(self):
        self.released.set()
