"""Which rows of the index bear on a question."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from heapq import nlargest

from assistant.store import index, passages
from assistant.store.database import Database
from assistant.text.terms import query_terms

# A term in more rows than this says little and costs much, so it finds no candidates on its own.
COMMON = 2000
MOST_TERMS, MOST_SINGLE_CHARACTERS, MOST_ROWS = 40, 3, 8000
SHORT_QUESTION_TERMS = 10
# A reply is about its question, and a line about the lines around it. By where the term stands, from the row.
NEIGHBOURS = {-2: 0.4, -1: 0.65, 1: 0.5, 2: 0.35}
# And, less so, about whatever its whole conversation or note is about.
THREAD = 0.3
BORROWED_TERMS, BORROWED_WEIGHT, MOST_CONSIDERED = 10, 0.15, 80


def _is_character(term: str) -> bool:
    return len(term) == 1 and not term.isascii()


class Ranking:
    def __init__(self, db: Database, terms: dict[str, float], skip: Collection[int]) -> None:
        self.db, self.terms, self.skip = db, terms, skip
        self.total = passages.total(db)
        # Each term's worth, and for the rare ones the rows that hold it.
        self.rare: list[tuple[float, set[int]]] = []
        self.common: dict[str, float] = {}
        ordered = sorted(terms, key=lambda term: -terms[term])
        words = [term for term in ordered if not _is_character(term)]
        counts = {term: index.count(db, term, COMMON) for term in _spread(words, MOST_TERMS, terms)}
        # A single character is slow to look up, and only needed in a short question, where no word with it was found.
        found = "".join(term for term, count in counts.items() if count and terms[term] == 1)
        lone = [term for term in ordered if _is_character(term) and (terms[term] == 1 or term not in found)]
        is_short = sum(terms[word] == 1 for word in words) <= SHORT_QUESTION_TERMS
        fetched = {term: index.rows_with(db, [term], COMMON) for term in lone[: MOST_SINGLE_CHARACTERS * is_short]}
        counts |= {term: len(rows) for term, rows in fetched.items()}
        room = MOST_ROWS
        for term in sorted(filter(counts.get, counts), key=counts.__getitem__):
            if counts[term] < min(COMMON, room):
                self._add(terms[term], fetched.get(term) or index.rows_with(db, [term], COMMON))
                room -= counts[term]
            else:
                self.common[term] = terms[term] * self._rarity(counts[term]) / 2
        # What a passage wholly about the question would score. Words that occur nowhere count against all.
        unknown = sum(not count and terms[term] == 1 for term, count in counts.items())
        worths = [*(worth for worth, _ in self.rare), *self.common.values()]
        self.whole = sum(nlargest(5, worths)) + min(unknown, 3) * self._rarity(1) / 3

    def _rarity(self, count: int) -> float:
        return math.log(1 + max(self.total, count + 1) / (count + 0.5))

    def _add(self, weight: float, rows: list[int]) -> None:
        self.rare.append((weight * self._rarity(len(rows)), set(rows).difference(self.skip)))

    def borrow_terms(self, texts: Iterable[str]) -> None:
        """The best hits name the subject in words that the question may not have used."""
        own = (term for text in texts for term, weight in query_terms(text[:400]).items() if weight == 1)
        held = Counter(term for term in own if term not in self.terms and not _is_character(term))
        counts = {term: index.count(self.db, term, COMMON // 10) for term, _ in held.most_common(MOST_CONSIDERED)}
        linking = [term for term, count in counts.items() if held[term] < count < COMMON // 10]
        for term in nlargest(BORROWED_TERMS, linking, key=lambda term: held[term] * self._rarity(counts[term])):
            self._add(BORROWED_WEIGHT, index.rows_with(self.db, [term], COMMON))

    def seeds(self, most: int, favoured: Collection[int]) -> list[int]:
        scores: dict[int, float] = defaultdict(float)
        for worth, rows in self.rare:
            for row in rows:
                scores[row] += worth
        best = nlargest(most, scores, key=lambda row: (scores[row] * (2 if row in favoured else 1), row))
        common = [term for term in self.common if self.terms[term] == 1][:4]
        while common and len(best) < most:
            # Only common words are left: the newest rows of each kind that hold as many of them as can be.
            for kind in (index.LINE, index.MESSAGE):
                best += index.rows_with(self.db, common, most // 3 + 1, kind)
            common = common[: len(common) // 2]
        return best

    def in_context(self, seeds: Collection[int]) -> dict[int, float]:
        """Scores for the seeds and their neighbours. A term counts once, from wherever it is nearest."""
        wanted = {seed - offset for seed in seeds for offset in (0, *NEIGHBOURS)}
        near = wanted | {row + offset for row in wanted for offset in NEIGHBOURS}
        scores = dict.fromkeys(wanted, 0.0)
        threads: dict[int, float] = defaultdict(float)
        reach = sorted({**NEIGHBOURS, 0: 1.0}.items(), key=lambda pair: pair[1])
        for worth, rows in self.rare:
            held = rows & near
            shares = {row - offset: share for offset, share in reach for row in held}
            for row in shares.keys() & wanted:
                scores[row] += worth * shares[row]
            for thread, count in Counter(map(index.thread_of, held)).items():
                threads[thread] += THREAD * worth * count / (count + 1)
        return {row: score + threads[index.thread_of(row)] for row, score in scores.items() if row not in self.skip}


def _spread(words: list[str], most: int, weights: dict[str, float]) -> list[str]:
    """Of too many terms, those from both ends of the text, where a long message puts its question."""
    strong = [word for word in words if weights[word] == 1]
    return strong[: most // 2] + strong[-most // 2 :] if len(strong) > most else words[:most]
