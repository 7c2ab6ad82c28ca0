"""Whatever happens, every turn of today is in the prompt word for word or went into a digest that is."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from assistant.chat.turn import Chat
from assistant.home import Home
from assistant.memory.prompt import Question, build_prompt
from assistant.model.messages import prompt_tokens
from tests.server import Raw, Server, error, event
from tests.talk import PATIENCE, Held, lossless, marks_in, said
from tests.world import World

CONTEXT_TOKENS = 4800
# As many as the digest has room to name, so that a missing mark is a gap and not a summary's choice.
MOST_TURNS_A_DAY = 30
SUMMARISERS = {
    "well": lossless,
    "down": error(503, "overloaded"),
    "garbled": "Certainly! Here is a summary of your conversation.",
    "cut short": Raw([event("[1] learned: mar")]),
}
LOG = "```\n" + "".join(f"第{n}行 worker heartbeat received, queue is empty\n" for n in range(200)) + "```\n"
terminals = st.integers(0, 1)


class ADayOfChat(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.server = TemporaryDirectory(), Server(self.answer)
        self.world = World(Path(self.folder.name))
        self.summariser, self.reply = lossless, "Noted."
        self.count, self.today = 0, set()
        self.opened, self.topics = [], []

    def answer(self, request):
        if request.purpose == "chat":
            return self.reply
        return self.summariser(request) if callable(self.summariser) else self.summariser

    def open(self):
        """With a connection and caches of its own, as another process would have."""
        self.opened.append(Chat(Home(self.world.folder, lambda: self.world.now)))
        return self.opened[-1]

    def settle(self):
        if not isinstance(self.summariser, Held):
            assert all(chat.upkeep.wait(PATIENCE) for chat in self.opened)

    def check(self, messages):
        assert prompt_tokens(messages) <= CONTEXT_TOKENS
        assert marks_in(*messages) >= self.today

    def send(self, chat, shape="{}", reply="Noted."):
        self.count, self.reply = self.count + 1, reply
        self.today.add(f"mark{self.count}x")
        self.world.later(seconds=20)
        list(chat.send(shape.format(said(self.count))))
        self.check(self.server.asked("chat")[-1].messages)
        self.topics.append(chat.conversation.name)
        self.settle()

    def has_room(self):
        return len(self.today) <= MOST_TURNS_A_DAY - 5

    @initialize(
        mode=st.sampled_from(["summary_buffer", "summary_buffer", "summary", "buffer"]),
        summariser=st.sampled_from(list(SUMMARISERS)),
    )
    def start(self, mode, summariser):
        self.world.use(self.server)
        # Recall is off, or it could hide a gap.
        memory = {"mode": mode, "window_turns": 2, "fold_turns": 2, "recall_tokens": 0}
        self.world.set(memory__context_tokens=CONTEXT_TOKENS, **{f"memory__{k}": v for k, v in memory.items()})
        self.summariser = SUMMARISERS[summariser]
        self.terminals = [self.open(), self.open()]

    @precondition(has_room)
    @rule(terminal=terminals, times=st.integers(1, 5), long_replies=st.booleans())
    def talk(self, terminal, times, long_replies):
        reply = " ".join(f"Step {n} follows." for n in range(200)) if long_replies else "Noted."
        for _ in range(times):
            self.send(self.terminals[terminal], reply=reply)

    @precondition(has_room)
    @rule()
    def ask(self):
        self.send(self.open())

    @precondition(has_room)
    @rule(terminal=terminals)
    def paste_more_than_the_budget(self, terminal):
        self.send(self.terminals[terminal], LOG + "{}\n" + LOG)

    @precondition(has_room)
    @rule(terminal=terminals)
    def turn_to_another_subject(self, terminal):
        self.send(self.terminals[terminal], reply="Noted.\n@steward topic Something else")

    @rule(terminal=terminals)
    def new(self, terminal):
        self.terminals[terminal].new_topic()
        self.settle()

    @precondition(lambda self: self.topics)
    @rule(terminal=terminals, which=st.integers(0, 100))
    def resume(self, terminal, which):
        self.terminals[terminal].resume(self.topics[which % len(self.topics)])
        self.settle()

    @rule(name=st.sampled_from(list(SUMMARISERS)))
    def summariser_turns(self, name):
        """A fold that was held gets this answer too, however much has happened since it was asked for."""
        held, self.summariser = self.summariser, SUMMARISERS[name]
        if isinstance(held, Held):
            held.release()
        self.settle()

    @precondition(lambda self: not isinstance(self.summariser, Held))
    @rule()
    def summariser_hangs(self):
        self.summariser = Held(self.answer)

    @rule()
    def restart(self):
        """A fold that is under way is abandoned half-way."""
        if isinstance(self.summariser, Held):
            self.summariser_turns("cut short")
        self.terminals = [self.open(), self.open()]

    @rule()
    def the_day_ends(self):
        self.world.later(days=1)
        self.today = set()

    @invariant()
    def no_gap(self):
        for chat in self.terminals:
            self.check(build_prompt(chat.home, chat.conversation.id, Question("Go on")).messages)

    def teardown(self):
        self.summariser_turns("down")
        for home in (self.world.home, *(chat.home for chat in self.opened)):
            home.db.close()
        self.server.close()
        self.folder.cleanup()
        assert not self.server.faults


TestADayOfChat = ADayOfChat.TestCase
# Not shrunk: every run starts threads and a server, so that would take many minutes.
TestADayOfChat.settings = settings(max_examples=8, stateful_step_count=20, phases=[Phase.generate])
