"""Which notes the pages can quote."""

from assistant.store.database import Database


def quotable_notes(db: Database) -> set[str]:
    """The paths of the notes that hold a task, or a line that counts for some day."""
    query = """
        SELECT path FROM note WHERE missing_since IS NULL
        AND (id IN (SELECT note_id FROM mention) OR id IN (SELECT id >> 22 FROM line WHERE own AND day IS NOT NULL))
    """
    return {path for (path,) in db.sql(query)}
