"""The daemon at rest on a large vault, and how soon a saved note is in the prompt. Linux only: it reads /proc.

python -m benchmarks.idle [NOTES] [SECONDS]
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

from assistant.cli.new_home import set_up
from assistant.home import Home
from assistant.memory.prompt import Question, build_prompt
from assistant.pages import ticks
from assistant.store import notes
from benchmarks.measure import STEWARD, figure
from benchmarks.stand_in import workshop
from benchmarks.synthetic import Prose, write_vault

SAVES = 5


def cpu_seconds(pid: int) -> float:
    """With that of its children that have ended."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def has_child(pid: int) -> bool:
    return subprocess.run(["pgrep", "-P", str(pid)], stdout=subprocess.DEVNULL).returncode == 0


def megabytes(pid: int) -> float:
    return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) * 1024 / 1e6


def wait_for_rest(pid: int) -> None:
    before = -1.0
    while (now := cpu_seconds(pid)) - before > 0.2 or has_child(pid):
        before = now
        time.sleep(15)


def seconds_to_prompt(home: Home, sentence: str) -> float:
    """Nothing here reads the vault, so the line can only have come through the daemon."""
    began = time.perf_counter()
    with (home.vault / f"日记/{home.today()}.md").open("a", encoding="utf-8") as note:
        note.write(f"{sentence}\n\n")
    while time.perf_counter() - began < 600:
        stored = any(line.text == sentence for line, _ in notes.written_on(home.db, home.today()))
        if stored and sentence in build_prompt(home, None, Question("")).messages[-1]["content"]:
            break
        time.sleep(0.05)
    return time.perf_counter() - began


def tick_a_box(page: Path) -> None:
    before, box, after = page.read_text("utf-8").partition("- [ ] ")
    if not box:
        raise SystemExit(f"{page.name} has no box to tick.")
    page.write_text(f"{before}- [x] {after}", encoding="utf-8")


def main(count: int = 10_000, seconds: int = 630) -> None:
    with workshop() as (folder, server):
        (folder / "vault").mkdir()
        models = {"chat.base_url": server.url, "chat.model": "chatter", "summary.model": "summariser"}
        home = set_up(folder / "home", folder / "vault", {"language": "zh", "plan.morning": "04:00", **models})
        write_vault(home.vault, count, home.today())
        with subprocess.Popen([STEWARD, "--home", home.folder, "daemon"], stderr=subprocess.DEVNULL) as daemon:
            try:
                wait_for_rest(daemon.pid)
                prose, delays = Prose(3), []
                for _ in range(SAVES):
                    delays.append(seconds_to_prompt(home, f"我决定{prose.sentence()}"))
                    wait_for_rest(daemon.pid)
                # Reading a tick has the daemon itself replay the ledger.
                tick_a_box(home.vault / home.page_path(ticks.PAGE))
                wait_for_rest(daemon.pid)
                before = cpu_seconds(daemon.pid)
                time.sleep(seconds)
                share, size = (cpu_seconds(daemon.pid) - before) / seconds, megabytes(daemon.pid)
            finally:
                daemon.terminate()
        home.db.close()
        figure(f"Daemon on {count:,} notes: model calls before it came to rest", len(server.requests))
    figure(f"  from a save to the prompt, slowest of {SAVES}", max(delays), "s", most=5)
    figure(f"  CPU over {seconds} idle seconds", 100 * share, "%", most=0.5)
    figure("  resident memory", size, "MB", most=120)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
