import json
import os
import struct
import tracemalloc
import zipfile
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import pytest

from assistant.errors import StewardError
from assistant.importers.files import MAX_UNPACKED_BYTES, read_chats
from assistant.importers.json_stream import MAX_CONVERSATION_CHARACTERS, MAX_DEPTH
from assistant.importers.message import ImportedMessage, Skipped
from assistant.importers.plain import MAX_LINE_CHARACTERS

ZONE = ZoneInfo("Asia/Shanghai")
START = datetime(2026, 3, 31, 13, tzinfo=UTC)
CLAUDE_ROOT = "00000000-0000-4000-8000-000000000000"
Json = dict[str, Any]


def at(seconds: float) -> datetime:
    return START + timedelta(seconds=seconds)


def read(path: Path) -> list[ImportedMessage]:
    return [found for found in read_chats(path, ZONE) if isinstance(found, ImportedMessage)]


def skipped(path: Path) -> list[Skipped]:
    return [found for found in read_chats(path, ZONE) if isinstance(found, Skipped)]


def said(path: Path) -> list[str]:
    return [message.content for message in read(path)]


def refusal(path: Path) -> str:
    with pytest.raises(StewardError) as caught:
        read(path)
    message = str(caught.value)
    assert str(path) in message and "\n" not in message
    return message


def saved(path: Path, value: object) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value), encoding="utf-8")
    return path


def zipped(path: Path, members: Mapping[str, object], method: int = zipfile.ZIP_DEFLATED) -> Path:
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, value in members.items():
            archive.writestr(name, json.dumps(value))
    return path


def patch_zip_directory(path: Path, offset: int, value: bytes) -> None:
    data = bytearray(path.read_bytes())
    start = data.rindex(b"PK\x01\x02") + offset
    data[start : start + len(value)] = value
    path.write_bytes(data)


def line(**changes: object) -> str:
    fields = {"id": "m1", "conversation": "c1", "role": "user", "content": "hi", "time": START.isoformat()}
    return json.dumps(fields | changes) + "\n"


def gpt_message(role: str, text: object, seconds: float | None = 0, **more: object) -> Json:
    return {
        "author": {"role": role},
        "create_time": None if seconds is None else at(seconds).timestamp(),
        "content": {"content_type": "text", "parts": [text]},
        **more,
    }


def gpt_chat(*messages: Json, **more: object) -> Json:
    mapping: Json = {"n0": {"parent": None, "message": None}}
    for number, message in enumerate(messages, start=1):
        mapping[f"n{number}"] = {"parent": f"n{number - 1}", "message": message}
    chat = {"id": "g1", "title": "Caching", "create_time": START.timestamp(), "mapping": mapping}
    return {**chat, "current_node": f"n{len(messages)}", **more}


def claude_message(uuid: str, sender: str, text: str, seconds: float = 0, **more: object) -> Json:
    return {"uuid": uuid, "sender": sender, "text": text, "created_at": at(seconds).isoformat(), **more}


def claude_chat(*messages: Json) -> Json:
    return {"uuid": "k1", "name": "", "created_at": START.isoformat(), "chat_messages": messages}


def fragments(**contents: str) -> list[Json]:
    return [{"type": kind, "content": content} for kind, content in contents.items()]


def deepseek_message(number: int, parent: int | None, status: str = "FINISHED", **contents: str) -> Json:
    return {
        "id": number,
        "parent_id": parent,
        "role": "USER" if "REQUEST" in contents else "ASSISTANT",
        "status": status,
        "inserted_at": "2026-03-31T13:00:00.123456789Z",
        "fragments": fragments(**contents),
    }


def deepseek_chat(*messages: Json, **more: object) -> Json:
    return {"id": "d1", "title": None, "inserted_at": START.isoformat(), "messages": messages, **more}


@pytest.fixture
def file(tmp_path: Path) -> Path:
    """Its name gives no hint of the format."""
    return tmp_path / "download"


