"""The ways to say each part of a day or a time. An earlier form takes its words before a later one sees them."""

from assistant.text.dates.forms import chinese, english, figures
from assistant.text.dates.parts import Group


def in_order(has_chinese: bool, has_letters: bool) -> list[Group]:
    """A language that the text does not use is left out, which halves the cost."""
    early = chinese.EARLY * has_chinese + english.EARLY * has_letters
    late = chinese.LATE * has_chinese + english.LATE * has_letters
    return figures.FULL_DATES + early + figures.SHORT + late + figures.BARE
