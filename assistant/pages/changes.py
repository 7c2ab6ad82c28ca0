"""The line of a change of mind, and the mark on a decision that was replaced."""

from collections.abc import Callable, Sequence

from assistant.digest.changes_of_mind import Pair
from assistant.digest.summaries import Summaries
from assistant.home import Home
from assistant.memory.replaced import replaced_on
from assistant.pages.page import Line
from assistant.store.tables import Point
from assistant.text.dates import short_date
from assistant.text.escaping import escape
from assistant.text.tokens import clip

LONGEST_QUOTE_TOKENS = 100


def change_line(home: Home, pair: Pair, link: Callable[[Sequence[str], str], str]) -> Line:
    """`link` makes the links to some sources, shown as a given text."""
    sides = (
        home.say("quote", text=escape(clip(side.quote, LONGEST_QUOTE_TOKENS)))
        + link(side.sources, short_date(home.settings.language, side.day))
        for side in pair
    )
    return Line(f"- {' → '.join(sides)}", (pair.name,))


def replaced_mark(summaries: Summaries, point: Point) -> str:
    """What follows the point's text: " (replaced Mar 12)", or nothing."""
    home, day = summaries.home, replaced_on(summaries, point)
    return home.say("aside", text=home.say("replaced", date=short_date(home.settings.language, day))) if day else ""
