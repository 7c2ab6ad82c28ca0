"""Reading one note: its structure, and input that is broken or built to be slow."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.text.prose import plain, sentences
from assistant.vault.blocks import code_and_tables, parsed_blocks
from assistant.vault.note import Reading, Unreadable, read_note

READING = Reading(exclude_headings=("密码", "password"))
PIECES = [
    *("# Notes", "## 明日计划", "二、今日感悟", "1、背景", "**Done**", "Tomorrow:", "> [!todo] 作业", "> - [ ] 线代"),
    *("- [ ] 读完第三章", "\t- [x] 习题 ✅ 2026-03-04", "- 未完成：配置数据库", "1. TODO write tests", "- 无", "", ""),
    *("我觉得缓存没有必要。", "[[link|alias]]", "```", "%%", "<!--", "-->", "| a | b |", "|---|---|", "---", "==="),
    *('"""', "你是我的助手", "a: b"),
]
NOTES = st.lists(st.sampled_from(PIECES), max_size=20).map("\n".join)
NOISE = st.lists(st.sampled_from([*PIECES, *"\n\n\n\t >-[]`%#：\u2028\x85\x0c"]) | st.text(max_size=3)).map("".join)


def kinds(text, path=""):
    return [(line.kind, line.text) for line in read_note(text, READING, path).lines]


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*PIECES, "    x = 1", "\t\t- deep", " ```", "~~~", "````py", ">     y"]), max_size=7))
def test_the_short_cut_finds_the_blocks_that_the_parser_does(lines):
    text = "\n".join([*lines, "end"])
    assert code_and_tables(text) == parsed_blocks(text)


def test_headings_need_no_hash():
    lines = read_note("二、今日感悟\n今天很顺利。\n1、背景\n窗口太小了。\n\nPlan\n----\nKeep it.", READING).lines
    assert [(line.section, line.text) for line in lines if line.kind == "text"] == [
        ("今日感悟", "今天很顺利。"),
        ("背景", "窗口太小了。"),
        ("Plan", "Keep it."),
    ]


def test_a_numbered_list_is_not_a_run_of_headings():
    assert kinds("1、买菜\n2、做饭\n然后休息。") == [("text", "买菜"), ("text", "做饭"), ("text", "然后休息。")]


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        *(("- 今日学习成长：", "label"), ("- 无", "label"), ("- 备注：暂无", "label"), ("2026年3月2日 周一", "label")),
        *(("<< [[03-01]] | [[03-03]] >>", "link"), ("https://example.org/a", "link"), ("> 学而时习之。", "quote")),
        *(("mood:: 7", "code"), ("<% tp.date.now() %>", "code"), ("U2FsdGVk" * 10, "code"), ("<<<<<<< HEAD", "code")),
        *(("    这一段只是缩进了。", "text"), ("- 21:05 想到一个办法", "text"), ("\u3000\u3000首行缩进", "text")),
    ],
)
def test_each_line_has_its_kind(line, kind):
    assert [found for found, _ in kinds(line)] == [kind]


def test_a_pasted_prompt_is_quoted_and_the_writer_resumes_after_it():
    text = "提示词：你是我的学习助手\n1. 制定计划\n\n【近况】{context}\n\n我觉得这个模板太长了。"
    assert [kind for kind, _ in kinds(text)] == ["quote", "quote", "quote", "text"]


@pytest.mark.parametrize(
    ("path", "properties"),
    [("Clippings/a.md", ""), ("a.md", "tags: [clippings]"), ("a.md", "source: https://example.org\nauthor: Ann")],
)
def test_a_clipping_is_not_the_users_writing(path, properties):
    assert {kind for kind, _ in kinds(f"---\n{properties}\n---\nI think so.\n- [ ] Subscribe", path)} == {"quote"}


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("a %%b%% c <!-- d --> e", ["a c e"]),
        ("`%%` opens a comment\nand `%%` ends it", ["%% opens a comment", "and %% ends it"]),
        ("printf prints 100%% here\nand 50%% there", ["printf prints 100%% here", "and 50%% there"]),
        ("HTML comments start with <!-- as a rule\nmore", ["HTML comments start with <!-- as a rule", "more"]),
        ("```\n%%time\n```\nmore", ["%%time", "more"]),
    ],
)
def test_comments_go_and_what_only_resembles_them_stays(text, kept):
    assert [text for _, text in kinds(text)] == kept


@pytest.mark.parametrize(
    ("properties", "fault"),
    [
        ("title: Java: 泛型", "not valid YAML"),
        ("date: {{date}}", "not valid YAML"),
        ("date: 2026-02-30\ntime: 10:30", ""),
        ("a: &a [x]\nb: [" + "*a, " * 30 + "]", "more than 20 YAML aliases"),
        ("a: " + "[" * 500 + "]" * 500, "nested more than 40 deep"),
        ("a: " + "b " * 60_000, "longer than 100,000 characters"),
    ],
    ids=range(6),
)
def test_broken_properties_keep_the_body(properties, fault):
    note = read_note(f"---\n{properties}\n---\n正文还在。", READING)
    assert (note.properties.fault, [line.text for line in note.lines]) == (fault, ["正文还在。"])
    assert note.lines[0].number == properties.count("\n") + 4


