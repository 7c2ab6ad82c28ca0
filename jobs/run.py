"""One run, which works like `make`: it asks what is missing or stale, and builds that."""

from dataclasses import dataclass
from datetime import date, timedelta

from sqlmodel import col, select

from assistant import __version__
from assistant.digest.summaries import Summaries
from assistant.home import Home
from assistant.memory.forget import Forgetting, erase
from assistant.model.client import Model
from assistant.pages import folder
from assistant.pages.chats import chat_draft
from assistant.periods import Period
from assistant.store import digests, state
from assistant.store.tables import Digest, Fact
from assistant.sync import remote
from assistant.sync.catch_up import catch_up
from assistant.sync.scan import Progress, quietly
from assistant.text.fingerprint import fingerprint
from assistant.vault.files import list_notes

from . import daily, monthly, plan, weekly
from .scope import KEPT_IN_MEMORY, Scope, find_scope, pages_until
from .work import Outcome, Work

_JOBS = {"day": daily, "week": weekly, "month": monthly}


@dataclass(frozen=True)
class Options:
    since: date | None = None
    rebuild: bool = False
    # False for a preview, which must be given a copy of the database.
    write: bool = True
    # Write pages but call no model, and leave its work pending.
    hold: bool = False
    plan: bool = True
    breather: timedelta = timedelta(0)


def run(home: Home, model: Model | None, options: Options | None = None, progress: Progress = quietly) -> Outcome:
    options = options or Options()
    with home.lock("run"):
        outcome = Outcome(catch_up(home, progress, write=options.write))
        syncs = home.settings.vault.git and options.write
        if syncs:
            remote.pull(home)
            outcome.written += catch_up(home, progress)
        _build(home, model, options, progress, outcome)
        if options.write:
            _scrub(home)
        if syncs:
            remote.push(home)
    outcome.written = list(dict.fromkeys(outcome.written))
    return outcome


def forget(home: Home, found: Forgetting) -> None:
    """Erase, then write the pages again with no model. The lock keeps out a summary that is on its way."""
    with home.lock("run"):
        erase(home, found)
        _scrub(home)
    run(home, home.model("summary"), Options(hold=True, plan=False))


def pending(home: Home) -> list[str]:
    """The periods that a run would summarise or write."""
    summaries, found = Summaries(home), []
    scope = find_scope(home, summaries, home.model("summary") is not None, None)
    for period in scope.periods:
        parts = summaries.parts(period)
        stale = any(part.items and not part.current for part in parts)
        wanted = any(scope.wants_model(part) and _JOBS[period.kind].by_model(home, scope, part) for part in parts)
        if stale or wanted or not (home.vault / home.page_path(period.page)).exists():
            found.append(period.name)
        summaries.release(period.end - KEPT_IN_MEMORY)
    return found


def _situation(home: Home, has_model: bool, options: Options) -> str:
    """All that a run depends on, apart from the record."""
    stamps = list_notes(home.vault, (), home.settings.vault.folder).stamps
    sizes = sorted((path, stamp.partition(":")[0]) for path, stamp in stamps.items())
    settings = home.settings.model_dump(exclude={"chat", "summary"})
    return fingerprint(__version__, settings, has_model, pages_until(home), options.plan, sizes)


def _build(home: Home, model: Model | None, options: Options, progress: Progress, outcome: Outcome) -> None:
    with home.db.read() as session:
        record, built = state.get(session, "record"), state.get(session, "built")
    if built == record + _situation(home, model is not None, options) and not options.since and not options.rebuild:
        return
    summaries = Summaries(home)
    scope = find_scope(home, summaries, model is not None, options.since)
    scope.save(home, record)
    rebuild_from = (options.since or scope.model_from or scope.first) if options.rebuild else None
    work = Work(home, summaries, scope, model, outcome, rebuild_from, options.write, options.hold, options.breather)
    for done, period in enumerate(scope.periods):
        progress("summaries", done, len(scope.periods))
        for part in summaries.parts(period):
            work.digest(part, by_model=_JOBS[period.kind].by_model(home, scope, part, again=options.rebuild))
        work.publish(period)
        summaries.release(period.end - KEPT_IN_MEMORY)
    plan.build(work, due=options.plan)
    if options.write:
        _tidy(work, scope)
    if outcome.failure or not outcome.pending:
        home.report("model", f"Summaries are waiting for the model. {outcome.failure}" if outcome.failure else None)
    if not outcome.pending:
        # With the record as it was at the start, so that input which came meanwhile gets the next run.
        built = record + _situation(home, model is not None, options)
        with home.db.write() as session:
            state.put(session, "built", built)


def _tidy(work: Work, scope: Scope) -> None:
    """Write the chat pages that links lead to, and remove what no longer has anything behind it."""
    home, written = work.home, work.outcome.written
    wanted = {period.page for period in scope.periods}
    with home.db.read() as session:
        stated = set(session.exec(select(col(Fact.day))))
    for day in sorted({*scope.active, *work.cited, *stated}):
        if draft := chat_draft(work.summaries, day, work.cited.get(day, ())):
            wanted.add(draft.name)
            written += [draft.name] * folder.publish(home, draft)
        work.summaries.release(day)
    # Pages of days that are still to come were written before the clock was set back.
    unwanted = (name for name in folder.known_pages(home) if "/" in name and name not in wanted)
    written += [name for name in unwanted if not _is_ahead(name, scope.until) and folder.retire(home, name)]
    with home.db.write() as session:
        names = [period.name for period in scope.periods]
        for digest in session.exec(select(Digest).where(col(Digest.period).not_in(names), Digest.start <= scope.until)):
            digests.erase(session, digest)
            state.report(session, f"digest {digest.period} {digest.part}", None)


def _is_ahead(page: str, until: date) -> bool:
    return Period.parse(page.partition("/")[2].split()[0], until).start > until


def _scrub(home: Home) -> None:
    with home.db.read() as session:
        needed = state.get(session, "needs scrubbing")
    if needed and home.db.scrub():
        with home.db.write() as session:
            state.put(session, "needs scrubbing", "")