class TestPlainFormat:
    @pytest.mark.parametrize("content", ["  缩进\r\n\tand\u2028more \n", "", '{"mapping": {}}'])
    def test_content_is_kept_exactly(self, file: Path, content: str) -> None:
        text = json.dumps(json.loads(line(content=content, title="缓存")), ensure_ascii=False)
        file.write_text(text, encoding="utf-8")
        assert read(file) == [ImportedMessage("c1", "m1", "user", content, START, "缓存")]

    def test_a_bom_crlf_and_blank_lines_are_fine(self, file: Path) -> None:
        file.write_text(f"\n{line()} \n{line(id='m2')}\n", encoding="utf-8-sig", newline="\r\n")
        assert said(file) == ["hi", "hi"]

    def test_a_time_without_an_offset_is_local(self, file: Path) -> None:
        file.write_text(line(time="2026-03-31 21:00"))
        assert read(file)[0].time == START

    def test_integer_ids_become_strings(self, file: Path) -> None:
        file.write_text(line(id=0, conversation=7))
        assert [(message.conversation, message.id) for message in read(file)] == [("7", "0")]

    def test_system_and_tool_lines_are_skipped(self, file: Path) -> None:
        file.write_text('{"role": "system"}\n' + line(role="tool", content=None) + line())
        assert said(file) == ["hi"]

    def test_a_repeated_line_is_read_once_and_ids_belong_to_their_conversation(self, file: Path) -> None:
        file.write_text(line() + line(conversation="c2", content="other") + line())
        assert said(file) == ["hi", "other"]

    def test_one_id_for_two_messages_is_refused(self, file: Path) -> None:
        file.write_text(line() + line(content="other"))
        assert "line 2: \"id\" 'm1' already names" in refusal(file)

    @pytest.mark.parametrize(
        ("field", "value"),
        [
            ("id", None),
            ("id", True),
            ("id", 1.5),
            ("conversation", " "),
            ("role", "narrator"),
            ("content", ["hi"]),
            ("title", 3),
            ("time", "01/02/2026 10:00"),
            ("time", "2026-03-31"),
            ("time", "0001-01-01T00:00:00+08:00"),
            ("time", 1774962000),
        ],
    )
    def test_a_bad_field_is_named_with_its_line(self, file: Path, field: str, value: object) -> None:
        file.write_text(line(id="m0") + "\n" + line(**{field: value}))
        assert f'line 3: "{field}" is' in refusal(file)

    @pytest.mark.parametrize("text", [line()[:30], "[1]", "[" * 5000], ids=["cut", "array", "nested"])
    def test_a_damaged_line_is_named(self, file: Path, text: str) -> None:
        file.write_text(line() + text)
        assert "line 2: not" in refusal(file)

    def test_an_overlong_line_is_refused(self, file: Path) -> None:
        file.write_text(line(content="x" * MAX_LINE_CHARACTERS))
        assert "line 1 is over" in refusal(file)


