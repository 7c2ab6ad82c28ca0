"""The day's plan, and the pages that the user acts on."""

from assistant.pages import live
from assistant.planning.plan import make_plan

from .work import Work


def build(work: Work, *, due: bool) -> None:
    if due and work.scope.until == work.home.today():
        make_plan(work.home, None if work.hold else work.model)
    work.outcome.written += live.refresh(work.home, write=work.write)
