"""How many phrases for a day or a time are read as their authors meant them.

The file is a list of {"language", "text", "now", "expected"}. Any of the expected values is right, and each is a day,
a time of day, or both. A phrase that is refused is neither right nor wrong. The file's days change at midnight.
"""

import argparse
import json
from collections import Counter
from datetime import UTC, datetime, time
from pathlib import Path
from typing import Any

from opencc import OpenCC

from assistant.errors import UsageError
from assistant.text.dates import coming_day, coming_moment
from benchmarks.measure import figure


def outcome(case: dict[str, Any]) -> tuple[str, str]:
    now = datetime.fromisoformat(case["now"]).replace(tzinfo=UTC)
    try:
        if any(":" in expected for expected in case["expected"]):
            moment = coming_moment(case["text"], now, time())
            answers = [f"{moment:%Y-%m-%d %H:%M}", f"{moment:%H:%M}"]
        else:
            answers = [coming_day(case["text"], now.date()).isoformat()]
    except UsageError as error:
        return "refused", str(error)
    return "right" if set(answers) & set(case["expected"]) else "wrong", answers[0]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="time-phrases.json")
    parser.add_argument("--part", choices=["all", "working", "held-out"], default="all", help="every third is held out")
    arguments = parser.parse_args()
    cases = json.loads(arguments.file.read_text("utf-8"))
    if arguments.part != "all":
        cases = [case for n, case in enumerate(cases) if (n % 3 == 2) == (arguments.part == "held-out")]
    chinese, traditional = [case for case in cases if case["language"] == "zh"], OpenCC("s2tw").convert
    for name, group in (
        ("English", [case for case in cases if case["language"] == "en"]),
        ("Chinese", chinese),
        ("Chinese, converted to Traditional", [case | {"text": traditional(case["text"])} for case in chinese]),
    ):
        outcomes = [outcome(case) for case in group]
        counts = Counter(kind for kind, _ in outcomes)
        figure(f"{name}: phrases", len(group))
        figure(f"{name}: right", 100 * counts["right"] / len(group), "%", least=90)
        figure(f"{name}: wrong", 100 * counts["wrong"] / len(group), "%", most=2)
        for case, (kind, answer) in zip(group, outcomes, strict=True):
            if kind != "right":
                print(f"  {kind}: {case['text']} at {case['now']}, expected {case['expected']}: {answer}")


if __name__ == "__main__":
    main()
