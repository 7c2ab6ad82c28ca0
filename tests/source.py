"""The product's source, parsed, for tests that read it."""

import ast
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent


@cache
def modules():
    files = (file for folder in ("assistant", "jobs") for file in sorted((ROOT / folder).rglob("*.py")))
    return {file.relative_to(ROOT).as_posix(): ast.parse(file.read_text("utf-8")) for file in files}


def called(call):
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def wording(node):
    """A string or an f-string, with {} for each value. None for any other node."""
    if isinstance(node, ast.JoinedStr):
        return "".join(part.value if isinstance(part, ast.Constant) else "{}" for part in node.values)
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


@cache
def all_wordings():
    return {text for tree in modules().values() for node in ast.walk(tree) if (text := wording(node))}
