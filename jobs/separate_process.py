"""Doing a run's work in a process of its own.

Python seldom hands memory back, so a daemon would otherwise keep the model's SDK and a run's peak for months.
"""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from assistant.child_process import in_child
from assistant.errors import StewardError
from assistant.home import Home
from assistant.model.client import Model
from assistant.settings import Settings
from assistant.text.language import say

from .log import described
from .work import Outcome

Job = Callable[[Home, Model | None], Outcome]


def run_separately(job: Job, home: Home, model: Model | None) -> Outcome:
    """As `job(home, model)` with the summary model, on the real clock."""
    home.drop_derived()
    with in_child(partial(_do, job, home.folder, home.settings)) as answers:
        # If the child died without reporting, assume that it made a model call.
        outcome, paid_calls = next(answers, (say("run_killed"), 1))
    if model:
        model.paid_calls += paid_calls
    if isinstance(outcome, str):
        raise StewardError(outcome)
    return outcome


def _do(job: Job, folder: Path, settings: Settings) -> Iterator[tuple[Outcome | str, int]]:
    model = None
    outcome: Outcome | str
    try:
        home = Home(folder, settings=settings)
        model = home.model("summary")
        with closing(home.db):
            outcome = job(home, model)
    except Exception as error:
        outcome = described(error)
    yield outcome, model.paid_calls if model else 0
