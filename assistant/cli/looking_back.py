"""The commands about projects and review."""

import sys
from contextlib import suppress
from typing import Annotated

import typer

from assistant.cli.help import App
from assistant.cli.shared import AsJson, can_ask, look, open_home, result_of, show, show_markdown, show_result, tell
from assistant.text.language import say

review_app = App()
CardName = Annotated[str, typer.Argument(metavar="CARD")]


def projects(
    name: Annotated[list[str] | None, typer.Argument(metavar="[NAME]")] = None, as_json: AsJson = False
) -> None:
    from assistant.actions import projects

    result = result_of(projects.projects, name=" ".join(name or ()))
    if name and not as_json:
        return show_markdown(result.text)
    return show_result(result, as_json, "no_projects")


def _key(hint: str) -> str:
    """One key, or one line of piped input. Raises EOFError if the user leaves."""
    tell(hint)
    typed = typer.getchar() if can_ask() else sys.stdin.readline()
    if not typed or typed.strip().lower() == "q":
        raise EOFError
    return typed.strip().lower()


@review_app.callback(invoke_without_command=True)
def review(context: typer.Context) -> None:
    if context.invoked_subcommand:
        return
    from assistant.actions import cards
    from assistant.actions.request import Request
    from assistant.actions.runner import Call, run_one
    from assistant.planning.reviewing import cards_for, why_no_cards

    look(home := open_home())
    # Each grade is stored as it is given, so leaving loses none.
    with suppress(EOFError, KeyboardInterrupt):
        while left := cards_for(home, home.today()):
            name = left[0].card.name
            show(say("card_question", n=len(left), text=left[0].card.question))
            _key(say("card_key_to_show"))
            show(cards.with_source(left[0]))
            while (key := _key(say("card_keys_to_grade"))) != "d" and not cards.grade_number(key):
                continue
            call = Call(cards.drop_card, {"card": name})
            call = call if key == "d" else Call(cards.grade_card, {"card": name, "grade": key})
            show(run_one(Request(home), call)[0].text + "\n")
        show(why_no_cards(home, home.today()))


@review_app.command("list")
def list_(everything: Annotated[bool, typer.Option("--all")] = False, as_json: AsJson = False) -> None:
    from assistant.actions import cards

    show_result(result_of(cards.list_cards, all=everything), as_json)


@review_app.command()
def add(question: str, answer: str, as_json: AsJson = False) -> None:
    from assistant.actions import cards

    show_result(result_of(cards.add_card, question=question, answer=answer), as_json)


@review_app.command()
def grade(card: CardName, grade: str, as_json: AsJson = False) -> None:
    from assistant.actions import cards

    show_result(result_of(cards.grade_card, card=card, grade=grade), as_json)


@review_app.command()
def drop(card: CardName, as_json: AsJson = False) -> None:
    from assistant.actions import cards

    show_result(result_of(cards.drop_card, card=card), as_json)


@review_app.command()
def export() -> None:
    from assistant.actions import cards

    show_result(result_of(cards.export_cards))
