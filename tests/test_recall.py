import json
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.memory.recall import recall
from assistant.sync.catch_up import catch_up
from assistant.text.dates import find_dates
from assistant.text.tokens import tokens

CHATS = [
    ("2026-01-20", "我养了一只猫，名字叫汤圆"),
    ("2026-02-03", "Redis缓存的过期时间设成了十分钟"),
    ("2026-02-10", "I bought a second monitor for the desk"),
    ("2026-02-17", "C++ templates are giving me a headache"),
    ("2026-02-18", "C has no generics at all"),
    ("2026-03-04", "动态规划的背包问题终于想通了"),
    ("2026-03-06", "晚上去河边跑了五公里"),
]


@pytest.fixture
def search(world, steward, tmp_path):
    rows = [
        {"id": "m1", "conversation": f"c{n}", "role": "user", "content": text, "time": f"{day}T20:00:00+08:00"}
        for n, (day, text) in enumerate(CHATS)
    ]
    (tmp_path / "chats.jsonl").write_text("\n".join(map(json.dumps, rows)))
    steward("import", tmp_path / "chats.jsonl")
    world.write("读书.md", "# 读书\n\n前言可以跳过。\n\n## 第二部分\n\n装饰器其实就是一个返回函数的函数。\n")
    return lambda *words: steward("search", "--json", *words).json


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("猫", 0),
        ("我的猫叫什么", 0),
        ("缓存", 1),
        ("redis", 1),
        ("Ｒｅｄｉｓ缓存", 1),
        ("What did I buy?", 2),
        ("monitors", 2),
        ("C++", 3),
        ("上周三我在干什么", 5),
        ("3月6号", 6),
        ("what happened in January?", 0),
    ],
)
def test_the_best_hit_is_the_message_asked_about(search, query, expected):
    day, text = CHATS[expected]
    assert search(query)[0] == {
        "text": text,
        "day": day,
        "sources": [{"conversation": f"c{expected}", "message": "m1"}],
    }


def test_a_note_is_found_at_its_line_even_after_it_moves(world, search):
    assert search("装饰器")[0]["sources"] == [{"path": "读书.md", "line": 7}]
    world.write("书/读书.md", "新的一行。\n" + world.read("读书.md"))
    (world.vault / "读书.md").unlink()
    assert search("装饰器")[0]["sources"] == [{"path": "书/读书.md", "line": 8}]


def test_what_is_nowhere_finds_nothing(search):
    assert search("kubernetes 量子") == []


def test_a_reply_is_found_through_its_question(world, server):
    server.will("chat", "Try the one by Okasaki.")
    world.say("Which book covers persistent queues?")
    assert "Try the one by Okasaki." in [hit.text for hit in recall(world.home, "persistent queues", 500)]


def test_a_long_passage_is_cut_around_the_match_and_to_the_budget(world):
    world.write("long.md", "Filler words go on. " * 300 + "The zeppelin landed. " + "More filler follows. " * 300)
    catch_up(world.home)
    hits = recall(world.home, "zeppelin", 60)
    assert "zeppelin" in hits[0].text
    assert sum(tokens(hit.text) for hit in hits) <= 60


def test_a_models_point_is_found_until_the_user_deletes_it(world, server):
    world.write("2026-03-10.md", "The cache moves to Redis because workers must share it.\n")
    server.will("condense", "[1] decision: Centralise the cache in Redis")
    world.run()
    assert recall(world.home, "centralise", 500)[0].places[0].path == "2026-03-10.md"
    world.edit(
        "Steward/Daily/2026-03-10 summary.md", "- **Decided**: Centralise the cache in Redis [[2026-03-10|↗]]\n", ""
    )
    catch_up(world.home)
    assert recall(world.home, "centralise", 500) == []


def test_no_query_can_cause_an_error(world, search):
    catch_up(world.home)
    syntax = [
        '"',
        "*",
        "AND",
        "NEAR(",
        "a-b",
        "a:b",
        "^",
        "\0",
        "\ud800",
        "9999-12-31",
        "0001-01-01",
        "13月40日",
        "猫",
        " ",
    ]

    @given(st.lists(st.sampled_from(syntax) | st.text(max_size=5), max_size=6).map("".join))
    def check(query):
        assert sum(tokens(hit.text) for hit in recall(world.home, query, 50)) <= 50

    check()


@pytest.mark.parametrize(
    ("text", "ahead", "start", "end"),
    [
        ("上周三", False, "2026-03-04", "2026-03-04"),
        ("周五", False, "2026-03-06", "2026-03-06"),
        ("挪到周五", True, "2026-03-13", "2026-03-13"),
        ("下周一", True, "2026-03-16", "2026-03-16"),
        ("上个月", False, "2026-02-01", "2026-02-28"),
        ("去年十二月", False, "2025-12-01", "2025-12-31"),
        ("三天前", False, "2026-03-08", "2026-03-08"),
        ("in March", False, "2026-03-01", "2026-03-31"),
        ("in June", False, "2025-06-01", "2025-06-30"),
        ("last Monday", False, "2026-03-09", "2026-03-09"),
        ("on 7 May, 2023", False, "2023-05-07", "2023-05-07"),
        ("the day after tomorrow", True, "2026-03-13", "2026-03-13"),
    ],
)
def test_dates_are_read_as_people_say_them(text, ahead, start, end):
    assert find_dates(text, date(2026, 3, 11), ahead=ahead)[0] == [(date.fromisoformat(start), date.fromisoformat(end))]


def test_one_word_finds_only_what_holds_it_even_deep_in_a_paste(world, server, steward):
    world.say("How is the weather?", "A plain log line. " * 2000 + "I chose Quokka. " + "Another line. " * 2000)
    for query in ("Quokka", "why Quokka?"):
        hits = steward("search", query, "--budget", 60, "--json").json
        assert "Quokka" in hits[0]["text"]
    assert len(steward("search", "Quokka", "--json").json) == 1
