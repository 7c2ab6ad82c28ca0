"""Strings shaped like keys or passwords, hidden before anything is sent or written."""

import re
from collections.abc import Iterator

from assistant.text.prose import printable

MASK = "•••"
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY.*?(?:-----END [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,9}-----|\Z)", re.S
)
_KEY = re.compile(
    r"""(?=[0-9A-Za-z])(?<![A-Za-z0-9])(?:
        [spr]k[-_](?=[\w-]{0,60}?[0-9A-Z])[\w-]{16,} | gh[pousr]_\w{20,} | github_pat_\w{20,} | glpat-[\w-]{16,}
      | xox[abprs]-[\w-]{10,} | (?:AKIA|ASIA|LTAI|AKID)[A-Za-z0-9]{12,} | AIza[\w-]{30,}
      | (?:hf|gsk|npm|ntn)_[A-Za-z0-9]{30,} | [0-9a-f]{32}\.[A-Za-z0-9]{16}
      | (?<![_-])eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]{8,}
    )""",
    re.X | re.A,
)
_IN_URL = re.compile(r"(://[^\s:/@]{0,100}:)[^\s@/]{1,200}(?=@)")

_PASSWORD = "(?:pass(?:word|wd|phrase|code)|pwd|\\bpw\\b|\\b(?-i:PIN)\\b|密码|口令)"
_TOKEN = "(?:secret|token|(?:api|access|secret|private|app)[ _-]?key|密钥|秘钥|令牌|授权码)"
_GAP = r"""[ \t\u3000*]{0,9}+"""
_SIGN = rf"""["'*`]{{0,2}}{_GAP}[:：=＝]{{1,2}}+{_GAP}"""
# "The password is", "密码 ", or the next cell of a table.
_BECOMES = r"(?:is(?: now)?|was|will be|(?:set |changed )?to)\b|是|为|(?:[改换设]|设置|重置|修改)[成为]了?"
_WORD = rf"(?:[ ]?(?:{_BECOMES})[:：]?|[ ]{{0,30}}\||(?=[ ])){_GAP}"
_QUOTE = """["'`“]?"""
_CHAR = r"""(?:(?!["'`,;])[!-~０-９Ａ-Ｚａ-ｚ]|[,;](?=[!#-&(-~]))"""
_HAS_DIGIT, _HAS_LETTER = (rf"(?={_CHAR}{{0,40}}?{kind})" for kind in (r"[\d@#$%]", "[a-z]"))
# Each is a label, which stays, and a value. "token: 2000" and "the password is hashed" are study notes.
# They stand under a hint that is many times quicker to look for, in lower-case text, than they are.
_HINTED = {
    r"pass[wpc]|pwd|pw\b(?<!\wpw)|pin\b(?<!\wpin)|密码|口令": (
        (_PASSWORD + _SIGN + '["“]', r'[^"”\n]{4,100}(?=["”])'),
        (_PASSWORD + _SIGN + _QUOTE, _CHAR + "{4,}+"),
        (_PASSWORD + _WORD + _QUOTE, _HAS_DIGIT + _CHAR + "{6,}+"),
    ),
    r"bearer |(?:secret|token|key|[密秘]钥|令牌|授权码)(?=.{0,100}?[:：=＝\d@#$%])": (
        (_TOKEN + _SIGN + _QUOTE, _CHAR + "{16,}+"),
        (f"{_TOKEN}(?:{_SIGN}|{_WORD}){_QUOTE}|bearer ", _HAS_DIGIT + _HAS_LETTER + _CHAR + "{8,}+"),
    ),
    " / ": ((r"\w@[\w.-]{1,60}\.[a-z]{2,9} / ", _HAS_DIGIT + _HAS_LETTER + _CHAR + "{8,}+"),),
    "authorization: basic ": (("authorization: basic ", _CHAR + "{8,}+"),),
}
_LABELLED = {
    re.compile(hint): [re.compile(f"({label}){value}", re.I) for label, value in kinds]
    for hint, kinds in _HINTED.items()
}
_ANY_HINT = re.compile("|".join(_HINTED))
_TABLE_RULE = re.compile(r"[ |:]*+-[ |:-]*+")
_SECRET_COLUMN = re.compile(f"{_PASSWORD}s?", re.I)


def _mask_labelled(line: str) -> str:
    lower = line.lower()
    for hint, patterns in _LABELLED.items():
        for labelled in patterns if hint.search(lower) else ():
            line = labelled.sub(rf"\1{MASK}", line)
    return line


def _mask_columns(lines: list[str]) -> Iterator[str]:
    """The cells of a table's password column."""
    secret: list[int] = []
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        cells = line.split("|")
        if len(cells) > 1 and _TABLE_RULE.fullmatch(below):
            secret = [n for n, cell in enumerate(cells) if _SECRET_COLUMN.fullmatch(cell.strip(" *"))]
        elif len(cells) == 1:
            secret = []
        elif not _TABLE_RULE.fullmatch(line):
            line = "|".join(f" {MASK} " if n in secret and cell.strip() else cell for n, cell in enumerate(cells))
        yield line


def mask(text: str) -> str:
    """Keeps the number of lines, so that a note can be masked before it is parsed."""
    if "PRIVATE KEY" in text:
        text = _PRIVATE_KEY.sub(lambda found: MASK + "\n" * found[0].count("\n"), text)
    text = _KEY.sub(MASK, text)
    if "://" in text:
        text = _IN_URL.sub(rf"\1{MASK}", text)
    if _ANY_HINT.search(text.lower()):
        text = "\n".join(map(_mask_labelled, _mask_columns(text.split("\n"))))
    return text


def sendable(text: str) -> str:
    return printable(mask(text))
