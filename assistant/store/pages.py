"""What is stored of the steward's pages: the user's edits, and the recent revisions that those are measured against."""

from sqlmodel import col, select

from assistant.store import state
from assistant.store.database import Database, writes
from assistant.store.tables import Page, PageLine, Revision

# A device that was offline may still edit a version this far back.
KEPT_REVISIONS = 40


def names(db: Database) -> list[str]:
    return db.all(select(Page.name))


def named(db: Database, name: str) -> Page:
    return db.get(Page, name) or Page(name=name)


def revisions(db: Database, name: str) -> list[Revision]:
    """Newest first."""
    return db.all(select(Revision).where(Revision.page == name).order_by(col(Revision.id).desc()))


@writes
def add_revision(db: Database, page: Page, revision: str, lines: list[PageLine]) -> None:
    for n, old in enumerate(revisions(db, page.name)):
        if old.name == revision or n >= KEPT_REVISIONS:
            db.delete(old)
    db.add(Revision(page=page.name, name=revision, lines=lines))
    db.merge(page)


@writes
def save_edits(db: Database, page: Page) -> None:
    db.merge(page)
    state.touch(db, "digests", "record")


@writes
def mark_written(db: Database, name: str, hash: str) -> None:
    page = db.get_one(Page, name)
    page.seen, page.adopted = hash, False


@writes
def erase(db: Database, name: str) -> None:
    """For a page whose very name is made from the user's words."""
    db.sql("DELETE FROM revision WHERE page = ?", name)
    db.sql("DELETE FROM page WHERE name = ?", name)
    state.report(db, f"page {name}", None)
    state.put(db, "needs scrubbing", 1)
