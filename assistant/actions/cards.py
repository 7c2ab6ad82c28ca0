"""Spaced review: listing, adding, grading and dropping cards."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from assistant.actions.action import Result, action
from assistant.actions.request import Request
from assistant.errors import StewardError, UsageError
from assistant.home import Home
from assistant.memory import quiz
from assistant.planning.reviewing import cards_for, why_no_cards
from assistant.review import deck, schedule
from assistant.review.anki import for_anki
from assistant.review.deck import Shown
from assistant.review.making import LONGEST_ANSWER_TOKENS
from assistant.review.schedule import GRADES
from assistant.store import cards
from assistant.store.tables import Made
from assistant.text.language import LANGUAGES, say, say_in
from assistant.text.masking import mask
from assistant.text.prose import printable
from assistant.text.terms import caseless
from assistant.text.tokens import clip, tokens

CardName = Annotated[str, Field(description="Its id, such as c3.")]


def grade_number(typed: str) -> int | None:
    """By its name in any language, or its number."""
    for number, name in enumerate(GRADES, start=1):
        if caseless(typed.strip()) in (str(number), *(say_in(language, f"grade_{name}") for language in LANGUAGES)):
            return number
    return None


def with_source(one: Shown) -> str:
    return one.answer + "".join(say("aside", text=place) for place in one.places[:1])


def _all(home: Home) -> list[Shown]:
    return list(deck.shown(home.db, cards.every(home.db)))


@action(slash="")
def list_cards(request: Request, all: bool = False) -> Result:
    """The cards that are left for today, or all of them."""
    home = request.home
    found = _all(home) if all else cards_for(home, home.today())
    lines = (f"{one.card.name:<5} {one.card.due}  {one.card.question}\n      {with_source(one)}" for one in found)
    return Result("\n".join(lines) or why_no_cards(home, home.today()), lambda: [one.as_json() for one in found])


@action(slash="")
def export_cards(request: Request) -> Result:
    """All cards, as text that Anki imports."""
    return Result(for_anki(_all(request.home)), dict)


@action(writes=True, slash="")
def add_card(request: Request, question: str, answer: str) -> Result:
    """Make a card by hand."""
    home = request.home
    question, answer = (" ".join(mask(printable(text)).split()) for text in (question, answer))
    if not all(0 < tokens(text) <= LONGEST_ANSWER_TOKENS for text in (question, answer)):
        raise UsageError(say("card_needs_both", n=LONGEST_ANSWER_TOKENS))
    for known in cards.every(home.db):
        if not known.dropped and caseless(known.question) == caseless(question):
            raise StewardError(say("card_exists", id=known.name))
    card = cards.add(home.db, question, home.today(), answer=answer)
    # These receipts name a card by its id alone, so none keeps the words of a card that was erased.
    made = [Made(kind="card", key=str(card.id))]
    return Result(say("card_added", id=card.name), Shown(card, answer, []).as_json, made=made)


@action(writes=True, slash="")
def drop_card(request: Request, card: CardName) -> Result:
    """Never ask a card again."""
    one = deck.named(request.home, card)
    cards.set_dropped(request.home.db, one.card.id, dropped=True)
    return Result(say("card_dropped", id=one.card.name), one.as_json, made=[Made(kind="drop", key=str(one.card.id))])


@action(writes=True, slash="")
def grade_card(request: Request, card: CardName, grade: str) -> Result:
    """Record how well a card was remembered. A second grade on the same day stands in place of the first."""
    home, today = request.home, request.home.today()
    if not (number := grade_number(grade)):
        raise UsageError(say("no_grade", name=clip(grade, 20)))
    one = deck.named(home, card)
    graded = schedule.after(cards.graded_before(home.db, one.card.id, today), number, today)
    made = [Made(kind="grade", key=str(cards.add_grade(home.db, one.card.id, graded)))]
    told = say("card_graded", id=one.card.name, grade=say(f"grade_{GRADES[number - 1]}"), date=home.dated(graded.due))
    return Result(told, replace(one, card=one.card._replace(last=graded)).as_json, made=made)


@action(writes=True, slash="review")
def review_by_hand(request: Request, grade: str = "") -> Result:
    """With nothing, the next question; with "show", its answer; with a grade, perhaps after an id, the one after it."""
    home, today = request.home, request.home.today()
    card, _, word = grade.rpartition(" ")
    shows = caseless(word) in (say_in(language, "card_show") for language in LANGUAGES)
    left, graded = cards_for(home, today), Result("", dict)
    if word and not shows and (card or left or not grade_number(word)):
        graded = grade_card(request, {"card": card or "".join(one.card.name for one in left[:1]), "grade": word})
        left = cards_for(home, today)
    if not left:
        lines = [why_no_cards(home, today)]
    else:
        lines = [say("card_question", n=len(left), text=left[0].card.question)]
        lines += [with_source(left[0]), say("card_how_to_grade")] if shows else [say("card_how_to_show")]
    text = "\n".join(filter(None, [graded.text, *lines]))
    return replace(graded, text=text, warning=text.removeprefix(graded.text))


@action(writes=True, tool=True, slash="")
def review(
    request: Request, card: CardName = "", grade: Literal["again", "hard", "good", "easy"] | None = None
) -> Result:
    """Quiz: grade a card if given; get the next.

    Ask the user only its question, and compare their reply with its answer, which is their own note.
    """
    home, today = request.home, request.home.today()
    if grade and not card:
        raise UsageError(say("grade_needs_card"))
    graded = grade_card(request, {"card": card, "grade": grade}) if grade else Result("", lambda: None)
    left = cards_for(home, today)
    if card and not grade:
        # The model wants another look at a card before it grades it.
        one = deck.named(home, card)
        left = [one, *(other for other in left if other != one)]
    if left and request.messages:
        quiz.note_asked(home, left[0])
    following = (
        f"{say('quiz_ask', n=len(left))}\n{quiz.for_model(home, left[0])}" if left else why_no_cards(home, today)
    )
    return Result(
        graded.text,
        lambda: {"graded": graded.as_json(), "next": left[0].as_json() if left else None, "left": len(left)},
        for_model=f"{graded.text}\n{following}".strip(),
        made=graded.made,
        needs_model=True,
    )
