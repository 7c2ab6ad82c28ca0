"""Separates what the user typed from what their app wrapped around it: notes, files and search results.

Nothing in the protocol marks these, so they are known by each app's default layout. A layout counts only when it is
whole and stands where the app puts it. Anything less was typed by the user, and stays theirs.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

# What was typed, then what was wrapped around it. None if the text does not have the layout.
_Split = tuple[str, str] | None

_COPILOT_TAGS = (
    r"(?:active_note|note_context|(?:web_)?selected_text|url_content|youtube_video_context|web_tab_context"
    r"|active_web_tab|variable|retrieved_document|localSearch)(?:_error)?"
)
_COPILOT_OPENING = re.compile(
    rf"(?:# Additional context:\s+)?<{_COPILOT_TAGS}(?: [^<>\n]*)?>(?! )|Context attached to this message:\n"
)
_COPILOT_LABEL = re.compile(r"(?P<end></\w+>|in the system prompt above\.)\s++(?:---\s++)?\[User query\]:")

# People write "### Task:" too, so Open WebUI's counts only if it speaks of the sources or marks the query.
_TASK = re.compile(
    r"### Task:\s(?=(?:(?!<context>).)*?\b(?:context|sources|citations)\b|.*<user_query>)"
    r"(?:(?!<context>).)*+(?=<context>\s*<source\b)",
    re.S,
)
_SOURCES_END = re.compile(r"</source>\s*</context>")
# Older templates put bare text in the context.
_OLDER_TASK = re.compile(
    r"(?:### Task:\s+Respond to the user query using the provided context"
    r"|Use the following context as your learned knowledge|You are given a user query, some textual context)"
    r".{0,3000}?(?=<context>(?!</context>))",
    re.S,
)
_CONTEXT_END = re.compile("</context>")
_RULES = re.compile(r"<rules>.*?</rules>|When answer to user:.*?\n\s*Query:|Given the context[^\n]*\s+Query:", re.S)

# Blocks that follow the typed text, or make up a message of their own: how the first opens and the last closes.
_AFTER = r"(?:\A|\n\n)"
_TRAILING = {
    "Obsidian Copilot": (
        rf"\A<{_COPILOT_TAGS}>\s*<(?:title|content|url)>|\n\n<{_COPILOT_TAGS}>\n<title>.*</title>\n<path>",
        rf"</{_COPILOT_TAGS}>",
    ),
    "LobeChat": (
        rf"{_AFTER}(?:<!-- SYSTEM CONTEXT \(NOT PART OF USER QUERY\) -->|<knowledge_base_qa_info>|<files_info>)\n",
        r"<!-- END SYSTEM CONTEXT -->|</knowledge_base_qa_info>|</files_info>",
    ),
    "Chatbox": (rf"{_AFTER}<ATTACHMENT_FILE>\s*<FILE_(?:INDEX|NAME)>", r"</ATTACHMENT_FILE>"),
    "Cherry Studio": (r"\n\n---\n\nfile: .+\.\w+\n\n", r"\n\n---"),
}
# Cherry Studio's files and references, Chatbox's search results, and Open WebUI's list of files.
_FILE_PART = re.compile(r"[^\n/:]{1,200}\.[A-Za-z]\w{0,7}\n")
_REFERENCES = re.compile(
    r"(?>(?:Please answer the question based on the reference materials|请根据参考资料回答问题)"
    r".*?\n## (?:My question is:|我的问题是：)\n)(?P<typed>.*)\n## (?:Reference Materials:|参考资料：)\n(?P<added>.*)",
    re.S,
)
_SEARCH_RESULTS = re.compile(
    r"(?P<added>\[(?:webpage|document) 1 begin\]\n.*? \d+ end\])\nUser Message:\n(?P<typed>.*)", re.S
)
_FILE_LIST = re.compile(r"(?P<added><attached_files>\n(?:<file [^\n]*/>\n)+</attached_files>)(?P<typed>.*)", re.S)
# LibreChat's documents.
_DOCUMENTS = re.compile(r'Attached document\(s\):\n```md\s*# "')
_FENCE = re.compile(r"^```.*", re.M)
# Copilot's notes in the system prompt: those attached earlier, and those found in the vault.
_LIBRARY = re.compile(r"^## Context Library\n.*|<retrieved_document>\n.*(?:</retrieved_document>|\Z)", re.S | re.M)


@dataclass
class Unwrapped:
    typed: str = ""
    # What the user chose to attach.
    files: list[str] = field(default_factory=list)
    # What the app looked up, which may differ each time that the message is sent.
    sources: list[str] = field(default_factory=list)


def _ending(text: str, start: int, ends: re.Pattern[str], tags: str) -> re.Match[str] | None:
    """The first of `ends` that is outside all `tags`, since a note can itself quote a whole wrapper."""
    tag, depth, at = re.compile(rf"<(/?)(?:{tags})[ >]"), 0, start
    for end in ends.finditer(text, start):
        depth += sum(-1 if closes else 1 for closes in tag.findall(text, at, end.end()))
        if depth <= 0:
            return end
        at = end.end()
    return ends.search(text, start)


def _copilot(text: str) -> _Split:
    label = _COPILOT_OPENING.match(text) and _ending(text, 0, _COPILOT_LABEL, _COPILOT_TAGS)
    return (text[label.end() :], text[: label.end("end")]) if label else None


def _open_webui(text: str) -> _Split:
    for opening, ends in ((_TASK, _SOURCES_END), (_OLDER_TASK, _CONTEXT_END)):
        if (task := opening.match(text)) and (end := _ending(text, task.end(), ends, "context")):
            sources = text[task.end() : end.end()].removeprefix("<context>").removesuffix("</context>")
            typed = _open_webui_query(text[end.end() :].strip(), has_rules=not text.startswith("###"))
            if typed or opening is _OLDER_TASK:
                return typed, sources
    return None


def _open_webui_query(text: str, *, has_rules: bool) -> str:
    """Older templates quote the message, and the app may then put the message itself after the template."""
    if has_rules and (rules := _RULES.match(text)):
        text = text[rules.end() :].strip()
        first, second = text[: len(text) // 2], text[len(text) // 2 :]
        if first.strip() == second.strip() and second.startswith("\n"):
            return first
    pieces = text.removeprefix("<user_query>").split("</user_query>")
    if not text.startswith("<user_query>") or len(pieces) == 1:
        return text
    # If the message holds this tag itself, the template's own is the middle one, or else the last.
    half = len(pieces) // 2
    quoted, after = ("</user_query>".join(part).strip() for part in (pieces[:half], pieces[half:]))
    return after if quoted in after else "</user_query>".join(pieces[:-1]) + pieces[-1]


def _librechat(text: str) -> _Split:
    if not (opening := _DOCUMENTS.match(text)):
        return None
    # The documents and the message may each hold pairs of fences. The app's own has an empty line before it.
    ends = [fence for fence in list(_FENCE.finditer(text, opening.end()))[::2] if fence[0] == "```"]
    spaced = [fence for fence in ends if text.endswith("\n\n", 0, fence.start())]
    end = spaced[-1].end() if spaced else ends[0].end() if ends else None
    return (text[end:], text[:end]) if end else None


def _trailing(text: str) -> _Split:
    for opening, closing in _TRAILING.values():
        if re.search(rf"(?:{closing})\Z", text[-100:]) and (first := re.search(opening, text)):
            return text[: first.start()], text[first.start() :]
    return None


def _whole(layout: re.Pattern[str]) -> Callable[[str], _Split]:
    return lambda text: (found["typed"], found["added"]) if (found := layout.fullmatch(text)) else None


# From the outside in: an app adds what it looked up after it has added the files.
_SOURCE_LAYOUTS = (_open_webui, _whole(_REFERENCES), _whole(_SEARCH_RESULTS))
_FILE_LAYOUTS = (_copilot, _librechat, _whole(_FILE_LIST), _trailing)


def unwrap(parts: Sequence[str]) -> Unwrapped:
    """Take a user's message apart."""
    found, typed = Unwrapped(), []
    for number, text in enumerate(parts):
        # Cherry Studio sends each file as a later part, under a line with its name.
        if number and _FILE_PART.match(text):
            found.files.append(text)
            continue
        for layouts, added in ((_SOURCE_LAYOUTS, found.sources), (_FILE_LAYOUTS, found.files)):
            if split := next(filter(None, (layout(text.strip()) for layout in layouts)), None):
                text = split[0]
                added.append(split[1].strip())
        typed.append(text)
    found.typed = "\n".join(typed).strip()
    return found


def in_system_prompt(text: str) -> list[str]:
    """The notes, documents and sources in a system prompt, without the app's instructions."""
    task = re.search(r"(?=<context>\s*<source\b)", text) or _OLDER_TASK.search(text)
    documents, library = _DOCUMENTS.search(text), _LIBRARY.search(text)
    found = [
        task and text[task.end() :].removeprefix("<context>").rpartition("</context>")[0],
        documents and text[documents.start() :].rpartition("\n```")[0],
        library and library[0],
    ]
    return [material.strip() for material in found if material]
