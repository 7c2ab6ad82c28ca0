"""Chats and runs on a disk with a random few bytes left.

python -m benchmarks.full_disk FOLDER [DAYS]

FOLDER must be a small file system of its own, since it is filled up. `make bench` mounts a private tmpfs.
"""

import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from assistant.chat.turn import Chat
from assistant.errors import StewardError
from benchmarks.measure import figure
from benchmarks.stand_in import workshop
from benchmarks.twins import Harm, Twins

LARGEST_DISK_BYTES = 64_000_000


@contextmanager
def nearly_full(disk: Path, twins: Twins, refusals: Counter[str]) -> Iterator[None]:
    """Any error but the one-line kind ends the benchmark."""
    twins.world.restart()
    # While the write-ahead log has room in it, the database goes on and it is the pages that cannot be written.
    if twins.chance.random() < 0.5:
        twins.world.home.db.sql("CREATE TABLE ballast AS SELECT randomblob(1500000)")
        twins.world.home.db.sql("DROP TABLE ballast")
        twins.world.home.db.sql("PRAGMA wal_checkpoint(RESTART)")
    ballast = disk / "ballast"
    with suppress(OSError):
        ballast.write_bytes(bytes(shutil.disk_usage(disk).free - twins.chance.choice((0, 4, 40, 200)) * 1000))
    try:
        yield
    except (StewardError, OSError) as error:
        refusals["a page" if ".md" in str(error) else "the database"] += 1
    finally:
        ballast.unlink()
    twins.inspect()


def main(disk: Path, days: int = 20) -> None:
    if shutil.disk_usage(disk).total > LARGEST_DISK_BYTES:
        raise SystemExit(f"{disk} is on a disk of over {LARGEST_DISK_BYTES // 10**6} MB, which will not be filled.")
    harm, refusals = Harm(), Counter[str]()
    with workshop() as (folder, server), closing(Twins(disk / "steward", folder, server, harm, 1)) as twins:
        for _ in range(days):
            twins.begin_day()
            server.requests.clear()
            with nearly_full(disk, twins, refusals), closing(Chat(twins.world.home)) as chat:
                try:
                    for _ in range(6):
                        list(chat.send(f"我觉得{twins.prose.sentence()}"))
                finally:
                    twins.said |= {request.last.splitlines()[-1] for request in server.asked("chat")}
            twins.next_morning()
            with nearly_full(disk, twins, refusals):
                twins.world.run()
            twins.compare()
    figure("Chats and runs on a nearly full disk", 2 * days)
    for what, count in refusals.items():
        figure(f"  that could not write {what}", count)
    harm.show()


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
