"""What providers' errors mean for us. They agree on neither status nor code, so the words count too."""

import re
from typing import Literal

from assistant.errors import TryLater
from assistant.text.masking import MASK, mask
from assistant.text.prose import printable

Cause = Literal["down", "account", "cap", "moderation", "overflow", "garbled", "empty"]

_ADVICE: dict[Cause, str] = {
    "down": "Check the base_url and the network, then try again.",
    "account": "Check the api_key, the model's name and the balance, then run `steward status --check`.",
    "cap": "Raise daily_token_cap, or wait for tomorrow.",
    "moderation": "The provider's moderation refused this text.",
    "overflow": "Lower memory.context_tokens to fit this model.",
    "garbled": "Try again, or try another model.",
    "empty": "Try again.",
}
_SIGNS: list[tuple[Cause, str]] = [
    (
        "moderation",
        r"content exists risk|content_filter|data_inspection_failed|moderation|flagged|'1301'|敏感",
    ),
    (
        "overflow",
        r"context[ _](?:length|size|window)|(?:prompt|input) (?:is )?too long|input length|token limit|'1261'",
    ),
    (
        "account",
        r"insufficient[ _](?:balance|quota|credit)|current[ _]quota|arrearage|'1113'|余额不足|欠费|api[ _]key",
    ),
]


class ModelFailure(TryLater):
    def __init__(self, cause: Cause, what: str, *, retry_after: float | None = None) -> None:
        super().__init__(f"{what.rstrip('. ')}. {_ADVICE[cause]}")
        self.cause = cause
        # Set when another try within the same call is worth while.
        self.retry_after = retry_after


def from_error(where: str, status: int, body: object, key: str, retry_after: str = "") -> ModelFailure:
    cause: Cause | None = next((cause for cause, sign in _SIGNS if re.search(sign, str(body), re.I)), None)
    passing = status in (200, 408, 409, 429) or status >= 500
    cause = cause or ("down" if passing else "account" if status in (401, 402, 403, 404) else "garbled")
    detail = str(body.get("message", body) if isinstance(body, dict) else body)
    detail = " ".join(printable(mask(detail.replace(key, MASK) if len(key) > 3 else detail)).split())[:160]
    wait = float(retry_after) if retry_after.isdecimal() else 0.5
    return ModelFailure(
        cause,
        f"{where} answered {'with an error' if status == 200 else status}: {detail}",
        retry_after=wait if cause == "down" and wait <= 20 else None,
    )


def from_finish(where: str, reason: str | None) -> ModelFailure:
    if reason in ("content_filter", "sensitive"):
        return ModelFailure("moderation", f"{where} stopped the reply ({reason})")
    if reason == "model_context_window_exceeded":
        return ModelFailure("overflow", f"{where} ran out of context")
    if reason == "length":
        return ModelFailure("garbled", f"The reply from {where} reached its length limit")
    return ModelFailure("empty", f"The reply from {where} was cut short ({reason or 'the stream ended early'})")
