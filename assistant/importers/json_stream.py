"""Reads an export's JSON one conversation at a time."""

import re
from collections.abc import Iterator
from typing import Any, TextIO

import ijson

from assistant.importers.message import BadChat
from assistant.text.language import say

MAX_CONVERSATION_CHARACTERS = 100_000_000
MAX_DEPTH = 500

_CHUNK = 1 << 16
# Escaped backslashes and whole pairs are matched too, so that neither is taken for a lone half.
_ESCAPE = re.compile(r"\\(?:\\|u[dD](?:[89abAB]\w\w\\u[dD][c-fC-F]\w\w|(?P<lone>[89a-fA-F]\w\w)))")


def read_values(file: TextIO) -> Iterator[Any]:
    """Yield each item of a top-level array, or else the top-level value itself."""
    source = _Source(file)
    builder = ijson.ObjectBuilder()
    depth = 0
    in_array = False
    try:
        # ijson.items() keeps a path per level, so a small file of nested brackets exhausts memory.
        for event, value in ijson.basic_parse(source):
            if event == "start_map":
                depth += 1
            elif event == "start_array":
                if not depth and not in_array:
                    in_array = True
                    continue
                depth += 1
            elif event == "end_map" or event == "end_array":
                if not depth:
                    continue
                depth -= 1
            builder.event(event, value)
            if not depth:
                yield builder.value
                builder = ijson.ObjectBuilder()
                source.held = 0
            elif depth > MAX_DEPTH:
                raise BadChat(say("json_too_deep", n=MAX_DEPTH))
    except (ijson.JSONError, ArithmeticError) as error:
        raise BadChat(say("json_damaged")) from error


class _Source:
    """Bytes for ijson, whose parser fails on half a surrogate pair or merges it with the next character."""

    def __init__(self, file: TextIO) -> None:
        self.file = file
        self.rest = ""
        self.held = 0

    def read(self, size: int) -> bytes:
        if not size:
            return b""
        pieces, self.rest = [self.rest], ""
        while chunk := self.file.read(_CHUNK):
            self.held += len(chunk)
            if self.held > MAX_CONVERSATION_CHARACTERS:
                raise BadChat(say("chat_too_long", n=MAX_CONVERSATION_CHARACTERS))
            # No escape holds a comma, so cutting at one never splits a pair.
            head, comma, tail = chunk.rpartition(",")
            if comma:
                pieces.append(head + comma)
                self.rest = tail
                break
            pieces.append(chunk)
        return _ESCAPE.sub(lambda found: r"\ufffd" if found["lone"] else found[0], "".join(pieces)).encode()
