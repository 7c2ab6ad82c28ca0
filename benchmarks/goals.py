"""What forecasts and the plan cost beside the task list, as whole processes, with 50 goals and 5,000 tasks."""

import sys
import tempfile
from contextlib import closing
from datetime import date, datetime
from pathlib import Path
from statistics import median
from zoneinfo import ZoneInfo

from assistant.periods import DAY
from assistant.tasks.ledger import ledger
from benchmarks.measure import figure, measure
from benchmarks.synthetic import Prose
from tests.world import World

GOALS, STEPS, TASKS, TASKS_A_DAY, RUNS = 50, 20, 5000, 10, 5
ZONE = "Asia/Shanghai"
COMMANDS = ("tasks", "goals", "plan", "plan --again")


def write_goals(world: World, prose: Prose, today: date) -> None:
    """Each goal is part done. A third of the open steps have a day, and the rest must be spread."""
    lines, between = ["## 目标"], prose.random.randint
    for _ in range(GOALS):
        days_left, done = between(10, 180), between(0, STEPS - 1)
        lines.append(f"- {prose.phrase(4)} 📅 {today + days_left * DAY}")
        for n in range(STEPS):
            if n < done:
                lines.append(f"    - [x] {prose.phrase(5)} ✅ {today - (done - n) * 3 * DAY}")
            else:
                day = f" 📅 {today + days_left * n // STEPS * DAY}" * (n % 3 == 0)
                lines.append(f"    - [ ] {prose.phrase(5)}{day}")
    world.write("Steward/Brain/目标.md", "\n".join(lines) + "\n")


def write_days(world: World, prose: Prose, today: date) -> None:
    """The other tasks are in daily notes, and two in three are finished."""
    for n in range((TASKS - GOALS * STEPS) // TASKS_A_DAY, 0, -1):
        boxes = (f"- [{prose.random.choice('xx ')}] {prose.phrase(5)}\n" for _ in range(TASKS_A_DAY))
        world.write(f"日记/{today - n * DAY}.md", "".join(boxes))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # The commands run on the real clock.
        now = datetime.now(ZoneInfo(ZONE))
        world, prose = World(Path(folder), "zh", ZONE, now.isoformat()), Prose()
        with closing(world.home.db):
            write_goals(world, prose, world.home.today())
            write_days(world, prose, world.home.today())
            world.run()
            book = ledger(world.home)
            figure("goals", len(book.goals), least=GOALS)
            figure("other tasks", len(book.tasks) - len(book.goals), least=TASKS)
        seconds: dict[str, list[float]] = {command: [] for command in COMMANDS}
        # Taking turns spreads a busy machine's noise over all of them. The first round only warms the caches.
        for _ in range(RUNS + 1):
            for command, times in seconds.items():
                used = measure(sys.executable, "-m", "assistant", "--home", world.folder, *command.split())
                times.append(used.cpu_seconds)
    usual = {command: median(times[1:]) for command, times in seconds.items()}
    for command, cpu_seconds in usual.items():
        figure(f"steward {command}", 1000 * cpu_seconds, "ms CPU")
    for command in COMMANDS[1:]:
        figure(f"steward {command}, against steward tasks", usual[command] / usual["tasks"], "times", most=1.3)


if __name__ == "__main__":
    main()
