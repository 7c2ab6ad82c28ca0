"""The commands that put things into the memory, take them out, or copy it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.shared import AsJson, can_ask, look, open_home, result_of, show, show_json, show_result, tell
from assistant.errors import StewardError
from assistant.text.language import say

if TYPE_CHECKING:
    from assistant.home import Home


def remember(
    text: list[str],
) -> None:
    from assistant.actions import facts

    show_result(result_of(facts.remember, text=" ".join(text)))


def undo(as_json: AsJson = False) -> None:
    from assistant.actions import undoing

    show_result(result_of(undoing.undo), as_json)


def forget_after_preview(home: "Home", target: str, *, yes: bool, hint: str) -> None:
    from assistant.job_bridge import jobs
    from assistant.memory.forget import preview

    look(home)
    found = preview(home, target)
    show("\n".join([say("forget_going"), *(f"  {line}" for line in found.going)]))
    show("\n".join([say("forget_beyond"), *(f"  {line}" for line in found.beyond_reach)]))
    if not yes and not (can_ask() and typer.confirm(say("forget_confirm"), err=True)):
        return tell(say("forget_nothing") + ("" if can_ask() else say("space") + hint))
    jobs.run.forget(home, found)
    return tell(say("forget_done"))


def forget(
    what: list[str],
    yes: Annotated[bool, typer.Option("--yes", "-y")] = False,
) -> None:
    forget_after_preview(open_home(), " ".join(what), yes=yes, hint=say("forget_add_yes"))


def import_(file: Path, as_json: AsJson = False) -> None:
    from assistant.importers.saving import import_chats

    result = import_chats(open_home(), file)
    if as_json:
        counts = {"added": result.added, "known": result.known, "days": len(result.days), "tokens": result.tokens}
        return show_json(counts | {"skipped": [vars(skipped) for skipped in result.skipped]})
    for skipped in result.skipped:
        name = " ".join(filter(None, [skipped.conversation, skipped.title and f'"{skipped.title}"'])) or say(
            "import_an_entry"
        )
        show(say("import_skipped", name=name, place=skipped.place, why=skipped.reason))
    if not result.added and not result.known:
        return show(say("import_none", file=file))
    show(say("import_done", added=result.added, known=result.known))
    if result.days:
        show(say("import_next", first=min(result.days), last=max(result.days), tokens=result.tokens))
    return None


def export() -> None:
    from assistant.importers.saving import export_chats

    for line in export_chats(open_home()):
        print(line)


def backup(
    file: Annotated[Path | None, typer.Argument()] = None,
) -> None:
    from assistant.store import backups

    home = open_home()
    name = f"steward-{home.now().astimezone(home.settings.timezone):%Y%m%d-%H%M%S}.db"
    target = (file / name if file.is_dir() else file) if file else home.folder / "backups" / name
    if file and target.exists():
        raise StewardError(say("backup_exists", path=target))
    if target.resolve().is_relative_to(home.vault.resolve()):
        raise StewardError(say("backup_in_vault", path=target))
    backups.make(home.db, target.absolute())
    show(str(target))
