"""Telling a request that is sent again, as a retry or to regenerate, from the same words said again.

Someone who repeats themselves sends a longer history the second time; a retry sends the same one.
"""

import json
import re
from collections.abc import Sequence
from datetime import timedelta

from assistant.home import Home
from assistant.serve.protocol import Said
from assistant.store import state
from assistant.store.tables import Message
from assistant.text.fingerprint import fingerprint

# Under a day, because an app with a preset opening sends the same history each morning.
KNOWN_FOR = timedelta(hours=12)
KNOWN_WITHOUT_HISTORY_FOR = timedelta(minutes=10)
MOST_KNOWN = 200
_STATE = "served requests"
_GO_ON = re.compile(
    r"(?:please |请)?(?:continue|go on|keep going|more|next|another|again|yes|no|ok|okay)(?: one)?(?:,? please)?\W*"
    r"|请?(?:继续|接着|然后|还有|下一[个题步]|再来(?:一[个题次])?|好|嗯+|是|对)[说讲写]?[吧呢吗的啊]?\W*",
    re.I,
)


def _key(dialogue: Sequence[Said]) -> str:
    return fingerprint(*(f"{said.role}: {said.content}" for said in dialogue))


def note(home: Home, dialogue: Sequence[Said], stored: Message) -> None:
    """Keep which message a request was stored as."""
    with home.db.write() as session:
        known = json.loads(state.get(session, _STATE) or "[]")
        state.put(session, _STATE, json.dumps([*known, [_key(dialogue), stored.id]][-MOST_KNOWN:]))


def stored_as(home: Home, dialogue: Sequence[Said], newest_turn: Sequence[Message], *, retried: bool) -> Message | None:
    """The stored message that a request repeats, if any. `retried` is the client's own word that it is a retry."""
    with home.db.read() as session:
        id = dict(json.loads(state.get(session, _STATE) or "[]")).get(_key(dialogue))
        message = session.get(Message, id) if id else None
    if not message or (age := home.now() - message.time) > KNOWN_FOR:
        return None
    if retried or len(dialogue) > 1:
        return message
    # With no history, regenerating and saying it again are the same bytes, so the circumstances decide.
    if not newest_turn or newest_turn[0].id != message.id:
        return None
    unanswered = len(newest_turn) == 1
    return (
        message if unanswered or (age <= KNOWN_WITHOUT_HISTORY_FOR and not _GO_ON.fullmatch(message.content)) else None
    )
