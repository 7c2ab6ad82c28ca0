"""Two homes live the same life, and one of them is disturbed. See `Disturbances` for what must hold."""

import re
import shutil
import sys
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from assistant.cli import config_file
from assistant.errors import StewardError
from assistant.job_bridge import jobs
from assistant.memory.forget import preview
from assistant.periods import DAY, Period
from assistant.sync.catch_up import catch_up_if_possible
from tests.server import Server
from tests.talk import finding
from tests.world import World

FOLDERS = ("Garden", "Money", "Travel")
SOME = st.integers(0, 9)
WORD = re.compile(r"word\d+x")
# What differs between any two homes: the checksum, the random names of messages, and the facts' ids.
OWN_TO_A_HOME = re.compile(r"^steward_revision: .*|(?<=· )[0-9a-f]{5}\b| \^f\d+$", re.M)
PLAN_OUTCOME = re.compile(r"(?: · |\n\n)\d+ of \d+ planned")


def pages(world):
    files = (file for file in (world.vault / "Steward").rglob("*.md") if file.parent.name != "Brain")
    return {file.relative_to(world.vault / "Steward").as_posix(): file.read_text("utf-8", "replace") for file in files}


def answer(request):
    """A faithful model, which also finds a fact in each sentence about a favourite."""
    found = [(word, f"also: me | favourite | {word}") for word in re.findall(r"favourite is (\w+)", request.last)]
    return finding(found)(request)


