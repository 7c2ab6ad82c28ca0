"""Reading every note again after an upgrade that reads or masks differently, at no cost to the user.

The models' summaries stand, although their input now looks different, and tasks keep their ids.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date

from assistant.digest.summaries import Part, Summaries
from assistant.home import Home
from assistant.periods import Period
from assistant.store import digests, notes, state
from assistant.store.sources import InNote
from assistant.store.tables import Digest, Page
from assistant.tasks.ledger import ledger
from assistant.tasks.task import Task
from assistant.text.masking import mask

# In place of a digest's inputs until the notes have been read. An edit of the user's clears it, like any inputs.
_CARRIED = ["carried over"]


def is_due(home: Home) -> bool:
    return bool(state.get(home.db, "upgrade"))


@contextmanager
def carrying_over(home: Home) -> Iterator[None]:
    """Around the scan that follows a migration. If that is broken off, the next one goes on."""
    stage = state.get(home.db, "upgrade")
    if stage == "due":
        _mark(home)
    yield
    if stage:
        _keep_task_ids(home)
        _keep_summaries(home)
        state.put_all(home.db, {"upgrade": "", "needs scrubbing": 1, "ids before upgrade": ""})


def _parts(home: Home) -> Iterator[tuple[Digest, Part]]:
    """Each part is read only when its turn comes, so a week sees what was just done to its days."""
    summaries = Summaries(home)
    stored = digests.by_models(home.db)
    for digest in stored:
        period = Period.parse(digest.period, summaries.today)
        yield digest, summaries.part(period, digest.part)
        if period.kind == "day":
            summaries.release(date.max)


def _by_first_line(home: Home) -> dict[str, Task]:
    """Tasks, by where they were first written. A note that has been edited meanwhile has another hash."""
    known = notes.all_notes(home.db)
    places = ((task.places[0], task) for task in ledger(home).tasks if task.places)
    return {f"{known[p.path].hash} {p.line}": task for p, task in places if isinstance(p, InNote) and p.path in known}


def _mark(home: Home) -> None:
    carried = set()
    for digest, part in _parts(home):
        page = home.db.get(Page, part.period.page)
        # Chats and corrections are masked as they are read, so the hash that they had cannot be checked any more.
        if part.current or digest.part != "notes" or (page and page.added):
            carried.add(digest.id)
    ids = {place: task.id for place, task in _by_first_line(home).items()}
    with home.db.write():
        for digest in digests.by_models(home.db):
            digest.inputs = _CARRIED if digest.id in carried else []
        state.put_json(home.db, "ids before upgrade", ids)
        state.put(home.db, "upgrade", "begun")


def _keep_task_ids(home: Home) -> None:
    book, tasks = ledger(home), _by_first_line(home)
    with home.db.write():
        before, kept = state.get_json(home.db, "ids before upgrade"), state.get_json(home.db, "kept ids")
        for place, id in before.items():
            if (task := tasks.get(place)) and not book.with_id(id) and task.id not in before.values():
                kept[task.seed] = id
        state.put_json(home.db, "kept ids", kept)
        state.touch(home.db, "tasks", "record")


def _keep_summaries(home: Home) -> None:
    for digest, part in _parts(home):
        if digest.inputs == _CARRIED:
            points = [p.model_copy(update={"text": mask(p.text), "quote": mask(p.quote)}) for p in digest.points]
            with home.db.write():
                digests.save(home.db, part.period, part.name, part.hash, points, digest.generator).inputs = part.inputs
