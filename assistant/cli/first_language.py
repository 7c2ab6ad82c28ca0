"""The language to speak until the settings are read: for help, `init`, `demo`, and settings that cannot be read."""

import os
import re
from contextlib import suppress

from assistant.cli.shared import home_folder
from assistant.text.language import LANGUAGES


def _found(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.M)
    return match[1] if match else ""


def _configured() -> str:
    """The file is searched, not parsed, so that a mistake elsewhere in it is explained in its language."""
    with suppress(OSError):
        text = (home_folder() / "config.toml").read_text("utf-8-sig", "replace")
        return _found(r"""^[ \t]*language[ \t]*=[ \t]*["'](\w+)""", text)
    return ""


def first_language(arguments: list[str]) -> str:
    flag = _found(r"^--language[=\n](\w+)$", "\n".join(arguments))
    locale = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    named = os.environ.get("STEWARD_LANGUAGE", ""), _configured(), flag, locale[:2]
    return next((language for language in named if language in LANGUAGES), "en")
