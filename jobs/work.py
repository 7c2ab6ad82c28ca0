"""What the jobs of one run share: bringing a digest up to date, and writing its page."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, timedelta

from assistant.digest.condenser import ATTEMPTS, Condenser
from assistant.digest.summaries import MOST_POINTS, Part, Summaries
from assistant.home import Home
from assistant.memory import facts
from assistant.model.client import Model
from assistant.model.failures import ModelFailure
from assistant.pages import folder
from assistant.pages.summary import SummaryPage
from assistant.periods import Period
from assistant.store import digests, state
from assistant.store.tables import EXTRACTIVE

from .scope import Scope

# This many failures in a row look like an outage, not like one difficult day.
GIVE_UP_AFTER = 3


@dataclass
class Outcome:
    written: list[str] = field(default_factory=list)
    summarised: int = 0
    # Periods whose summary a model has yet to write, and why.
    pending: list[str] = field(default_factory=list)
    failure: ModelFailure | None = None


@dataclass
class Work:
    home: Home
    summaries: Summaries
    scope: Scope
    model: Model | None
    outcome: Outcome
    rebuild_from: date | None = None
    write: bool = True
    # Whether to leave the model alone for now and only note what is pending.
    hold: bool = False
    # How long after a model's summary the same period may be paid for again.
    breather: timedelta = timedelta(0)
    cited: dict[date, set[str]] = field(default_factory=lambda: defaultdict(set))
    waiting: list[Period] = field(default_factory=list)
    failures: int = 0

    def is_settled(self, period: Period) -> bool:
        """Whether none of its days is still waiting for a model, so that it is not paid for twice."""
        return not any(other.kind == "day" and other.start in period for other in self.waiting)

    def wait(self, period: Period) -> None:
        if period not in self.waiting:
            self.waiting.append(period)
            self.outcome.pending.append(period.name)

    def digest(self, part: Part, *, by_model: bool) -> None:
        """Store the extractive digest if the input has changed, then let the model better it."""
        home, period = self.home, part.period
        if not part.items and not part.stored:
            return
        forced = self.rebuild_from is not None and period.end >= self.rebuild_from
        by_model = by_model and self.scope.allows_model(part)
        if not part.current or (forced and not by_model):
            with home.db.write() as session:
                part.stored = digests.save(session, period, part.name, part.hash, part.extracted, EXTRACTIVE)
                state.report(session, f"digest {period.name} {part.name}", None)
        stored = part.stored
        assert stored
        if not by_model or not (forced or self.scope.wants_model(part)):
            return
        resting = stored.asked and timedelta(0) <= home.now() - stored.asked < self.breather
        if self.hold or resting or (period.kind != "day" and not self.is_settled(period)):
            self.wait(period)
        else:
            self._ask(part)

    def _ask(self, part: Part) -> None:
        home, period, items = self.home, part.period, part.kept_items
        assert self.model
        known = facts.reminders(home, " ".join(item.text for item in items)) if period.kind == "day" else None
        found, problem = None, None
        try:
            found = Condenser(home, self.model, part.name, MOST_POINTS[part.name], known).condense(items)
        except ModelFailure as failure:
            if failure.cause not in ("garbled", "moderation", "overflow"):
                self.failures += 1
                self.hold = failure.cause in ("account", "cap") or self.failures >= GIVE_UP_AFTER
                self.outcome.failure = failure
                self.wait(period)
                return
            problem = f"{period.name} ({part.name}) keeps its earlier summary. {failure} `run --rebuild` asks again."
        self.failures = 0
        with home.db.write() as session:
            points, generator = (found.points, self.model.name) if found else (part.points, part.generator)
            part.stored = digests.save(session, period, part.name, part.hash, points, generator)
            part.stored.asked, part.stored.attempts = home.now(), 0 if found else ATTEMPTS
            facts.save(session, found.facts if found else [])
            state.report(session, f"digest {period.name} {part.name}", problem)
        self.outcome.summarised += found is not None

    def publish(self, period: Period) -> None:
        if self.write:
            draft = SummaryPage(self.summaries, period, self.scope.until).draft(self.scope.days)
            for day, source in draft.cited:
                self.cited[day].add(source)
            self.outcome.written += [draft.name] * folder.publish(self.home, draft)
