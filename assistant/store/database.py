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
from assistant.store.migrations import STEPS

WAIT_SECONDS = 60


class Database:
    def __init__(self, path: Path, steps: Sequence[str] = STEPS) -> None:
        self.path = path
        with self._explained():
            self._migrate(steps)
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=QueuePool, max_overflow=-1)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
        return connection

    def _migrate(self, steps: Sequence[str]) -> None:
        if not self.path.exists():
            self.path.touch(mode=0o600)
        with FileLock(self.path.with_suffix(".lock")), closing(self._connect()) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
            if version > len(steps):
                raise StewardError(f"{self.path} comes from a newer release. Upgrade learning-steward to open it.")
            if tables and not version:
                raise StewardError(f"{self.path} is another program's database. Move it, or choose another home.")
            if 0 < version < len(steps):
                self.backup(self.path.parent / "backups" / f"steward-schema-{version}.db")
            connection.execute("PRAGMA journal_mode = WAL")
            for number, step in enumerate(steps[version:], start=version + 1):
                connection.executescript(f"BEGIN IMMEDIATE; {step}; PRAGMA user_version = {number}; COMMIT")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._damaged(str(cause)) from None
            if code == sqlite3.SQLITE_BUSY:
                raise TryLater(f"{self.path} is busy with another steward command. Try again shortly.") from None
            if code in (
                sqlite3.SQLITE_FULL,
                sqlite3.SQLITE_IOERR,
                sqlite3.SQLITE_READONLY,
                sqlite3.SQLITE_CANTOPEN,
            ):
                raise StewardError(f"Cannot write {self.path}: {cause}. Check free space and permissions.") from None
            raise

    def _damaged(self, cause: str) -> StewardError:
        return StewardError(
            f"{self.path} is damaged ({cause}). Keep a copy, then replace it with one from "
            f"{self.path.parent / 'backups'} or try `sqlite3 steward.db .recover`."
        )

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Session]:
        with self._explained(), Session(self._engine, expire_on_commit=False) as session:
            session.connection().exec_driver_sql(begin)
            yield session
            session.commit()

    def read(self) -> AbstractContextManager[Session]:
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Session]:
        # A deferred transaction that reads first fails at once when another process writes.
        return self._transaction("BEGIN IMMEDIATE")

    def verify(self) -> None:
        with self.read() as session:
            (verdict,) = sql(session, "PRAGMA quick_check(1)").fetchone()
        if verdict != "ok":
            raise self._damaged(" ".join(verdict.split()))

    def backup(self, target: Path) -> None:
        target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        staged = target.with_name(f".{target.name}.partial")
        staged.unlink(missing_ok=True)
        staged.touch(mode=0o600)
        with self._explained(), closing(self._connect()) as connection:
            connection.execute("VACUUM INTO ?", (str(staged),))
        staged.replace(target)

    def scrub(self) -> bool:
        """Remove the traces that deleted text leaves in the index and the log. False if a reader held the log."""
        with self._explained(), closing(self._connect()) as connection:
            connection.executescript("INSERT INTO search (search) VALUES ('optimize'); VACUUM")
            return not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]

    def close(self) -> None:
        self._engine.dispose()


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
