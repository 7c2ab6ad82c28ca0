"""What a model's point must pass. The checks catch invention, not every misreading."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from assistant.digest.extractive import EXCERPT, LONGEST_POINT_TOKENS, claims_done, is_question, says_something
from assistant.digest.material import Item
from assistant.store.sources import row_of
from assistant.store.tables import Fact, Point
from assistant.text.dates import NUMBER_WORDS, number
from assistant.text.language import HAN, cue
from assistant.text.prose import plain, sentences
from assistant.text.terms import content_terms, fold, overlap, squeeze, stem
from assistant.text.tokens import clip

_LINE = re.compile(
    r"[\s>*+`-]*(?:\d+\.\s*)?((?:[\[【][\d\s,，、–-]+[\]】][\s,，]*)+)\**([A-Za-z]{3,12})\**\s*[:：]\**\s*(.+)"
)
_DIGITS = re.compile(r"\d+(?:\.\d+)?")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_CLAUSE = re.compile(r"[，。；！？;!?]|[,.] | but | while |但")
_HAN = re.compile(f"[{HAN}]")
_NOT_DONE = ("open", "doing", "intention", "blocker", "plan")
FACT_KINDS = ("fact", "also")
MOST_OVERVIEW_SENTENCES = 3


class Claim(NamedTuple):
    cited: list[int]
    kind: str
    text: str


def parse(reply: str) -> Iterator[Claim]:
    """One bad line does not void the rest."""
    for line in reply.split("\n"):
        if match := _LINE.match(line):
            spans = re.findall(r"(\d{1,6})(?:\s*[–-]\s*(\d{1,6}))?", match[1])
            cited = [n - 1 for low, high in spans for n in range(int(low), min(int(high or low), int(low) + 50) + 1)]
            text = re.sub(r"\s*\[[\d,， ]+\]\s*([。.]?)$", r"\1", plain(match[3]))
            yield Claim(list(dict.fromkeys(cited)), match[2].lower(), text)


def _identifiers(text: str) -> set[str]:
    """Names that a paraphrase has no business changing: in Chinese, any Latin word."""
    chinese = bool(_HAN.search(text))
    found = set()
    for match in _WORD.finditer(text):
        word, opens = (
            match[0],
            not text[: match.start()].strip() or re.search(r"[.:!?;\"“(—]\s*$", text[: match.start()]),
        )
        if len(word) > 1 and (chinese or re.search(r".[A-Z0-9_]", word) or (word[0].isupper() and not opens)):
            found.add(stem(word.lower()))
    return found


def invents(text: str, source: str) -> bool:
    """Whether a text has a number or an identifier that its source lacks."""
    source = fold(source)
    numbers = {float(n) for n in _DIGITS.findall(source)} | {int(n) for n in re.findall(r"\d{1,30}", source)}
    numbers |= {number(word) for word in NUMBER_WORDS.findall(source)}
    new_number = any(float(n) not in numbers for n in _DIGITS.findall(fold(text)))
    return new_number or any(name not in source for name in _identifiers(text))


def _is_open(item: Item) -> bool:
    if item.kind in (*_NOT_DONE, "done"):
        return item.kind != "done"
    return bool(cue("unfinished").search(item.text)) and not any(map(claims_done, _CLAUSE.split(item.text)))


class Checker:
    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items
        self.terms = [content_terms(item.text) for item in items]

    def likeness(self, text: str) -> list[float]:
        terms = content_terms(text)
        return [len(terms & other) / len(terms) if terms else 0.0 for other in self.terms]

    def context(self, cited: Sequence[int]) -> str:
        """The cited lines, with the rest of their paragraphs and their headings."""
        rows = {row_of(source) for n in cited for source in self.items[n].sources}
        near = (item for n, item in enumerate(self.items) if n in cited or rows & set(map(row_of, item.sources)))
        return "\n".join(f"{item.label} {item.text}" for item in near)

    def citations(self, claim: Claim) -> list[int]:
        """The lines that a point rests on, moved if it plainly cited the wrong one. Empty if it rests on none."""
        likeness = self.likeness(claim.text)
        cited = [n for n in claim.cited if 0 <= n < len(self.items)]
        best = max(range(len(self.items)), key=likeness.__getitem__)
        own = overlap(content_terms(claim.text), set().union(*(self.terms[n] for n in cited)))
        if not likeness[best] or (not cited and likeness[best] < 0.5):
            # Single characters are all that a free Chinese paraphrase may share with its line.
            shared = set(_HAN.findall(claim.text)) & set("".join(self.items[n].text for n in cited))
            return cited if len(shared - set("的了是我在不要和")) >= 3 else []
        if not own or (likeness[best] >= 0.5 and own * 2 < likeness[best]):
            cited = [best]
        for name in _identifiers(claim.text):
            # A name is often given one line before the sentence that is about it.
            beside = (m for n in cited for m in (n - 1, n - 2, n + 1) if 0 <= m < len(self.items))
            if name not in fold(self.context(cited)):
                cited += [m for m in beside if name in fold(self.items[m].text)][:1]
        return cited

    def closes_open_work(self, text: str, kind: str, cited: Sequence[int]) -> bool:
        for clause in filter(None, _CLAUSE.split(text)):
            outright = claims_done(clause)
            if outright or (kind == "progress" and not cue("unfinished").search(text)):
                likeness = self.likeness(clause)
                rivals = [n for n, item in enumerate(self.items) if n in cited or (item.kind and likeness[n] >= 0.5)]
                best = max(rivals, key=lambda n: (likeness[n], not _is_open(self.items[n])), default=None)
                if best is not None and _is_open(self.items[best]) and (outright or self.items[best].kind == "open"):
                    return True
        return False

    def overview(self, claim: Claim) -> Point | None:
        everything = range(len(self.items))
        known = self.context(everything)
        kept = [
            sentence
            for sentence in sentences(claim.text)[:MOST_OVERVIEW_SENTENCES]
            if not invents(sentence, known) and not self.closes_open_work(sentence, "overview", everything)
        ]
        text = (" " if claim.text.isascii() else "").join(kept)
        cited = self.citations(claim._replace(text=text)) or [n for n, like in enumerate(self.likeness(text)) if like]
        return self.made("overview", text, cited) if kept and any(self.likeness(text)) else None

    def point(self, claim: Claim) -> Point | None:
        if claim.kind == "overview":
            return self.overview(claim)
        cited = self.citations(claim)
        if not cited or self.closes_open_work(claim.text, claim.kind, cited):
            return None
        likeness = self.likeness(claim.text)
        cited.sort(key=lambda n: -likeness[n])
        if claim.kind != "opinion" and invents(claim.text, self.context(cited)):
            # "pg" spelled out, or "半小时" in minutes, cannot be told from invention. The line itself is safe.
            own = self.items[cited[0]]
            return self.made(EXCERPT, own.quote, cited[:1], own.quote) if own.quote and claim.kind != "advice" else None
        voices = {self.items[n].voice for n in cited}
        said = [n for n in cited if self.items[n].voice == "user" and not is_question(self.items[n].text)]
        if claim.kind == "advice":
            return self.made("advice", claim.text, cited) if "steward" in voices else None
        if "user" not in voices or (
            claim.kind in ("opinion", "decision") and (not said or self.is_borrowed(claim, cited))
        ):
            faithful = "steward" in voices and not invents(claim.text, self.context(cited))
            return self.made("advice", claim.text, cited) if faithful else None
        quoted = next((n for n in said if self.items[n].quote), None)
        if claim.kind == "opinion":
            if quoted is None or cue("advice").search(self.items[quoted].quote):
                return None
            return self.made("opinion", self.items[quoted].quote, [quoted], self.items[quoted].quote)
        quote = self.items[quoted].quote if claim.kind == "decision" and quoted is not None else ""
        return self.made(claim.kind, claim.text, [*said, *cited], quote)

    def is_borrowed(self, claim: Claim, cited: Sequence[int]) -> bool:
        """Words that are mostly someone else's. The user may still adopt the steward's advice as a decision."""
        voice = self.items[cited[0]].voice
        return voice == "pasted" or (voice == "steward" and claim.kind == "opinion")

    def made(self, kind: str, text: str, cited: Sequence[int], quote: str = "") -> Point | None:
        sources = tuple(dict.fromkeys(source for n in cited for source in self.items[n].sources))[:8]
        if not sources:
            return None
        day = max(self.items[n].day for n in cited)
        longest = LONGEST_POINT_TOKENS * (2 if kind == "overview" else 1)
        return Point(kind=kind, text=clip(text, longest), sources=sources, day=day, quote=clip(quote, longest))

    def fact(self, claim: Claim) -> Fact | None:
        """A fact must stand in a statement that the user made, in a line that no summary has been over."""
        parts = [part.strip() for part in re.split(r"[|｜]", claim.text)]
        if len(parts) != 3 or not all(map(squeeze, parts)) or max(map(len, parts)) > 120:
            return None
        subject, relation, value = parts
        everything = " ".join(item.text for item in self.items)
        if not cue("myself").fullmatch(subject) and not overlap(content_terms(subject), content_terms(everything)):
            return None
        for n in (n for n in claim.cited if 0 <= n < len(self.items)):
            item = self.items[n]
            holds = squeeze(value) in squeeze(item.text) or overlap(content_terms(value), self.terms[n]) >= 0.6
            stated = says_something(item) and not item.kind and not is_question(item.text)
            if stated and holds and not invents(value, item.text):
                adds = claim.kind == "also"
                return Fact(
                    subject=subject,
                    relation=relation,
                    value=value,
                    adds=adds,
                    day=item.day,
                    source=item.sources[0],
                )
        return None
