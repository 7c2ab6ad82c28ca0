"""Which rows of the index bear on a question."""

import math
from collections import defaultdict
from collections.abc import Collection
from heapq import nlargest

from sqlmodel import Session

from assistant.store import index

# A term in more rows than this says little and costs much, so it finds no candidates on its own.
COMMON = 2500
MOST_TERMS, MOST_SINGLE_CHARACTERS, MOST_ROWS = 48, 4, 12_000
# A reply is about its question, and a line about the lines around it.
NEIGHBOURS = {-2: 0.35, -1: 0.65, 1: 0.45, 2: 0.25}


def _is_character(term: str) -> bool:
    return len(term) == 1 and not term.isascii()


class Ranking:
    def __init__(self, session: Session, terms: dict[str, float], total: int) -> None:
        self.session, self.total = session, total
        # Each term's worth, and the rows that hold it.
        self.rare: dict[str, tuple[float, set[int]]] = {}
        self.common: dict[str, float] = {}
        ordered = sorted(terms, key=lambda term: -terms[term])
        counts = {t: index.count(session, t, COMMON) for t in [t for t in ordered if not _is_character(t)][:MOST_TERMS]}
        # A single character is slow to look up, and only needed where no word with it was found.
        found = "".join(term for term, count in counts.items() if count and terms[term] == 1)
        lone = [term for term in ordered if _is_character(term) and (terms[term] == 1 or term not in found)]
        fetched = {t: index.rows_with(session, [t], COMMON) for t in lone[:MOST_SINGLE_CHARACTERS]}
        counts |= {term: len(rows) for term, rows in fetched.items()}
        room = MOST_ROWS
        for term in sorted(filter(counts.get, counts), key=counts.__getitem__):
            worth = terms[term] * math.log(1 + max(total, counts[term] + 1) / (counts[term] + 0.5))
            if counts[term] < min(COMMON, room):
                self.rare[term] = worth, set(fetched.get(term) or index.rows_with(session, [term], COMMON))
                room -= counts[term]
            else:
                self.common[term] = worth / 2
        self.terms = terms
        worths = [worth for worth, _ in self.rare.values()] + list(self.common.values())
        # What a passage would score if it were wholly about the question, words that occur nowhere included.
        unknown = sum(terms[term] for term, count in counts.items() if not count and terms[term] == 1)
        self.whole = sum(nlargest(5, worths)) + min(unknown, 3) * math.log(2 + total) / 3

    def leave_out(self, rows: Collection[int]) -> None:
        for _, held in self.rare.values():
            held.difference_update(rows)

    def seeds(self, most: int, favoured: Collection[int]) -> list[int]:
        scores: dict[int, float] = defaultdict(float)
        for worth, rows in self.rare.values():
            for row in rows:
                scores[row] += worth
        best = nlargest(most, scores, key=lambda row: (scores[row] * (2 if row in favoured else 1), row))
        common = [term for term in self.common if self.terms[term] == 1][:4]
        while common and len(best) < most:
            # Only common words: the newest rows of each kind that hold as many of them as can be.
            for kind in (index.LINE, index.MESSAGE):
                best += index.rows_with(self.session, common, most // 3, kind)
            common = common[: len(common) // 2]
        return best

    def in_context(self, seeds: Collection[int]) -> dict[int, float]:
        """Scores for the seeds and their neighbours. A term counts once, from wherever it is nearest."""
        wanted = {seed + offset for seed in seeds for offset in (0, *NEIGHBOURS)}
        near = wanted | {row + offset for row in wanted for offset in NEIGHBOURS}
        scores = dict.fromkeys(wanted, 0.0)
        reach = sorted({**NEIGHBOURS, 0: 1.0}.items(), key=lambda pair: pair[1])
        for worth, rows in self.rare.values():
            held = rows & near
            shares = {row - offset: share for offset, share in reach for row in held}
            for row in shares.keys() & wanted:
                scores[row] += worth * shares[row]
        return scores
