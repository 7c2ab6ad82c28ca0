"""The pages that the user acts on, kept in step with the record in both directions."""

from contextlib import suppress

from assistant.digest.summaries import Summaries
from assistant.errors import StewardError
from assistant.home import Home
from assistant.memory import facts
from assistant.pages import folder, goals, review, saved_notes, ticks
from assistant.pages.chats import chat_draft
from assistant.pages.facts import facts_draft, read_corrections
from assistant.pages.today import today_draft
from assistant.planning.plan import make_plan, plan_of
from assistant.planning.reminders import schedule
from assistant.store import pages
from assistant.tasks.ledger import ledger


def refresh(home: Home, *, write: bool = True) -> list[str]:
    """Take in ticks and corrections, then write what differs. Returns the names of the pages written."""
    written = []
    with home.lock("pages"):
        if write:
            folder.claim(home)
            saved_notes.write_waiting(home)
        if folder.absorb(home, ticks.PAGE, ticks.read_ticks) and write and (plan := plan_of(home)):
            written += [ticks.PAGE] * folder.write(home, today_draft(home, plan))
        if write and (ledger(home).goals or goals.PAGE in pages.names(home.db)) and folder.absorb(home, goals.PAGE):
            written += [goals.PAGE] * folder.write(home, goals.goals_draft(home))
        if write and review.is_wanted(home) and folder.absorb(home, review.PAGE):
            written += [review.PAGE] * folder.write(home, review.review_draft(home))
        wanted = facts.all_facts(home) or facts.PAGE in pages.names(home.db)
        if wanted and folder.absorb(home, facts.PAGE, read_corrections) and write:
            written += [facts.PAGE] * folder.write(home, facts_draft(home))
    if write:
        schedule(home)
    # Their links into today's chats must open something.
    if written and (draft := chat_draft(Summaries(home), home.today())):
        written += [draft.name] * folder.publish(home, draft)
    return written


def refresh_if_possible(home: Home) -> None:
    """After a change that the record already has. If the vault is away, the next run writes it."""
    with suppress(StewardError):
        schedule(home)
        refresh(home)


def ensure_plan(home: Home) -> None:
    """See that today has its plan, without waiting for a model."""
    if make_plan(home):
        refresh_if_possible(home)