class TestChatGPT:
    def test_ids_title_and_times_are_the_exports_own(self, file: Path) -> None:
        chat = gpt_chat(gpt_message("user", "Why?", 1.5, id="q"), gpt_message("assistant", "So.", 2))
        assert read(saved(file, [chat])) == [
            ImportedMessage("g1", "q", "user", "Why?", at(1.5), "Caching"),
            ImportedMessage("g1", "n2", "assistant", "So.", at(2), "Caching"),
        ]

    @pytest.mark.parametrize(("current", "reply"), [("n2", "first"), (None, "retry"), ("gone", "retry")])
    def test_the_current_branch_is_followed_or_else_the_newest(
        self, file: Path, current: str | None, reply: str
    ) -> None:
        chat = gpt_chat(gpt_message("user", "Q"), gpt_message("assistant", "first", 1), current_node=current)
        retry = {"parent": "n1", "message": gpt_message("assistant", "retry", 9)}
        chat["mapping"] = {"retry": retry, **chat["mapping"]}
        assert said(saved(file, [chat])) == ["Q", reply]

    @pytest.mark.parametrize("current", ["n2", None])
    def test_a_cycle_of_parents_ends(self, file: Path, current: str | None) -> None:
        chat = gpt_chat(gpt_message("user", "Q"), gpt_message("assistant", "A", 1), current_node=current)
        chat["mapping"]["n0"]["parent"] = "n2"
        assert said(saved(file, [chat])) == ["Q", "A"]

    def test_only_what_was_said_is_kept(self, file: Path) -> None:
        spoken = [
            {"content_type": "image_asset_pointer"},
            {"content_type": "audio_transcription", "text": "Q"},
        ]
        chat = gpt_chat(
            gpt_message("system", "rules"),
            gpt_message("user", "hidden", metadata={"is_visually_hidden_from_conversation": True}),
            gpt_message("user", "", content={"content_type": "user_editable_context"}),
            gpt_message("user", "", content={"content_type": "multimodal_text", "parts": spoken}),
            gpt_message("assistant", "", content={"content_type": "thoughts", "thoughts": []}),
            gpt_message("assistant", "musing", channel="analysis"),
            gpt_message("assistant", "remember this", recipient="bio"),
            gpt_message("tool", "output"),
            gpt_message("assistant", " \n"),
            gpt_message("assistant", "A", channel="final", recipient="all"),
        )
        assert said(saved(file, [chat])) == ["Q", "A"]

    def test_citation_marks_go_and_names_stay(self, file: Path) -> None:
        text = 'Try \ue200entity\ue202["software","Redis",0]\ue201.\ue200cite\ue202turn0\ue201【3†source】'
        assert said(saved(file, [gpt_chat(gpt_message("assistant", text))])) == ["Try Redis."]


class TestTimes:
    @pytest.mark.parametrize(
        ("given", "expected"),
        [
            ([5, 4.9, 60, 61], [5, 5, 60, 61]),
            ([5, None, None, 90_000], [5, 5, 90_000, 90_000]),
            ([None, None, 60, None], [0, 0, 60, 60]),
            ([-START.timestamp(), 5], [5, 5]),
        ],
        ids=["early reply", "gap between turns", "untimed start", "zero"],
    )
    def test_times_are_filled_and_never_go_backwards(
        self, file: Path, given: list[float | None], expected: list[float]
    ) -> None:
        chat = gpt_chat(*(gpt_message(("user", "assistant")[n % 2], "x", t) for n, t in enumerate(given)))
        assert [message.time for message in read(saved(file, [chat]))] == [at(t) for t in expected]

    @pytest.mark.parametrize("unusable", [None, "last week", 1e30, []])
    @pytest.mark.parametrize(("seconds", "expected"), [(None, 500), (7, 7)])
    def test_the_last_update_stands_in_when_nothing_else_has_a_time(
        self, file: Path, unusable: object, seconds: float | None, expected: float
    ) -> None:
        later = at(500).isoformat()
        time = None if seconds is None else at(seconds).isoformat()
        chats = [
            gpt_chat(gpt_message("user", "Q", seconds), create_time=unusable, update_time=at(500).timestamp()),
            gpt_chat(gpt_message("user", "Q", seconds, update_time=at(500).timestamp()), create_time=unusable),
            claude_chat(claude_message("a", "human", "Q", created_at=time))
            | {"created_at": unusable, "updated_at": later},
            deepseek_chat(
                deepseek_message(1, None, REQUEST="Q") | {"inserted_at": time}, inserted_at=unusable, updated_at=later
            ),
        ]
        assert [message.time for message in read(saved(file, chats))] == [at(expected)] * 4


