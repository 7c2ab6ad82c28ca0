"""Showing in the user's language a text that has to be made in English.

Libraries and the system word their own errors. Our remarks on notes are stored, compared and given out as JSON, so they
stay as they are until they are shown. Everything else is a phrase for `say`.
"""

import re
from functools import cache

from assistant.text.language import chosen, on_demand

# The placeholder for a part that is itself translated. What any other holds is kept as it is.
_INNER = "inner"


@cache
def _forms(language: str) -> list[tuple[re.Pattern[str], str]]:
    pairs = (pair for table in on_demand("from_english", language).values() for pair in table.items())
    return [(re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*?)", re.escape(english))), own) for english, own in pairs]


def _line(line: str) -> str:
    for english, own in _forms(chosen()):
        if match := english.fullmatch(line):
            parts = match.groupdict()
            return own.format(**{name: _line(part) if name == _INNER else part for name, part in parts.items()})
    return line


def translated(text: str) -> str:
    """Line by line. A line that is not known stays English."""
    return "\n".join(map(_line, text.split("\n")))
