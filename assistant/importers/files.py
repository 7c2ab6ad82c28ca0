"""Finds the chats in a file, a zip or a folder, and hands each to the reader for its format."""

import io
import re
import zlib
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from pathlib import Path, PurePath, PureWindowsPath
from typing import TextIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from assistant.errors import StewardError
from assistant.importers import chatgpt, claude, deepseek
from assistant.importers.branches import Tree, shown_messages
from assistant.importers.json_stream import read_values
from assistant.importers.message import BadChat, ImportedMessage
from assistant.importers.plain import read_lines

MAX_UNPACKED_BYTES = 2_000_000_000

_ENCODING = "utf-8-sig"
_ENCRYPTED = 0x1
_HEAD_CHARACTERS = 1 << 16
_CONVERSATIONS = re.compile(r"conversations(-\d+)?\.json")
# Quotes inside a JSON string are escaped, so these match only keys.
_PLAIN_KEY = re.compile(r'"(id|conversation|role|content|time)"\s*:')
_EXPORT_KEY = re.compile(r'"(mapping|chat_messages|messages)"\s*:\s*[\[{]')
_UNKNOWN = (
    "not a known chat format. Import a ChatGPT, Claude or DeepSeek export, or JSON Lines with one message a line."
)


def read_chats(path: Path, zone: ZoneInfo) -> Iterator[ImportedMessage]:
    """Yield each conversation's messages in the order shown.

    A fault may surface after messages were yielded, so save them in one transaction.
    """
    with _blaming(str(path)):
        if path.is_dir():
            yield from _read_folder(path, zone)
        elif path.exists() and not path.is_file():
            # A pipe would lose the start that is read to recognise it.
            raise BadChat("not a regular file. Save the chats to a file and import that.")
        elif _is_zip(path):
            yield from _read_zip(path, zone)
        else:
            yield from _read_file(path, zone)


def _is_zip(path: Path) -> bool:
    # zipfile.is_zipfile() looks at the end, which an interrupted download lacks.
    with path.open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def _read_file(path: Path, zone: ZoneInfo) -> Iterator[ImportedMessage]:
    _check_size([path.stat().st_size])
    with path.open(encoding=_ENCODING) as file:
        first_line = file.read(_HEAD_CHARACTERS).lstrip().partition("\n")[0]
        file.seek(0)
        is_message = _PLAIN_KEY.search(first_line) and not _EXPORT_KEY.search(first_line)
        if not first_line or (first_line.startswith("{") and is_message):
            yield from read_lines(file, zone)
        elif first_line.startswith(("[", "{")):
            yield from _read_export(file, zone)
        else:
            raise BadChat(_UNKNOWN)


def _read_folder(folder: Path, zone: ZoneInfo) -> Iterator[ImportedMessage]:
    # One level down as well, since unzipping often adds a folder. Any deeper could search a whole disk.
    patterns = ("*.json", "*/*.json", "*/chat_sessions/*.json")
    paths = sorted(path for pattern in patterns for path in folder.glob(pattern) if _holds_chats(path))
    _check_found(paths)
    _check_size(path.stat().st_size for path in paths)
    for path in paths:
        with _blaming(str(path)), path.open(encoding=_ENCODING) as file:
            yield from _read_export(file, zone)


def _read_zip(path: Path, zone: ZoneInfo) -> Iterator[ImportedMessage]:
    with ZipFile(path) as archive:
        # Windows paths take either slash, and some Windows tools write backslashes.
        members = [info for info in archive.infolist() if _holds_chats(PureWindowsPath(info.filename))]
        _check_found(members)
        if any(member.flag_bits & _ENCRYPTED for member in members):
            raise BadChat("the zip is encrypted. Unzip it with its password and import the folder.")
        # zipfile unpacks the other methods without a bound on memory, or not at all.
        if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
            raise BadChat("the zip's compression is not supported. Unzip it and import the folder.")
        # zipfile never unpacks more than the declared size, so a false one cannot get round this.
        _check_size(member.file_size for member in members)
        for member in sorted(members, key=lambda member: member.filename):
            with (
                _blaming(f"{path} ({member.filename})"),
                io.TextIOWrapper(archive.open(member), encoding=_ENCODING) as file,
            ):
                yield from _read_export(file, zone)


def _holds_chats(path: PurePath) -> bool:
    if path.parent.name == "chat_sessions":
        # macOS adds a "._" twin of each file.
        return path.suffix == ".json" and not path.name.startswith(".")
    return bool(_CONVERSATIONS.fullmatch(path.name))


def _check_found(files: Sized) -> None:
    if not files:
        raise BadChat(
            "holds no conversations.json, conversations-000.json or chat_sessions folder. "
            "If the chats are in a zip or another file inside it, import that file."
        )


def _check_size(sizes: Iterable[int]) -> None:
    if sum(sizes) > MAX_UNPACKED_BYTES:
        raise BadChat(
            f"too large: its chats take over {MAX_UNPACKED_BYTES / 1e9:g} GB unpacked. "
            "Split them into smaller files and import each."
        )


def _read_export(file: TextIO, zone: ZoneInfo) -> Iterator[ImportedMessage]:
    for number, value in enumerate(read_values(file), start=1):
        yield from shown_messages(_tree(value, number), zone)


def _tree(value: object, number: int) -> Tree:
    try:
        if isinstance(value, dict):
            # DeepSeek's older layout has a `mapping` too, so it is asked before ChatGPT.
            if deepseek.recognises(value):
                return deepseek.tree(value)
            if chatgpt.recognises(value):
                return chatgpt.tree(value)
            if claude.recognises(value):
                return claude.tree(value)
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"]))
        problem = "missing" if fault["type"] == "missing" else "not in the expected form"
        raise BadChat(f'conversation {number}: "{field}" is {problem}. Download the export again.') from error
    raise BadChat(_UNKNOWN if number == 1 else f"conversation {number}: {_UNKNOWN}")


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    def refusal(reason: str) -> StewardError:
        return StewardError(" ".join(f"{name}: {reason}".splitlines()))

    try:
        yield
    except BadChat as error:
        raise refusal(str(error)) from error
    except UnicodeDecodeError as error:
        raise refusal("not UTF-8 text. Save it as UTF-8, or import the export's original zip.") from error
    except (BadZipFile, EOFError, NotImplementedError, zlib.error) as error:
        raise refusal("the zip is damaged or cut short. Download the export again.") from error
    except FileNotFoundError as error:
        raise refusal("no such file or folder. Check the path.") from error
    except OSError as error:
        raise refusal(f"cannot be read ({error.strerror or error}). Check the file and try again.") from error