class TestClaude:
    def test_an_older_export_is_read(self, file: Path) -> None:
        reply = claude_message("b", "assistant", "<antThinking>hm</antThinking>\nA", 1)
        assert read(saved(file, [claude_chat(claude_message("a", "human", "Q"), reply)])) == [
            ImportedMessage("k1", "a", "user", "Q", START),
            ImportedMessage("k1", "b", "assistant", "A", at(1)),
        ]

    @pytest.mark.parametrize(
        ("listed", "expected"),
        [
            ("q2@60 q1@0 r1@0 r2@60", "q1 r1 q2 r2"),
            ("r2@60 q2@60 r1@0 q1@0", "q1 r1 q2 r2"),
            ("q1@0 r1@0 q2@0 r2@0", "q1 r1 q2 r2"),
            ("q1@0 r1@9 q2@9 r2@12", "q1 r1 q2 r2"),
            ("q1@5 r1@4.9 q2@60 r2@59.9", "q1 r1 q2 r2"),
            ("q2@60 r2@ q1@0 r1@", "q1 r1 q2 r2"),
            ("r0@0 q1@30 r1@31", "r0 q1 r1"),
        ],
    )
    def test_messages_with_no_parents_are_put_in_order(self, file: Path, listed: str, expected: str) -> None:
        messages = []
        for name, seconds in (item.split("@") for item in listed.split()):
            time = at(float(seconds)).isoformat() if seconds else None
            messages.append(claude_message(name, "human" if name[0] == "q" else "assistant", name, created_at=time))
        assert said(saved(file, [claude_chat(*messages)])) == expected.split()

    def test_the_newest_branch_is_followed(self, file: Path) -> None:
        chat = claude_chat(
            claude_message("a", "human", "typo", 0, parent_message_uuid=CLAUDE_ROOT),
            claude_message("c", "human", "edited", 5, parent_message_uuid=CLAUDE_ROOT),
            claude_message("d", "assistant", "A", 6, parent_message_uuid="c"),
            claude_message("b", "assistant", "Pardon?", 1, parent_message_uuid="a"),
        )
        assert said(saved(file, [chat])) == ["edited", "A"]

    def test_only_text_blocks_are_kept(self, file: Path) -> None:
        def blocks(*kinds: str) -> list[Json]:
            return [{"type": kind, "text": kind} for kind in kinds]

        chat = claude_chat(
            claude_message("a", "human", "lossy", content=blocks("injected_prompt_block", "text")),
            claude_message("b", "assistant", "lossy", content=blocks("thinking", "tool_use")),
            claude_message("c", "assistant", "lossy", content=blocks("text", "tool_result", "text")),
        )
        assert said(saved(file, [chat])) == ["text", "text\n\ntext"]


class TestDeepSeek:
    @pytest.mark.parametrize(("current", "reply"), [(2, ("2", "first")), (None, ("10", "retry"))])
    def test_the_current_branch_is_followed_or_else_the_highest_id(
        self, file: Path, current: int | None, reply: tuple[str, str]
    ) -> None:
        chat = deepseek_chat(
            deepseek_message(1, None, REQUEST="问"),
            deepseek_message(10, 1, RESPONSE="retry"),
            deepseek_message(2, 1, THINK="hm", RESPONSE="first[citation:1]", TIP="tip"),
            current_message_id=current,
        )
        assert [(message.id, message.content) for message in read(saved(file, chat))] == [("1", "问"), reply]

    def test_an_unfinished_reply_is_left_out(self, file: Path) -> None:
        chat = deepseek_chat(
            deepseek_message(1, None, REQUEST="Q"),
            deepseek_message(2, 1, "CONTENT_FILTER", RESPONSE="Sorry"),
            deepseek_message(3, 2, REQUEST="again"),
        )
        assert said(saved(file, chat)) == ["Q", "again"]

    def test_the_older_layout_takes_roles_from_fragments(self, file: Path) -> None:
        time = "2026-03-31T21:00:00+08:00"
        mapping = {
            "root": {"parent": None, "message": None},
            "1": {"parent": "root", "message": {"inserted_at": time, "fragments": fragments(REQUEST="问")}},
            "2": {"parent": "1", "message": {"fragments": fragments(THINK="想", RESPONSE="答")}},
        }
        assert read(saved(file, [{"id": "d1", "title": "缓存", "inserted_at": time, "mapping": mapping}])) == [
            ImportedMessage("d1", "1", "user", "问", START, "缓存"),
            ImportedMessage("d1", "2", "assistant", "答", START, "缓存"),
        ]


def exchange(vendor: str, question: str, reply: str) -> Json:
    return {
        "chatgpt": gpt_chat(gpt_message("user", question), gpt_message("assistant", reply)),
        "claude": claude_chat(claude_message("a", "human", question), claude_message("b", "assistant", reply)),
        "deepseek": deepseek_chat(deepseek_message(1, None, REQUEST=question), deepseek_message(2, 1, RESPONSE=reply)),
    }[vendor]


