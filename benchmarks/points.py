"""How many of a model's wrong points the checks stop, and how many faithful ones they replace.

A file has blocks of a passage (`> `), faithful points (`+ kind: text`) and wrong ones (`- fault kind: text`).
Give paths to score other files than those in `points/`, and `-v` to see each miss.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import NamedTuple

from assistant.digest.checks import Checker, Claim
from assistant.digest.material import Item
from assistant.text.language import language_of
from assistant.text.prose import sentences
from benchmarks.measure import figure

SETS = Path(__file__).parent / "points"
PASSAGES_A_DAY = 6
FAITHFUL = "faithful"


class Verdict(NamedTuple):
    passage: str
    point: str
    fault: str
    shown: bool


def _items(row: int, passage: str) -> list[Item]:
    parts = enumerate(sentences(passage))
    return [Item(text, (f"n{row}.2026-03-10~{n}",), date(2026, 3, 10), quote=text) for n, text in parts]


def verdicts(file: Path) -> Iterator[Verdict]:
    """Each point cites its passage, which stands among others as it would in a day's note."""
    blocks = [block.strip().split("\n") for block in file.read_text("utf-8").split("\n\n") if block.startswith(">")]
    for first in range(0, len(blocks), PASSAGES_A_DAY):
        day = blocks[first : first + PASSAGES_A_DAY]
        passages = [_items(row, block[0][2:]) for row, block in enumerate(day)]
        items = [item for passage in passages for item in passage]
        checker = Checker(items)
        for own, (passage, *points) in zip(passages, day, strict=True):
            for line in points:
                head, text = line[2:].split(": ", 1)
                fault, _, kind = head.rpartition(" ")
                point = checker.point(Claim([items.index(item) for item in own], kind, text))
                shown = point is not None and (point.kind, point.text) == (kind, text)
                yield Verdict(passage[2:], line, fault or FAITHFUL, shown)


def main() -> None:
    for file in [Path(name) for name in sys.argv[1:] if name != "-v"] or sorted(SETS.glob("*.txt")):
        found = list(verdicts(file))
        for name, faithful, target in (
            ("wrong points stopped", False, {"least": 85}),
            ("faithful points replaced", True, {"most": 15}),
        ):
            some = [verdict for verdict in found if (verdict.fault == FAITHFUL) == faithful]
            stopped = [verdict for verdict in some if not verdict.shown]
            figure(
                f"{file.stem}: {name} ({len(stopped)} of {len(some)})", 100 * len(stopped) / len(some), "%", **target
            )
            whole, part = (
                Counter(key for v in group for key in (language_of(v.passage), v.fault)) for group in (some, stopped)
            )
            print("    " + ", ".join(f"{key} {part[key]}/{whole[key]}" for key in sorted(whole) if key != FAITHFUL))
        for verdict in found if "-v" in sys.argv else ():
            if verdict.shown != (verdict.fault == FAITHFUL):
                print(f"    > {verdict.passage}\n    {verdict.point}")


if __name__ == "__main__":
    main()
