"""Stored digests, kept in step with the search index."""

from collections.abc import Collection
from datetime import date

from sqlmodel import Session, select

from assistant.periods import Period
from assistant.store import index, state
from assistant.store.tables import EXTRACTIVE, Digest, Point


def find(session: Session, period: Period, part: str) -> Digest | None:
    return session.exec(select(Digest).where(Digest.period == period.name, Digest.part == part)).first()


def _indexed(digest: Digest) -> list[tuple[int, str]]:
    # Copied sentences are already in the index as the lines they came from.
    points = enumerate(digest.points if digest.generator != EXTRACTIVE else [])
    return [(index.row_id(index.POINT, digest.id, n), p.text) for n, p in points if p.text != p.quote]


def covering(session: Session, days: Collection[date]) -> list[Digest]:
    if not days:
        return []
    near = session.exec(select(Digest).where(Digest.start <= max(days), Digest.end >= min(days)))
    return [digest for digest in near if any(digest.start <= day <= digest.end for day in days)]


def by_models(session: Session) -> list[Digest]:
    """Days before the weeks and months that are made from them."""
    found = session.exec(select(Digest).where(Digest.generator != EXTRACTIVE))
    return sorted(found, key=lambda digest: (digest.start != digest.end, digest.start))


def save(session: Session, period: Period, part: str, hash: str, points: list[Point], generator: str) -> Digest:
    digest = find(session, period, part)
    digest = digest or Digest(period=period.name, part=part, start=period.start, end=period.end, hash=hash)
    if digest.hash != hash:
        digest.attempts = 0
    digest.hash = hash
    set_points(session, digest, points, generator)
    return digest


def set_points(session: Session, digest: Digest, points: list[Point], generator: str = "") -> None:
    index.remove(session, _indexed(digest))
    digest.points, digest.generator = points, generator or digest.generator
    session.add(digest)
    session.flush()
    index.add(session, _indexed(digest))
    state.touch(session, "digests")


def notes_edited(session: Session, days: Collection[date]) -> None:
    """The user changed what these days say. Any difference now makes their digests stale, a deleted line too."""
    for digest in covering(session, days):
        if digest.part != "chats":
            digest.inputs = []


def erase(session: Session, digest: Digest) -> None:
    index.remove(session, _indexed(digest))
    session.delete(digest)
    state.touch(session, "digests")
