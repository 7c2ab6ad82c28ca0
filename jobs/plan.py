"""The day's plan, and the pages that the user acts on."""

from datetime import date

from sqlmodel import func, select

from assistant.home import Home
from assistant.pages import live
from assistant.planning.plan import make_plan
from assistant.store.tables import Plan

from .work import Work


def build(work: Work) -> None:
    """One plan follows the last input. After that, Today.md stays as it is until the user is back."""
    home, until = work.home, work.scope.until
    if work.options.plan and (until == home.today() or is_missing(home, until)):
        make_plan(home, None if work.holding else work.model)
    work.outcome.written += live.refresh(home, write=work.options.write)


def is_missing(home: Home, since: date) -> bool:
    with home.db.read() as session:
        return not session.exec(select(func.count()).where(Plan.day >= since, Plan.day <= home.today())).one()
