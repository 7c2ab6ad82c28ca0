"""SIGKILL at random moments of a chat, a fold and a run.

python -m benchmarks.kills [KILLS]

Each victim is forked with the code loaded, so that kills land in the work and not in Python's start-up.
"""

import multiprocessing
import random
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path

from assistant.actions.undoing import take_back
from assistant.chat.turn import Chat
from assistant.home import Home
from assistant.store.tables import Decision, Receipt
from assistant.sync.catch_up import catch_up
from benchmarks.measure import figure
from benchmarks.stand_in import workshop
from benchmarks.twins import Harm, Twins
from jobs.run import run
from tests.server import Raw, Request, Server, call, calling, faithful
from tests.talk import words
from tests.world import World

DAYS_A_HOME, TURNS = 10, 12
PROCESSES = multiprocessing.get_context("forkserver")
Work = Callable[[Path, datetime, list[str], Connection], None]


def chat(folder: Path, now: datetime, texts: list[str], parent: Connection) -> None:
    with closing(Chat(Home(folder, lambda: now))) as session:
        for text in texts:
            parent.send(words(session.send(text)))


def one_run(folder: Path, now: datetime, texts: list[str], parent: Connection) -> None:
    home = Home(folder, lambda: now)
    run(home, home.model("summary"))


class Killer:
    def __init__(self, server: Server) -> None:
        self.server, self.kills = server, Counter[str]()
        self.folding = threading.Event()
        # How long each kind of work took when it last ran to its end.
        self.seconds = {"chat": 1.0, "run": 1.0, "fold": 0.05}
        server.answer = self.answer

    def answer(self, request: Request) -> str:
        if request.purpose == "condense":
            self.folding.set()
        return f"收到：{request.last.splitlines()[-1]}" if request.purpose == "chat" else faithful(request)

    def disturb(self, twins: Twins, kind: str, work: Work) -> None:
        texts = [f"我觉得{twins.prose.sentence()}" for _ in range(TURNS)]
        ours, theirs = PROCESSES.Pipe(duplex=False)
        victim = PROCESSES.Process(target=work, args=(twins.world.folder, twins.world.now, texts, theirs))
        self.server.requests.clear()
        self.folding.clear()
        victim.start()
        theirs.close()
        if kind == "fold":
            self.folding.wait(10)
        began = time.perf_counter()
        victim.join(twins.chance.uniform(0, self.seconds[kind]))
        victim.kill()
        victim.join()
        if victim.exitcode == 0:
            self.seconds[kind] = time.perf_counter() - began
        elif victim.exitcode == -9:
            self.kills[kind] += 1
        else:
            raise SystemExit(f"The {kind} failed by itself.")
        twins.said |= {request.last.splitlines()[-1] for request in self.server.asked("chat")}
        with ours, suppress(EOFError):
            while True:
                twins.said.add(ours.recv())
        twins.inspect()


def acting(folder: Path, server: Server, wanted: int) -> None:
    """Kills while replies change things. Each change must have its receipt, and each receipt its change."""
    world, chance, serial = World(folder), random.Random(1), count()
    world.use(server)

    def answer(request: Request) -> Raw | str:
        added = [call("add_task", text=f"Chore {next(serial)}") for _ in range(3)]
        changes = calling(*added, call("save_note", title="Notes", text="Saved."), text="OK.")
        return changes if request.purpose == "chat" else faithful(request)

    server.answer, kills, unmatched, seconds = answer, 0, 0, 0.6
    while kills < wanted:
        ours, theirs = PROCESSES.Pipe(duplex=False)
        victim = PROCESSES.Process(target=chat, args=(world.folder, world.now, ["Go on"] * TURNS, theirs))
        victim.start()
        ours.poll(30)
        victim.join(chance.uniform(0, seconds))
        victim.kill()
        victim.join()
        kills += victim.exitcode == -9
        catch_up(world.home)
        db = world.home.db
        told = {(made.kind, made.key) for r in db.every(Receipt) if r.state == "done" for made in r.made}
        saved = {("note", path) for path in world.files() if path.startswith("Steward/Notes/") and path.endswith(".md")}
        unmatched += len(told ^ (saved | {("decision", str(decision.id)) for decision in db.every(Decision)}))
        take_back(world.home, [receipt for receipt in db.every(Receipt) if receipt.state == "done"])
    figure("Kills while a reply makes changes", kills)
    figure("  changes without a receipt, or receipts without a change", unmatched, most=0)


def main(wanted: int = 1000) -> None:
    PROCESSES.set_forkserver_preload(["benchmarks.twins", "assistant.model.wire"])
    harm, homes = Harm(), 0
    with workshop() as (folder, server):
        killer = Killer(server)
        while killer.kills.total() < wanted:
            homes += 1
            with closing(Twins(folder / f"{homes}", folder / f"{homes}-calm", server, harm, homes)) as twins:
                for day in range(DAYS_A_HOME):
                    twins.begin_day()
                    killer.disturb(twins, ("chat", "fold")[day % 2], chat)
                    twins.next_morning()
                    killer.disturb(twins, "run", one_run)
                    twins.compare()
        acting(folder / "acting", server, wanted // 10)
    figure("Kills", killer.kills.total(), least=wanted)
    for kind, kills in killer.kills.items():
        figure(f"  during a {kind}", kills)
    harm.show()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
