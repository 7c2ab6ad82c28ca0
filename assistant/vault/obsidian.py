"""What a vault's own settings say. Any of them may be missing, stale or broken."""

import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from assistant.text.language import cue, say
from assistant.vault.days import Layout
from assistant.vault.files import is_inside, read_text
from assistant.vault.note import Unreadable
from assistant.vault.task_lines import TaskRules

_TYPES = {"TODO": "open", "ON_HOLD": "open", "IN_PROGRESS": "doing", "DONE": "done", "CANCELLED": "dropped"}


@dataclass(frozen=True)
class Obsidian:
    layouts: list[Layout]
    template_folders: list[str]
    template_files: list[str]
    tasks: TaskRules

    def templates(self, paths: Collection[str]) -> set[str]:
        folders = {path.rpartition("/")[0] for path in paths}
        named = {folder for folder in folders if self._holds_templates(folder)}
        files = {name.removesuffix(".md") + ".md" for name in self.template_files}
        # A template that has moved is still known by its name.
        moved = {file.rpartition("/")[2] for file in files if file not in paths}
        return {p for p in paths if p in files or p.rpartition("/")[0] in named or p.rpartition("/")[2] in moved}

    def _holds_templates(self, folder: str) -> bool:
        """With no setting for it, by its name and place: `算法/模板` holds study notes."""
        names = (re.sub(r"^[\W\d_]+", "", part) for part in folder.split("/"))
        first = next((name for name in names if not cue("housekeeping").fullmatch(name)), "")
        named = any(f"{folder}/".startswith(f"{known}/") for known in self.template_folders)
        return named or bool(cue("templates").fullmatch(first))


def _table(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _rows(value: Any) -> list[dict[str, Any]]:
    return [_table(row) for row in value] if isinstance(value, list) else []


def _text(table: dict[str, Any], key: str) -> str:
    return value.strip().strip("/") if isinstance(value := table.get(key), str) else ""


def read_obsidian(vault: Path) -> Obsidian:
    renamed = (file.parent.name for file in sorted(vault.glob(".*/app.json")))
    home = ".obsidian" if (vault / ".obsidian").is_dir() else next(renamed, ".obsidian")

    def load(name: str) -> Any:
        try:
            return json.loads(read_text(vault, f"{home}/{name}")) if is_inside(vault, f"{home}/{name}") else None
        except (FileNotFoundError, Unreadable, ValueError, RecursionError):
            return None

    enabled = load("community-plugins.json")

    def plugin(name: str) -> dict[str, Any]:
        # A disabled plugin leaves its settings behind.
        return {} if isinstance(enabled, list) and name not in enabled else _table(load(f"plugins/{name}/data.json"))

    periodic, built_in = plugin("periodic-notes"), _table(load("daily-notes.json"))
    sets = [row for row in _rows(periodic.get("calendarSets")) if row.get("id") == periodic.get("activeCalendarSet")]
    periods = [_table(value) for table in (*sets, periodic) for value in table.values()]
    daily = [_table(row.get("day")) for row in sets] + [_table(periodic.get("daily"))]
    described = [("Periodic Notes", table) for table in daily if table.get("enabled")]
    described += [("Daily notes", built_in)] if built_in else []
    folders = [
        _text(_table(load("templates.json")), "folder"),
        _text(plugin("templater-obsidian"), "templates_folder"),
    ]
    files = [_text(table, key) for table in (*periods, built_in) for key in ("template", "templatePath")]
    tasks = plugin("obsidian-tasks-plugin")
    statuses = _table(tasks.get("statusSettings"))
    markers = {
        str(row.get("symbol")): _TYPES.get(_text(row, "type"), "")
        for row in _rows(statuses.get("customStatuses")) + _rows(statuses.get("coreStatuses"))
        if _text(row, "type")
    }
    return Obsidian(
        [
            Layout(_text(t, "folder"), _text(t, "format") or "YYYY-MM-DD", say("plugin_setting", plugin=name))
            for name, t in described
        ],
        list(filter(None, folders)),
        list(filter(None, files)),
        TaskRules(markers, _text(tasks, "globalFilter")),
    )
