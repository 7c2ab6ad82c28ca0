"""Stored digests, kept in step with the search index."""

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


def save(session: Session, period: Period, part: str, hash: str, points: list[Point], generator: str) -> Digest:
    digest = find(session, period, part)
    if digest:
        index.remove(session, _indexed(digest))
    else:
        digest = Digest(period=period.name, part=part, start=period.start, end=period.end, hash=hash)
    if digest.hash != hash:
        digest.attempts = 0
    digest.hash, digest.points, digest.generator = hash, points, generator
    session.add(digest)
    session.flush()
    index.add(session, _indexed(digest))
    state.touch(session, "digests")
    return digest


def erase(session: Session, digest: Digest) -> None:
    index.remove(session, _indexed(digest))
    session.delete(digest)
    state.touch(session, "digests")
