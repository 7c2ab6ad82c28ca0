"""All that is wrong and needs the user."""

from assistant.home import Home
from assistant.store import notes, state


def problems(home: Home, without: str = "") -> list[str]:
    found = [text for about, text in state.problems(home.db).items() if about != without]
    known = notes.all_notes(home.db)
    for path, note in sorted(known.items()):
        if note.is_unreadable or note.remark.startswith("its properties"):
            found.append(f"{path}{' was not read' * note.is_unreadable}: {note.remark}.")
    return found