class Disturbances(RuleBasedStateMachine):
    """No excluded note and no forgotten message is in any request or page, and the homes end with the same pages."""

    lives = steps = 0

    def __init__(self):
        super().__init__()
        Disturbances.lives += 1
        self.folder, self.server = Path(mkdtemp(prefix="steward-")), Server(answer)
        self.rough, self.calm = self.worlds = [World(self.folder / name) for name in ("rough", "calm")]
        self.words, self.begun = 0, False
        # Each note's path and text, the words that were said, and those that must be seen no more.
        self.notes, self.said, self.banned = {}, [], set()
        # The excluded folders by their present names, and the patterns that were saved.
        self.private, self.patterns = [], []
        self.away, self.unmounted = set(), False
        # A plan is made from the notes that are there, so the plans of these days may differ.
        self.disturbed_days = set()
        for world in self.worlds:
            world.use(self.server)
            world.set(memory__window_turns=2, memory__fold_turns=2)
        for path in ("2026-03-10.md", *(f"{folder}/List {n}.md" for n, folder in enumerate(FOLDERS))):
            self.save(path, f"My favourite is {self.word()}, I think.\n- [ ] Start {self.word()}\n")
        self.run()

    def word(self):
        self.words += 1
        return f"word{self.words}x"

    def is_private(self, path):
        return path.partition("/")[0] in self.private

    def pick(self, n):
        there = sorted(set(self.notes) - self.away)
        return there[n % len(there)]

    def save(self, path, text, scan=True):
        self.notes[path] = text
        self.banned |= set(WORD.findall(text)) if self.is_private(path) else set()
        for world in self.worlds:
            world.later(minutes=1)
            world.write(path, text)
            if scan:
                catch_up_if_possible(world.home)

    def can_write(self):
        return not self.unmounted and len(self.away) < len(self.notes)

    # What the user does, in both homes.

    @precondition(can_write)
    @rule(task=st.sampled_from(["", "[ ]", "[x]"]))
    def write_diary(self, task):
        path = f"{self.calm.home.today()}.md"
        if path not in self.away:
            line = f"- {task} Finish {self.word()}" if task else f"\nI decided that my favourite is {self.word()}.\n"
            self.save(path, f"{self.notes.get(path, '- [ ] Carry the same task on')}\n{line}")

    @precondition(can_write)
    @rule(n=SOME, how=st.sampled_from(["think", "add", "tick", "clear"]))
    def edit(self, n, how, scan=True):
        text = self.notes[path := self.pick(n)]
        edited = {
            "think": f"{text}\n\nI think {self.word()} is the better way.\n",
            "add": f"{text}\n- [ ] Look into {self.word()}\n",
            "tick": text.replace("[ ]", "[x]", 1),
            "clear": re.sub(r"- \[x\].*", "", text, count=1) + "\n\n## More\n",
        }
        self.save(path, edited[how], scan)

    @precondition(can_write)
    @rule(n=SOME)
    def rename_note(self, n):
        if "/" in (path := self.pick(n)):
            new = f"{path.partition('/')[0]}/Note {self.words + len(path)}{n}.md"
            self.move(path, new)

    @precondition(lambda self: not self.unmounted and not self.away)
    @rule(n=SOME)
    def rename_folder(self, n):
        old = sorted({path.partition("/")[0] for path in self.notes if "/" in path})[n % len(FOLDERS)]
        self.private = [f"{name}s" if name == old else name for name in self.private]
        self.move(old, f"{old}s")

    def move(self, old, new):
        self.notes = {re.sub(f"^{re.escape(old)}(?=/|$)", new, path): text for path, text in self.notes.items()}
        for world in self.worlds:
            (world.vault / old).rename(world.vault / new)
            catch_up_if_possible(world.home)

    @rule(n=SOME)
    def exclude(self, n):
        """Only the file is changed, as by an editor: the homes stay open."""
        folder = sorted({path.partition("/")[0] for path in self.notes if "/" in path})[n % len(FOLDERS)]
        self.private.append(folder)
        self.patterns.append(folder)
        for world in self.worlds:
            text = config_file.with_values(world.home.config.read_text("utf-8"), {"vault.exclude": self.patterns})
            config_file.save(world.home.config, text)
        self.banned |= {word for path in self.notes if self.is_private(path) for word in WORD.findall(self.notes[path])}
        self.chat()

    @rule()
    def chat(self):
        self.said.append(word := self.word())
        self.note_disturbance()
        for world in self.worlds:
            world.later(minutes=1)
            world.say(f"I decided that my favourite is {word}. What did I think is the better way?")

    @precondition(lambda self: self.said)
    @rule(n=SOME)
    def forget(self, n):
        self.banned.add(word := self.said.pop(n % len(self.said)))
        for world in self.worlds:
            with suppress(StewardError if self.unmounted else ()):
                jobs.run.forget(world.home, preview(world.home, word))

    @rule()
    def run(self):
        self.note_disturbance()
        for world in self.worlds:
            if self.unmounted and world is self.rough:
                with suppress(StewardError):
                    world.run()
                assert not any(world.vault.iterdir())
            else:
                world.run()
                assert self.banned.isdisjoint(WORD.findall(str(pages(world))))

    @rule()
    def next_morning(self):
        morning = f"{self.calm.now + DAY:%Y-%m-%d}T09:00"
        for world in self.worlds:
            world.at(morning)
        self.run()

    # What happens to one home only.

    def note_disturbance(self):
        if self.away or self.unmounted:
            self.disturbed_days.add(self.calm.home.today())

    @precondition(lambda self: not self.unmounted and len(self.away) < 2)
    @rule(n=SOME, how=st.sampled_from(["moved away", "cut in a character", "emptied"]))
    def lose_note(self, n, how):
        self.away.add(path := self.pick(n))
        if how == "moved away":
            (self.rough.vault / path).unlink()
        else:
            self.rough.write(path, "" if how == "emptied" else self.notes[path].encode() + "半".encode()[:2])
        self.run()

    @precondition(lambda self: not self.unmounted)
    @rule()
    def unmount(self):
        self.rough.vault.rename(self.folder / "disk")
        self.rough.vault.mkdir()
        self.unmounted = True
        self.run()

    @precondition(lambda self: self.unmounted or self.away)
    @rule()
    def recover(self):
        if self.unmounted:
            self.rough.vault.rmdir()
            (self.folder / "disk").rename(self.rough.vault)
        for path in self.away:
            self.rough.write(path, self.notes[path])
        self.away, self.unmounted = set(), False
        self.run()

    @precondition(lambda self: not self.unmounted)
    @rule(n=SOME, share=st.floats(0, 1))
    def half_sync_page(self, n, share):
        self.run()
        names = sorted(pages(self.rough))
        whole = (self.rough.vault / "Steward" / (name := names[n % len(names)])).read_bytes()
        calls = len(self.server.requests)
        for content in (whole[: int(len(whole) * share)], whole):
            self.rough.write(f"Steward/{name}", content)
            self.rough.run()
        assert len(self.server.requests) == calls

    @precondition(can_write)
    @rule(days=st.sampled_from([-1100, -40, -1, 1, 40, 1100]), n=SOME, edit=st.booleans())
    def run_with_a_wrong_clock(self, days, n, edit):
        self.run()
        if edit:
            self.edit(n, "think", scan=False)
        self.rough.later(days=days)
        self.rough.run()
        self.rough.later(days=-days)
        if days == -1:
            # It cannot be told from a clock that was a day ahead before, so today's plan is made again.
            self.disturbed_days |= {self.calm.home.today(), self.calm.home.day_of(self.calm.now - DAY)}
        self.run()

    @invariant()
    def after_each_step(self):
        Disturbances.steps += self.begun
        self.begun = True
        self.assert_nothing_banned_was_sent()

    def assert_nothing_banned_was_sent(self):
        assert self.banned.isdisjoint(WORD.findall("".join(request.text for request in self.server.requests)))
        self.server.requests.clear()

    def compare(self):
        self.recover()
        # A word in the diary keeps both homes' pages moving, and the next morning's plan is made from the same notes.
        for _ in range(2):
            self.next_morning()
            self.write_diary("")
        self.run()
        ours, theirs = ({name: self.comparable(name, text) for name, text in pages(w).items()} for w in self.worlds)
        assert sorted(ours) == sorted(theirs)
        for name in ours:
            assert ours[name] == theirs[name], "\n".join(
                [name, *unified_diff(theirs[name].split("\n"), ours[name].split("\n"))]
            )

    def comparable(self, name, text):
        period = "summary" in name and Period.parse(Path(name).name.split()[0], self.calm.home.today())
        if period and any(day in period for day in self.disturbed_days):
            text = PLAN_OUTCOME.sub("", text)
        return OWN_TO_A_HOME.sub("", text)

    def teardown(self):
        try:
            if not sys.exception():
                self.compare()
                self.assert_nothing_banned_was_sent()
        finally:
            for world in self.worlds:
                world.home.db.close()
            self.server.close()
            shutil.rmtree(self.folder)
