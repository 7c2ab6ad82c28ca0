"""The steward's prompt, ordered by how seldom each part changes so that providers' prefix caches hit."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from assistant.home import Home
from assistant.memory import facts, topics
from assistant.memory.background import past_periods
from assistant.memory.fold import Turn, Window, window
from assistant.memory.recall import Hit, recall
from assistant.memory.today import notes_today, task_lists
from assistant.model.client import as_sent, prompt_tokens
from assistant.planning.brain import as_text, brain
from assistant.planning.plan import plan_of
from assistant.planning.stage import stage
from assistant.store import chats, index
from assistant.store.sources import InNote
from assistant.store.tables import Conversation, Message
from assistant.text.dates import weekday_name
from assistant.text.masking import mask
from assistant.text.tokens import excerpt, tokens, within

RULES_EVERY = 5
# The share of the budget past which one message is excerpted.
LONGEST_MESSAGE = 0.5
# A recalled passage must account for this much of the question.
LEAST_SHARE = 0.35
RECALL_LABEL_TOKENS = 14
_GIVEN_UP_IN_ORDER = ("last_week", "weekly_chat", "weekly_note", "three_days", "daily_chat", "daily_note")
_LAST_RESORT = ("related_facts", "today_notes", "brain_passages", "other_tasks", "facts")


@dataclass
class Prompt:
    messages: list[dict[str, str]]
    sections: dict[str, int]
    left_out: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, object]:
        sections = [{"name": name, "tokens": size} for name, size in self.sections.items()]
        return {"messages": self.messages, "sections": sections, "left_out": self.left_out}


def _fact_lines(home: Home, known: list[facts.Known]) -> str:
    return "\n".join(f"- {fact.text(home)} ({fact.first.day})" for fact in known)


def _recalled(home: Home, hit: Hit) -> str:
    place = hit.places[0] if hit.places else None
    where = place.path.rpartition("/")[2][:-3] if isinstance(place, InNote) else ""
    who = {"user": home.say("me"), "assistant": home.say("steward")}.get(hit.voice, where or home.say("chat"))
    label = " ".join(dict.fromkeys(filter(None, [str(hit.day or ""), who])))
    return f"- ({label}) {' '.join(hit.text.split())}"


class _Builder:
    def __init__(self, home: Home, conversation: Conversation | None, text: str, held: Window, count: int) -> None:
        self.home, self.conversation, self.held = home, conversation, held
        settings, now = home.settings, home.now().astimezone(home.settings.timezone)
        self.budget = settings.memory.context_tokens
        self.text = self.shortened(text)
        self.left_out = ["the middle of this message"] if self.text != mask(text) else []
        self.turns = list(held.turns)
        self.history = {m.id: self.shortened(m.content) for turn in self.turns for m in turn}
        known, plan, profile = brain(home), plan_of(home, home.today()), facts.profile(home)
        planned, others = task_lists(home, plan, text, self.budget // 8)
        related = [fact for fact in facts.related(home, self.text) if fact not in profile]
        self.sections = {
            "brain": as_text(known.standing()),
            "facts": _fact_lines(home, profile),
            **past_periods(home),
            "earlier_today": "",
            "plan": planned,
            "other_tasks": others,
            "today_notes": notes_today(home, min(self.budget // 16, 1000)),
            "brain_passages": as_text(known.search(self.text)),
            "related_facts": _fact_lines(home, related),
            "recalled": "",
        }
        with home.db.read() as session:
            self.values = {
                "style": settings.style,
                "now": f"{now:%Y-%m-%d %H:%M} {weekday_name(settings.language, now.date())}",
                "today": home.today(),
                "stage": stage(home, plan, known),
                # Once a conversation is under way, the question has been put.
                "question": plan.question if plan and not any(t[0].day == plan.day for t in held.turns) else "",
                "topics": topics.titles_today(home, session),
                "topic": topics.title(session, conversation) if conversation else "",
                "restate_rules": count % RULES_EVERY == 0,
                "message": self.text,
            }
        self.read_earlier()

    def shortened(self, text: str) -> str:
        # Masked first, so that cutting cannot part a secret from what marks it as one.
        return excerpt(mask(text), int(self.budget * LONGEST_MESSAGE), self.home.say("omitted"))

    def read_earlier(self) -> None:
        if self.home.settings.memory.mode != "window":
            shown = {turn[0].id for turn in self.turns}
            spilled = [turn for turn in self.held.unfolded if turn[0].id not in shown]
            with self.home.db.read() as session:
                self.sections["earlier_today"] = topics.earlier_today(self.home, session, self.conversation, spilled)

    def messages(self) -> list[dict[str, str]]:
        def render(name: str) -> str:
            return self.home.prompts.render(name, **self.sections, **self.values)

        said = [(m.role, self.history[m.id]) for turn in self.turns for m in turn] + [("user", render("turn"))]
        # A message that got no reply leaves two of one role in a row, which some providers refuse.
        joined = [(role, "\n\n".join(text for _, text in run)) for role, run in groupby(said, key=lambda pair: pair[0])]
        return [{"role": role, "content": text} for role, text in [("system", render("steward")), *joined]]

    def excess(self) -> int:
        return prompt_tokens(self.messages()) - self.budget

    def give_up(self, names: tuple[str, ...]) -> None:
        for name in names:
            if self.sections[name] and self.excess() > 0:
                self.sections[name] = ""
                self.left_out.append(name)

    def size(self, turn: Turn) -> int:
        return sum(tokens(self.history[message.id]) + 4 for message in turn)

    def fit(self) -> None:
        self.give_up(_GIVEN_UP_IN_ORDER)
        while self.turns and (excess := self.excess()) > 0:
            while self.turns and excess > 0:
                excess -= self.size(self.turns.pop(0))
            self.read_earlier()
        if spilled := len(self.held.turns) - len(self.turns):
            self.left_out.append(f"the exact words of {spilled} older turns")
        self.give_up(_LAST_RESORT)
        if (excess := self.excess()) > 0:
            self.values["message"] = excerpt(
                self.text, max(tokens(self.text) - excess - 8, 100), self.home.say("omitted")
            )

    def add_recall(self, own: Sequence[Message]) -> None:
        memory = self.home.settings.memory
        room = min(memory.recall_tokens, -self.excess() - 30)
        if room < memory.recall_tokens:
            self.left_out.append("recalled")
        if room <= 0 or not self.text or memory.mode == "window":
            return
        whole = [m for turn in self.turns for m in turn if len(self.history[m.id]) >= len(mask(m.content))]
        skip = {index.row_id(index.MESSAGE, m.conversation_id, m.position) for m in (*whole, *own)}
        hits = recall(self.home, self.text, room, skip=skip, least_share=LEAST_SHARE, overhead=RECALL_LABEL_TOKENS)
        shown = "\n".join(self.sections.values())
        lines = [_recalled(self.home, hit) for hit in hits if hit.text not in shown]
        self.sections["recalled"] = "\n".join(within(lines, room, lambda line: tokens(line) + 1))


def build_prompt(home: Home, conversation_id: int | None, text: str, own: Sequence[Message] = ()) -> Prompt:
    """The prompt for a new message. `own` is its turn, as far as it is stored already."""
    held, count = Window([], []), 1
    with home.db.read() as session:
        # The cursor and the turns come from one snapshot, or a fold in between could leave a gap.
        conversation = session.get(Conversation, conversation_id) if conversation_id else None
        if conversation:
            held = window(session, conversation, home.settings.memory, home.today(), own)
            count = chats.count_turns(session, conversation.id) + (not own)
    builder = _Builder(home, conversation, text, held, count)
    builder.fit()
    builder.add_recall(own)
    messages = as_sent(builder.messages())
    sizes = {name: tokens(section) for name, section in builder.sections.items() if section}
    sizes |= {
        "history": sum(map(builder.size, builder.turns)),
        "message": tokens(str(builder.values["message"])),
    }
    return Prompt(messages, {"role": max(prompt_tokens(messages) - sum(sizes.values()), 0), **sizes}, builder.left_out)
