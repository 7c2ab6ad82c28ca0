"""How long building a prompt takes with years of chats and notes stored.

python -m benchmarks.prompt [MESSAGES] [NOTES]
"""

import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.chat.turn import Chat
from assistant.importers.saving import import_chats
from benchmarks.measure import figure, percentile
from benchmarks.synthetic import Prose, write_chats, write_vault
from tests.server import Server
from tests.talk import prompt
from tests.world import World

TURNS = 200


def fill(folder: Path, messages: int, notes: int) -> World:
    world = World(folder, language="zh")
    write_vault(world.vault, notes, world.home.today())
    write_chats(folder / "chats.jsonl", messages, world.home.today())
    import_chats(world.home, folder / "chats.jsonl")
    world.run()
    return world


def time_prompts(world: World) -> list[float]:
    """Messages of 25 to 280 characters, every fifth naming a date. Each is then sent, so the window fills and folds."""
    prose, times = Prose(), []
    with closing(Server()) as server:
        server.will("chat", *(prose.paragraph(4) for _ in range(TURNS)))
        world.use(server)
        chat = Chat(world.home)
        for turn in range(TURNS):
            if turn % 40 == 0:
                chat.new_topic()
            text = ("上周三" if turn % 5 == 0 else "") + prose.paragraph((1, 1, 2, 4, 11)[turn % 7 % 5])
            began = time.perf_counter()
            prompt(world, text)
            times.append(1000 * (time.perf_counter() - began))
            list(chat.send(text))
            chat.upkeep.wait()
    return times


def main(messages: int = 100_000, notes: int = 10_000) -> None:
    with TemporaryDirectory() as folder:
        world = fill(Path(folder), messages, notes)
        times = time_prompts(world)
        world.home.db.close()
        figure(f"Building a prompt, {messages:,} messages and {notes:,} notes, p50", percentile(times, 0.5), "ms")
        figure("  p95", percentile(times, 0.95), "ms", most=100)
        figure("  the first of a process, which replays the ledger", times[0], "ms")
        figure("  the database", (world.folder / "steward.db").stat().st_size / 1e6, "MB")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
