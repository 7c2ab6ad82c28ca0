"""Each language has every phrase, with the same placeholders."""

from string import Formatter

import pytest

from assistant.text.language import LANGUAGES, _data

# English names its months and Chinese numbers them. Whoever says these phrases gives both.
OWN_PLACEHOLDERS = {"month", "month_name"}


def placeholders(phrase):
    forms = phrase if isinstance(phrase, list) else [phrase]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name} - OWN_PLACEHOLDERS


@pytest.mark.parametrize("table", ["say", "cues"])
def test_both_languages_have_every_phrase(table):
    assert _data("zh")[table].keys() == _data("en")[table].keys()


def test_a_phrase_has_the_same_placeholders_in_both():
    zh, en = ({name: placeholders(phrase) for name, phrase in _data(language)["say"].items()} for language in LANGUAGES)
    assert zh == en
