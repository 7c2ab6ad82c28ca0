"""The steward's folder in the vault: whose it is, and reading and writing its pages without losing a word."""

from collections.abc import Callable
from contextlib import suppress

from sqlmodel import Session, col, select

from assistant.errors import StewardError
from assistant.home import Home
from assistant.memory import facts
from assistant.pages import edits, ticks
from assistant.pages.edits import Edits
from assistant.pages.page import Draft
from assistant.store import state
from assistant.store.tables import Page, PageLine, Revision
from assistant.text.fingerprint import fingerprint
from assistant.vault.files import is_inside, list_notes, read_text, require_vault, write_text
from assistant.vault.note import Unreadable

OWNER_FILE = ".steward-home"
# A device that was offline may still edit a version this far back.
KEPT_REVISIONS = 40
# Turns the edits that have a meaning into the record, and returns the rest.
Interpreter = Callable[[Home, Edits, str], Edits]


def _read(home: Home, name: str) -> str:
    """A page's text; a missing page reads as empty. Raises Unreadable."""
    path = home.page_path(name)
    if not is_inside(home.vault, path):
        raise Unreadable("behind a symbolic link")
    try:
        return read_text(home.vault, path)
    except FileNotFoundError:
        return ""


def claim(home: Home, *, take_over: bool = False) -> None:
    """One home writes a folder. Two would each take the other's text for the user's."""
    require_vault(home.vault)
    with home.db.read() as session:
        own = state.get(session, "home id")
    try:
        owner = _read(home, OWNER_FILE).strip()
    except Unreadable as cause:
        raise StewardError(f"{home.page_path(OWNER_FILE)} is {cause}. Use a real folder inside the vault.") from None
    if owner and owner != own and not take_over:
        raise StewardError(
            f"{home.vault / home.settings.vault.folder} is written by another home. "
            "Stop that one and run `steward init VAULT --take-over`, or restore this home's lost database."
        )
    if owner != own:
        write_text(home.vault, home.page_path(OWNER_FILE), own + "\n")
    if take_over:
        _adopt(home)


def _adopt(home: Home) -> None:
    """A revision is a checksum, so a page that still matches it holds nothing of the user's."""
    folder = home.settings.vault.folder
    for path in list_notes(home.vault, (), folder).stamps:
        name = path.removeprefix(folder + "/")
        with suppress(Unreadable), home.db.write() as session:
            text = _read(home, name)
            rows, revision = edits.rows_of_file(text), edits.stated_revision(text)
            # Facts that this record lacks would be lost by a rewrite, and are not the user's own edits either.
            holds_facts = name == facts.PAGE and any(row.text.startswith("- ") for row in rows)
            if revision == edits.revision_of(rows) and not holds_facts and not _revision(session, name, revision):
                # Boxes are read as if just typed: the user's ticks and additions may be in no other place.
                ours = [row for row in rows if not (name == ticks.PAGE and ticks.is_task_box(row.text))]
                lines = [PageLine(hash=row.hash, stands_for=row.stands_for) for row in ours]
                session.add(Revision(page=name, name=revision, lines=lines))
                session.merge(Page(name=name, seen=fingerprint(text) if ours == rows else "", adopted=True))
                state.touch(session, "record")


def _revision(session: Session, page: str, name: str) -> Revision | None:
    return session.exec(select(Revision).where(Revision.page == page, Revision.name == name)).first()


def _revisions(session: Session, page: str) -> list[Revision]:
    return list(session.exec(select(Revision).where(Revision.page == page).order_by(col(Revision.id).desc())))


def absorb(home: Home, name: str, interpret: Interpreter | None = None) -> bool:
    """Take the user's changes to a page into the record. False if the file is not ours to replace."""
    path, fault = home.page_path(name), None
    try:
        text = _read(home, name)
        with home.db.read() as session:
            page = session.get(Page, name) or Page(name=name)
        if text.strip() and page.seen != fingerprint(text):
            _absorb(home, page, text, interpret)
    except Unreadable as cause:
        fault = f"{path} is neither read nor written: it is {cause}. Move or delete it to get a new page."
    home.report(f"page {name}", fault)
    return fault is None


def _absorb(home: Home, page: Page, text: str, interpret: Interpreter | None) -> None:
    with home.db.read() as session:
        known = _revisions(session, page.name)
    lines = {revision.name: revision.lines for revision in known}
    versions = edits.versions(text)
    if unknown := [stated for stated in map(edits.stated_revision, versions) if stated not in lines]:
        raise Unreadable(
            "a version that this home has no record of" if unknown[0] else "not a page that the steward wrote"
        )
    for version in versions:
        rows, revision = edits.rows_of_file(version), edits.stated_revision(version)
        if all(row.is_property for row in rows):
            continue  # An emptied page deletes nothing.
        found = edits.compare(lines[revision], rows)
        found = interpret(home, found, version) if interpret else found
        # Only the newest version shows that the user has taken back something of their own.
        earlier = [] if page.seen and revision == known[0].name and len(versions) == 1 else page.added
        texts = {addition.text.strip() for addition in earlier}
        page.added = earlier + [addition for addition in found.added if addition.text.strip() not in texts]
        page.deleted = sorted({*page.deleted, *found.deleted})
    page.seen = fingerprint(text)
    with home.db.write() as session:
        session.merge(page)
        state.touch(session, "digests", "record")


def write(home: Home, draft: Draft) -> bool:
    """Write a page if it differs. Call with the pages lock held, after `absorb` has said yes."""
    rows = edits.rows_of_draft(draft)
    revision = edits.revision_of(rows)
    with home.db.read() as session:
        page = session.get(Page, draft.name) or Page(name=draft.name)
    text, lines = edits.compose(rows, revision, page.added, page.deleted)
    before = _read(home, draft.name)
    if before.strip() and fingerprint(before) != page.seen:
        return False  # It was edited a moment ago; the next run takes that in first.
    if text == before or (edits.stated_revision(before) == revision and edits.says_the_same(before, text)):
        return False
    with home.db.write() as session:
        # The revision is known before the file exists, so a crash in between leaves a page that we recognise.
        known = _revisions(session, draft.name)
        for old in [r for r in known if r.name == revision] + known[KEPT_REVISIONS:]:
            session.delete(old)
        session.flush()
        session.add(Revision(page=draft.name, name=revision, lines=lines))
        session.merge(page)
    if _read(home, draft.name) != before:
        return False
    write_text(home.vault, home.page_path(draft.name), text)
    with home.db.write() as session:
        stored = session.get_one(Page, draft.name)
        stored.seen, stored.adopted = fingerprint(text), False
    return True


def publish(home: Home, draft: Draft) -> bool:
    with home.lock("pages"):
        return absorb(home, draft.name) and write(home, draft)


def retire(home: Home, name: str) -> bool:
    """Remove a page that has nothing left to say, unless the user wrote in it."""
    with home.lock("pages"):
        if not absorb(home, name):
            return False
        with home.db.read() as session:
            page = session.get(Page, name)
        if not page or page.adopted or not (home.vault / home.page_path(name)).exists():
            return False
        if page.added:
            return write(home, Draft(name, {}))
        (home.vault / home.page_path(name)).unlink()
        return True


def known_pages(home: Home) -> list[str]:
    with home.db.read() as session:
        return list(session.exec(select(Page.name)))
