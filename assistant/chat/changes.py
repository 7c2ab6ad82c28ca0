"""Changes that the model proposes inside its reply, as `@steward` lines. Code decides whether they happen."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from assistant.digest.extractive import claims_done
from assistant.errors import StewardError
from assistant.home import Home
from assistant.store.chats import message_source
from assistant.store.tables import Decision, Message
from assistant.tasks import decisions
from assistant.tasks.ledger import ledger
from assistant.text.dates import coming_day, find_dates
from assistant.text.language import cue

MARK = "@steward"
MOST_CHANGES = 8
_PROPOSAL = re.compile(rf"{MARK}[\s:：]+(done|drop|defer|add|topic)\b[\s:：]*(.*)", re.I)
_DRESSING = " \t`*->"


@dataclass
class Proposals:
    lines: list[tuple[str, str]] = field(default_factory=list)

    def take_out(self, pieces: Iterable[str]) -> Iterator[str]:
        """The reply without its proposals. Text that may turn out to begin one is held back."""
        held = ""
        for piece in pieces:
            *lines, held = (held + piece).split("\n")
            for line in lines:
                yield from self._line(line, "\n")
            start = held.lower().find(MARK)
            if start < 0:
                start = next(
                    n for n in range(max(len(held) - len(MARK), 0), len(held) + 1) if MARK.startswith(held[n:].lower())
                )
            if safe := held[:start].rstrip(_DRESSING):
                yield safe
                held = held[len(safe) :]
        yield from self._line(held, "")

    def _line(self, line: str, end: str) -> Iterator[str]:
        if match := _PROPOSAL.search(line):
            self.lines.append((match[1].lower(), match[2].strip(_DRESSING + "\r")))
            line = line[: match.start()].rstrip(_DRESSING)
        if line or end:
            yield line + end

    @property
    def topic(self) -> str | None:
        return next((text for action, text in self.lines if action == "topic"), None)


def _says_not_done(text: str) -> bool:
    clauses = re.split(r"[，。；！？,.;!?\n]| but |但", text)
    doubts = any(cue("unfinished").search(clause) for clause in clauses) or text.rstrip().endswith(("?", "？", "吗"))
    return doubts and not any(claims_done(clause) and not clause.endswith("吗") for clause in clauses)


def _apply(home: Home, action: str, argument: str, said: Message) -> Decision:
    source, today = message_source(said), home.today()
    if action == "add":
        text, day = re.fullmatch(r"(.*?)(?:[\s|]+(\d{4}-\d\d-\d\d))?", argument).groups()  # type: ignore[union-attr]
        return decisions.add(home, text, until=coming_day(day, today) if day else None, source=source, day=said.day)
    id, _, when = argument.partition(" ")
    task = ledger(home).with_id(id.strip("[]#^()").lower())
    if not task:
        raise StewardError(f"there is no task {id[:20]!r}.")
    if action == "done" and _says_not_done(said.content):
        raise StewardError(f"you did not say that {task.text!r} is finished; /done {task.id} closes it.")
    until = None
    if action == "defer":
        # Models miscount weekdays, so a day that the user named beats the model's.
        named = {
            start for start, end in find_dates(said.content, today, ahead=True)[0] if start == end and start > today
        }
        until = named.pop() if len(named) == 1 else coming_day(when, today)
    return decisions.decide(home, action, task, until=until, source=source, day=said.day)


def apply(home: Home, proposals: Proposals, said: Message) -> list[str]:
    """Returns what to tell the user of each."""
    told = []
    for action, argument in [line for line in dict.fromkeys(proposals.lines) if line[0] != "topic"][:MOST_CHANGES]:
        try:
            told.append(decisions.describe(home, _apply(home, action, argument, said)))
        except StewardError as error:
            told.append(home.say("not_changed", why=error))
    return told
