"""How the user typed a task into `Today.md`, with the links, tags, times and nesting that its title lacks."""

import json
from typing import NamedTuple

from sqlmodel import Session

from assistant.store import state
from assistant.text.fingerprint import fingerprint


class Typed(NamedTuple):
    text: str = ""
    # The id of the task that it was nested under.
    under: str = ""


def _name(key: str) -> str:
    return f"typed {fingerprint(key)}"


def get(session: Session, key: str) -> Typed:
    """`key` is the task's squeezed title, so that a task reworded elsewhere shows its new words."""
    return Typed(*json.loads(state.get(session, _name(key)) or "[]"))


def put(session: Session, key: str, typed: Typed) -> None:
    state.put(session, _name(key), json.dumps(typed, ensure_ascii=False) if any(typed) else "")
