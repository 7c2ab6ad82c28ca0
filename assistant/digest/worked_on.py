"""The notes other than the diary that were worked on in a period. Each gets one line."""

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from assistant.digest.material import note_name
from assistant.digest.summaries import Summaries
from assistant.home import Home
from assistant.periods import Period
from assistant.store.sources import InNote
from assistant.tasks.ledger import ledger
from assistant.tasks.task import CLOSED
from assistant.text.fingerprint import fingerprint
from assistant.text.terms import squeeze
from assistant.text.tokens import clip

MOST_SECTIONS = 3


class WorkedOn(NamedTuple):
    place: InNote
    # The headings that were written under. Only for a period with no diary, whose page has little else.
    sections: list[str]
    # Its boxes that no other part of the page shows.
    open: int
    ticked: int

    @property
    def name(self) -> str:
        """What its line on a page stands for."""
        return f"note {fingerprint(note_name(self.place.path))}"

    def describe(self, home: Home) -> str:
        text = home.say("worked_on", name=note_name(self.place.path))
        if self.sections:
            text += " › " + home.say("list").join(clip(section, 16) for section in self.sections)
        boxes = [home.say(name, n=n) for name, n in (("open_boxes", self.open), ("ticked_boxes", self.ticked)) if n]
        return text + (home.say("aside", text=home.say("list").join(boxes)) if boxes else "")

    def as_json(self) -> dict[str, object]:
        counts = {"open": self.open, "ticked": self.ticked}
        return {"name": note_name(self.place.path), **counts, "sources": [self.place.as_json()]}


def worked_on(summaries: Summaries, period: Period, until: date) -> list[WorkedOn]:
    """Those with the most new lines come first."""
    days = [summaries.written(day) for day in summaries.days(period) if day <= until]
    has_diary = any(day.has_diary for day in days)
    sizes, places = Counter[str](), dict[str, InNote]()
    sections: dict[str, list[str]] = defaultdict(list)
    for line, path in (found for day in days for found in day.in_other_notes):
        sizes[path] += 1
        places.setdefault(path, InNote(path, line.number, line.heading))
        if not has_diary and squeeze(line.section) not in ("", squeeze(note_name(path))):
            sections[path].append(line.section)
    found = []
    for path, _ in sizes.most_common():
        tasks = ledger(summaries.home).by_note.get(path, ())
        steps = [step for task in tasks if (step := task.on(min(period.end, until))) and (step.backlog or step.undated)]
        still_open = sum(step.status not in CLOSED for step in steps)
        ticked = sum(step.status == "done" and step.day in period and not step.undated for step in steps)
        found.append(WorkedOn(places[path], list(dict.fromkeys(sections[path]))[:MOST_SECTIONS], still_open, ticked))
    return found
