"""Doing a run's work in a process of its own.

Python seldom hands memory back, so a daemon would otherwise keep the model's SDK and a run's peak for months.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress

from assistant.errors import StewardError
from assistant.home import Home
from assistant.model.client import Model

from .log import described
from .work import Outcome

Job = Callable[[Home, Model | None], Outcome]


def do_apart(job: Job, home: Home, model: Model | None) -> Outcome:
    """As `job(home, model)` with the summary model, on the real clock."""
    home.drop_derived()
    command, pipe = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"], subprocess.PIPE
    # One that says nothing may have paid for a call.
    answer: tuple[Outcome | str, int] = "The run was killed, perhaps for lack of memory.", 1
    with subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child:
        assert child.stdin and child.stdout
        try:
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                pickle.dump((job, home.folder, home.settings), child.stdin)
                answer = pickle.loads(child.stdout.read())
        finally:
            child.kill()
    outcome, paid_calls = answer
    if model:
        model.paid_calls += paid_calls
    if isinstance(outcome, str):
        raise StewardError(outcome)
    return outcome


def _end_with_parent() -> None:
    """The parent holds the run's lock, so the work must not outlive it."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def serve() -> None:
    job, folder, settings = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    model = None
    try:
        home = Home(folder, settings=settings)
        model = home.model("summary")
        with closing(home.db):
            outcome = job(home, model)
    except Exception as error:
        outcome = described(error)
    pickle.dump((outcome, model.paid_calls if model else 0), sys.stdout.buffer)
