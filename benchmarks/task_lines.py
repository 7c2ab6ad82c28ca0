"""Whether `steward tasks` and Obsidian agree on which boxes are tasks.

The file is a list of {"path", "text", "tasks": [{"line", "status"}]}, with lines counted from 1.
"""

import argparse
import json
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.measure import STEWARD, figure

_BOX = re.compile(r"\[.\]")


def lines_listed(notes: list[dict[str, Any]]) -> set[tuple[str, int]]:
    with TemporaryDirectory() as folder:
        vault, steward = Path(folder, "vault"), [STEWARD, "--home", str(Path(folder, "home"))]
        for note in notes:
            (vault / note["path"]).parent.mkdir(parents=True, exist_ok=True)
            (vault / note["path"]).write_text(note["text"], encoding="utf-8")
        subprocess.run([*steward, "init", str(vault)], stdin=subprocess.DEVNULL, capture_output=True, check=True)
        tasks = json.loads(subprocess.check_output([*steward, "tasks", "--all", "--json"]))
    return {(source["path"], source["line"]) for task in tasks for source in task["sources"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="obsidian-task-lines.json")
    notes = json.loads(parser.parse_args().file.read_text("utf-8"))
    text = {(note["path"], n): line for note in notes for n, line in enumerate(note["text"].split("\n"), start=1)}
    boxes = {(note["path"], task["line"]) for note in notes for task in note["tasks"]}
    expected = {place for place in boxes if _BOX.split(text[place], maxsplit=1)[-1].strip()}
    listed = lines_listed(notes)
    figure("Notes", len(notes))
    figure("Boxes that Obsidian calls tasks, empty ones aside", len(expected))
    for name, places in (("Missed", expected - listed), ("Listed, but no task to Obsidian", listed - expected)):
        figure(name, len(places), most=0)
        for path, line in sorted(places):
            print(f"  {path}:{line}: {text[path, line]}")


if __name__ == "__main__":
    main()