DEVICE_NOTICE = "```\nThis block is not supported on your current device yet.\n```"
MOBILE_NOTICE = "```\nViewing artifacts created via the Analysis Tool isn’t yet supported on mobile.\n```"
MARKED_UP = [
    ("chatgpt", "Fire it::contentReference[oaicite:12]{index=12} slowly", "Fire it: slowly"),
    ("chatgpt", "Fire it.:contentReference[oaicite:1]{ind Then wait", "Fire it. Then wait"),
    ("chatgpt", "Fire it.\ue200cite\ue202turn1ne Then wait.\ue200cite\ue202turn1news2\ue201", "Fire it. Then wait."),
    ("chatgpt", "Fire it.\ue200cite\ue202turn1ne then wait\ue201", "Fire it. then wait"),
    ("chatgpt", "先烧。\ue200cite\ue202turn0search1\ue202tu然后等。", "先烧。然后等。"),
    ("chatgpt", "Fire it.\ue200filecite\ue202turn0file0\ue202L3-L9Then wait", "Fire it.Then wait"),
    ("chatgpt", 'In \ue200entity\ue202["city","Kyoto",0 they fire it', "In Kyoto they fire it"),
    ("chatgpt", 'In \ue200entity\ue202["city","Kyo they say "fire"', 'In Kyo they say "fire"'),
    ("chatgpt", 'See.\ue200image_group\ue202{"query": ["a kiln" Then wait', "See. Then wait"),
    ("chatgpt", "Fire it.【4:0†sou Then wait【注】", "Fire it. Then wait【注】"),
    (
        "claude",
        'Here:\n<antArtifact identifier="k" title="a > b">\nx = "<antThinking>"\n</antArtifact>\nDone',
        'Here:\nx = "<antThinking>"\nDone',
    ),
    ("claude", 'Here:\n<antArtifact identifier="k">cut short', "Here:\ncut short"),
    ("claude", 'Here <antArtifact identifier="k" title="T and more', "Here  and more"),
    ("claude", "<antThinking>hm, cut\n\nFire it", "Fire it"),
    ("claude", 'It is <cite index="1-2">hot</cite>.', "It is hot."),
    ("claude", f"First\n{DEVICE_NOTICE}\n\n{MOBILE_NOTICE}\n```sh\nls\n```", "First\n```sh\nls\n```"),
    ("deepseek", "先烧[citation:1][reference:2]，再等[citation:3 一天", "先烧，再等 一天"),
]


class TestMarkup:
    @pytest.mark.parametrize(("vendor", "text", "clean"), MARKED_UP)
    def test_it_leaves_a_reply_and_stays_in_a_question(self, file: Path, vendor: str, text: str, clean: str) -> None:
        assert said(saved(file, [exchange(vendor, text, text)])) == [text, clean]

    @pytest.mark.parametrize(
        ("vendor", "mark"),
        [
            ("chatgpt", ":contentReference[oaicite:0]{index=0}"),
            ("claude", "<antThinking>hm</antThinking>"),
            ("deepseek", "[citation:4]"),
        ],
    )
    @pytest.mark.parametrize(
        "code", ["`{}`", "``a ` {}``", "```py\n{}\n```", "1. ~~~\n   {}\n   ~~~", "````\n```\n{}\n````"]
    )
    def test_it_stays_in_a_replys_code(self, file: Path, vendor: str, mark: str, code: str) -> None:
        kept = f"Strip this:\n{code.format(mark)}\nlike so."
        assert said(saved(file, [exchange(vendor, "Q", kept + mark)])) == ["Q", kept]

    @pytest.mark.parametrize(
        "reply", ["```\nHover is not supported on mobile.\n```", DEVICE_NOTICE.replace("yet.", "yet.\nexit 1")]
    )
    def test_code_that_only_resembles_a_notice_stays(self, file: Path, reply: str) -> None:
        assert said(saved(file, [exchange("claude", "Q", reply)])) == ["Q", reply]


