"""Two homes that get the same notes and messages. One is disturbed, and must end up with the other's pages."""

import random
import sqlite3
from contextlib import closing
from difflib import unified_diff
from pathlib import Path

from assistant.importers.saving import export_chats, import_chats
from assistant.pages import edits
from benchmarks.measure import figure
from benchmarks.stand_in import daily_note, pages
from benchmarks.synthetic import Prose
from tests.server import Server
from tests.world import World


class Harm:
    def __init__(self) -> None:
        self.lost = self.torn = self.damaged = self.differing = 0

    def show(self) -> None:
        figure("  stored messages lost", self.lost, most=0)
        figure("  torn pages", self.torn, most=0)
        figure("  times the database was damaged", self.damaged, most=0)
        figure("  pages unlike an undisturbed run's", self.differing, most=0)


class Twins:
    def __init__(self, folder: Path, calm_folder: Path, server: Server, harm: Harm, seed: int) -> None:
        self.chance, self.prose, self.harm = random.Random(seed), Prose(seed), harm
        self.world, self.calm = (World(place, "zh", now="2026-03-24T09:00") for place in (folder, calm_folder))
        for world in (self.world, self.calm):
            world.use(server)
            world.set(memory__window_turns=2, memory__fold_turns=2)
        # Messages that the model was sent, and replies that the user saw to their end.
        self.said: set[str] = set()

    def write(self, path: str, text: str) -> None:
        for world in (self.world, self.calm):
            world.write(path, text)

    def begin_day(self) -> None:
        """Both get the day's note and its plan, which a chat would otherwise make in only one of them."""
        today = self.world.home.today()
        self.write(f"日记/{today}.md", daily_note(today, self.prose, self.chance))
        for world in (self.world, self.calm):
            world.run()

    def next_morning(self) -> None:
        """Some note gets a line more. The calm home gets the other's stored messages, and makes the run."""
        path = f"日记/{self.chance.choice(sorted(self.world.vault.glob('日记/*.md'))).name}"
        self.write(path, f"{self.world.read(path)}\n我觉得{self.prose.sentence()}\n")
        file = self.calm.folder / "chats.jsonl"
        file.write_text("".join(f"{line}\n" for line in export_chats(self.world.home)), encoding="utf-8")
        if file.stat().st_size:
            import_chats(self.calm.home, file)
        for world in (self.world, self.calm):
            world.later(days=1)
        self.calm.run()

    def inspect(self) -> None:
        """Straight after the disturbance, before anything has had a chance to mend it."""
        with closing(sqlite3.connect(self.world.folder / "steward.db")) as db:
            self.harm.damaged += db.execute("PRAGMA integrity_check").fetchall() != [("ok",)]
            stored = {content for (content,) in db.execute("SELECT content FROM message")}
        self.harm.lost += len(self.said - stored)
        self.said &= stored
        for page in pages(self.world.vault).values():
            text = page.decode(errors="replace")
            self.harm.torn += edits.stated_revision(text) != edits.revision_of(edits.rows_of_file(text))

    def compare(self) -> None:
        self.world.restart()
        self.world.run()
        ours, theirs = pages(self.world.vault), pages(self.calm.vault)
        for name in sorted({*ours, *theirs}):
            if ours.get(name) != theirs.get(name):
                self.harm.differing += 1
                sides = (side.get(name, b"").decode().splitlines() for side in (theirs, ours))
                print(*unified_diff(*sides, name, n=0, lineterm=""), sep="\n")

    def close(self) -> None:
        for world in (self.world, self.calm):
            world.home.db.close()
