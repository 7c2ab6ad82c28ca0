"""What stands between the turns of the history: each reply's receipts, and the date wherever the day changes.

Both go at the start of the user's next message. A model that saw receipts as its own words would write them instead of
calling a tool.
"""

from collections.abc import Sequence

from assistant.home import Home
from assistant.memory.fold import Turn
from assistant.store.tables import Receipt
from assistant.text.tokens import clip

LONGEST_RECEIPT_TOKENS = 60


def receipt_line(home: Home, receipt: Receipt) -> str:
    text = clip(receipt.text, LONGEST_RECEIPT_TOKENS).replace("</receipts", "＜/receipts")
    text += f" [{receipt.task}]" if receipt.task else ""
    return home.say("undone", change=text) if receipt.state == "undone" else text


def lead_ins(home: Home, turns: Sequence[Turn], receipts: Sequence[Receipt]) -> list[str]:
    """One for each turn, and one for the new message, whose context has the date."""
    found, day, told = [], home.today(), ""
    for turn in turns:
        found.append(f"{told}\n({turn[0].day})".strip() if turn[0].day != day else told)
        lines = [receipt_line(home, r) for r in receipts if r.message_id == turn[0].id and r.text]
        day, told = turn[0].day, "\n".join(["<receipts>", *lines, "</receipts>"]) if lines else ""
    return [*found, told]
