"""What providers' errors mean for us. They agree on neither status nor code, so the words count too."""

import re
from typing import Literal

from assistant.errors import TryLater
from assistant.text.masking import MASK, sendable

Cause = Literal["down", "account", "rejected", "cap", "moderation", "overflow", "garbled", "empty"]

_ADVICE: dict[Cause, str] = {
    "down": "Check the base_url and the network, then try again.",
    "account": "Check the api_key, the model's name and the balance, then run `steward status --check`.",
    "rejected": "Check the model's name and the fields in `extra`, then run `steward status --check`.",
    "cap": "Raise daily_token_cap, or wait for tomorrow.",
    "moderation": "The provider's moderation refused this text.",
    "overflow": "Lower memory.context_tokens to fit this model.",
    "garbled": "Try again, or try another model.",
    "empty": "Try again.",
}
# The four-digit codes are GLM's.
_NO_MONEY = re.compile(
    r"insufficient[ _](?:balance|quota|credit)|current[ _]quota|arrearage|: '?1113\b|余额不足|欠费", re.I
)
_MODERATION = re.compile(
    r"content exists risk|content_filter|data_inspection_failed|moderation|flagged|: '?1301\b|敏感", re.I
)
_OVERFLOW = re.compile(
    r"context[ _](?:length|size|window)|(?:prompt|input) (?:is )?too long|input length|token limit|: '?1261\b", re.I
)
_WRONG_NAME = re.compile(r"api[ _]key|model[ _]not[ _](?:found|exist)|not a valid model|: '?1211\b", re.I)
# A longer pause is left to the next run.
LONGEST_WAIT_SECONDS = 20


class ModelFailure(TryLater):
    def __init__(self, cause: Cause, what: str, *, retry_after: float | None = None, advice: str = "") -> None:
        super().__init__(f"{what.rstrip('. ')}. {advice or _ADVICE[cause]}")
        self.cause = cause
        # Set when another try within the same call is worth while.
        self.retry_after = retry_after

    def __reduce__(self) -> tuple[object, ...]:
        """Pickling would otherwise call __init__ with the message alone."""
        return ModelFailure.__new__, (ModelFailure, *self.args), vars(self)


def _cause(status: int, said: str) -> Cause:
    if status in (401, 402) or _NO_MONEY.search(said):
        return "account"
    # Before the other words: a rate limit speaks of token limits and keys too.
    if status == 429:
        return "down"
    if _MODERATION.search(said):
        return "moderation"
    if status == 413 or _OVERFLOW.search(said):
        return "overflow"
    if status in (403, 404) or _WRONG_NAME.search(said):
        return "account"
    return "down" if status in (200, 408, 409) or status >= 500 else "rejected"


def from_error(where: str, status: int, body: object, key: str, retry_after: str = "") -> ModelFailure:
    fields = body if isinstance(body, dict) else {}
    # An error that comes after the headers carries its real status as its code.
    if status == 200 and re.fullmatch(r"[45]\d\d", str(fields.get("code"))):
        status = int(fields["code"])
    cause = _cause(status, str(body))
    detail = str(fields.get("message") or body)
    detail = " ".join(sendable(detail.replace(key, MASK) if len(key) > 3 else detail).split())[:160]
    wait = float(retry_after) if retry_after.isdecimal() else 0.5
    advice = "The provider is busy or failing; try again later." if cause == "down" else ""
    if status == 402 or _NO_MONEY.search(str(body)):
        advice = "Top up the balance, then run `steward status --check`."
    return ModelFailure(
        cause,
        f"{where} answered {'with an error' if status == 200 else status}: {detail}",
        retry_after=wait if cause == "down" and wait <= LONGEST_WAIT_SECONDS else None,
        advice=advice,
    )


def over_cap(cap: int) -> ModelFailure:
    return ModelFailure("cap", f"The daily cap of {cap:,} background tokens leaves too little for this")


def from_finish(where: str, reason: str | None) -> ModelFailure:
    if reason in ("content_filter", "sensitive"):
        return ModelFailure("moderation", f"{where} stopped the reply ({reason})")
    if reason == "model_context_window_exceeded":
        return ModelFailure("overflow", f"{where} ran out of context")
    if reason == "length":
        return ModelFailure("garbled", f"The reply from {where} reached its length limit")
    return ModelFailure("empty", f"The reply from {where} was cut short ({reason or 'the stream ended early'})")
