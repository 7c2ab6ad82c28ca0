"""Bringing the record up to date with the vault."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property

from sqlmodel import Session

from assistant.errors import StewardError
from assistant.home import Home
from assistant.memory.facts import drop_unsourced
from assistant.periods import DAY
from assistant.store import notes, state
from assistant.store.notes import Note
from assistant.sync.dating import Sighting, record_note
from assistant.text.fingerprint import fingerprint
from assistant.vault import git
from assistant.vault.files import modified_at, read_text
from assistant.vault.note import ParsedNote, Unreadable, read_note
from assistant.vault.properties import Properties
from assistant.vault.survey import Survey, survey

Progress = Callable[[str, int, int], None]
# Short transactions, so that a chat can store its message during a long scan.
NOTES_A_TRANSACTION = 200


def quietly(what: str, done: int, total: int) -> None:
    """Progress that nobody watches."""


def scan(home: Home, progress: Progress = quietly) -> None:
    with home.lock("scan"):
        try:
            found = survey(home.settings.vault, home.today())
            _Scan(home, found).run(progress)
        except StewardError as error:
            home.report("vault", str(error))
            raise
    unlisted = [f"The folder {name or '/'} cannot be listed; check its permissions." for name in found.listing.unlisted]
    home.report("vault", " ".join([*found.days.problems, *unlisted]) or None)


@dataclass
class _Scan:
    home: Home
    found: Survey

    def __post_init__(self) -> None:
        with self.home.db.read() as session:
            self.known = notes.all_notes(session)
            self.last_scan = float(state.get(session, "scanned at") or 0)
            self.last_commit = state.get(session, "scanned commit")
            self.moved = bool(state.get(session, "vault confirmed"))
            stored_rules = state.get(session, "reading rules")
        self.rules = fingerprint(self.found.reading, self.home.settings.vault.exclude)
        self.new_rules = stored_rules != self.rules
        self.now = self.home.now()
        self.hid_text = False

    def run(self, progress: Progress) -> None:
        listing = self.found.listing
        self.refuse_mass_deletion()
        unlisted = tuple(listing.unlisted)
        gone = {p: note for p, note in self.known.items() if p not in listing.stamps and not p.startswith(unlisted)}
        touched = [path for path in listing.stamps if self.new_rules or self.looks_changed(path)]
        if not touched and not gone and not self.new_rules and not self.moved:
            return
        # Daily notes first and in order, so that a text is first seen on the earliest day that has it.
        dated = self.found.days.dated
        touched.sort(key=lambda p: (0, dated[p].written.order, p) if p in dated else (1, (), p))
        busy = Counter(self.seen_on(p) for p in touched if p not in dated and self.last_scan and self.is_rewritten(p))
        self.bulk_days = {day for day, count in busy.items() if count > git.MOST_NOTES_AT_ONCE}
        for start in range(0, len(touched), NOTES_A_TRANSACTION):
            progress("notes", start, len(touched))
            with self.home.db.write() as session:
                if sum(self.take(session, path) for path in touched[start : start + NOTES_A_TRANSACTION]):
                    state.touch(session, "tasks", "record")
                self.flag_hidden(session)
        with self.home.db.write() as session:
            for path, note in gone.items():
                notes.delete_note(session, note.id)
                self.hid_text |= path in listing.skipped
            if gone:
                state.touch(session, "tasks", "record")
            self.flag_hidden(session)
            if self.hid_text:
                notes.forget_unused_keys(session)
            drop_unsourced(session)
            if "commit" in self.__dict__:
                state.put(session, "scanned commit", self.commit)
            state.put(session, "reading rules", self.rules)
            state.put(session, "scanned at", self.now.timestamp())
            state.put(session, "vault confirmed", "")

    def flag_hidden(self, session: Session) -> None:
        if self.hid_text:
            state.put(session, "needs scrubbing", 1)

    def refuse_mass_deletion(self) -> None:
        listing = self.found.listing
        present = len(listing.stamps) + len(listing.skipped)
        if self.known and not self.moved and (not present or (len(self.known) >= 20 and present * 5 < len(self.known))):
            raise StewardError(
                f"The vault {self.home.vault} has {present} of its {len(self.known)} notes, so nothing was changed. "
                "Mount it, or run `steward init VAULT` if they are really gone."
            )

    def role(self, path: str) -> str:
        dated = self.found.days.dated.get(path)
        return "note" if not dated else "daily" if dated.daily else "dated"

    def redated(self, note: Note) -> bool:
        """A new setting or new siblings can change what a name means."""
        dated = self.found.days.dated.get(note.path)
        if note.role in ("ignored", "unreadable") or not dated:
            return not dated and note.day is not None
        stored = date.fromisoformat(note.day) if note.day else None
        return not stored or stored != dated.written.in_year(dated.written.year or stored.year)

    def looks_changed(self, path: str) -> bool:
        note = self.known.get(path)
        return not note or note.stamp != self.found.listing.stamps[path] or self.redated(note)

    @cached_property
    def hashes(self) -> set[str]:
        return {note.hash for note in self.known.values()}

    def is_rewritten(self, path: str) -> bool:
        try:
            return fingerprint(read_text(self.home.vault, path)) not in self.hashes
        except (Unreadable, FileNotFoundError):
            return False

    def seen_at(self, path: str) -> datetime:
        """The file's own time is believed only if it falls between the last look and this one."""
        modified = modified_at(self.found.listing.stamps[path])
        believed = self.last_scan and self.last_scan <= modified <= self.now.timestamp()
        return datetime.fromtimestamp(modified, UTC) if believed else self.now

    def seen_on(self, path: str) -> date:
        return self.home.day_of(self.seen_at(path))

    @cached_property
    def commit(self) -> str:
        return git.head(self.home.vault)

    @cached_property
    def committed(self) -> dict[int, int | None]:
        return git.lines_added(self.home.vault, self.last_commit) if self.commit not in ("", self.last_commit) else {}

    def sighting(self, path: str, only_revealed: bool) -> Sighting:
        day = self.seen_on(path)
        is_work = self.last_scan and not only_revealed and day not in self.bulk_days

        def day_of_new(raw: str) -> date | None:
            if (mark := git.line_mark(raw)) not in self.committed:
                return day if is_work else None
            when = self.committed[mark]
            return min(self.home.day_of(datetime.fromtimestamp(when, UTC)), self.home.today()) if when else None

        return Sighting(day, self.now.astimezone(self.home.settings.timezone).date(), day_of_new)

    def take(self, session: Session, path: str) -> bool:
        """Store one note. Returns whether anything in it changed."""
        old, stamp = self.known.get(path), self.found.listing.stamps[path]
        text, parsed, role, day = "", ParsedNote(Properties()), self.role(path), None
        try:
            text = read_text(self.home.vault, path)
            same = old is not None and old.hash == fingerprint(text)
            if old and same and not self.new_rules and not self.redated(old):
                notes.save_note(session, old._replace(stamp=stamp))
                return False
            parsed = read_note(text, self.found.reading, path)
            day, remark = self.day_of(path, old, parsed)
        except FileNotFoundError:
            return False
        except Unreadable as cause:
            role, remark, same = "unreadable", str(cause), False
        properties = parsed.properties
        if properties.ignore or "excalidraw-plugin" in properties.text:
            role, remark = "ignored", "marked as not to be read" if properties.ignore else "a drawing"
        elif properties.fault:
            remark = f"its properties were left out ({properties.fault})"
        elif parsed.has_excluded_section and not remark:
            remark = "a section is excluded by vault.exclude_headings"
        if old and (role == "ignored" or parsed.has_excluded_section):
            self.hid_text |= (old.role, old.remark) != (role, remark) or self.new_rules
        note = Note(old.id if old else 0, path, stamp, fingerprint(text), day, role, remark)
        note = note._replace(id=notes.save_note(session, note))
        was_unread = old is not None and old.role in ("ignored", "unreadable")
        revealed = same or was_unread or (self.new_rules and modified_at(stamp) < self.last_scan)
        record_note(session, note, parsed, self.found.template, self.sighting(path, revealed), text, old is None)
        return True

    def day_of(self, path: str, old: Note | None, parsed: ParsedNote) -> tuple[str | None, str]:
        dated = self.found.days.dated.get(path)
        if not dated:
            return None, self.found.days.undated.get(path, "")
        # An inferred year stays as it was, also when the note moves. A name that turns up later may be next week's.
        name = path.rpartition("/")[2]
        if not old and not dated.written.year:
            moved = (n for p, n in self.known.items() if p.endswith(name) and p not in self.found.listing.stamps)
            old = next(moved, None)
        latest = self.now.astimezone(self.home.settings.timezone).date() + (7 if self.last_scan else 1) * DAY
        if old and old.day and not self.redated(old._replace(path=path)):
            latest = date.fromisoformat(old.day)
        day, remark = dated.day(path, parsed.properties.text, latest)
        return day.isoformat() if day else None, remark
