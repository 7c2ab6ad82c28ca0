"""Strings shaped like keys or passwords, hidden before anything is sent or written."""

import re

MASK = "•••"
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:-----END [A-Z ]*PRIVATE KEY-----|\Z)", re.S)
_KEY = re.compile(
    r"""(?<![A-Za-z0-9])(?:
        [spr]k[-_](?=[\w-]{0,200}[0-9A-Z])[\w-]{16,} | gh[pousr]_\w{20,} | github_pat_\w{20,} | glpat-[\w-]{16,}
      | xox[abprs]-[\w-]{10,} | (?:AKIA|ASIA|LTAI|AKID)[A-Za-z0-9]{12,} | AIza[\w-]{30,} | hf_[A-Za-z0-9]{30,}
      | eyJ[\w-]{8,2000}\.[\w-]{8,}\.[\w-]{8,} | [0-9a-f]{32}\.[A-Za-z0-9]{16}
    )""",
    re.X | re.A,
)
_LABELLED = re.compile(
    r"""(?P<label>(?:(?P<password>pass(?:word|wd|phrase|code)|pwd|密码|口令)
          |secret|token|(?:api|access|secret|private)[ _-]?key|密钥|秘钥|令牌)
        (?:["'*`]{0,2}[ \t]{0,9}(?P<sign>[:：=＝]{1,2})|[ ]?(?:is|是|为|改成了?|改为)|(?=[ ]))[ \t*]{0,9}["'`“]?
      | Bearer[ ])
    (?P<value>(?:(?!["'`,;])[!-~]){4,})""",
    re.X | re.I,
)
_IN_URL = re.compile(r"(://[^\s:/@]{0,100}:)[^\s@/]{1,200}(?=@)")
_HINT = re.compile(r"pass|pwd|secret|token|key|bearer|[密秘口令]")


def _hide(match: re.Match[str]) -> str:
    value = match["value"].rstrip(".!?)")
    mixed = bool(re.search(r"\d", value) and re.search(r"[A-Za-z]", value))
    # "token: 2000" and "the password is hashed" are study notes, not secrets.
    if match["password"]:
        secret = bool(match["sign"]) or (len(value) >= 6 and bool(re.search(r"[\d@#$%]", value)))
    else:
        secret = len(value) >= 8 and (mixed or (bool(match["sign"]) and len(value) >= 16))
    return match["label"] + MASK if secret else match[0]


def mask(text: str) -> str:
    """Keeps the number of lines, so that a note can be masked before it is parsed."""
    text = _KEY.sub(MASK, text)
    if "://" in text:
        text = _IN_URL.sub(rf"\1{MASK}", text)
    if _HINT.search(text.lower()):
        text = _PRIVATE_KEY.sub(lambda found: MASK + "\n" * found[0].count("\n"), text)
        text = _LABELLED.sub(_hide, text)
    return text
