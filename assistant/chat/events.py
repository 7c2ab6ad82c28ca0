"""What a door is given to show, in the order in which it happens."""

from dataclasses import dataclass

from assistant.model.messages import Text as Text


@dataclass(frozen=True)
class Working:
    """What the steward is doing while the user waits. It is not stored."""

    text: str


@dataclass(frozen=True)
class Notice:
    """What the program, not the model, has to say: a receipt, a refusal or a warning."""

    text: str


@dataclass(frozen=True)
class Printout:
    """The result of a slash command. It is plain text, which may be in columns."""

    text: str


Event = Text | Working | Notice | Printout
