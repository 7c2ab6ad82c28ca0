"""Opening, migrating and copying the SQLite file."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import QueuePool
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session, create_engine

from assistant.errors import StewardError, TryLater
from assistant.store.migrations import FUNCTIONS, STEPS

WAIT_SECONDS = 60
# A first scan writes all over the indexes. More would speed it a little, and stay with a daemon for good.
CACHE_KB = 4_000
# Up to this size, reading the whole file adds too little to a command's start to be felt.
ALWAYS_CHECKED_BYTES = 4_000_000
SMALLEST_PAGE_BYTES = 512
_CANNOT_WRITE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)


class Database:
    def __init__(self, path: Path, steps: Sequence[str] = STEPS) -> None:
        self.path, self.backups, self._version = path, path.parent / "backups", len(steps)
        with self._explained():
            self._migrate(steps)
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1)

    def _connect(self, path: Path | None = None) -> sqlite3.Connection:
        connection = sqlite3.connect(path or self.path, WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        return connection

    def _migrate(self, steps: Sequence[str]) -> None:
        with FileLock(self.path.with_suffix(".lock")):
            if not self.path.exists():
                # Made under another name, so that an empty file in its place always means damage.
                with _staged(self.path) as staged, closing(self._connect(staged)) as connection:
                    _apply(connection, steps, 0)
            self._check_size()
            with closing(self._connect()) as connection:
                version = self._known_version(connection)
                if version < len(steps) or self.path.stat().st_size <= ALWAYS_CHECKED_BYTES:
                    self._check(connection)
                if not version and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                    raise StewardError(f"{self.path} is another program's database. Move it, or choose another home.")
                if not version:
                    raise self._damaged("it holds no tables")
                if version < len(steps):
                    self.backup(self.backups / f"steward-schema-{version}.db")
                connection.execute("PRAGMA journal_mode = WAL")
                _apply(connection, steps, version)

    def _check_size(self) -> None:
        """Before SQLite sees the file: it takes an empty one for a new database, and deletes the log beside it."""
        size = self.path.stat().st_size
        if not size or size % SMALLEST_PAGE_BYTES:
            raise self._damaged("it was cut short" if size else "it is empty")

    def _known_version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > self._version:
            raise StewardError(f"{self.path} comes from a newer release. Upgrade learning-steward and start it again.")
        return version

    def _check(self, connection: sqlite3.Connection) -> None:
        try:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
        except UnicodeDecodeError:
            verdict = "its schema is not text"
        if verdict != "ok":
            raise self._damaged(verdict)

    @contextmanager
    def _explained(self, written: Path | None = None) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "unsupported file format" in str(cause):
                raise self._damaged(str(cause)) from None
            if code == sqlite3.SQLITE_BUSY:
                raise TryLater(f"{self.path} is busy with another steward command. Try again shortly.") from None
            if code in _CANNOT_WRITE:
                advice = "Check free space and permissions."
                raise StewardError(f"Cannot write {written or self.path}: {cause}. {advice}") from None
            raise

    def _damaged(self, cause: str) -> StewardError:
        newest = max(self.backups.glob("*.db"), key=lambda file: file.stat().st_mtime, default=None)
        backup = f"your newest backup, {newest}," if newest else f"a backup (there is none in {self.backups})"
        return StewardError(
            f"{self.path} is damaged ({' '.join(cause.split())}). Move it aside with its -wal and -shm files, then "
            f"copy {backup} into its place or try `sqlite3 steward.db .recover`."
        )

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Session]:
        with self._explained(), Session(self._engine, expire_on_commit=False) as session:
            session.connection().exec_driver_sql(begin)
            if "IMMEDIATE" in begin:
                # A newer release may have migrated the file under a daemon that has been running for months.
                self._known_version(_driver(session))
                sql(session, f"PRAGMA cache_size = -{CACHE_KB}")
            yield session
            session.commit()

    def read(self) -> AbstractContextManager[Session]:
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Session]:
        # A deferred transaction that reads first fails at once when another process writes.
        return self._transaction("BEGIN IMMEDIATE")

    def verify(self) -> None:
        self._check_size()
        with self._explained(), closing(self._connect()) as connection:
            self._check(connection)

    def backup(self, target: Path) -> None:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _staged(target) as staged, self._explained(target), closing(self._connect()) as connection:
            connection.execute("VACUUM INTO ?", (str(staged),))

    def scrub(self) -> bool:
        """Remove the traces that deleted text leaves in the index and the log. False if a reader held the log."""
        with self._explained(), closing(self._connect()) as connection:
            connection.executescript("INSERT INTO search (search) VALUES ('optimize'); VACUUM")
            return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    def close(self) -> None:
        self._engine.dispose()


@contextmanager
def _staged(target: Path) -> Iterator[Path]:
    """An empty file, readable by its owner only, that becomes the target once it is whole."""
    staged = target.with_name(f".{target.name}.partial")
    staged.unlink(missing_ok=True)
    staged.touch(mode=0o600)
    try:
        yield staged
        staged.replace(target)
    finally:
        staged.unlink(missing_ok=True)


def _apply(connection: sqlite3.Connection, steps: Sequence[str], version: int) -> None:
    for name, function in FUNCTIONS.items():
        connection.create_function(name, 1, function)
    for number, step in enumerate(steps[version:], start=version + 1):
        connection.executescript(f"BEGIN IMMEDIATE; {step}; PRAGMA user_version = {number}; COMMIT")


def _driver(session: Session) -> sqlite3.Connection:
    session.flush()
    connection = session.connection().connection.driver_connection
    assert connection is not None
    return connection  # type: ignore[no-any-return]


def sql(session: Session, statement: str, *values: object) -> sqlite3.Cursor:
    """Plain SQL in the session's transaction, for rows too many to make objects of."""
    return _driver(session).execute(statement, values)


def sql_many(session: Session, statement: str, rows: Iterable[Sequence[Any]]) -> None:
    _driver(session).executemany(statement, rows)
