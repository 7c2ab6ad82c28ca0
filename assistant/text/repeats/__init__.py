"""Rules for work that comes round again."""

from assistant.text.repeats.reading import read_repeat, split_repeat
from assistant.text.repeats.repeat import Repeat

__all__ = ["Repeat", "read_repeat", "split_repeat"]
