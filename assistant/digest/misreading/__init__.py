"""Ways in which a point can use its source's words and still say something else.

Code cannot understand a sentence, so each check compares one thing that a faithful paraphrase keeps. A false alarm
costs little, since the user's own sentence is shown in the point's place.
"""

from collections.abc import Sequence

from assistant.digest.misreading.clauses import clauses
from assistant.digest.misreading.names import swaps_a_name
from assistant.digest.misreading.negation import flips
from assistant.digest.misreading.numbers import misplaces_a_number
from assistant.digest.misreading.plans import makes_decided, makes_done
from assistant.digest.misreading.speakers import takes_over


def misreads(text: str, kind: str, lines: Sequence[str]) -> bool:
    """Whether a point of this kind departs from the lines that it rests on."""
    point, source = clauses(text), [clause for line in lines for clause in clauses(line)]
    if not point or not source:
        return False
    return (
        flips(point, kind, source)
        or misplaces_a_number(point, source)
        or takes_over(point, kind, lines)
        or makes_done(point, kind, source)
        or makes_decided(point, kind, source)
        or swaps_a_name(text, " ".join(lines))
    )
