"""The daemon's log. It holds counts, causes and paths, never a key or a note's text."""

import logging
import traceback
from logging.handlers import RotatingFileHandler
from pathlib import Path

from assistant.errors import StewardError

log = logging.getLogger("steward")


def start_log(file: Path) -> None:
    file.touch(mode=0o600)
    rotating = RotatingFileHandler(file, maxBytes=1_000_000, backupCount=3, encoding="utf-8")
    for handler in (rotating, logging.StreamHandler()):
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
        log.addHandler(handler)
    log.setLevel(logging.INFO)
    logging.getLogger("apscheduler").setLevel(logging.ERROR)


def described(error: Exception) -> str:
    """Of an unexpected error, where it happened but not its message, which may quote a note."""
    if isinstance(error, StewardError | OSError):
        return str(error)
    return f"unexpected {type(error).__name__}\n{''.join(traceback.format_tb(error.__traceback__))}"
