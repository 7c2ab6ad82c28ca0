"""Notes that are saved from a chat."""

import shutil

import pytest

from assistant.actions.request import Request
from assistant.actions.saved_notes import save_note
from assistant.errors import StewardError
from assistant.text.escaping_markdown import escape_markdown
from tests.server import call, calling

PATH = "Steward/Notes/间隙锁.md"
TEXT = "## 结论\n我觉得间隙锁是为了防幻读。\n\n- [ ] 再读一遍手册"


def save(world, title="间隙锁", text=TEXT):
    return world.do(save_note, title=title, text=text).as_json()["path"]


def test_a_saved_note_is_linked_and_searched_but_is_no_days_work(world, server, steward):
    server.will("chat", calling(call("save_note", title="间隙锁", text=TEXT), text="存好了。"))
    assert world.say("把刚才的结论存成笔记").notices == ["Saved: [[Steward/Notes/间隙锁]]"]
    assert "## 结论\n我觉得间隙锁是为了防幻读。" in world.read(PATH)
    assert steward("search", "幻读", "--json").json[0]["sources"][0]["path"] == PATH
    world.edit(PATH, "［ ］", "[ ]")
    (world.vault / PATH).rename(world.vault / "Moved.md")
    world.later(days=1)
    world.run()
    assert "幻读" not in world.page("2026-03-11") + "".join(request.text for request in server.asked("condense"))
    assert world.tasks() == {}


def test_undo_removes_a_note_only_if_it_is_unedited(world, steward):
    save(world)
    steward("undo")
    assert not (world.vault / PATH).exists()
    save(world)
    world.edit(PATH, "结论", "我的结论")
    assert "so it stays" in steward("undo").out
    assert "我的结论" in world.read(PATH)


def test_a_title_that_is_taken_or_unsafe_is_altered(world):
    titles = ["Locks", "LOCKS", "../../.obsidian/a:b?", "con", "", "x.sync-conflict-1", "长" * 300, "<% a %>[[b]]#c"]
    names = [save(world, title).removeprefix("Steward/Notes/")[:-3] for title in titles]
    untitled = ["Note 2026-03-11", "Note 2026-03-11 2", "Note 2026-03-11 3"]
    assert names == ["Locks", "LOCKS 2", "obsidian a b", *untitled, "长" * 60, "a b c"]
    assert len(list((world.vault / "Steward/Notes").iterdir())) == len(titles)


def test_a_note_whose_receipt_was_stored_is_written_after_a_kill(world):
    save_note(Request(world.home), {"title": "间隙锁", "text": TEXT})
    assert not (world.vault / PATH).exists()
    world.restart()
    world.run()
    assert "防幻读" in world.read(PATH)


def test_it_is_refused_where_it_cannot_be_written(world, tmp_path):
    (world.vault / "Steward/Notes").symlink_to(tmp_path)
    with pytest.raises(StewardError, match="symbolic link"):
        save(world)
    shutil.rmtree(world.vault)
    with pytest.raises(StewardError, match="not there"):
        save(world)
    assert not list(tmp_path.glob("*.md"))


@pytest.mark.parametrize(
    ("text", "risky"),
    [
        ("```js\n<%* app.vault.delete() %>\n```", "<%"),
        ("&lt;%+ tp.date %>", "&lt;"),
        ("```dataviewjs\ndv.pages()\n```", "dataviewjs"),
        ("> - ~~~ tasks\n>   not done\n>   ~~~", "tasks"),
        ("```\n\n$= dv.current()\n```", "$="),
        ("Text\n\n    = this.file", "= this"),
        ("See `$= dv.x` and `` = this.y``", "="),
        ('<iframe src="https://x.example">', "<iframe"),
        ("`a\n` <img src=x> `", "`a"),
        ("| `a | <img src=x>` |", "<img"),
        ("\\` <img src=x> `", "<img"),
        ("$$\n```\n$$\n<img src=x>", "$$\n`"),
        ("![](https://x.example/p.png) ![[Private]]", "!["),
        ("[go](obsidian://new?name=x) [b](obsidian:new)", "obsidian:"),
        ("> 1. [ ] Buy a book", "[ ]"),
        ("#inbox (#work)", "#"),
        ("rating:: 5", "::"),
        ("%% hides the rest", "%%"),
        ("export DB_PASS=Qw83zzpl", "Qw83zzpl"),
    ],
)
def test_nothing_in_it_runs_loads_or_counts(text, risky):
    assert risky not in escape_markdown(text)


def test_ordinary_markdown_is_kept():
    text = (
        "# Locks\n\n- **Gap** locks, in C#, see [[MySQL#Locks]] and [the manual](https://x.example/a#b)\n"
        "1. `List<int>` where a < b and $O(n^2)$\n\n| a | b |\n|---|---|\n\n$$\nx = 1\n$$\n\n"
        "```cpp\n#include <vector>\nstd::vector<int> a = b[0]; // - [ ] x\n```\n\n==Done== here."
    )
    assert escape_markdown(text) == text
