"""What every door does first: take in what has changed in the vault."""

from assistant.errors import StewardError
from assistant.home import Home
from assistant.memory import facts
from assistant.pages import folder, live, ticks
from assistant.store import pages
from assistant.sync import clock
from assistant.sync.scan import Progress, quietly, scan


def catch_up(home: Home, progress: Progress = quietly, *, write: bool = True) -> list[str]:
    """Notes, and the user's edits to our pages, enter the record. Returns the pages rewritten."""
    scan(home, progress)
    with home.lock("pages"):
        for name in pages.names(home.db):
            if name not in (ticks.PAGE, facts.PAGE):
                folder.absorb(home, name)
    return live.refresh(home, write=write)


def catch_up_if_possible(home: Home, *, write: bool = True) -> str | None:
    """For doors that work from the record while the vault is away. Returns why it could not be read."""
    try:
        catch_up(home, write=write)
    except StewardError as error:
        return str(error)
    finally:
        clock.note_reading(home)
    return None
