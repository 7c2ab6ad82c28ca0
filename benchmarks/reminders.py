"""Whether reminders arrive: over a simulated month of failing sends, and through real kills of the daemon.

python -m benchmarks.reminders [REMINDERS] [KILLS]

The last part, the idle daemon's memory, reads /proc.
"""

import random
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from assistant.actions.request import Request
from assistant.actions.runner import Call, run
from assistant.actions.task_changes import add_task
from assistant.cli.new_home import set_up
from assistant.home import Home
from assistant.phone.carriers import Carrier
from assistant.phone.courier import Courier
from assistant.phone.platform import Letter, Refused
from assistant.store import outbox
from assistant.store.tables import Account
from benchmarks.idle import cpu_seconds, megabytes
from benchmarks.measure import figure, percentile
from tests.platforms import FeishuServer, TelegramServer, until

MONTH = timedelta(days=30)
FAILING = 0.2
IDLE_SECONDS = 30
Bot = TelegramServer | FeishuServer


@contextmanager
def new_home(*bots: Bot) -> Iterator[Home]:
    with TemporaryDirectory(prefix="steward-") as name:
        (vault := Path(name) / "vault").mkdir()
        settings = {key: value for bot in bots for key, value in bot.settings.items()}
        home = set_up(Path(name) / "home", vault, {"language": "en", "timezone": "America/New_York", **settings})
        for bot in bots:
            home.db.add(Account(name=f"{bot.name}:7", chat="7", paired=home.now()))
        with closing(home.db):
            yield home


@contextmanager
def daemon(home: Home) -> Iterator[int]:
    """Leaving the block kills it."""
    command = [sys.executable, "-m", "assistant", "--home", str(home.folder), "daemon"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            yield process.pid
        finally:
            process.kill()


def add(home: Home, moments: list[datetime], name: str = "errand") -> dict[str, float]:
    """Returns each reminder's time, by its text."""
    wanted = {f"{name} {n:04}": moment.replace(microsecond=0) for n, moment in enumerate(moments)}
    run(Request(home), [Call(add_task, {"text": text, "at": at.isoformat()}) for text, at in wanted.items()])
    return {text: at.timestamp() for text, at in wanted.items()}


def arrivals(wanted: dict[str, float], sent: list[tuple[str, float]]) -> dict[str, list[float]]:
    """How many seconds late each copy came."""
    found = defaultdict(list)
    for message, moment in sent:
        for text in (text for text in wanted if text in message):
            found[text].append(moment - wanted[text])
    return found


def report(title: str, wanted: dict[str, float], sent: list[tuple[str, float]]) -> list[float]:
    found = arrivals(wanted, sent)
    figure(f"{title}: lost of {len(wanted):,}", len(wanted) - len(found), most=0)
    figure("  duplicates", sum(len(copies) - 1 for copies in found.values()))
    return [copies[0] for copies in found.values()]


def month(count: int) -> None:
    """The real outbox, with a carrier that fails by chance. The clock jumps to whatever is due next."""
    chance, sent, now = random.Random(1), [], datetime(2026, 3, 1, tzinfo=UTC)

    def send(letter: Letter) -> None:
        if chance.random() < FAILING:
            raise Refused("failed")
        sent.append((letter.text, now.timestamp()))

    with new_home() as home:
        home.clock = lambda: now
        wanted = add(home, [now + timedelta(minutes=1) + chance.random() * MONTH for _ in range(count)])
        courier, coming = Courier(home, lambda _: [Carrier("flaky", send)]), sorted(wanted.values(), reverse=True)
        while (
            retries := [t.again_at.timestamp() for r in outbox.due(home.db, now) for t in r.tries.values()]
            + coming[-1:]
        ):
            now = datetime.fromtimestamp(min(retries), UTC)
            coming = [at for at in coming if at > now.timestamp()]
            courier.step()
            courier.wait()
    late = report("Simulated month, a fifth of sends failing", wanted, sent)
    figure("  on time", 100 * sum(seconds <= 5 for seconds in late) / len(late), "%")
    figure("  lateness, 95th percentile", percentile(late, 0.95), "s")
    figure("  lateness, worst", max(late), "s")


def kills(count: int) -> None:
    """Each kill follows a message's arrival by up to 30 ms, which is when it may not have been marked as sent."""
    chance = random.Random(2)
    with closing(TelegramServer()) as telegram, closing(FeishuServer()) as feishu, new_home(telegram, feishu) as home:
        wanted: dict[str, float] = {}
        for n in range(count):
            wanted |= add(home, [home.now() + timedelta(seconds=3)] * 5, f"round {n:03}")
            bot = chance.choice([telegram, feishu])
            seen = len(bot.sent)
            with daemon(home):
                until(lambda bot=bot, seen=seen: len(bot.sent) > seen)
                time.sleep(chance.random() * 0.03)
        with daemon(home):
            until(lambda: not outbox.due(home.db, home.now() + MONTH))
            punctual = add(home, [home.now() + timedelta(seconds=3 + 1.3 * n) for n in range(10)], "fresh")
            until(lambda: not outbox.due(home.db, home.now() + MONTH))
        for bot in (telegram, feishu):
            sent = [(one.text, one.time) for one in bot.sent if one.buttons]
            report(f"{count} kills, {bot.name}", wanted, sent)
            prompt = arrivals(wanted, [(text, moment) for text, moment in sent if text.startswith("Reminder")])
            figure("  of those, not in a message marked late", sum(len(copies) - 1 for copies in prompt.values()))
            slowest = max(copies[0] for copies in arrivals(punctual, sent).values())
            figure("  lateness of 10 added while it runs, worst", slowest, "s", most=5)


def idle(*bots: Bot) -> None:
    """After it has sent a reminder and taken in a message from each platform."""
    with new_home(*bots) as home, daemon(home) as pid:
        add(home, [home.now() + timedelta(seconds=3), home.now() + MONTH])
        for bot in bots:
            bot.say("Hello", user="9")
        until(lambda: not outbox.due(home.db, home.now() + timedelta(hours=1)))
        time.sleep(15)
        before = cpu_seconds(pid)
        time.sleep(IDLE_SECONDS)
        figure(f"Idle daemon with {len(bots)} platforms: memory", megabytes(pid), "MB", most=200 if bots else 120)
        figure("  CPU", 100 * (cpu_seconds(pid) - before) / IDLE_SECONDS, "%", most=0.5)


def main(count: int = 1000, killed: int = 20) -> None:
    month(count)
    kills(killed)
    idle()
    with closing(TelegramServer()) as telegram, closing(FeishuServer()) as feishu:
        idle(telegram, feishu)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
