"""What `init` and `status` say about the vault."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from assistant.home import Home
from assistant.store.notes import Note
from assistant.vault.survey import Survey

EXAMPLES = 3


def _some(paths: Sequence[str]) -> str:
    return ", ".join(sorted(paths)[:EXAMPLES]) + (f" and {len(paths) - EXAMPLES} more" if len(paths) > EXAMPLES else "")


def count_notes(home: Home, paths: Iterable[str]) -> int:
    """Those that were there without us: the Brain's starter note is not one."""
    return sum(not path.startswith(home.page_path("")) for path in paths)


def describe_vault(home: Home, found: Survey, notes: Mapping[str, Note]) -> list[str]:
    """What matched and what was skipped, and why."""
    daily = {path: dated for path, dated in found.days.dated.items() if dated.daily}
    count = count_notes(home, found.listing.stamps)
    lines = [f"{found.vault}: {count} note{'s' * (count != 1)}, {len(daily)} of them daily."]
    for form, count in Counter(dated.format for dated in daily.values()).most_common():
        lines.append(f"  {count} named {form}, such as {max(p for p, d in daily.items() if d.format == form)}")
    if others := [path for path in found.days.dated if path not in daily]:
        lines.append(f"  {len(others)} more belong to the day in their name: {_some(others)}")
    lines += [f"  {remark}" for remark in found.days.stale]
    remarks = {path: "its name has no year, so the year is inferred" for path, d in daily.items() if not d.written.year}
    remarks = (remarks if not notes else {}) | found.days.undated | {p: n.remark for p, n in notes.items() if n.remark}
    for verb, reasons in (("Skipped", found.listing.skipped), ("Note", remarks)):
        grouped = defaultdict(list)
        for path, reason in reasons.items():
            grouped[reason].append(path)
        lines += [f"  {verb}: {_some(paths)} ({reason})" for reason, paths in grouped.items()]
    return lines
