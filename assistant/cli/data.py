"""The commands that put things into the memory, take them out, or copy it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assistant.cli.shared import AsJson, can_ask, look, open_home, result_of, show, show_json, show_result, tell
from assistant.errors import StewardError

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
    show("\n".join(["To be erased, with the summaries made from it:", *(f"  {line}" for line in found.going)]))
    show("\n".join(["Out of reach:", *(f"  {line}" for line in found.beyond_reach)]))
    if not yes and not (can_ask() and typer.confirm("Erase for good?", err=True)):
        return tell("Nothing was erased." + ("" if can_ask() else f" {hint}"))
    jobs.run.forget(home, found)
    return tell("Erased.")


def forget(
    what: list[str],
    yes: Annotated[bool, typer.Option("--yes", "-y")] = False,
) -> None:
    forget_after_preview(open_home(), " ".join(what), yes=yes, hint="Add --yes to erase it.")


def import_(file: Path, as_json: AsJson = False) -> None:
    from assistant.importers.saving import import_chats

    result = import_chats(open_home(), file)
    if as_json:
        counts = {"added": result.added, "known": result.known, "days": len(result.days), "tokens": result.tokens}
        return show_json(counts | {"skipped": [vars(skipped) for skipped in result.skipped]})
    for skipped in result.skipped:
        name = " ".join(filter(None, [skipped.conversation, skipped.title and f'"{skipped.title}"'])) or "an entry"
        show(f"Skipped {name} ({skipped.place}): {skipped.reason}.")
    if not result.added and not result.known:
        return show(f"No messages were found in {file}.")
    show(f"Imported {result.added:,} messages; {result.known:,} were known already. No tokens were spent.")
    if result.days:
        show(
            f"They are searchable now. Summarising {min(result.days)} to {max(result.days)} would send about "
            f"{result.tokens:,} tokens of chat, plus instructions: steward run --since {min(result.days)}"
        )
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
        raise StewardError(f"{target} exists already. Name a new file.")
    if target.resolve().is_relative_to(home.vault.resolve()):
        raise StewardError(
            f"{target} is inside the vault, where your unmasked chats would be synced. Name another place."
        )
    backups.make(home.db, target.absolute())
    show(str(target))
