"""Our pages in the user's vault: nothing in them runs, and nothing the user does to them is lost."""

import re
import shutil

import frontmatter
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from assistant.cli.new_home import set_up
from assistant.errors import StewardError
from assistant.pages.page import links
from assistant.store.sources import InNote
from assistant.text.escaping import escape

DAY = "Steward/Daily/2026-03-10 summary.md"
CACHE, PARSER = "I decided to keep the cache in Redis.", "I think the parser needs a rewrite."


@pytest.fixture
def written(world):
    world.write("2026-03-10.md", f"{CACHE}\n\n{PARSER}\n")
    world.run()


def change_the_note(world, text="I decided to sleep more before exams."):
    world.write("2026-03-10.md", f"{world.read('2026-03-10.md')}\n{text}\n")
    world.run()


def line_with(world, words):
    return next(line for line in world.read(DAY).split("\n") if words in line) + "\n"


def test_properties_can_be_queried(world, written):
    properties = frontmatter.loads(world.read(DAY)).metadata
    assert (properties["type"], str(properties["start"]), properties["done"]) == ("steward-day", "2026-03-10", 0)


def test_added_text_and_properties_survive_every_rewrite_in_place(world, written):
    own = "\t- Only for sessions, though.\n\n```python\nif x:\n    y()\n```\n"
    world.edit(DAY, line_with(world, CACHE), line_with(world, CACHE) + own)
    world.edit(DAY, "done: 0\n", "done: 5\ntags:\n  - review\n")
    for text in ("I decided to sleep more before exams.", "I prefer mornings for hard problems."):
        change_the_note(world, text)
        assert text in world.read(DAY)
        assert line_with(world, CACHE) + own in world.read(DAY)
    properties = frontmatter.loads(world.read(DAY)).metadata
    assert (properties["tags"], properties["done"]) == (["review"], 5)


def test_text_that_the_user_takes_out_again_stays_out(world, written):
    world.write(DAY, world.read(DAY) + "\nA passing thought.\n")
    world.run()
    world.edit(DAY, "A passing thought.\n", "")
    change_the_note(world)
    assert "passing" not in world.read(DAY)


def test_a_changed_line_replaces_ours_and_reaches_the_model_as_a_correction(world, written, server, steward):
    world.edit(DAY, "in Redis.", "in Valkey.")
    world.run()
    sent = server.asked("condense")[0].last
    assert re.search(r"## my correction\n\[\d\] I decided to keep the cache in Valkey.$", sent)
    assert "Redis" not in sent + world.read(DAY)
    assert world.read(DAY).count("Valkey") == 1
    assert "my correction: I decided to keep the cache in Valkey." in steward("context").out


def test_a_deleted_point_stays_deleted_however_it_is_worded_later(world, written, server, steward):
    world.edit(DAY, line_with(world, PARSER), "")
    server.answer = "[1] decision: Redis holds the cache\n[2] plan: Rewrite the parser"
    change_the_note(world)
    world.run(rebuild=True)
    assert "Redis holds the cache" in world.read(DAY)
    assert "parser" not in world.read(DAY) + world.page("week") + steward("context").out


@pytest.mark.parametrize("left", [None, "", " \n"])
def test_a_missing_or_emptied_page_deletes_nothing(world, written, left):
    world.write(DAY, world.read(DAY) + "\nMy own words.\n")
    world.run()
    before = world.read(DAY)
    (world.vault / DAY).unlink() if left is None else world.write(DAY, left)
    world.run()
    assert world.read(DAY) == before


def test_a_linters_or_a_renames_changes_are_not_taken_for_the_users(world, written, steward):
    (world.vault / "old").mkdir()
    (world.vault / "2026-03-10.md").rename(world.vault / "old/2026-03-10.md")
    text = world.read(DAY).replace("[[2026-03-10|", "[[old/2026-03-10|").replace("\n- ", "\n\n* ")
    world.write(DAY, "\ufeff" + text.replace("type: steward-day", 'type: "steward-day"').replace("\n", "\r\n"))
    assert "Daily/2026-03-10 summary.md" not in world.run().written
    summary = steward("show", "yesterday", "--json").json
    assert (len(summary["points"]), summary["corrections"]) == (2, [])


def test_a_file_that_we_did_not_write_is_never_overwritten(world, steward):
    world.write(DAY, "My own summary.\n")
    world.write("2026-03-10.md", CACHE)
    assert DAY in steward("run").err
    assert world.read(DAY) == "My own summary.\n"
    (world.vault / DAY).unlink()
    world.run()
    assert CACHE in world.read(DAY)
    assert steward("status", "--json").json["problems"] == []


def test_a_restored_database_keeps_and_reports_a_page_it_does_not_know(world, written, steward, tmp_path):
    world.home.db.backup(tmp_path / "old.db")
    change_the_note(world)
    newer = world.read(DAY)
    world.home.db.close()
    shutil.copy(tmp_path / "old.db", world.folder / "steward.db")
    world.restart()
    change_the_note(world, "I prefer mornings for hard problems.")
    assert world.read(DAY) == newer
    assert any(DAY in problem for problem in steward("status", "--json").json["problems"])
    assert steward("show", "yesterday", "--json").json["corrections"] == []


