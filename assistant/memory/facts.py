"""Facts from the user's own words: (subject, relation, value), dated and sourced."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from sqlmodel import Session, col, select

from assistant.errors import UsageError
from assistant.home import Home
from assistant.store import state
from assistant.store.sources import places, resolve
from assistant.store.tables import Fact, Forgotten
from assistant.text.fingerprint import fingerprint
from assistant.text.language import cue
from assistant.text.masking import mask
from assistant.text.prose import printable
from assistant.text.terms import content_terms, fold, mentions, overlap, squeeze
from assistant.text.tokens import tokens, within

PAGE = "Facts.md"
PROFILE_TOKENS, RELATED_TOKENS, REMINDER_TOKENS = 500, 300, 300
LONGEST_FACT = 500
LINKS = 2
_TRIPLE = re.compile(r"([^|·]{1,60}?)\s*[|·｜]\s*([^|:：｜]{1,60}?)\s*[|:：｜]\s*(.+)")


@dataclass
class Known:
    """A fact with every statement of it. `until` is the day a newer one took its place."""

    statements: list[Fact] = field(default_factory=list)
    until: date | None = None

    @property
    def first(self) -> Fact:
        return self.statements[0]

    @property
    def id(self) -> str:
        return f"f{self.first.id}"

    def text(self, home: Home) -> str:
        return f"{self.first.subject} · {self.first.relation}{home.say('colon')}{self.first.value}"


def _subject_key(subject: str) -> str:
    return "" if cue("myself").fullmatch(subject.strip()) else squeeze(subject)


def is_about_user(fact: Fact) -> bool:
    return not _subject_key(fact.subject)


def _forgotten_key(fact: Fact) -> str:
    # Without the relation, which a model words differently each time.
    return fingerprint("fact", _subject_key(fact.subject), squeeze(fact.value))


def _timeline(session: Session) -> list[Known]:
    found: list[Known] = []
    holding: dict[tuple[str, str], dict[str, Known]] = {}
    for fact in session.exec(select(Fact).order_by(col(Fact.day), col(Fact.id))):
        values = holding.setdefault((_subject_key(fact.subject), squeeze(fact.relation)), {})
        if squeeze(fact.value) not in values:
            for replaced in [] if fact.adds else list(values):
                values.pop(replaced).until = fact.day
            found.append(values.setdefault(squeeze(fact.value), Known()))
        values[squeeze(fact.value)].statements.append(fact)
    return found


def all_facts(home: Home) -> list[Known]:
    with home.db.read() as session:
        return home.derived("facts", state.get(session, "facts"), lambda: _timeline(session))


def current_facts(home: Home) -> list[Known]:
    return [known for known in all_facts(home) if not known.until]


def save(session: Session, facts: Iterable[Fact]) -> None:
    """Store what a model found, less what is stored already and what the user had forgotten since."""
    for fact in facts:
        forgotten = session.get(Forgotten, _forgotten_key(fact))
        same_line = session.exec(select(Fact).where(Fact.source == fact.source))
        repeated = any(squeeze(other.value) == squeeze(fact.value) for other in same_line)
        barred = (forgotten and fact.day <= forgotten.day) or session.get(Forgotten, fingerprint("source", fact.source))
        if not repeated and not barred and resolve(session, fact.source):
            session.add(fact)
            state.touch(session, "facts")


def remember(home: Home, text: str, replacing: Known | None = None) -> Known:
    """A fact that the user gives outright, as `subject | relation | value` or as a sentence."""
    text = " ".join(printable(mask(text)).split())
    if not squeeze(text) or len(text) > LONGEST_FACT:
        raise UsageError(f"Give a sentence, or subject | relation | value, in at most {LONGEST_FACT} characters.")
    triple = _TRIPLE.fullmatch(text)
    subject, relation, value = triple.groups() if triple else (home.say("me"), home.say("fact_note"), text)
    adds = relation == home.say("fact_note") or bool(replacing and replacing.first.adds)
    day = replacing.first.day if replacing else home.today()
    fact = Fact(subject=subject, relation=relation, value=value, adds=adds, day=day, source=f"p{home.page_path(PAGE)}")
    with home.db.write() as session:
        session.add(fact)
        state.touch(session, "facts")
    return Known([fact])


def retract(session: Session, known: Known, today: date) -> None:
    """Remove a fact so that reading its sources again does not bring it back."""
    session.merge(Forgotten(key=_forgotten_key(known.first), day=today))
    for statement in known.statements:
        session.merge(Forgotten(key=fingerprint("source", statement.source), day=today))
        if stored := session.get(Fact, statement.id):
            session.delete(stored)
    state.touch(session, "facts")


def drop_unsourced(session: Session) -> None:
    """A fact goes with the line or the message that stated it."""
    for fact in session.exec(select(Fact)).all():
        if not resolve(session, fact.source):
            session.delete(fact)
            state.touch(session, "facts")


def profile(home: Home) -> list[Known]:
    own = [known for known in current_facts(home) if is_about_user(known.first)]
    return within(own[::-1], PROFILE_TOKENS, lambda known: tokens(known.text(home)) + 6)[::-1]


def related(home: Home, text: str, budget: int = RELATED_TOKENS) -> list[Known]:
    """Facts about what a text names, and about what those are linked to: my mentor, her project, its database."""
    folded, terms = fold(text), content_terms(text)
    found: list[Known] = []
    rest = current_facts(home)

    def named(name: str, where: str) -> bool:
        return fold(name) in where and mentions(where, name)

    def is_asked_for(fact: Fact) -> bool:
        if _subject_key(fact.subject):
            return named(fact.subject, folded) or named(fact.value, folded)
        told = content_terms(fact.value)
        return (
            named(fact.value, folded) or len(told & terms) >= 2 or overlap(content_terms(fact.relation), terms) >= 0.5
        )

    step = [known for known in rest if is_asked_for(known.first)]
    for _ in range(LINKS + 1):
        found += step
        taken = set(map(id, step))
        rest = [known for known in rest if id(known) not in taken]
        facts = [known.first for known in step[:20]]
        values = fold("\n".join(fact.value for fact in facts))
        subjects = {_subject_key(fact.subject) for fact in facts} - {""}
        step = [
            known
            for known in rest
            if (_subject_key(known.first.subject) and named(known.first.subject, values))
            or squeeze(known.first.value) in subjects
        ]
    return within(found, budget, lambda known: tokens(known.text(home)) + 6)


def reminders(home: Home, text: str) -> list[str]:
    """Known facts for the condenser, so that it words a relation as it did before."""
    known = {fact.id: fact for fact in (*related(home, text), *profile(home))}.values()
    lines = (f"{fact.first.subject} | {fact.first.relation} | {fact.first.value}" for fact in known)
    return within(lines, REMINDER_TOKENS, tokens)


def as_json(home: Home, known: Known) -> dict[str, object]:
    with home.db.read() as session:
        sources = [place.as_json() for place in places(session, (fact.source for fact in known.statements))]
    told = known.first.model_dump(include={"subject", "relation", "value"})
    return {"id": known.id, **told, "since": known.first.day, "until": known.until, "sources": sources}
