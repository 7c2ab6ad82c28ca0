"""Traditional Chinese, compared as Simplified. Text is always shown as it was typed."""

from collections.abc import Callable
from functools import cache


@cache
def _converter() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


def simplified(text: str) -> str:
    """Changes characters, not vocabulary: 密碼 becomes 密码, and 金鑰 becomes 金钥."""
    return text if text.isascii() else _converter()(text)