def test_prose_between_two_rules_is_not_properties():
    assert kinds("---\nA good day.\n---\nMore.") == [("text", "A good day."), ("text", "More.")]


CLEAN = "---\ntags: [a]\n---\n## Work\n- [x] Ship it\n- Not done: write tests\n\n## Tomorrow\n1. Rest\n"


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.replace("] ", "]\u00a0"),
        CLEAN.replace("[x] ", "［ｘ］　").replace("done: ", "done：").replace("##", "＃＃").replace("1. ", "1．"),
    ],
    ids=["BOM", "CRLF", "CR", "trailing spaces", "no-break spaces", "full width"],
)
def test_how_a_file_was_saved_makes_no_difference(world, saved):
    world.write("2026-03-10.md", saved)
    assert {text: (task.status, task.now.place.line) for text, task in world.tasks().items()} == {
        "Ship it": ("done", 5),
        "write tests": ("open", 6),
        "Rest": ("open", 9),
    }


def test_unreadable_notes_are_named_with_the_cause_and_the_rest_still_works(world, steward):
    bad = {
        "gbk": ("今天".encode("gbk"), "not UTF-8"),
        "utf16": ("today".encode("utf-16-le"), "not UTF-8"),
        "large": ("a" * 2_000_001, "larger than 2 MB"),
        "long": ("a\n" * 100_001, "more than 100,000 lines"),
        "quotes": (">" * 100_000 + " a", "nested more than 40 deep"),
        "bullets": ("- " * 100_000 + "a", "nested more than 40 deep"),
        "stairs": ("".join("\t" * n + "- a\n" for n in range(50)), "nested more than 40 deep"),
    }
    for name, (content, _) in bad.items():
        world.write(f"{name}.md", content)
    world.write("2026-03-10.md", "- [ ] Write tests")
    problems = "\n".join(steward("status", "--json").json["problems"])
    assert [name for name, (_, cause) in bad.items() if f"{name}.md was not read: {cause}" not in problems] == []
    world.write("gbk.md", "- [ ] 今天")
    assert set(world.tasks()) == {"Write tests", "今天"}
    assert "gbk.md" not in steward("status", "--json").out


@pytest.mark.parametrize(
    "unit", ["[", "![[", "[a](", "`", "**a ", "(a::", "：", " ", "%%%%", "1%%", "<!--", "a;", "pwdis", "eyJ-", "sk-"]
)
def test_a_huge_line_of_marks_is_one_line(unit):
    """A pattern that backtracks would take minutes here."""
    for start in ("", "- [ ] "):
        lines = read_note(f"{start}x{unit * (60_000 // len(unit))}x\n\nThe end.", READING).lines
        assert [line.number for line in lines] == [1, 3]


@settings(max_examples=300)
@given(NOISE)
def test_any_text_gives_lines_in_order_that_exist(text):
    with suppress(Unreadable):
        lines = read_note(text, READING).lines
        numbers = [line.number for line in lines]
        assert numbers == sorted(set(numbers)) and all(0 < n <= text.count("\n") + 1 for n in numbers)
        assert all(task.text and "\n" not in task.text for line in lines for task in line.tasks)


@given(NOTES)
def test_properties_only_move_the_lines_down(text):
    def read(start):
        return [
            (line.number - start.count("\n"), line.text, line.tasks) for line in read_note(start + text, READING).lines
        ]

    assert read("---\na: b\n---\n") == read("---\na: b: c\nd: e\n---\n")


@given(NOTES.filter(lambda text: "# Notes" not in text))
def test_nothing_under_an_excluded_heading_is_read(text):
    assert kinds(f"# 密码\n{text}") == []


@given(NOTES.filter(lambda text: "```" not in text))
def test_nothing_in_a_fence_is_a_task(text):
    assert not any(line.tasks for line in read_note(f"```\n{text}\n```", READING).lines)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("**Read** ==this== `now`", "Read this now"),
        ("见 [[目录/笔记|别名]] 和 [文档](https://example.org/a_(b))", "见 别名 和 文档"),
        ("图![[a.png|300]]![](data:image/png;base64," + "A" * 5000 + ")", "图"),
        ("2**8 == 256 and a**b", "2**8 == 256 and a**b"),
    ],
    ids=range(4),
)
def test_markdown_is_reduced_to_its_words(text, words):
    assert plain(text) == words


def test_sentences_end_at_stops_but_not_at_abbreviations():
    assert sentences("他说：“好。”我同意。Use e.g. Redis. It works.") == [
        "他说：“好。”",
        "我同意。",
        "Use e.g. Redis.",
        "It works.",
    ]


def test_an_excluded_label_holds_until_prose_resumes():
    text = "**Passwords**\nbank hunter22\n\nemail hunter33\n\nThen I went for a walk."
    assert kinds(text) == [("text", "Then I went for a walk.")]


@pytest.mark.parametrize("title", ["密码学", "Password hashing"])
def test_a_subject_of_study_is_excluded_only_if_it_is_named_in_full(title):
    text = f"## {title}\nSalts defeat tables."
    assert kinds(text)[-1] == ("text", "Salts defeat tables.")
    assert not read_note(text, Reading(exclude_headings=(title,))).lines
