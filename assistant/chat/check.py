"""Comparing a reply with what the user has told us."""

import re

from assistant.home import Home
from assistant.memory import facts
from assistant.text.prose import plain
from assistant.text.tokens import clip

_FOUND = re.compile(r"^\W*?\[(\d{1,4})\]\W*contradiction\W+(.+)", re.M | re.I)


def contradictions(home: Home, reply: str) -> list[str]:
    """Raises ModelFailure."""
    known = list({fact.id: fact for fact in (*facts.profile(home), *facts.related(home, reply, 800))}.values())
    model = home.model("summary")
    if not known or not model:
        return []
    lines = [f"[{n}] {fact.text(home)}" for n, fact in enumerate(known, start=1)]
    material = "\n".join([*lines, "", f"## {home.say('steward')}", clip(reply, 3000)])
    answer = model.complete(home.prompts.ask("check", material), "check")
    return [
        home.say("contradiction", fact=known[int(n) - 1].text(home), why=clip(plain(why), 80))
        for n, why in _FOUND.findall(answer)
        if 0 < int(n) <= len(known)
    ]
