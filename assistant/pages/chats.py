"""A day's chat page, so that a link to a message has something to open."""

from collections.abc import Collection
from datetime import date

from assistant.digest import material
from assistant.digest.summaries import Summaries
from assistant.pages.page import Draft, Line, chat_heading, chat_page
from assistant.periods import Period
from assistant.store import cards, chats, decisions, facts
from assistant.store.sources import place_of, row_of
from assistant.text.escaping import escape
from assistant.text.masking import mask
from assistant.text.tokens import clip

LONGEST_EXCERPT_TOKENS = 200


def chat_draft(summaries: Summaries, day: date, also_cited: Collection[str] = ()) -> Draft | None:
    """Vaults get synced and published, so only cited sentences go in unless the user asks for transcripts."""
    home = summaries.home
    whole = home.settings.vault.transcripts
    cited = {source for point in summaries.part(Period.day(day), "chats").kept_points for source in point.sources}
    draft = Draft(chat_page(day), {"type": "steward-chat", "start": day})
    cited |= {*also_cited, *facts.sources_on(home.db, day), *cards.sources_on(home.db, day)}
    cited |= {decision.source for decision in decisions.on_day(home.db, day)}
    rows = set(map(row_of, cited))
    for message in chats.on_day(home.db, day):
        row = chats.message_source(message)
        if whole:
            texts = [line for line in mask(message.content).split("\n") if line.strip()]
        elif row in rows:
            kept = [item.text for item in material.from_message(message) if row in cited or item.sources[0] in cited]
            texts = [clip(" ".join(kept), LONGEST_EXCERPT_TOKENS)]
        else:
            continue
        speaker = f"**{home.say('me' if message.role == 'user' else 'steward')}**{home.say('colon')}"
        lines = [Line(speaker * (not n) + escape(text), (f"{row} {n}",)) for n, text in enumerate(texts)]
        draft.section(chat_heading(home, place_of(home.db, message)), lines)
    if not draft.lines:
        return None
    note = [] if whole else [Line(home.say("chat_excerpts"), gap=True)]
    draft.lines[:0] = [Line(f"# {home.say('chat_title', date=day)}", ("title",)), *note]
    return draft
