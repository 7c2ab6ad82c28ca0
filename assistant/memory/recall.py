"""Recall: dated, sourced passages from all chats, notes and digests."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date

from sqlmodel import Session

from assistant.digest.extractive import TASK_KINDS
from assistant.home import Home
from assistant.memory.ranking import Ranking
from assistant.periods import DAY, Period
from assistant.store import passages
from assistant.store.passages import Passage
from assistant.store.sources import Place, resolve
from assistant.store.tables import Page
from assistant.text.dates import Span, find_dates
from assistant.text.language import cue
from assistant.text.masking import mask
from assistant.text.prose import printable, sentences
from assistant.text.terms import fold, query_terms, stem
from assistant.text.tokens import clip, excerpt, tokens

SEEDS = 100
MOST_DATED_ROWS = 2000
LONGEST_PASSAGE_TOKENS = 200
QUERY_TOKENS = 300
# What is told of a day is often told a few days after it.
TOLD_WITHIN = 7 * DAY
_PREFIX = re.compile(r"([^\s:：]{1,20}(?: [^\s:：]{1,20})?)[:：]")


@dataclass(frozen=True)
class Hit:
    text: str
    day: date | None
    places: list[Place]
    voice: str

    def as_json(self) -> dict[str, object]:
        return {"text": self.text, "day": self.day, "sources": [place.as_json() for place in self.places]}


def _nearness(day: str | None, spans: list[Span]) -> float:
    if any(start.isoformat() <= (day or "") <= end.isoformat() for start, end in spans):
        return 1.0
    return 0.4 * any(day and end.isoformat() < day and date.fromisoformat(day) - end <= TOLD_WITHIN for _, end in spans)


def _around_matches(text: str, terms: dict[str, float], budget: int) -> str:
    """A long passage, from the sentence that has the most of the question."""
    if tokens(text) <= budget:
        return text
    parts = sentences(text)
    scores = [sum(w for term, w in terms.items() if stem(term) in folded) for folded in map(fold, parts)]
    best = scores.index(max(scores))
    rest = " ".join(parts[best : best + 20])
    first = min(
        (at for term, w in terms.items() if w == 1 and (at := fold(parts[best]).find(stem(term))) >= 0),
        default=0,
    )
    start = first - budget // 4 if tokens(rest[:first]) > budget // 2 else 0
    return ("…" if best or start else "") + clip(rest[start:], budget - 1)


def _scored(session: Session, query: str, today: date, skip: Collection[int]) -> list[tuple[float, float, Passage]]:
    """Each candidate's score, and the share of the question that it accounts for."""
    spans, rest = find_dates(query, today)
    terms = query_terms(rest) if spans else query_terms(query)
    # A date may be what is searched for, as a deadline is.
    terms |= {term: 0.3 for term in query_terms(query) if term not in terms and len(term) > 1}
    ranking = Ranking(session, terms, passages.total(session))
    dated = [row for span in spans[:4] for row in passages.rows_between(session, *span, MOST_DATED_ROWS)]
    ranking.leave_out(skip)
    scores = ranking.in_context(ranking.seeds(SEEDS, set(dated)))
    scores |= {row: 0.0 for row in dated[:: len(dated) // (2 * SEEDS) + 1] if row not in scores}
    whole = max(ranking.whole, 1.0)
    about_me, folded = bool(cue("first_person").search(query)), fold(query)
    found = []
    for passage in passages.load(session, scores.keys() - skip):
        text = passage.text
        score = scores[passage.row]
        if ranking.common:
            lowered = text.lower()
            score += sum(worth for term, worth in ranking.common.items() if stem(term) in lowered)
        nearness = _nearness(passage.day, spans)
        share = score / whole + nearness * (nearness == 1 and spans[0] != (today, today))
        score = score * (1 + nearness) + 3 * nearness
        # "Project: …" or "Name: …" says whom the whole passage is about.
        if (prefix := _PREFIX.match(text)) and fold(prefix[1]) in folded:
            score *= 1.5
        if (about_me and passage.voice == "assistant") or passage.voice in (
            "template",
            "habit",
            "label",
            "mood",
        ):
            score *= 0.7
        # Very short passages say little, and very long ones match anything.
        size = tokens(text[:4000])
        score *= min(1.0, 0.5 + size / 50) / (1 + max(size - 100, 0) / 800)
        if score > 0 and (not passage.day or passage.day <= today.isoformat() or not spans or nearness):
            found.append((score, share, passage))
    return sorted(found, key=lambda entry: (entry[0], entry[2].day or ""), reverse=True)


def _stands(session: Session, passage: Passage) -> bool:
    """A digest's point is recalled only while its lines exist and the user has not deleted it."""
    day = date.fromisoformat(passage.day or "")
    pages = (session.get(Page, period(day).page) for period in (Period.day, Period.week, Period.month))
    deleted = {name for page in pages if page for name in page.deleted}
    return deleted.isdisjoint(passage.sources) and all(resolve(session, source) for source in passage.sources)


def recall(
    home: Home,
    query: str,
    budget: int,
    *,
    skip: Collection[int] = (),
    least_share: float = 0.0,
    overhead: int = 0,
) -> list[Hit]:
    """Best first. `skip` are index rows that the reader has already; `overhead` is what showing a hit costs."""
    query = excerpt(printable(query), QUERY_TOKENS, "")
    terms, hits, seen = query_terms(query), list[Hit](), set[str]()
    with home.db.read() as session:
        scored = _scored(session, query, home.today(), set(skip))
        for _, share, passage in scored:
            if budget < overhead + 4:
                break
            if (
                share < least_share
                or passage.text in seen
                or (passage.voice == "digest" and not _stands(session, passage))
            ):
                continue
            longest = min(LONGEST_PASSAGE_TOKENS, budget - overhead) if not hits else LONGEST_PASSAGE_TOKENS
            if hits and min(tokens(passage.text[:1000]), longest) + overhead > budget:
                continue
            text = _around_matches(printable(mask(passage.text)), terms, longest)
            if passage.voice in TASK_KINDS:
                text = f"{home.say('status_' + passage.voice)}{home.say('colon')}{text}"
            if tokens(text) + overhead <= budget:
                budget -= tokens(text) + overhead
                seen.add(passage.text)
                day = date.fromisoformat(passage.day) if passage.day else None
                hits.append(Hit(text, day, passage.places(session), passage.voice))
    return hits
