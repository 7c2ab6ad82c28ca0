"""What the steward sent by itself, as the prompt shows it. A bare "done" then has something to refer to."""

from datetime import datetime, timedelta
from typing import NamedTuple

from assistant.home import Home
from assistant.store import outbox
from assistant.store.tables import Outgoing
from assistant.tasks.ledger import ledger
from assistant.text.tokens import clip

SHOWN_FOR = timedelta(days=2)
MOST_SHOWN, LONGEST_TOKENS = 5, 150


class Sent(NamedTuple):
    time: datetime
    text: str


def _words(home: Home, row: Outgoing) -> str:
    if row.kind == "reminder":
        return home.say("reminder_text", text=f"{clip(row.text, LONGEST_TOKENS)} [{row.tasks[0]}]")
    return clip(f"{row.title}\n{row.text}", LONGEST_TOKENS)


def lately_sent(home: Home) -> list[Sent]:
    rows = [row for row in outbox.sent_since(home.db, home.now() - SHOWN_FOR) if row.kind != "reply"][-MOST_SHOWN:]
    return [
        Sent(row.sent, f"({row.sent.astimezone(home.settings.timezone):%Y-%m-%d %H:%M}) {_words(home, row)}")
        for row in rows
        if row.sent and all(map(ledger(home).with_id, row.tasks))
    ]


def as_messages(sent: list[Sent], after: datetime | None, until: datetime | None) -> list[tuple[str, str]]:
    """Those that went out between two turns."""
    found = [
        ("assistant", one.text) for one in sent if (not after or one.time > after) and (not until or one.time <= until)
    ]
    # Some providers refuse a history that begins with the assistant.
    return [("user", "…"), *found] if found and not after else found
