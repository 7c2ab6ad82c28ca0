"""Changes that the model proposes inside its reply, as `@steward` lines. Code decides whether they happen."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from assistant.chat.said import day_moved_to, denies_done, denies_drop, words_about
from assistant.errors import StewardError
from assistant.home import Home
from assistant.store import chats
from assistant.store.tables import Decision, Message
from assistant.tasks import decisions
from assistant.tasks.ledger import ledger
from assistant.text.dates import coming_day
from assistant.text.language import language_of
from assistant.text.terms import content_terms

MARK = "@steward"
MOST_CHANGES = 8
MESSAGES_BACK = 6
_DRESSING = " \t\r`*->"
_PROPOSAL = re.compile(rf"{MARK}[\s:：`*]+(done|drop|defer|add|topic)(?![a-z])[\s:：]*(.*?)(?={MARK}|$)", re.I)
# A line of its own is meant for us, whatever the model has made up in it.
_GARBLED = re.compile(rf"^[\s`*>-]*{MARK}[\s:：]+(\S+)(.*)", re.I)
# The mark, or a beginning of it at the very end.
_MAY_BEGIN = re.compile("|".join([MARK, *(rf"{MARK[:n]}\Z" for n in range(len(MARK)))]), re.I)
_FENCE = re.compile(r"\s*```\w*\s*")
_ID = re.compile(r"[\W_]*([A-Za-z0-9]*)(.*)")
_LAST_DAY = re.compile(r"[\s|]+(\d{4}-\d\d-\d\d)$")


@dataclass
class Proposals:
    # Each one's action and the rest of its line.
    lines: list[tuple[str, str]] = field(default_factory=list)
    # Whether part of the current line has been shown.
    _begun: bool = False
    # Blank lines and an opening fence wait for the next line: around a proposal, they go with it.
    _waiting: str = ""
    _fenced: bool = False
    _hide_fence: bool = False

    def take_out(self, pieces: Iterable[str]) -> Iterator[str]:
        """The reply without its proposals. Text that may turn out to begin one is held back."""
        held = ""
        for piece in pieces:
            *lines, held = (held + piece).split("\n")
            yield from filter(None, (self._end_line(line, "\n") for line in lines))
            safe = _MAY_BEGIN.split(held, 1)[0].rstrip(_DRESSING)
            if safe.strip() and (self._begun or not _FENCE.fullmatch(held)):
                yield self._shown(safe)
                held, self._begun = held[len(safe) :], True
        if last := self._end_line(held, "") or self._waiting.strip():
            yield last

    def _shown(self, text: str) -> str:
        waiting, self._waiting, self._hide_fence = self._waiting, "", False
        return waiting + text

    def _end_line(self, line: str, end: str) -> str:
        """What to show of the rest of a line."""
        begun, self._begun = self._begun, False
        if found := [*_PROPOSAL.finditer(line)] or [*_GARBLED.finditer("" if begun else line)]:
            self.lines += [(match[1].lower(), match[2].strip(_DRESSING)) for match in found]
            line = line[: found[0].start()].rstrip(_DRESSING)
            if not begun and not line.strip():
                self._hide_fence |= "```" in self._waiting
                self._waiting = ""
                return ""
        elif not begun and _FENCE.fullmatch(line):
            self._fenced = not self._fenced
            if self._fenced:
                self._waiting += line + end
            if self._fenced or self._hide_fence:
                self._hide_fence = False
                return ""
        elif not begun and not line.strip():
            self._waiting += line + end
            return ""
        return self._shown(line + end)

    @property
    def topic(self) -> str | None:
        return next((text for action, text in self.lines if action == "topic"), None)


def _was_spoken_of(home: Home, text: str, said: Message) -> bool:
    """In the message, or in the turns before it, since "yes, add that" names nothing."""
    near = chats.between(home.db, said.conversation_id, said.position - MESSAGES_BACK, said.position)
    spoken = " ".join(message.content[:4000] for message in (*near, said))
    return bool(content_terms(text) & content_terms(spoken)) or language_of(text) != language_of(said.content)


def _apply(home: Home, action: str, argument: str, said: Message) -> Decision:
    source, today, book = chats.message_source(said), home.today(), ledger(home)
    if action == "add":
        text, *day = _LAST_DAY.split(argument)
        until = coming_day(day[0], today) if day else None
        if text and not _was_spoken_of(home, text, said):
            raise StewardError(f"you did not ask for {text[:60]!r}; /add adds it.")
        return decisions.add(home, text, until=until, source=source, day=said.day)
    if action not in ("done", "drop", "defer"):
        raise StewardError(f"{action[:20]!r} is not a change that a task can take.")
    _, id, when, _ = _ID.split(argument, 1)
    if not (task := book.with_id(id.lower())):
        raise StewardError(f"there is no task {argument[:20]!r}.")
    words = words_about(said.content, task, book.live)
    if not words:
        raise StewardError(f"you spoke of another task than {task.text!r}; /{action} {task.id} changes it.")
    if action == "done" and denies_done(words, task):
        raise StewardError(f"you did not say that {task.text!r} is finished; /done {task.id} closes it.")
    if action == "drop" and denies_drop(words):
        raise StewardError(f"you did not give up {task.text!r}; /drop {task.id} drops it.")
    until = None
    if action == "defer":
        # Models miscount weekdays, so a day that the user named beats the model's.
        until = day_moved_to(words, today) or coming_day(when.strip(" []()") or "tomorrow", today)
    return decisions.decide(home, action, task, until=until, source=source, day=said.day)


def apply(home: Home, proposals: Proposals, said: Message) -> list[str]:
    """Returns what to tell the user of each."""
    wanted, told = [line for line in dict.fromkeys(proposals.lines) if line[0] != "topic"], []
    for action, argument in wanted[:MOST_CHANGES]:
        try:
            told.append(decisions.describe(home, _apply(home, action, argument, said)))
        except StewardError as error:
            told.append(home.say("not_changed", why=error))
    if more := len(wanted[MOST_CHANGES:]):
        told.append(home.say("not_changed", why=f"{more} more, since one reply makes {MOST_CHANGES} changes at most."))
    return told
