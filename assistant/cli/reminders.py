"""The commands about reminders and the phone."""

from typing import Annotated

import typer

from assistant.cli.shared import AsJson, open_home, result_of, show, show_json, show_result, tell
from assistant.errors import UsageError
from assistant.text.language import say


def remind(text: list[str], as_json: AsJson = False) -> None:
    from assistant.actions import reminders

    show_result(result_of(reminders.remind, text=" ".join(text)), as_json)


def reminders(as_json: AsJson = False) -> None:
    from assistant.actions import reminders

    show_result(result_of(reminders.reminders), as_json, "no_reminders")


def pair(
    listing: Annotated[bool, typer.Option("--list")] = False,
    remove: Annotated[str | None, typer.Option(metavar="ACCOUNT", show_default=False)] = None,
    as_json: AsJson = False,
) -> None:
    """It is no action, since no chat may let another account in."""
    from assistant.phone import pairing
    from assistant.store.tables import Account

    if listing and remove is not None:
        raise UsageError(say("pair_list_or_remove"))
    home = open_home()
    if remove is not None:
        name = pairing.remove(home, remove).name
        return show_json({"removed": name}) if as_json else tell(say("pair_removed", name=name))
    if listing:
        days = {account.name: home.day_of(account.paired) for account in home.db.every(Account)}
        if as_json:
            return show_json([{"account": name, "paired": day} for name, day in days.items()])
        return show("\n".join(f"{name}  {day}" for name, day in days.items())) if days else tell(say("pair_none"))
    code = pairing.new_code(home)
    show_json({"code": code}) if as_json else show(code)
    return tell(say("pair_send_code" if home.daemon_is_running() else "pair_start_daemon"))
