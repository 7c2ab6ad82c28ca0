"""Which lines of a note are not its owner's prose: code, tables, comments and pasted prompts."""

import re

from markdown_it import MarkdownIt

from assistant.text.language import cue

_MARKDOWN = MarkdownIt("commonmark", {"maxNesting": 130}).enable("table")
_MARKDOWN.disable(["inline", "text_join", "html_block", "lheading", "reference"])
_COMMENT_OR_CODE = re.compile(r"`[^`]*`|%%|<!--")
_PROSE_END = re.compile(r"[。！？…]\s*$|\w \w+ \w+[.!?]\s*$")
_TRIPLE_QUOTE = re.compile(r'''(?:^\s*|[=(:：]\s*)[frb]{0,2}("""|\'\'\')''')
_IN_PROMPT = re.compile(r"\s*(?:\d+[.、)]|[-*+] (?!\[.\])|【)|.*\{\{?\s*\w+\s*\}")
_HEADING = re.compile(r"#{1,6}\s|[一二三四五六七八九十]+、")


def code_and_tables(lines: list[str]) -> dict[int, str]:
    kinds: dict[int, str] = {}
    for token in _MARKDOWN.parse("\n".join(lines)):
        if token.map and token.type in ("fence", "code_block", "table_open"):
            for row in range(*token.map):
                # People indent paragraphs too.
                if token.type != "code_block" or not _PROSE_END.search(lines[row]):
                    kinds[row] = "table" if token.type == "table_open" else "code"
    return kinds


def blank_comments(lines: list[str], kinds: dict[int, str]) -> None:
    closer = ""
    for row, line in enumerate(lines):
        if not closer and (kinds.get(row) == "code" or ("%%" not in line and "<!--" not in line)):
            continue
        kept, at = "", 0
        while at < len(line):
            if closer:
                end = line.find(closer, at)
                at, closer = (len(line), closer) if end < 0 else (end + len(closer), "")
            elif match := _COMMENT_OR_CODE.search(line, at):
                # "100%%" in the middle of a line opens nothing unless the line closes it.
                lone = match[0] == "%%" and line[: match.start()].strip(" \t>") and line.find("%%", match.end()) < 0
                closer = "" if lone else {"%%": "%%", "<!--": "-->"}.get(match[0], "")
                kept += line[at : match.start() if closer else match.end()]
                at = match.end()
            else:
                kept, at = kept + line[at:], len(line)
        lines[row] = kept


def pasted_rows(lines: list[str], kinds: dict[int, str]) -> set[int]:
    """Prompts pasted with no fence: a triple-quoted string, or a role's opening words and what follows them."""
    text = "\n".join(lines)
    rows: set[int] = set()
    if '"""' not in text and "'''" not in text and not cue("pasted_prompt").search(text):
        return rows
    for row, line in enumerate(lines):
        if row in rows or row in kinds:
            continue
        end = row + 1
        if quote := _TRIPLE_QUOTE.search(line):
            if line.count(quote[1]) == 1:
                end = next((n + 1 for n in range(end, len(lines)) if quote[1] in lines[n]), end)
            if row and lines[row - 1].startswith("# ") and "=" in line:
                rows.add(row - 1)
        elif (role := cue("pasted_prompt").search(line)) and re.fullmatch(r"(?:.*[:：])?\W*", line[: role.start()]):
            while end < len(lines) and not _HEADING.match(lines[end]):
                if lines[end].strip() and not lines[end - 1].strip() and not _IN_PROMPT.match(lines[end]):
                    break
                end += 1
        else:
            continue
        rows.update(range(row, end))
    return rows
