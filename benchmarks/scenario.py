"""Eight invented weeks in each language, lived through the real product and compared with their written truth.

Each morning has its run and plan. Each evening has its note, then its chats, commands and ticks.
"""

import sys
import tempfile
from contextlib import closing
from pathlib import Path
from typing import Any

import yaml

from assistant.sync.catch_up import catch_up
from benchmarks.measure import figure
from benchmarks.scenarios.judge import Judge
from benchmarks.scenarios.model import Model
from benchmarks.scenarios.truth import Score, Truth
from benchmarks.scenarios.user import User
from tests.server import Server
from tests.world import World

SCENARIOS = Path(__file__).parent / "scenarios"
SHARES = {
    "ledger": ("ledger recall", 95),
    "day": ("done on the true day", None),
    "habits": ("habits told from tasks", 100),
    "changes": ("changes of mind shown with both quotes", 100),
    "dated": ("dated steps in the plan of their day", 100),
    "turns": ("turns of the routine in the plan of their day", None),
    "holiday": ("days of the holiday with no plan", 100),
    "proposed": ("changes told in prose, proposed next morning", 100),
    "goals": ("goals with the true figures", 100),
}
FAULTS = {
    "completions": "completions without the user's word",
    "planned again": "finished or dropped work planned again",
    "nags": "other nags about finished work",
    "returned": "rejected proposals that returned",
    "steps": "steps that could not be taken",
}


def live(scenario: dict[str, Any], user: User, score: Score) -> None:
    world, judge, told = user.world, Judge(user, score), []
    for path, text in scenario["files"].items():
        world.write(path, text)
    for entry in scenario["days"]:
        day = entry["day"]
        world.at(f"{day}T08:00")
        world.run()
        judge.morning(day, told)
        world.at(f"{day}T20:00")
        if "note" in entry:
            world.write(f"{scenario['daily_folder']}/{day}.md", entry["note"])
        for step in entry.get("steps", ()):
            world.later(minutes=10)
            try:
                user.take(step)
            except LookupError as missing:
                score.fault("steps", f"{day}: {missing}")
        for sentence in (told := entry.get("told", [])):
            user.tell(sentence)
        catch_up(world.home)
        judge.evening(day, told)
    world.later(hours=12)
    world.run()
    judge.at_the_end([entry["day"] for entry in scenario["days"]])


def replay(language: str, folder: Path) -> tuple[Truth, Score]:
    scenario = yaml.safe_load((SCENARIOS / f"{language}.yaml").read_text("utf-8"))
    world = World(folder, language, scenario["timezone"], f"{scenario['days'][0]['day']}T07:00")
    truth, score = Truth(scenario["truth"]), Score()
    model = Model(truth, score)
    with closing(Server(model.answer)) as server:
        world.use(server)
        with closing(world.home.db):
            live(scenario, User(truth, world, server, model), score)
        assert not server.faults, server.faults
    return truth, score


def report(language: str, truth: Truth, score: Score) -> None:
    def share(name: str, part: int, whole: int, least: int | None) -> None:
        figure(f"{language}: {name} ({part} of {whole})", 100 * part / whole, "%", least=least)

    share("ledger precision", score.tallies["ledger"].right, score.listed, 95)
    for key, (name, least) in SHARES.items():
        share(name, score.tallies[key].right, score.tallies[key].asked, least)
    for key, name in FAULTS.items():
        figure(f"{language}: {name}", len(score.faults[key]), most=0)
    for key, goal in truth.goals.items():
        days = score.flagged[key]
        if goal["course"] == "slips":
            # A warning that came while the user was still keeping up is no warning of the slip.
            notice = max(((goal["due"] - day).days for day in days if day > goal["kept_up_until"]), default=0)
            figure(f"{language}: the slip was flagged before its deadline by", notice, "days", least=14)
            figure(f"{language}: times that it was flagged", len(days), most=1)
        elif goal["course"] == "met":
            figure(f"{language}: times that the goal that was met was flagged", len(days))
    for key, days in score.flagged.items():
        for day in days:
            print(f"    {key} was said to be behind on {day}")
    for lines in score.faults.values():
        for line in lines:
            print(f"    {line}")


def main() -> None:
    for language in sys.argv[1:] or ("zh", "en"):
        with tempfile.TemporaryDirectory() as folder:
            report(language, *replay(language, Path(folder)))


if __name__ == "__main__":
    main()
