"""The model reads, searches and lists, and sees nothing that is kept from it."""

import pytest

from assistant.actions.reading import read
from assistant.errors import StewardError
from assistant.model.messages import prompt_tokens
from tests.server import call, calling
from tests.talk import whole

NOTE = """---
aliases: [InnoDB 锁]
---
# 索引
回表是因为二级索引只存主键。

```sql
SELECT 1;
```
## 密码
root greenmoss77
## 锁
间隙锁还没弄懂。测试库的密码是 Qw83zzpl
"""


@pytest.fixture
def notes(world, tmp_path):
    world.write("学习/MySQL 索引与锁.md", NOTE)
    world.write("C# basics.md", "Structs are copied.\n")
    world.write("Private/Pay.md", "I earn 4100.\n")
    world.write("Hidden.md", "---\nsteward: ignore\n---\nI earn 4100.\n")
    (tmp_path / "Outside.md").write_text("I earn 4100.")
    (world.vault / "Link.md").symlink_to(tmp_path / "Outside.md")
    world.set(vault__exclude=["Private"])


def opened(world, name, **arguments):
    return world.do(read, name=name, **arguments)


def test_a_note_is_read_for_one_turn_and_the_terminal_says_so(world, server, steward, notes):
    world.set(memory__recall_tokens=0)
    server.will("chat", calling(call("read", name="《MySQL 索引与锁》")), "是间隙锁。")
    result = steward("ask", "看看我的《MySQL 索引与锁》，哪里没弄懂？")
    assert (result.out, result.err) == ("是间隙锁。\n", "… Reading: 《MySQL 索引与锁》\n")
    first, second = server.asked("chat")
    assert second.messages[:-2] == first.messages
    assert "只存主键。\n\n```sql\nSELECT 1;\n```" in second.last and "间隙锁还没弄懂" in second.last
    assert "greenmoss77" not in second.text and "Qw83zzpl" not in second.text
    assert "回表" not in whole(world) + steward("export").out


def test_the_ways_to_name_a_note(world, notes):
    for name in ("学习/MySQL 索引与锁.md", "mysql 索引與鎖", "[[MySQL 索引与锁|那篇]]", "MySQL索引与锁", "innodb 锁"):
        assert opened(world, name).as_json()["name"] == "学习/MySQL 索引与锁.md"
    assert opened(world, "MySQL 索引与锁#锁").as_json()["text"].startswith("## 锁\n间隙锁")
    assert opened(world, "C# basics").as_json()["text"] == "Structs are copied."
    with pytest.raises(StewardError, match="Similar names: 学习/MySQL 索引与锁"):
        opened(world, "MySQL 笔记")
    world.write("Old/C# basics.md", "Older.\n")
    world.write("Old/MySQL 索引与锁.md", "Older.\n")
    assert opened(world, "C# basics").as_json()["text"] == "Structs are copied."
    with pytest.raises(StewardError, match="Several notes"):
        opened(world, "MySQL 索引与锁")


def test_what_is_excluded_or_outside_is_not_found(world, notes, tmp_path):
    names = [
        "Pay",
        "Private/Pay.md",
        "Hidden",
        "Link",
        "../Outside.md",
        str(tmp_path / "Outside.md"),
        "../home/config.toml",
    ]
    for name in [*names, "MySQL 索引与锁#密码", "Steward/Today.md", "", "\0"]:
        with pytest.raises(StewardError, match="not found") as refusal:
            opened(world, name)
        assert "Similar" not in str(refusal.value) and "密码" not in str(refusal.value)


def test_a_long_note_comes_whole_in_parts(world):
    lines = [f"Line {n} of the long note." for n in range(900)]
    world.write("Long.md", "\n".join(lines))
    count = opened(world, "Long").as_json()["parts"]
    parts = [opened(world, "Long", part=n + 1).as_json()["text"] for n in range(count)]
    assert count > 1 and "\n".join(parts).splitlines() == lines
    with pytest.raises(StewardError, match=f"only {count} parts"):
        opened(world, "Long", part=count + 1)


def test_a_summary_is_read_without_the_users_excluded_section(world):
    world.write("Diary/2026.03.10.md", "- [x] Oil the gate\n")
    world.run()
    page = "Steward/Daily/2026-03-10 summary.md"
    world.write(page, world.read(page) + "\nIt still creaks.\n\n## Passwords\nshed bluefern\n")
    text = opened(world, "yesterday").text
    assert all(words in text for words in ("Oil the gate", "still creaks", "Diary/2026.03.10.md"))
    assert "bluefern" not in text
    assert "Oil the gate" in opened(world, "2026-W11").text


def test_a_second_search_uses_what_the_first_found(world, server):
    world.write("2025-11-02.md", "我的导师在带青鸟项目。\n")
    world.write("项目/存储.md", "青鸟最后选了 TiDB。\n")
    server.will("chat", calling(call("search", query="导师 项目")), calling(call("search", query="青鸟")), "TiDB。")
    assert world.say("我导师的那个项目用的什么数据库？").text == "TiDB。"
    first, second = server.asked("chat")[2].results
    assert "(2025-11-02 2025-11-02) 我的导师在带青鸟项目。" in first and "什么数据库" not in first
    assert "项目/存储) 青鸟最后选了 TiDB。" in second


def test_results_never_take_the_prompt_past_its_budget(world, server):
    world.set(memory__context_tokens=3000)
    world.write("Long.md", "很长的一行笔记。\n" * 900)
    world.say(*["一段很长的话。" * 40] * 4)
    server.will("chat", *(calling(*(call("read", name="Long", part=n + m) for m in (1, 2))) for n in range(4)), "Read.")
    assert world.say("Read all of it").text == "Read."
    last = server.asked("chat")[-1]
    assert max(prompt_tokens(r.messages, r.body["tools"]) for r in server.asked("chat")) <= 3000
    assert "Read all of it" in last.text and "很长的一行" in last.last


def test_the_lists_of_tasks(world, server):
    world.write("2026-03-10.md", "- [x] Oil the gate\n- [ ] Pay the rent 📅 2026-03-20\n- [ ] Sweep the yard\n")
    server.will("chat", calling(*(call("list_tasks", which=which) for which in ("open", "done", "upcoming"))), "There.")
    world.say("List them")
    listed = [[name in result for name in ("gate", "rent", "yard")] for result in server.asked("chat")[1].results]
    assert listed == [[False, True, True], [True, False, False], [False, True, False]]
