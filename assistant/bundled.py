"""Where the prompts and sample vaults are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
IN_WHEEL = (_PACKAGE / "prompts").is_dir()
ROOT = _PACKAGE if IN_WHEEL else _PACKAGE.parent