def test_a_second_home_is_refused_until_it_takes_over_and_keeps_edited_pages(world, written, tmp_path):
    month = "Steward/Monthly/2026-03 summary.md"
    world.write(month, world.read(month) + "\nMine.\n")
    with pytest.raises(StewardError, match="--take-over"):
        set_up(tmp_path / "other", world.vault, {})
    set_up(tmp_path / "other", world.vault, {"language": "en", "timezone": "Asia/Shanghai"}, take_over=True)
    with pytest.raises(StewardError, match="another home"):
        world.run()
    world.folder = tmp_path / "other"
    world.restart()
    change_the_note(world)
    assert world.read(DAY).count(CACHE) == 1
    assert "sleep more" in world.read(DAY)
    assert world.read(month).endswith("Mine.\n")


def test_a_page_goes_with_its_note_unless_the_user_wrote_in_it(world, written):
    world.write("other.md", "# Only a heading")
    world.write(DAY, world.read(DAY) + "\nMine.\n")
    (world.vault / "2026-03-10.md").unlink()
    world.run()
    assert frontmatter.loads(world.read(DAY)).content == "Mine."
    assert not list(world.vault.glob("Steward/Weekly/*.md"))


def test_our_own_text_is_never_read_as_the_users(world, written, steward):
    world.write("Archive/2026-03-11.md", world.read(DAY))
    world.run()
    assert steward("show", "today", "--json").json["points"] == []


RISKY = [
    "<%",
    "<%*+ tp.x %>",
    "%%",
    "`",
    "$= dv.x",
    "```dataviewjs",
    "~~~",
    "![](https://a.example/b.png)",
    "![[x]]",
    "]]",
]
RISKY += [
    "<iframe src=x>",
    "<img",
    "&lt;%",
    "#tag",
    "k:: v",
    "- [ ] ",
    "[x] ",
    "1. ",
    "> ",
    "\n",
    "---",
    "\\",
    " ^id",
    " ",
]
RISKY += ["obsidian://new", "*", "__", "%", "<", ":", "中", "a", "\u2028", "\x1b", "|"]
hostile = st.lists(st.sampled_from(RISKY) | st.text(max_size=3), max_size=8).map("".join)
RUNS = re.compile(r"<%|%%|`|\$|::|\[\[|\]\]|(?<!\S)#\w|(?<!\S)\^\w|&#?\w+;|obsidian://")


@given(hostile)
def test_any_text_stays_one_bullet_of_plain_text(text):
    safe = escape(text)
    assert not RUNS.search(safe)
    blocks = MarkdownIt("commonmark").parse(f"- {safe} end")
    assert [token.type for token in blocks if token.nesting >= 0] == [
        "bullet_list_open",
        "list_item_open",
        "paragraph_open",
        "inline",
    ]
    assert {child.type for child in blocks[3].children} <= {"text", "em_open", "em_close"}


def test_no_path_or_heading_breaks_a_link(world):
    @given(hostile, hostile)
    def check(name, heading):
        link = links(world.home, [InNote(f"a{''.join(name.split())}.md", 1, heading)])
        assert re.fullmatch(r" \[\[[^\[\]|#]+(#[^\[\]|#^]+)?\|↗\]\]| \[↗\]\([\w%/.#~-]+\)", link)
        assert not re.search(r"<%|%%|`", link)

    check()


def test_hostile_text_from_notes_chats_and_the_model_runs_nowhere(world, server):
    text = "I decided <%* tp.run() %> needs `$= dv.pages()` #now due:: soon <iframe src=x> and ![[secret]]"
    world.write("2026-03-11.md", f"## A <%+ x %> ]] heading\n\n{text}\n\n- [ ] {text}\n")
    world.set(vault__transcripts=True)
    server.will("chat", f"- [ ] {text}\n```dataviewjs\nrun()\n```")
    world.say(text, f"- [x] {text}")
    world.later(days=1)
    world.run()
    for file in world.vault.glob("Steward/*/*.md"):
        page = re.sub(r"```mermaid.*```", "", file.read_text("utf-8"), flags=re.S)
        assert not re.search(r"<%|`|::|#now|<iframe|!\[|^\s*- \[.\]", page, re.M), file
    assert "tp.run" in world.page("yesterday")


def test_a_changed_line_keeps_its_heading_when_it_is_the_last_of_its_section(world):
    world.write("2026-03-10.md", "- [ ] Call Dana\n\nI think plan A is better than plan B.\n")
    world.run()
    world.edit(DAY, "plan A is better than plan B", "plan B is better")
    for box in ("[ ]", "[x]"):
        world.edit("2026-03-10.md", "[ ]", box)
        world.run()
        assert world.read(DAY).count("## Notes\n- I think plan B is better.") == world.read(DAY).count("## Notes") == 1
