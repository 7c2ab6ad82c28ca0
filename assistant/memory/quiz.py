"""The card that the model has just asked. A tool's result lasts one turn, and the reply comes in the next."""

from assistant.home import Home
from assistant.planning.reviewing import cards_for
from assistant.review.deck import Shown
from assistant.store import chats, state

_STATE = "card asked"
# Room for the question, a request for a hint, and the reply.
KEPT_FOR_MESSAGES = 4


def for_model(home: Home, one: Shown) -> str:
    return home.say("card_for_model", id=one.card.name, question=one.card.question, answer=one.answer)


def note_asked(home: Home, one: Shown) -> None:
    state.put(home.db, _STATE, f"{one.card.id} {chats.count(home.db)}")


def card_asked(home: Home) -> str:
    """For the prompt. Nothing once it is graded, or the talk has moved on."""
    id, _, count = state.get(home.db, _STATE).partition(" ")
    if not id or chats.count(home.db) - int(count) > KEPT_FOR_MESSAGES:
        return ""
    asked = (one for one in cards_for(home, home.today()) if one.card.id == int(id))
    return "".join(f"{home.say('quiz_grade')}\n{for_model(home, one)}" for one in asked)
