"""Every example in the tables of docs/times.md does what the page says."""

import re
from datetime import UTC, datetime, time
from pathlib import Path

import pytest

from assistant.errors import UsageError
from assistant.text.dates import coming_day, coming_moment, split_deadline, split_moment
from assistant.text.repeats import read_repeat

NOW = datetime(2026, 3, 11, 10, 30, tzinfo=UTC)
PAGE = (Path(__file__).parent.parent / "docs" / "times.md").read_text("utf-8")


def rows(heading):
    section = PAGE.split(f"## {heading}\n")[1].split("\n## ")[0]
    return [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| ") and "`" in line]


def examples(heading):
    found = [(text, rest) for first, *rest in rows(heading) if first[0] == "`" for text in re.findall("`(.+?)`", first)]
    assert found
    return found


def test_the_examples_mean_what_the_page_says():
    for text, meaning in examples("Days"):
        assert [str(coming_day(text, NOW.date()))] == meaning
    for text, meaning in examples("Deadlines in a title"):
        title, due = split_deadline(text, NOW.date())
        assert [title, str(due).lower()] == meaning
    for text, meaning in examples("Times"):
        title, moment = split_moment(text, NOW, time(4)) if meaning[1:] else ("", coming_moment(text, NOW, time(4)))
        assert [title, f"{moment:%Y-%m-%d %H:%M}"][-len(meaning) :] == meaning
    for text, meaning in examples("Repeats"):
        assert [read_repeat(text).describe("en")] == meaning


def test_what_the_page_calls_refused_is_refused():
    for kind, texts in rows("What is refused"):
        for text in re.findall("`(.+?)`", texts):
            with pytest.raises(UsageError):
                read_repeat(text) if "rule" in kind else coming_moment(text, NOW, time(4))
