"""Takes an app's markup out of a reply. In the reply's code the same characters are the subject, so they stay."""

import re

_FENCED = (
    r"^[ \t>]*+(?:[-*+] +|\d+[.)] +)?(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+)"
    r".*?(?:^[ \t>]*+(?P=fence)[`~]*+(?!\w)|\Z)"
)
_INLINE = r"(?<!`)(?P<ticks>`++)[^\n]*?(?<!`)(?P=ticks)(?!`)"


class Markup:
    """The forms that one app's markup takes. What a form holds in a named group is the reply's own, and stays."""

    def __init__(self, *forms: str) -> None:
        flags = re.DOTALL | re.MULTILINE | re.ASCII
        self._markup = re.compile("|".join(forms), flags)
        self._markup_or_code = re.compile("|".join([*forms, f"(?P<code>{_FENCED}|{_INLINE})"]), flags)

    def remove(self, reply: str) -> str:
        # Looking for code is the slow part, and most replies have no markup.
        if not self._markup.search(reply):
            return reply
        return self._markup_or_code.sub(lambda found: found[found.lastgroup] if found.lastgroup else "", reply)
