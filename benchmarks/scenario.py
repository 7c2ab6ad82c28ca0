"""Four invented weeks in each language, lived through the real product and compared with their written truth.

Each morning has its run and plan. Each evening has its note, then its chats, commands and ticks. Scores come from
what a user or a model would see: `tasks --all --json`, the plan, the prompt and the pages.
"""

import json
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any

import yaml
from time_machine import travel
from typer.testing import CliRunner

import assistant.model.wire  # noqa: F401  (pydantic cannot define a model while time is frozen)
from assistant.chat.context import preview_prompt
from assistant.cli.main import app
from assistant.memory.prompt import Question
from assistant.periods import Period
from assistant.sync.catch_up import catch_up
from assistant.text.terms import squeeze
from benchmarks.measure import figure
from tests.server import Request, Server
from tests.world import World

SCENARIOS = Path(__file__).parent / "scenarios"
TODAY = "Steward/Today.md"
_TASK_IN_PROMPT = re.compile(r"^- ([a-z]\d\w{2,}) (.*?) ?[(（]([^()（）]*)[)）]$", re.M)
_BOX = re.compile(r"^- \[ \] (.*) \^t-\w+$", re.M)
_ITEM_ON_PAGE = re.compile(r"^- (.*?)(?: ?[(（][^()（）]*[)）])?(?: \[\[.*)?$", re.M)


@dataclass
class Score:
    listed: int = 0
    true: int = 0
    right: int = 0
    closed: int = 0
    right_day: int = 0
    habits_right: bool = False
    changes: int = 0
    changes_found: int = 0
    false_completions: set[str] = field(default_factory=set)
    nags: list[str] = field(default_factory=list)
    # Steps that the product gave the user no way to take.
    failed_steps: list[str] = field(default_factory=list)
    mistakes: list[str] = field(default_factory=list)


