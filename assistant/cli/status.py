"""The report behind `steward status`."""

from contextlib import suppress

from filelock import Timeout

from assistant.cli.report import count_notes, describe_vault
from assistant.cli.shared import show, show_json
from assistant.errors import StewardError
from assistant.home import Home
from assistant.job_bridge import jobs
from assistant.model.failures import ModelFailure
from assistant.planning.brain import brain
from assistant.store import notes, usage
from assistant.store.database import sql
from assistant.sync.catch_up import catch_up_if_possible
from assistant.sync.problems import problems
from assistant.vault.survey import survey


def _try_endpoints(home: Home) -> tuple[list[str], list[str]]:
    """Those that answer, and the problems with the others."""
    working, failing = [], []
    for role in ("chat", "summary"):
        if model := home.model(role):
            try:
                model.complete([{"role": "user", "content": "Reply with the one word OK."}], "check")
                working.append(f"The {role} model, {model.name}, answers.")
            except ModelFailure as failure:
                failing.append(f"The {role} model failed. {failure}")
    return working, failing


def _daemon_is_running(home: Home) -> bool:
    with suppress(Timeout), home.lock("daemon").acquire(blocking=False):
        return False
    return True


def report_status(home: Home, *, check: bool, as_json: bool) -> bool:
    """Returns False if a check failed."""
    if check:
        home.db.verify()
    unreachable = catch_up_if_possible(home)
    working, failing = _try_endpoints(home) if check else ([], [])
    wrong = list(dict.fromkeys([*filter(None, [unreachable]), *problems(home), *failing]))
    known = brain(home)
    if known.size > known.budget:
        wrong.append(
            f"The Brain, at about {known.size:,} tokens, is too large for the prompt's {known.budget:,}, "
            "so it is searched. Shorten it, or raise memory.context_tokens."
        )
    with home.db.read() as session:
        stored = notes.all_notes(session)
        (messages,) = sql(session, "SELECT count(*) FROM message").fetchone()
        spent = usage.background_tokens(session, home.today())
    pending = jobs.run.pending(home)
    found = None
    with suppress(StewardError):
        found = survey(home.settings.vault, home.today())
    if as_json:
        skipped = dict(found.listing.skipped) if found else {}
        skipped |= {path: note.remark for path, note in stored.items() if note.role in ("ignored", "unreadable")}
        show_json(
            {
                "notes": count_notes(
                    home, (p for p, note in stored.items() if note.role not in ("ignored", "unreadable"))
                ),
                "daily_notes": sum(note.role == "daily" for note in stored.values()),
                "messages": messages,
                "pending": pending,
                "problems": wrong,
                "skipped": [{"path": path, "reason": reason} for path, reason in sorted(skipped.items())],
            }
        )
        return not failing
    models = [model.name if (model := home.model(role)) else "none" for role in ("chat", "summary")]
    lines = [
        *(describe_vault(home, found, stored) if found else []),
        f"Home: {home.folder}, with {messages} messages.",
        f"The daemon is {'' if _daemon_is_running(home) else 'not '}running.",
        f"Models: {models[0]} for chat, {models[1]} for summaries.",
        f"Background tokens today: {spent:,} of {home.settings.daily_token_cap:,}.",
        *working,
        f"Pending: {', '.join(pending[:20]) + ' …' * (len(pending) > 20) or 'nothing'}",
        *(f"Problem: {problem}" for problem in wrong),
    ]
    show("\n".join(lines))
    return not failing
