"""Saving what was worked out in a chat."""

from typing import Annotated

from pydantic import Field

from assistant.actions.action import Result, action
from assistant.actions.request import Request
from assistant.errors import UsageError
from assistant.pages import folder, saved_notes
from assistant.store.tables import Made, NoteToWrite
from assistant.text.fingerprint import fingerprint
from assistant.text.language import say

LONGEST_NOTE = 100_000


@action(writes=True, tool=True, slash="save")
def save_note(request: Request, title: str, text: Annotated[str, Field(description="In Markdown.")]) -> Result:
    """Save a new Markdown note, when asked."""
    home = request.home
    if not text or len(text) > LONGEST_NOTE:
        raise UsageError(say("note_needs_text", n=LONGEST_NOTE))
    path = saved_notes.free_path(home, title)
    folder.check_writable(home, path)
    note = home.db.add(NoteToWrite(path=path, text=saved_notes.as_note(home, text)))
    made = Made(kind="note", key=path, detail=fingerprint(note.text))
    return Result(say("note_saved", link=f"[[{path.removesuffix('.md')}]]"), lambda: {"path": path}, made=[made])
