"""Recall: dated, sourced passages from all chats, notes and digests."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from assistant.digest.extractive import TASK_KINDS
from assistant.home import Home
from assistant.memory.ranking import Ranking
from assistant.periods import DAY, Period
from assistant.store import passages
from assistant.store.database import Database
from assistant.store.passages import Passage
from assistant.store.sources import Place, resolve
from assistant.store.tables import Page
from assistant.text.chinese import simplified
from assistant.text.dates import find_dates
from assistant.text.language import HAN, cue
from assistant.text.masking import mask
from assistant.text.prose import printable, sentences
from assistant.text.terms import caseless, fold, query_terms, stem
from assistant.text.tokens import clip, excerpt, tokens

MOST_DATED_ROWS = 2000
LONGEST_PASSAGE_TOKENS = 200
QUERY_TOKENS = 300
# What happened on a day is often told a few days after it.
TOLD_WITHIN = 7 * DAY
_PREFIX = re.compile(r"([^\s:：]{1,20}(?: [^\s:：]{1,20})?)[:：]")
_ONE_WORD = re.compile(rf"[{HAN}]{{1,4}}|[a-z0-9+#]+")
_BOILERPLATE = ("template", "habit", "label", "mood")
_SIGNPOSTS = (*_BOILERPLATE, "heading", "title")


@dataclass(frozen=True)
class Hit:
    text: str
    day: date | None
    places: list[Place]
    voice: str

    def as_json(self) -> dict[str, object]:
        return {"text": self.text, "day": self.day, "sources": [place.as_json() for place in self.places]}


class _Candidate(NamedTuple):
    score: float
    # How much of the question it accounts for.
    share: float
    passage: Passage


class _Question:
    def __init__(self, text: str, today: date) -> None:
        spans, rest = find_dates(text, today)
        self.spans, self.today, self.folded = spans[:4], today, fold(text)
        # A date may also be what is searched for, as a deadline is.
        self.terms = {term: 0.3 for term in query_terms(text) if term.isascii()} | query_terms(rest)
        # Someone who looks up one word wants the passages that hold it, not what stands around them.
        self.is_one_word = bool(_ONE_WORD.fullmatch(self.folded.strip()))
        self.about_me = bool(cue("first_person").search(text)) and not cue("second_person").search(text)

    def nearness(self, day: str | None) -> float:
        """1 within the days that the question names, less soon after them, else 0."""
        if not day or not self.spans:
            return 0.0
        then = date.fromisoformat(day)
        if any(start <= then <= end for start, end in self.spans):
            return 1.0
        return 0.4 * any(end < then and then - end <= TOLD_WITHIN for _, end in self.spans)

    def weigh(self, passage: Passage) -> float:
        weight = 1.0
        # "Project: …" or "Name: …" says whom the whole passage is about.
        if (prefix := _PREFIX.match(passage.text)) and fold(prefix[1]) in self.folded:
            weight *= 2
        if (self.about_me and passage.voice == "assistant") or passage.voice in _BOILERPLATE:
            weight *= 0.8
        # Very short passages say little, and very long ones match anything.
        size = tokens(passage.text[:4000])
        return weight * min(1.0, 0.75 + size / 100) / (1 + min(max(size - 100, 0) / 800, 0.25))

    def candidates(self, db: Database, seeds: int, skip: Collection[int], *, widen: bool) -> list[_Candidate]:
        ranking = Ranking(db, self.terms, skip)
        dated = [row for span in self.spans for row in passages.rows_between(db, *span, MOST_DATED_ROWS)]
        if widen and not self.is_one_word and len(ranking.rare) >= 2:
            ranking.borrow_terms(passage.text for passage in passages.load(db, ranking.seeds(3, set(dated))[:3]))
        scores = dict.fromkeys(set(dated[:: len(dated) // (2 * seeds) + 1]).difference(skip), 0.0)
        holders = ranking.seeds(seeds, set(dated))
        near = ranking.in_context(holders)
        scores |= {row: near[row] for row in holders if row in near} if self.is_one_word else near
        common = [(stem(term), worth) for term, worth in ranking.common.items()]
        # "Today" is in half of all messages, and today is in the prompt already.
        asks_about_then = any(start < self.today for start, _ in self.spans)
        found = []
        for passage in passages.load(db, scores):
            lowered, nearness = simplified(passage.text.lower()), self.nearness(passage.day)
            # A heading or a label says nothing as a neighbour.
            if passage.voice in _SIGNPOSTS and not any(stem(term) in lowered for term in self.terms):
                continue
            score = scores[passage.row] + sum(worth for term, worth in common if term in lowered)
            share = score / max(ranking.whole, 1.0) + (nearness == 1 and asks_about_then)
            if score := (score * (1 + nearness) + 3 * nearness) * self.weigh(passage):
                found.append(_Candidate(score, share, passage))
        return sorted(found, key=lambda one: (one.score, one.passage.day or "", -one.passage.row), reverse=True)

    def shorten(self, text: str, budget: int) -> str:
        """A long passage, from the sentence that has the most of the question."""
        if tokens(text) <= budget:
            return text
        parts, stems = sentences(text), {stem(term): weight for term, weight in self.terms.items()}
        scores = [sum(weight for term, weight in stems.items() if term in folded) for folded in map(caseless, parts)]
        best = scores.index(max(scores))
        rest = " ".join(parts[best : best + 20])
        places = (rest.lower().find(term) for term, weight in stems.items() if weight == 1)
        first = min((place for place in places if place >= 0), default=0)
        start = first - budget // 4 if tokens(rest[:first]) > budget // 2 else 0
        return ("…" if best or start else "") + clip(rest[start:], budget - 1)


def _stands(db: Database, passage: Passage) -> bool:
    """A digest's point is recalled only while its lines exist and the user has not deleted it."""
    day = date.fromisoformat(passage.day or "")
    pages = (db.get(Page, period(day).page) for period in (Period.day, Period.week, Period.month))
    deleted = {name for page in pages if page for name in page.deleted}
    return deleted.isdisjoint(passage.sources) and all(resolve(db, source) for source in passage.sources)


def recall(
    home: Home, query: str, budget: int, *, skip: Collection[int] = (), least_share: float = 0.0, overhead: int = 0
) -> list[Hit]:
    """Best first. `skip` are index rows that the reader has already; `overhead` is what showing a hit costs."""
    question = _Question(excerpt(printable(query), QUERY_TOKENS, ""), home.today())
    hits: list[Hit] = []
    seen = set()
    with home.db.read():
        seeds = min(max(budget // 20, 40), 500)
        # Passages found through borrowed terms could not reach the share.
        for _, share, passage in question.candidates(home.db, seeds, skip, widen=not least_share):
            # Only the best hit is cut down to fit.
            room = LONGEST_PASSAGE_TOKENS if hits else min(LONGEST_PASSAGE_TOKENS, budget - overhead)
            fits = 0 < min(tokens(passage.text[:1000]), room) <= budget - overhead
            if not fits or share < least_share or passage.text in seen:
                continue
            if passage.voice == "digest" and not _stands(home.db, passage):
                continue
            status = home.say(f"status_{passage.voice}") + home.say("colon") if passage.voice in TASK_KINDS else ""
            text = question.shorten(status + mask(passage.text), room)
            if tokens(text) + overhead <= budget:
                budget -= tokens(text) + overhead
                seen.add(passage.text)
                day = date.fromisoformat(passage.day) if passage.day else None
                hits.append(Hit(text, day, passage.places(home.db), passage.voice))
    return hits
