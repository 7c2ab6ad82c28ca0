"""Writing `config.toml`, with every setting described."""

import re
from datetime import time
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import BaseModel

from assistant.settings import Settings


def _commented(model: type[BaseModel], described: bool = True) -> list[str]:
    lines = []
    for name, field in model.model_fields.items():
        if not (isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel)):
            default = {} if field.default is None else field.default
            value = f"{default:%H:%M}" if isinstance(default, time) else default
            shown = (
                "{}"
                if value == {}
                else tomlkit.item(value if isinstance(value, list | int | float) else str(value)).as_string()
            )
            lines += [f"# {field.description}"] * described + [f"# {name} = {shown}"]
    return lines


def template() -> str:
    lines = [
        "# Remove the # before a setting to change it. A variable such as STEWARD_CHAT__API_KEY beats this file.",
        "",
    ]
    lines += _commented(Settings)
    for name, field in Settings.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            lines += ["", f"[{name}]", *([f"# {field.description}"] if field.description else [])]
            lines += _commented(field.annotation, described=name != "summary")
    return "\n".join(lines) + "\n"


def with_values(text: str, values: dict[str, Any]) -> str:
    """Set dotted names, each in place of its commented-out line if there is one. Comments are kept."""
    for dotted, value in values.items():
        section, _, name = dotted.rpartition(".")
        start = text.find(f"\n[{section}]\n") + 1 if section else 0
        end = text.find("\n[", start)
        block = text[start : end if end >= 0 else None]
        if (start or not section) and not re.search(rf"^\s*{name}\s*=", block, re.M):
            text = (
                text[:start]
                + re.sub(rf"^# {name} = .*", f"{name} = 0", block, count=1, flags=re.M)
                + text[start + len(block) :]
            )
        document = tomlkit.parse(text)
        (document.setdefault(section, {}) if section else document)[name] = value
        text = tomlkit.dumps(document)
    return text


def save(file: Path, text: str) -> None:
    """Readable by its owner only, since it may hold a key."""
    staged = file.with_name(f".{file.name}.partial")
    staged.touch(mode=0o600)
    staged.write_text(text, encoding="utf-8")
    staged.replace(file)