class TestOddConversations:
    @pytest.mark.parametrize("place", [0, 1, 2])
    @pytest.mark.parametrize(
        ("vendor", "odd", "reason"),
        [
            ("chatgpt", gpt_chat(gpt_message("user", "x", None), create_time=None), "no times"),
            ("chatgpt", gpt_chat(mapping=None), "no messages"),
            ("chatgpt", gpt_chat(gpt_message("system", "x")), "no messages"),
            ("chatgpt", gpt_chat({"content": None}), '"mapping.n1.message.author" is missing'),
            ("chatgpt", None, "known format"),
            ("claude", claude_chat(), "no messages"),
            ("claude", {"uuid": "k2"}, "known format"),
            ("claude", claude_chat() | {"chat_messages": "x"}, "not in the expected form"),
            ("deepseek", deepseek_chat(messages=None), "not in the expected form"),
            ("deepseek", [7], "known format"),
        ],
    )
    def test_one_is_skipped_wherever_it_stands(
        self, file: Path, vendor: str, odd: object, reason: str, place: int
    ) -> None:
        chats: list[object] = [exchange(vendor, "Q1", "A1"), exchange(vendor, "Q2", "A2")]
        chats.insert(place, odd)
        (left_out,) = skipped(saved(file, chats))
        assert (left_out.place, reason in left_out.reason) == (f"download, conversation {place + 1}", True)
        assert said(file) == ["Q1", "A1", "Q2", "A2"]

    def test_one_may_be_a_file_of_its_own(self, file: Path) -> None:
        zipped(file, {"chat_sessions/a.json": {"id": 4}, "chat_sessions/b.json": exchange("deepseek", "Q", "A")})
        assert [(odd.conversation, odd.place) for odd in skipped(file)] == [
            ("4", "chat_sessions/a.json, conversation 1")
        ]
        assert said(file) == ["Q", "A"]


ONE, TWO = (gpt_chat(gpt_message("user", text), id=text) for text in ("one", "two"))
LAYOUTS: dict[str, Json] = {
    "single": {"conversations.json": [ONE, TWO], "shared_conversations.json": [1], "user.json": {}},
    "numbered": {"conversations-001.json": [TWO], "conversations-000.json": [ONE]},
    "sessions": {
        "manifest.json": {"export_format_version": 3},
        "chat_session_index.json": [{"id": "a"}, {"id": "b"}],
        "chat_sessions/a.json": deepseek_chat(deepseek_message(1, None, REQUEST="one"), id="a"),
        "chat_sessions/._a.json": "macOS metadata",
        "chat_sessions/b.json": deepseek_chat(deepseek_message(1, None, REQUEST="two"), id="b"),
    },
}


class TestFiles:
    @pytest.mark.parametrize("inside", ["", "export/"])
    @pytest.mark.parametrize("layout", LAYOUTS)
    def test_a_zip_and_its_folder_read_alike(self, file: Path, layout: str, inside: str) -> None:
        members = {inside + name: value for name, value in LAYOUTS[layout].items()}
        folder = file.with_name("unzipped")
        for name, value in members.items():
            saved(folder / name, value)
        assert said(zipped(file, members)) == said(folder) == ["one", "two"]

    @pytest.mark.parametrize("value", [ONE, [ONE]], ids=["object", "array"])
    def test_an_export_saved_again_by_an_editor_is_read(self, file: Path, value: object) -> None:
        file.write_text(json.dumps(value, indent=2), encoding="utf-8-sig", newline="\r\n")
        assert said(file) == ["one"]

    @pytest.mark.parametrize("text", ["", "\n", "[]"])
    def test_an_empty_history_has_no_messages(self, file: Path, text: str) -> None:
        file.write_text(text)
        assert read(file) == []

    def test_nul_and_lone_surrogates_never_come_through(self, file: Path) -> None:
        # Long enough to be read in many pieces, each cut at another place.
        text = "a\0\ud83d中,\udc00 😀\\ud83d" * 20_000
        clean = "a\ufffd中,\ufffd 😀\\ud83d" * 20_000
        (exported,) = read(saved(file, [gpt_chat(gpt_message("user", text), title="\0\udc00")]))
        file.write_text(line(content=text, title="\0\udc00"))
        (plain,) = read(file)
        assert {(message.content, message.title) for message in (exported, plain)} == {(clean, "\ufffd")}

    def test_an_export_is_never_held_whole(self, file: Path) -> None:
        saved(file, [gpt_chat(gpt_message("user", "word " * 4000))] * 500)
        tracemalloc.start()
        try:
            assert sum(1 for _ in read_chats(file, ZONE)) == 500
            _, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
        assert peak < file.stat().st_size / 2


