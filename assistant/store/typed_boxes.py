"""How the user typed a task into `Today.md`, with the links, tags, times and nesting that its title lacks."""

import json
from typing import NamedTuple

from assistant.store import state
from assistant.store.database import Database
from assistant.text.fingerprint import fingerprint


class TypedBox(NamedTuple):
    text: str = ""
    # The id of the task that it was nested under.
    under: str = ""


def _name(key: str) -> str:
    return f"typed {fingerprint(key)}"


def get(db: Database, key: str) -> TypedBox:
    """`key` is the task's squeezed title, so that a task reworded elsewhere shows its new words."""
    return TypedBox(*json.loads(state.get(db, _name(key)) or "[]"))


def put(db: Database, key: str, typed: TypedBox) -> None:
    state.put(db, _name(key), json.dumps(typed, ensure_ascii=False) if any(typed) else "")
