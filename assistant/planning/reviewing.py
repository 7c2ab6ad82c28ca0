"""Review's place in a day: none on a rest day, and a suggestion to reread what will not stick."""

from datetime import date

from assistant.digest.material import note_name
from assistant.home import Home
from assistant.periods import DAY
from assistant.planning.limits import rest
from assistant.review import deck
from assistant.review.deck import Shown
from assistant.store import cards, plans
from assistant.store.sources import InNote, Place
from assistant.store.tables import PlanItem
from assistant.tasks.ledger import ledger
from assistant.tasks.task import CLOSED
from assistant.text.tokens import clip

FORGOTTEN_TIMES = 3
SUGGESTED_FOR = 7 * DAY


def cards_for(home: Home, day: date) -> list[Shown]:
    return [] if day in rest(home) else deck.left_on(home, day)


def why_no_cards(home: Home, day: date) -> str:
    if not home.settings.review.per_day:
        return home.say("review_off")
    if not any(not card.dropped for card in cards.every(home.db)):
        return home.say("no_cards")
    return home.say("review_rest" if day in rest(home) else "review_done")


def rereading(home: Home, day: date) -> tuple[PlanItem, Place | None] | None:
    """One suggestion at most. It stands for a week after the card was last forgotten, or until it is answered."""
    lapsed = cards.forgotten(home.db, FORGOTTEN_TIMES, day - SUGGESTED_FOR, day) if home.settings.review.per_day else {}
    by_id = {card.id: card for card in cards.every(home.db)} if lapsed else {}
    for one in deck.shown(home.db, (by_id[id] for id in lapsed)):
        since, question, place = lapsed[one.card.id], clip(one.card.question, 40), next(iter(one.places), None)
        if isinstance(place, InNote):
            text, reason = home.say("reread", name=note_name(place.path)), home.say("reason_reread", text=question)
        else:
            text, reason = home.say("relearn", text=question), home.say("reason_relearn")
        item, task = PlanItem(task="", text=text, reason=reason, kind="suggestion"), ledger(home).with_text(text)
        is_refused = any(old.task == item.id for plan in plans.between(home.db, since, day) for old in plan.items)
        if not is_refused and (not task or (task.status in CLOSED and task.now.day < since)):
            return item, place
    return None
