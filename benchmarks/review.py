"""A simulated year of review, with three candidate cards a day, and what review adds to the prompts.

The learner forgets exactly as FSRS predicts, so retention here is a prediction and no measure of a person.
"""

import random
import tempfile
from collections.abc import Callable
from datetime import date
from pathlib import Path
from statistics import mean

import fsrs

from assistant.chat.tools import described
from assistant.model.messages import tool_tokens
from assistant.model.prompts import Prompts
from assistant.periods import DAY
from assistant.review import schedule
from assistant.store.cards import AGAIN, Card
from assistant.text.language import LANGUAGES
from assistant.text.tokens import tokens
from benchmarks.measure import figure

FIRST, DAYS, PER_DAY, SEEDS = date(2026, 1, 1), 365, 5, 10
GOOD = 3
# FSRS says nothing of a card's first showing, so this is assumed.
FIRST_RECALL = 0.7


def recall(card: Card, day: date) -> float:
    if not (last := card.last):
        return FIRST_RECALL
    memory = fsrs.Card(0, fsrs.State.Review, None, last.stability, last.difficulty, None, schedule.moment(last.day))
    return schedule.scheduler().get_card_retrievability(memory, schedule.moment(day))


def year(seed: int, reviews_on: Callable[[int], bool], *, admits_all: bool) -> tuple[float, float, int, int]:
    """The begun cards' mean retention over the year and on its worst morning, the longest delay, and their number."""
    chance, cards, mornings, longest = random.Random(seed), dict[int, Card](), [], 0
    for n in range(DAYS):
        day = FIRST + n * DAY
        room = schedule.room(PER_DAY, len(schedule.due_on(cards.values(), day)), 0)
        for _ in range(schedule.MOST_NEW_A_DAY if admits_all else room):
            cards[len(cards)] = Card(len(cards), "", "", (), day)
        due = schedule.due_on(cards.values(), day)
        if begun := [card for card in cards.values() if card.last]:
            mornings.append(mean(recall(card, day) for card in begun))
        longest = max([longest, *((day - card.due).days for card in due)])
        for card in due[:PER_DAY] if reviews_on(n) else ():
            grade = GOOD if chance.random() < recall(card, day) else AGAIN
            cards[card.id] = card._replace(last=schedule.after(card.last, grade, day))
    # The first week's few cards say little.
    return mean(mornings), min(mornings[7:]), longest, len(begun)


def main() -> None:
    for name, reviews_on, admits_all in (
        ("every day", lambda n: True, False),
        ("five days a week", lambda n: n % 7 < 5, False),
        ("a month away", lambda n: not 150 <= n < 180, False),
        ("all candidates admitted", lambda n: True, True),
    ):
        means, lows, delays, begun = zip(
            *(year(s, reviews_on, admits_all=admits_all) for s in range(SEEDS)), strict=True
        )
        figure(f"{name}: predicted retention", 100 * mean(means), "%", least=80)
        figure(f"{name}: on the worst morning", 100 * min(lows), "%", least=80)
        figure(f"{name}: longest delay", max(delays), "days")
        figure(f"{name}: cards begun", round(mean(begun)))
    with tempfile.TemporaryDirectory() as folder:
        for language in LANGUAGES:
            values = {"purpose": "notes", "most": 7, "known_facts": [], "open_tasks": None}
            asked, plain = (Prompts(Path(folder), language).render("condense", **values, cards=n) for n in (3, 0))
            figure(f"added to a day's summary call, {language}", tokens(asked) - tokens(plain), "tokens", most=150)
    figure("added to the list of tools", tool_tokens(described()) - tool_tokens(described()[:-1]), "tokens", most=80)


if __name__ == "__main__":
    main()
