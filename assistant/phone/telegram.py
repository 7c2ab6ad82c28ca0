"""Telegram, by long polling. Messages are sent with no markup, so text stays text."""

import asyncio
import threading
import warnings
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from typing import TypeVar

from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions, Update
from telegram.error import BadRequest, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError
from telegram.request import HTTPXRequest
from telegram.warnings import PTBDeprecationWarning

from assistant import settings
from assistant.phone.platform import TIMEOUT_SECONDS, Letter, Received, reaching, refusal, silence
from assistant.text.addresses import is_loopback
from assistant.text.language import say

T = TypeVar("T")
ADDRESS = "https://api.telegram.org"
POLL = timedelta(seconds=25)

silence("telegram", "httpx", "httpcore")
# Both of the forms that `retry_after` may have are read below.
warnings.filterwarnings("ignore", ".*retry_after", PTBDeprecationWarning)


def _received(update: Update) -> Received | None:
    user, chat, press, message = update.effective_user, update.effective_chat, update.callback_query, update.message
    if not user or not chat or chat.type != "private":
        return None
    account = f"telegram:{user.id}"
    if press:
        return Received(f"telegram press {press.id}", account, str(chat.id), "button", press.data or "")
    if message:
        key = f"telegram {chat.id} {message.message_id}"
        return Received(key, account, str(chat.id), "text" if message.text else "other", message.text or "")
    return None


class Telegram:
    def __init__(self, own: settings.Telegram) -> None:
        self._token, self._address = own.token, own.base_url or ADDRESS

    @asynccontextmanager
    async def _bot(self) -> AsyncIterator[Bot]:
        options = {"trust_env": not is_loopback(self._address)}
        async with HTTPXRequest(2, TIMEOUT_SECONDS, httpx_kwargs=options) as request:
            yield Bot(self._token, f"{self._address}/bot", request=request, get_updates_request=request)

    def _with_bot(self, work: Callable[[Bot], Awaitable[T]]) -> T:
        async def run() -> T:
            async with self._bot() as bot:
                return await work(bot)

        with reaching("telegram"):
            try:
                return asyncio.run(run())
            except InvalidToken:
                raise refusal("telegram", say("telegram_wrong_token"), self._token) from None
            except Conflict:
                raise refusal("telegram", say("telegram_conflict"), self._token) from None
            except RetryAfter as error:
                wait = error.retry_after
                seconds = wait.total_seconds() if isinstance(wait, timedelta) else wait
                raise refusal("telegram", error.message, self._token, seconds) from None
            except (BadRequest, Forbidden) as error:
                raise refusal("telegram", error.message, self._token) from None

    def check(self) -> str:
        return self._with_bot(lambda bot: bot.get_me()).name

    def send(self, chat: str, letter: Letter) -> None:
        rows = [[InlineKeyboardButton(label, callback_data=value) for label, value in row] for row in letter.buttons]
        buttons = InlineKeyboardMarkup(rows) if rows else None
        # For a preview, Telegram would fetch any address that a note or a model names.
        plain = LinkPreviewOptions(is_disabled=True)
        self._with_bot(
            lambda bot: bot.send_message(chat, letter.whole, reply_markup=buttons, link_preview_options=plain)
        )

    def listen(self, take: Callable[[Received], None], connected: Callable[[], None], stop: threading.Event) -> None:
        async def poll(bot: Bot) -> None:
            offset, wait = None, timedelta(0)
            while True:
                updates = await bot.get_updates(offset, timeout=wait, allowed_updates=["message", "callback_query"])
                connected()
                for update in updates:
                    if received := _received(update):
                        take(received)
                    if update.callback_query:
                        # It only ends the button's spinner, and is refused once the press is old.
                        with suppress(TelegramError):
                            await bot.answer_callback_query(update.callback_query.id)
                # After a silent week the ids start anew, and an old offset would confirm messages unseen.
                offset, wait = updates[-1].update_id + 1 if updates else None, POLL
                await asyncio.sleep(0 if updates else 0.2)

        async def until_stopped(bot: Bot) -> None:
            polling = asyncio.create_task(poll(bot))
            while not stop.is_set() and not polling.done():
                await asyncio.wait([polling], timeout=0.5)
            polling.cancel()
            with suppress(asyncio.CancelledError):
                await polling

        self._with_bot(until_stopped)
