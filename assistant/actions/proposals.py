"""The changes that summaries propose."""

from typing import Annotated

from pydantic import Field

from assistant.actions.action import Result, action
from assistant.actions.request import Request
from assistant.errors import StewardError
from assistant.store.proposals import answer
from assistant.store.tables import Made
from assistant.tasks import decisions
from assistant.tasks.proposals import Waiting, waiting
from assistant.tasks.proposals import accept as carry_out
from assistant.text.language import say

Which = Annotated[str, Field(description="Its id, such as p3, or all.")]


@action()
def proposals(request: Request) -> Result:
    """The changes that were read from the user's own words, and wait for a yes or a no."""
    home, found = request.home, waiting(request.home)
    lines = (
        f"{one.id:<5} {one.question(home)}\n      {one.proposal.day} {say('quote', text=one.proposal.quote)}"
        for one in found
    )
    return Result("\n".join(lines), lambda: [one.as_json(home) for one in found])


def _answer(request: Request, one: Waiting, accepted: bool) -> tuple[str, Made]:
    home = request.home
    if not accepted:
        answer(home.db, one.proposal.id, rejected=True)
        return say("proposal_rejected", text=one.question(home)), Made(kind="rejection", key=str(one.proposal.id))
    decision = carry_out(home, one)
    request.decided(decision)
    return decisions.describe(home, decision), Made(kind="decision", key=str(decision.id))


@action(writes=True, tool=True, slash="")
def answer_proposal(request: Request, proposal: Which, accept: bool) -> Result:
    """Accept or reject a waiting change by id, or "all"."""
    home, name = request.home, proposal.lower()
    found = [one for one in waiting(home) if name in ("all", "全部", one.id, one.id[1:])]
    if not found:
        raise StewardError(say("no_proposals") if name in ("all", "全部") else say("no_proposal", name=proposal[:20]))
    shown = [one.as_json(home) for one in found]
    told, made = zip(*(_answer(request, one, accept) for one in found), strict=True)
    return Result(say("semicolon").join(told), lambda: shown, made=made)


@action(writes=True)
def accept(request: Request, proposal: Which) -> Result:
    """Make a proposed change."""
    return answer_proposal(request, {"proposal": proposal, "accept": True})


@action(writes=True)
def reject(request: Request, proposal: Which) -> Result:
    """Turn a proposed change down for good."""
    return answer_proposal(request, {"proposal": proposal, "accept": False})
