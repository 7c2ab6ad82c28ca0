"""A real vault and home in a temporary folder, with a clock that the test moves."""

import os
import re
from contextlib import closing
from datetime import date, datetime, timedelta
from types import SimpleNamespace
from zoneinfo import ZoneInfo

from assistant.actions.request import Request
from assistant.actions.runner import Call, run_one
from assistant.chat.events import Notice, Text
from assistant.chat.turn import Chat
from assistant.cli import config_file
from assistant.cli.new_home import set_up
from assistant.home import Home
from assistant.job_bridge import jobs
from assistant.periods import Period
from assistant.sync.catch_up import catch_up
from assistant.tasks.ledger import ledger


class World:
    def __init__(self, folder, language="en", zone="Asia/Shanghai", now="2026-03-11T09:00"):
        """By default it is a Wednesday morning."""
        self.vault, self.folder, self.zone = folder / "vault", folder / "home", ZoneInfo(zone)
        (self.vault / "Steward" / "Brain").mkdir(parents=True)
        self.at(now)
        self.home = set_up(self.folder, self.vault, {"language": language, "timezone": zone})
        self.restart()

    def at(self, moment):
        self.now = datetime.fromisoformat(moment).replace(tzinfo=self.zone)

    def later(self, **span):
        self.now += timedelta(**span)

    def restart(self):
        self.home.db.close()
        self.home = Home(self.folder, lambda: self.now)

    def set(self, **values):
        """Settings, with __ for the dot."""
        file = self.folder / "config.toml"
        dotted = {name.replace("__", "."): value for name, value in values.items()}
        # Parsing the comments would take longer than most tests.
        without_comments = re.sub(r"(?m)^#.*\n", "", file.read_text("utf-8"))
        config_file.save(file, config_file.with_values(without_comments, dotted))
        self.restart()

    def use(self, server):
        self.set(chat__base_url=server.url, chat__model="chatter", summary__model="summariser")

    def write(self, path, text):
        file = self.vault / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        os.utime(file, (self.now.timestamp(),) * 2)

    def read(self, path):
        return (self.vault / path).read_text("utf-8")

    def edit(self, path, old, new):
        assert old in self.read(path), self.read(path)
        self.write(path, self.read(path).replace(old, new))

    def page(self, period):
        return self.read(f"Steward/{Period.parse(period, self.home.today()).page}")

    def run(self, **options):
        if "since" in options:
            options["since"] = date.fromisoformat(options["since"])
        return jobs.run.run(self.home, self.home.model("summary"), jobs.run.Options(**options))

    def do(self, action, /, **arguments):
        return run_one(Request(self.home), Call(action, arguments))[0]

    def tasks(self):
        """Every task, by its latest wording."""
        catch_up(self.home)
        return {task.text: task for task in ledger(self.home).tasks}

    def say(self, *texts):
        """Chat, letting each fold finish. Returns the last reply."""
        with closing(Chat(self.home)) as chat:
            for text in texts:
                events = list(chat.send(text))
                chat.upkeep.wait()
        texts, notices = ([event.text for event in events if isinstance(event, kind)] for kind in (Text, Notice))
        return SimpleNamespace(text="".join(texts), notices=notices)

    def files(self):
        """Every file in the vault, with what shows that it was written again."""
        found = (file for file in self.vault.rglob("*") if file.is_file() and ".git" not in file.parts)
        return {file.relative_to(self.vault).as_posix(): (file.read_bytes(), file.stat().st_mtime_ns) for file in found}

    def stored_bytes(self):
        return b"".join(file.read_bytes() for file in self.folder.glob("steward.db*"))