class Life:
    def __init__(self, scenario: dict[str, Any], world: World, server: Server) -> None:
        self.scenario, self.world, self.server, self.score = scenario, world, server, Score()
        self.truth = {task["key"]: task for task in scenario["truth"]["tasks"]}
        self.keys = {squeeze(text): key for key, task in self.truth.items() for text in task["wordings"]}

    def key_of(self, text: str) -> str | None:
        return self.keys.get(squeeze(text))

    def command(self, *arguments: object) -> Any:
        terminal = CliRunner(env={"STEWARD_HOME": str(self.world.folder)})
        with travel(self.world.now.timestamp(), tick=False):
            return json.loads(terminal.invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False).stdout)

    def live(self) -> Score:
        world = self.world
        for path, text in self.scenario["files"].items():
            world.write(path, text)
        for entry in self.scenario["days"]:
            day = entry["day"]
            world.at(f"{day}T08:00")
            world.run()
            self.look_for_nags(date.fromordinal(day.toordinal() - 1))
            world.at(f"{day}T20:00")
            if "note" in entry:
                world.write(f"{self.scenario['daily_folder']}/{day}.md", entry["note"])
            for step in entry.get("steps", ()):
                world.later(minutes=10)
                try:
                    self.take(step)
                except LookupError as missing:
                    self.score.failed_steps.append(f"{day}: {missing}")
            catch_up(world.home)
            self.look_for_nags(day)
            self.look_for_false_completions(day)
        world.later(hours=12)
        world.run()
        self.compare_ledger()
        self.read_pages()
        return self.score

    def take(self, step: dict[str, Any]) -> None:
        if "edit" in step:
            self.world.edit(step["edit"], step["old"], step["new"])
        elif "tick_today" in step:
            boxes = _BOX.finditer(self.world.read(TODAY))
            box = self.pick(step["tick_today"], {box[0]: box[1] for box in boxes}, TODAY)
            self.world.edit(TODAY, box, box.replace("[ ]", "[x]"))
        elif "say" in step:
            self.server.will("chat", lambda request: self.reply(step, request))
            self.world.say(step["say"])
        elif step["command"] == "add":
            self.command("tasks", "add", self.truth[step["task"]]["wordings"][0])
        else:
            listed = {task["id"]: task["text"] for task in self.command("tasks", "--all")}
            id = self.pick(step["task"], listed, "the task list")
            self.command("tasks", step["command"], id, *filter(None, [step.get("until")]))

    def pick(self, key: str, shown: dict[str, str], where: str) -> str:
        for name, text in reversed(shown.items()):
            if self.key_of(text) == key:
                return name
        raise LookupError(f"{key} is not in {where}")

    def reply(self, step: dict[str, Any], request: Request) -> str:
        """What a correct model would answer, knowing no id that its prompt lacks."""
        if "action" not in step:
            return str(step["reply"])
        if step["action"] == "add":
            return f"{step['reply']}\n@steward add {self.truth[step['task']]['wordings'][0]}"
        shown = {id: text for id, text, _ in _TASK_IN_PROMPT.findall(request.last)}
        try:
            id = self.pick(step["task"], shown, "the prompt")
        except LookupError as missing:
            self.score.failed_steps.append(f"{self.world.home.today()}: {missing}")
            return str(step["reply"])
        return f"{step['reply']}\n@steward {step['action']} {id} {step.get('until', '')}"

    def note_nag(self, text: str, day: date, where: str) -> None:
        task = self.truth.get(self.key_of(text))
        if task and task["outcome"] != "unfinished" and task["day"] <= day:
            self.score.nags.append(f"{where}: {text}")

    def shown_as_open(self) -> Iterator[tuple[str, str]]:
        home, page = self.world.home, self.world.read(TODAY)
        yield from (("the plan", text) for text in _BOX.findall(page))
        yield from (("the question", text) for text in re.findall(r"\[!question\] “(.*)”", page))
        closed = home.say("status_done"), home.say("status_dropped")
        for _, text, details in _TASK_IN_PROMPT.findall(preview_prompt(home, Question("")).messages[-1]["content"]):
            if not details.startswith(closed):
                yield "the prompt", text

    def look_for_nags(self, lived_until: date) -> None:
        for where, text in self.shown_as_open():
            self.note_nag(text, lived_until, f"{self.world.now:%m-%d %H:%M} in {where}")

    def look_for_false_completions(self, day: date) -> None:
        """Every evening, so that one which a later note puts right still counts."""
        for task in self.world.tasks().values():
            if task.status == "done" and not task.habit:
                for key in {self.key_of(step.text) for step in task.steps}:
                    truth = self.truth.get(key)
                    if not truth or truth["outcome"] != "done" or truth["day"] > day:
                        self.score.false_completions.add(key or task.text)

    def compare_ledger(self) -> None:
        """A listed task is right if it alone stands for a true one, with the true outcome."""
        score, listed = self.score, self.command("tasks", "--all")
        habits = {task["text"] for task in listed if task["habit"]}
        score.habits_right = habits == set(self.scenario["truth"]["habits"])
        tasks = [task for task in listed if not task["habit"]]
        score.listed, score.true = len(tasks), len(self.truth)
        for key, truth in self.truth.items():
            found = [task for task in tasks if self.key_of(task["text"]) == key]
            outcomes = [task["status"] if task["status"] in ("done", "dropped") else "unfinished" for task in found]
            if outcomes != [truth["outcome"]]:
                score.mistakes.append(f"{key} is {truth['outcome']}, but listed as {outcomes}")
                continue
            score.right += 1
            if truth["outcome"] == "done":
                score.closed += 1
                score.right_day += found[0]["done_day"] == str(truth["day"])
                if found[0]["done_day"] != str(truth["day"]):
                    score.mistakes.append(f"{key} was done on {truth['day']}, but listed as {found[0]['done_day']}")

    def section(self, period: Period, *names: str) -> str:
        file = self.world.vault / "Steward" / period.page
        headings = "|".join(re.escape(self.world.home.say(name)) for name in names)
        text = file.read_text("utf-8") if file.exists() else ""
        return "".join(re.findall(rf"^## (?:{headings})\n((?:.+\n)*)", text, re.M))

    def read_pages(self) -> None:
        days = [entry["day"] for entry in self.scenario["days"]]
        for period in sorted({kind(day) for day in days for kind in (Period.day, Period.week, Period.month)}):
            for text in _ITEM_ON_PAGE.findall(self.section(period, "open", "stuck", "next")):
                self.note_nag(text, period.end, f"the page of {period.name}")
        for change in self.scenario["truth"]["changes_of_mind"]:
            shown = squeeze(self.section(Period.week(change["later"]["day"]), "changes"))
            self.score.changes += 1
            self.score.changes_found += all(squeeze(side["quote"]) in shown for side in change.values())


def replay(language: str, folder: Path) -> Score:
    scenario = yaml.safe_load((SCENARIOS / f"{language}.yaml").read_text("utf-8"))
    world = World(folder, language, scenario["timezone"], f"{scenario['days'][0]['day']}T07:00")
    with closing(Server()) as server:
        world.use(server)
        with closing(world.home.db):
            score = Life(scenario, world, server).live()
        assert not server.faults, server.faults
    return score


def main() -> None:
    for language in sys.argv[1:] or ("zh", "en"):
        with tempfile.TemporaryDirectory() as folder:
            score = replay(language, Path(folder))
        for name, part, whole, least in (
            ("ledger precision", score.right, score.listed, 95),
            ("ledger recall", score.right, score.true, 95),
            ("done on the true day", score.right_day, score.closed, None),
        ):
            figure(f"{language}: {name} ({part} of {whole})", 100 * part / whole, "%", least=least)
        figure(f"{language}: false completions", len(score.false_completions), most=0)
        figure(f"{language}: nags about finished work", len(score.nags), most=0)
        figure(f"{language}: steps that could not be taken", len(score.failed_steps), most=0)
        figure(f"{language}: habits told from tasks", int(score.habits_right), least=1)
        figure(f"{language}: changes of mind shown with both quotes", score.changes_found, least=score.changes)
        for line in (*score.mistakes, *sorted(score.false_completions), *score.failed_steps, *score.nags):
            print(f"    {line}")


if __name__ == "__main__":
    main()
