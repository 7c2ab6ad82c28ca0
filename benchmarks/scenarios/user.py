"""The user of a scenario, who has only the vault, the terminal and the chat."""

import json
import re
from typing import Any

from time_machine import travel
from typer.testing import CliRunner

import assistant.model.wire  # noqa: F401  (pydantic cannot define a model while time is frozen)
from assistant.cli.main import app
from benchmarks.scenarios.model import Model, meaning
from benchmarks.scenarios.truth import Truth
from tests.server import Server
from tests.world import World

TODAY = "Steward/Today.md"
_BOX = re.compile(r"^\s*?- \[ \] (.*?)(?: 🔁.*)? \^t-\w+$", re.M)


class User:
    def __init__(self, truth: Truth, world: World, server: Server, model: Model) -> None:
        self.truth, self.world, self.server, self.model = truth, world, server, model
        # Tasks whose end was told in prose, with no yes or no since.
        self.unconfirmed: set[str] = set()
        self.rejected: list[str] = []

    def command(self, *arguments: object) -> Any:
        terminal = CliRunner(env={"STEWARD_HOME": str(self.world.folder)})
        with travel(self.world.now.timestamp(), tick=False):
            result = terminal.invoke(app, [*map(str, arguments), "--json"], catch_exceptions=False)
        if result.exit_code:
            raise LookupError(f"{arguments} failed: {result.output}")
        return json.loads(result.stdout)

    def boxes(self, *, proposals: bool = False) -> dict[str, str]:
        """The open boxes of `Today.md`, each line with its text."""
        plan, _, rest = self.world.read(TODAY).partition(f"## {self.world.home.say('proposals')}")
        return {box[0]: box[1] for box in _BOX.finditer(rest if proposals else plan)}

    def tell(self, told: dict[str, str]) -> None:
        self.model.told.append(told)
        kind, key = meaning(told)
        if kind in ("done", "dropped"):
            self.unconfirmed.add(key)

    def take(self, step: dict[str, Any]) -> None:
        """Raises LookupError if the product gives no way to take the step."""
        if "edit" in step:
            self.world.edit(step["edit"], step["old"], step["new"])
        elif "tick_today" in step:
            self._mark(self.truth.pick(step["tick_today"], self.boxes(), TODAY), "x")
        elif "say" in step:
            self.server.will("chat", lambda request: self.model.reply(step, request, self.world.now.date()))
            self.world.say(step["say"])
            self.unconfirmed -= {call.get("answer_proposal") for call in step.get("calls", ())}
        elif "rest" in step:
            self.command("rest", step["rest"])
        elif "by" in step:
            self._answer("accept" if "accept" in step else "reject", step)
        elif step["command"] == "add":
            self.command("tasks", "add", self.truth.wording(step["task"]), *step.get("with", ()))
        else:
            listed = {task["id"]: task["text"] for task in self.command("tasks", "--all")}
            id = self.truth.pick(step["task"], listed, "the task list")
            self.command("tasks", step["command"], id, *step.get("with", ()))

    def _mark(self, box: str, mark: str) -> None:
        self.world.edit(TODAY, box, box.replace("[ ]", f"[{mark}]"))

    def _answer(self, answer: str, step: dict[str, Any]) -> None:
        key, by_tick = step[answer], step["by"] == "tick"
        shown = self.boxes(proposals=True) if by_tick else {one["id"]: one["text"] for one in self.command("proposals")}
        names = [name for name, text in shown.items() if self.truth.is_named(key, text)]
        if not names:
            raise LookupError(f"no proposal about {key} is shown")
        if by_tick:
            self._mark(names[0], "x" if answer == "accept" else "-")
        else:
            self.command("proposals", answer, names[0])
        self.unconfirmed.discard(key)
        if answer == "reject":
            self.rejected.append([told["quote"] for told in self.model.told if meaning(told)[1] == key][-1])
