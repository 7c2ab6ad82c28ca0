"""Evidence recall within 2,000 tokens, through the product's own import and search.

    python -m benchmarks.recall LOCOMO.json

The data is LoCoMo (snap-research/locomo, CC BY-NC 4.0), with its authors' evidence labels.
"""

import json
import re
import sys
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from assistant.importers.saving import import_chats
from assistant.memory.recall import recall
from assistant.store.sources import InChat
from benchmarks.measure import figure
from tests.world import World

BUDGET = 2000
# Category 5 asks about things that were never said.
CATEGORIES = {1: "several turns", 2: "dates", 3: "inference", 4: "one turn"}


def messages(conversation: dict[str, Any], *, named: bool) -> list[dict[str, str]]:
    found = []
    for session, turns in conversation.items():
        if re.fullmatch(r"session_\d+", session):
            began = datetime.strptime(conversation[f"{session}_date_time"], "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
            for n, turn in enumerate(turns):
                caption = f" [photo: {turn['blip_caption']}]" if "blip_caption" in turn else ""
                found.append(
                    {
                        "id": turn["dia_id"],
                        "conversation": session,
                        "role": "user" if turn["speaker"] == conversation["speaker_a"] else "assistant",
                        "content": f"{turn['speaker']}: " * named + turn["text"] + caption,
                        "time": (began + timedelta(seconds=n)).isoformat(),
                    }
                )
    return found


def shares(sample: dict[str, Any], *, named: bool) -> list[tuple[int, float]]:
    """For each question, its category and the share of its evidence turns that were returned."""
    rows = messages(sample["conversation"], named=named)
    with TemporaryDirectory() as folder:
        world = World(Path(folder), zone="UTC", now=rows[-1]["time"][:10] + "T23:59")
        file = Path(folder) / "chats.jsonl"
        file.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
        import_chats(world.home, file)
        found = []
        for question in sample["qa"]:
            evidence = set(re.findall(r"D\d+:\d+", " ".join(question["evidence"]))) & {row["id"] for row in rows}
            if evidence and question["category"] in CATEGORIES:
                hits = recall(world.home, question["question"], BUDGET)
                returned = {place.message for hit in hits for place in hit.places if isinstance(place, InChat)}
                found.append((question["category"], len(evidence & returned) / len(evidence)))
        world.home.db.close()
    return found


def main(data: Path) -> None:
    samples = json.loads(data.read_text("utf-8"))
    found = [pair for sample in samples for pair in shares(sample, named=True)]
    figure(f"Evidence recall, {len(found)} questions", 100 * fmean(share for _, share in found), "%", least=88)
    by_category = defaultdict(list)
    for category, share in found:
        by_category[category].append(share)
    for category, name in CATEGORIES.items():
        figure(f"  {name}", 100 * fmean(by_category[category]), "%")
    nameless = [share for sample in samples for _, share in shares(sample, named=False)]
    figure("Evidence recall, with no speaker's name before each message", 100 * fmean(nameless), "%")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
