"""The plain chat format: JSON Lines, one message a line."""

import json
import re
import reprlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, TextIO
from zoneinfo import ZoneInfo

from assistant.importers.message import BadChat, ImportedMessage, storable
from assistant.text.language import say

MAX_LINE_CHARACTERS = 32_000_000

_YEARS = range(1970, 9999)
# A bare date would be read as midnight, which belongs to the evening before.
_TIME_OF_DAY = re.compile(r"\d[Tt ]\d\d")


def read_lines(file: TextIO, zone: ZoneInfo) -> Iterator[ImportedMessage]:
    seen: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS + 1), ""), start=1):
        if len(line.removesuffix("\n")) > MAX_LINE_CHARACTERS:
            raise BadChat(say("line_too_long", line=number, n=MAX_LINE_CHARACTERS))
        if line.isspace():
            continue
        try:
            message = _message(_fields(line), zone)
        except BadChat as fault:
            raise BadChat(say("line_fault", line=number, fault=fault)) from fault
        if message is None:
            continue
        # A hash, so that the file's text is not held in memory.
        said = hash((message.role, message.content))
        ids = seen[message.conversation]
        if message.id not in ids:
            ids[message.id] = said
            yield message
        elif ids[message.id] != said:
            raise BadChat(say("line_same_id", line=number, id=message.id, conversation=message.conversation))


def _fields(line: str) -> dict[str, Any]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise BadChat(say("line_not_json")) from error
    if not isinstance(fields, dict):
        raise BadChat(say("line_not_object"))
    return fields


def _message(fields: dict[str, Any], zone: ZoneInfo) -> ImportedMessage | None:
    role = _text(fields, "role").strip().lower()
    if role in ("system", "tool"):
        return None
    if role not in ("user", "assistant"):
        raise _wrong(fields, "role", say("wanted_role"))
    return ImportedMessage(
        conversation=_identifier(fields, "conversation"),
        id=_identifier(fields, "id"),
        role=role,
        content=_text(fields, "content"),
        time=_time(fields, zone),
        title="" if fields.get("title") is None else _text(fields, "title"),
    )


def _text(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    if not isinstance(value, str):
        raise _wrong(fields, name, say("wanted_string"))
    return storable(value)


def _identifier(fields: dict[str, Any], name: str) -> str:
    value = fields.get(name)
    if type(value) in (str, int) and (identifier := storable(str(value))).strip():
        return identifier
    raise _wrong(fields, name, say("wanted_identifier"))


def _time(fields: dict[str, Any], zone: ZoneInfo) -> datetime:
    value = fields.get("time")
    if isinstance(value, str) and _TIME_OF_DAY.search(value):
        with suppress(ValueError):
            time = datetime.fromisoformat(value.strip().upper())
            if time.year in _YEARS:
                return time if time.tzinfo else time.replace(tzinfo=zone)
    raise _wrong(fields, "time", say("wanted_time"))


def _wrong(fields: dict[str, Any], name: str, wanted: str) -> BadChat:
    if fields.get(name) is None:
        return BadChat(say("line_field_missing", name=name, wanted=wanted))
    return BadChat(say("line_field_wrong", name=name, found=reprlib.repr(fields[name]), wanted=wanted))
