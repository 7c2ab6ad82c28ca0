"""Lining up text in a terminal, where a Chinese character takes two cells."""

from unicodedata import east_asian_width


def pad(text: str, width: int) -> str:
    """A negative width puts the text on the right."""
    spaces = " " * (abs(width) - sum(1 + (east_asian_width(char) in "WF") for char in text))
    return text + spaces if width > 0 else spaces + text
