from typing import Annotated

import typer

from assistant.cli.shared import AsJson, open_home, progress_bar, show, show_json, tell
from assistant.errors import TryLater, UsageError
from assistant.text.language import say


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
        raise UsageError(say("since_in_future", day=first))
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
        phrase = "dry_run_total" if home.model("summary") else "dry_run_total_no_model"
        tell(say(phrase, n=len(recorder.requests), tokens=size))
        if {"week", "month"} & {purpose for purpose, _ in recorder.requests}:
            tell(say("dry_run_extracts"))
        return None
    with progress_bar() as progress:
        outcome = jobs.run.run(home, home.model("summary"), options, progress)
    if as_json:
        show_json({"written": [home.page_path(name) for name in outcome.written], "pending": outcome.pending})
    for warning in problems(home, without="model"):
        tell(f"steward: {warning}")
    if outcome.failure:
        raise TryLater(say("run_extractive", n=len(outcome.pending), failure=outcome.failure))
    where = home.vault / home.settings.vault.folder
    return tell(say("run_written", n=len(outcome.written), folder=where) if outcome.written else say("run_up_to_date"))


def daemon(
    install: Annotated[bool, typer.Option("--install")] = False,
) -> None:
    home = open_home()
    if install:
        from assistant.cli.service import install_service

        return show(install_service(home.folder))
    from assistant.job_bridge import jobs

    return jobs.daemon.serve(home)
