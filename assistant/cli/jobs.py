from typing import Annotated

import typer

from assistant.cli.shared import AsJson, open_home, progress_bar, show, show_json, tell
from assistant.errors import TryLater, UsageError


def run(
    since: Annotated[str, typer.Option(metavar="DAY")] = "",
    dry_run: Annotated[bool, typer.Option("--dry-run")] = False,
    rebuild: Annotated[bool, typer.Option("--rebuild")] = False,
    as_json: AsJson = False,
) -> None:
    from assistant.job_bridge import jobs
    from assistant.periods import Period
    from assistant.sync.problems import problems

    home = open_home()
    first = Period.parse(since, home.today()).start if since else None
    if first and first > home.today():
        raise UsageError(f"--since {first} is in the future. Name today or an earlier day.")
    options = jobs.run.Options(since=first, rebuild=rebuild, write=not dry_run)
    if dry_run:
        from assistant.cli.preview import Recorder, copy_of
        from assistant.model.messages import prompt_tokens

        recorder = Recorder()
        with copy_of(home) as copy:
            jobs.run.run(copy, recorder, options)
        if as_json:
            return show_json([{"purpose": purpose, "messages": sent} for purpose, sent in recorder.requests])
        for purpose, sent in recorder.requests:
            show("\n".join(f"===== {purpose}: {message['role']} =====\n{message['content']}\n" for message in sent))
        size = sum(prompt_tokens(sent) for _, sent in recorder.requests)
        verb = "would be sent" if home.model("summary") else "would be sent once a model is named"
        tell(f"{len(recorder.requests)} requests of about {size:,} tokens {verb}. Nothing was sent or written.")
        if {"week", "month"} & {purpose for purpose, _ in recorder.requests}:
            tell("A week or a month will be sent the model's points for its days; here, extracts stand in for them.")
        return None
    with progress_bar() as progress:
        outcome = jobs.run.run(home, home.model("summary"), options, progress)
    if as_json:
        show_json({"written": [home.page_path(name) for name in outcome.written], "pending": outcome.pending})
    for warning in problems(home, without="model"):
        tell(f"steward: {warning}")
    if outcome.failure:
        raise TryLater(f"{len(outcome.pending)} summaries are extractive for now. {outcome.failure}")
    where = home.vault / home.settings.vault.folder
    return tell(
        f"Pages written: {len(outcome.written)}, in {where}" if outcome.written else "Everything is up to date."
    )


def daemon(
    install: Annotated[bool, typer.Option("--install")] = False,
) -> None:
    home = open_home()
    if install:
        from assistant.cli.service import install_service

        return show(install_service(home.folder))
    from assistant.job_bridge import jobs

    return jobs.daemon.serve(home)