class TestRefusals:
    def test_a_missing_file_is_named(self, file: Path) -> None:
        assert "no such file" in refusal(file)

    @pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
    def test_a_pipe_is_refused(self, file: Path) -> None:
        os.mkfifo(file)
        assert "not a regular file" in refusal(file)

    @pytest.mark.parametrize("text", ["<html>", "role,content", '{"theme": "dark"}', '[{"name": 1}]', "[[]]"])
    def test_an_unknown_format_is_refused(self, file: Path, text: str) -> None:
        file.write_text(text)
        assert "not a known chat format" in refusal(file)

    @pytest.mark.parametrize("encoding", ["utf-16", "gbk"])
    def test_another_encoding_is_refused(self, file: Path, encoding: str) -> None:
        file.write_text(line().replace("hi", "你好"), encoding=encoding)
        assert "not UTF-8" in refusal(file)

    def test_an_export_cut_short_is_refused(self, file: Path) -> None:
        file.write_text(json.dumps([ONE, TWO])[:-1])
        assert "cut short" in refusal(file)

    def test_a_long_list_of_something_else_is_refused_early(self, file: Path) -> None:
        file.write_text("[" + "{}," * 100_000)
        assert "not a known chat format" in refusal(file)

    def test_an_interrupted_download_is_refused(self, file: Path) -> None:
        file.write_bytes(zipped(file, LAYOUTS["single"]).read_bytes()[:100])
        assert "zip is damaged" in refusal(file)

    def test_a_zip_with_a_changed_byte_is_refused(self, file: Path) -> None:
        zipped(file, LAYOUTS["single"], zipfile.ZIP_STORED)
        file.write_bytes(file.read_bytes().replace(b"two", b"twa"))
        assert "zip is damaged" in refusal(file)

    @pytest.mark.parametrize(
        ("offset", "value", "cause"),
        [
            (8, struct.pack("<H", 1), "encrypted"),
            (10, struct.pack("<H", 9), "compression is not supported"),
            (24, struct.pack("<I", MAX_UNPACKED_BYTES + 1), "too large"),
        ],
    )
    def test_a_zip_is_checked_before_anything_is_read(self, file: Path, offset: int, value: bytes, cause: str) -> None:
        zipped(file, {"conversations-000.json": [ONE], "conversations-001.json": [TWO]})
        patch_zip_directory(file, offset, value)
        with pytest.raises(StewardError, match=cause):
            next(read_chats(file, ZONE))

    def test_media_do_not_count_towards_the_size(self, file: Path) -> None:
        zipped(file, {"conversations.json": [ONE], "video.mp4": ""})
        patch_zip_directory(file, 24, struct.pack("<I", MAX_UNPACKED_BYTES + 1))
        assert said(file) == ["one"]

    def test_a_zip_or_folder_without_chats_is_refused(self, file: Path) -> None:
        assert "holds no conversations.json" in refusal(zipped(file, {"user.json": {}}))
        assert "holds no conversations.json" in refusal(file.parent)

    def test_runaway_nesting_is_refused(self, file: Path) -> None:
        file.write_text("[" * (MAX_DEPTH + 2))
        assert "nested" in refusal(file)

    def test_an_oversized_conversation_is_refused(self, file: Path) -> None:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("conversations.json", b'[{"title": "' + b"x" * MAX_CONVERSATION_CHARACTERS)
        assert "one conversation is over" in refusal(file)
