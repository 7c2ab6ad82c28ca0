"""What must stay out of the database, the prompts and the pages, and where reads and writes may go."""

import pytest

from assistant.settings import Vault
from assistant.vault.exclusions import Exclusions
from assistant.vault.note import Reading, read_note

DAILY = "Diary/2026-03-10.md"
PRIVATE = "I decided to sell the zanzibar flat.\n- [x] Call the zanzibar agent\n- [ ] Sign the zanzibar deed\n"


def is_excluded(path, patterns):
    return bool(Exclusions(Vault(path="/notes/vault", exclude=patterns), {}).pattern_for(path))


def places_with(word, world, server, steward):
    """Runs and chats, then names every place that holds the word."""
    server.requests.clear()
    world.run()
    world.say("What did I decide about the flat yesterday?")
    pages = {path: text for path, (text, _) in world.files().items() if path.startswith("Steward/")}
    places = {
        "database": world.stored_bytes(),
        "prompts": "".join(request.text for request in server.requests).encode(),
        "search": steward("search", word, "--json").out.encode(),
        **pages,
    }
    return {name for name, content in places.items() if word.encode() in content}


EXCLUSIONS = {
    "folder": lambda world: world.set(vault__exclude=["Diary", "Private"]),
    "heading": lambda world: world.set(vault__exclude_headings=["money"]),
    "property": lambda world: world.write(DAILY, "---\nsteward: ignore\n---\n" + world.read(DAILY)),
    "renamed heading": lambda world: world.edit(DAILY, "## Money", "## Accounts"),
    "moved": lambda world: (world.vault / DAILY).rename(world.vault / "Private/2026-03-10.md"),
}


@pytest.fixture
def diary(world):
    world.set(vault__exclude=["Private"])
    world.write("Private/Other.md", "More on zanzibar.")
    world.write("2026-03-09.md", "I think the parser needs a rewrite.")
    world.write(DAILY, f"## Work\nI think the lexer is fine.\n\n## Money\n{PRIVATE}")
    return world


@pytest.mark.parametrize("how", ["folder", "heading", "property"])
def test_excluded_text_is_never_stored_sent_or_written(diary, server, steward, how):
    EXCLUSIONS[how](diary)
    assert places_with("zanzibar", diary, server, steward) == set()


@pytest.mark.parametrize("how", EXCLUSIONS)
def test_an_exclusion_set_afterwards_removes_every_trace(diary, server, steward, how):
    assert places_with("zanzibar", diary, server, steward) >= {"database", "prompts", "Steward/Today.md"}
    diary.later(hours=1)
    EXCLUSIONS[how](diary)
    assert places_with("zanzibar", diary, server, steward) == set()
    assert "parser needs a rewrite" in diary.page("2026-03-09")


def test_an_exclusion_holds_in_the_very_next_prompt_before_any_run(diary, server, steward):
    diary.run()
    EXCLUSIONS["heading"](diary)
    assert "zanzibar" not in steward("context", "What did I decide to sell, which flat?").out
    assert steward("search", "zanzibar", "--json").json == []


def test_a_finished_task_is_not_kept_from_a_section_excluded_afterwards(world):
    world.run()
    world.later(hours=1)
    world.write("Home.md", "The roof is fine.\n## Money\n- [x] Call the #city zanzibar agent\n")
    world.run()
    world.set(vault__exclude_headings=["money"])
    world.run()
    assert b"zanzibar" not in world.stored_bytes()


def test_a_decision_loses_an_excluded_tasks_words_and_holds_again_afterwards(diary, steward):
    assert steward("tasks", "done", "zanzibar deed").code == 0
    EXCLUSIONS["heading"](diary)
    diary.run()
    assert b"zanzibar" not in diary.stored_bytes()
    diary.set(vault__exclude_headings=[])
    assert diary.tasks()["Sign the zanzibar deed"].status == "done"


def test_text_deleted_from_a_note_leaves_the_index(diary, steward):
    diary.run()
    diary.edit(DAILY, PRIVATE, "")
    diary.run()
    assert steward("search", "zanzibar", "--json").json == []
    assert steward("search", "lexer", "--json").json != []


@pytest.mark.parametrize(
    "section",
    [
        "## 🔑 账号密码\nhidden\n### Bank\nhidden\n```\n# hidden\n```\n## Next",
        "## My Passwords\n| site | hidden |\n|---|---|\n# Next",
        "Passwords\n=========\nhidden\n\nhidden\n# Next",
        "三、密码\nhidden\n\n1、邮箱\nhidden\n四、感悟",
        "**密码**\n\n- hidden\n\n- hidden\n",
        "密码：\nhidden\n",
        "- 密码\n\t- hidden\n\n\t- hidden\n- more",
        "> [!warning]- Passwords\n> hidden\n",
        "> ## Passwords\n> hidden\n",
        'x = """\n## 密码\nhidden\n"""\n## Next',
    ],
)
def test_any_kind_of_heading_excludes_its_section_and_no_more(section):
    note = read_note(f"before\n\n{section}\nafter", Reading(exclude_headings=("密码", "password")))
    texts = [line.text for line in note.lines]
    assert (texts[0], texts[-1]) == ("before", "after")
    assert "hidden" not in "".join(texts)


@pytest.mark.parametrize(
    "properties",
    ["steward: ignore", 'Steward: "Ignore"', "steward:\n  - ignore", "a: b: c\nsteward: ignore", "steward：ignore"],
)
def test_the_property_holds_however_it_is_typed(properties):
    assert read_note(f"---\n{properties}\n---\nhidden", Reading()).lines == []


@pytest.mark.parametrize(
    ("pattern", "inside", "outside"),
    [
        ("Private", "Life/private/a.md", "Private matters/a.md"),
        ("Life/Health/", "Life/Health/2026/a.md", "Old/Life/Health/a.md"),
        ("Life\\Health", "Life/Health/a.md", "Life/a.md"),
        ("Life/Salary", "Life/Salary.md", "Life/Salary talk.md"),
        ("*.secret.md", "a/b.secret.md", "a/secret.md"),
        ("[私]", "[私]/a.md", "a.md"),
        ("Caf\u00e9", "Cafe\u0301/a.md", "Cafe/a.md"),
    ],
)
def test_an_excluded_path_is_a_folder_a_note_or_a_pattern(pattern, inside, outside):
    assert (is_excluded(inside, [pattern]), is_excluded(outside, [pattern])) == (True, False)


def test_a_key_in_a_note_is_masked_everywhere(world, server, steward):
    key = "sk-" + "zanzibar42" * 3
    world.write("2026-03-10.md", f"I decided to use {key} for the flat.\n- [ ] Rotate password: zanzibar\n")
    world.write(f"{key}.md", "The flat.")
    world.run()
    assert server.requests and not any("zanzibar" in request.text for request in server.requests)
    assert "I decided to use ••• for the flat." in world.page("yesterday")
    assert not any(b"zanzibar" in text for path, (text, _) in world.files().items() if path.startswith("Steward/"))


def test_a_dry_run_shows_what_a_run_then_sends_and_changes_nothing(world, server, steward):
    world.write(DAILY, "I think the lexer is fine, password: sesame\n\n## Passwords\nzanzibar\n")
    files = world.files()
    shown = [request["messages"] for request in steward("run", "--dry-run", "--json").json]
    assert (server.requests, world.files()) == ([], files)
    assert b"lexer" not in world.stored_bytes()
    world.run()
    assert shown and shown == [request.messages for request in server.requests]
    assert "zanzibar" not in str(shown) and "sesame" not in str(shown)


def test_what_is_not_a_note_is_skipped_with_its_reason(world, steward):
    reasons = {
        "9 模板/日记.md": "a template",
        "Forms/Day.md": "a template",
        "图 2026-03-02.excalidraw.md": "a drawing",
        "a (Conflicted copy phone 202603021200).md": "a sync-conflict copy",
        "a (Ann's conflicted copy 2026-03-02).md": "a sync-conflict copy",
        "a.sync-conflict-20260302-120000-ABCDEFG.md": "a sync-conflict copy",
        "a-NSConflict-ann-mac.md": "a sync-conflict copy",
        "conflict-files-obsidian-git.md": "a sync-conflict copy",
    }
    for path in (*reasons, ".trash/2026-03-02.md", "a/.stversions/a.md", "board.canvas"):
        world.write(path, "- [ ] Not a task")
    world.write("Sketch.md", "---\nexcalidraw-plugin: parsed\n---\n- [ ] Not a task")
    world.write(".obsidian/templates.json", '{"folder": "Forms"}')
    skipped = {row["path"]: row["reason"] for row in steward("status", "--json").json["skipped"]}
    assert skipped == reasons | {"Sketch.md": "a drawing"}
    assert world.tasks() == {}


@pytest.fixture
def outside(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/2026-03-09.md").write_text(PRIVATE)
    return tmp_path / "outside"


def test_no_link_leads_a_read_out_of_the_vault(world, server, steward, outside):
    world.write("Steward/Brain/Goals.md", "![[2026-03-09]]\n![[../../../outside/2026-03-09]]")
    for link in ("2026-03-09.md", "Steward/Brain/More.md"):
        (world.vault / link).symlink_to(outside / "2026-03-09.md")
    (world.vault / "Linked").symlink_to(outside)
    (world.vault / "Loop").symlink_to(world.vault)
    assert places_with("zanzibar", world, server, steward) == {"Steward/Brain/More.md"}
    assert {row["reason"] for row in steward("status", "--json").json["skipped"]} == {"a symbolic link"}


@pytest.mark.parametrize("link", ["Daily", "Daily/2026-03-10 summary.md", "Daily/.steward.partial"])
def test_no_link_leads_a_write_out_of_the_vault(world, steward, outside, link):
    world.write("2026-03-10.md", "I think the lexer is fine.")
    place = world.vault / "Steward" / link
    place.parent.mkdir(exist_ok=True)
    place.symlink_to(outside if link == "Daily" else outside / "2026-03-09.md")
    steward("run")
    assert {file.name: file.read_text() for file in outside.iterdir()} == {"2026-03-09.md": PRIVATE}


def test_a_vault_may_itself_be_reached_through_a_link(world, tmp_path):
    (tmp_path / "link").symlink_to(world.vault)
    world.set(vault__path=str(tmp_path / "link"))
    world.write("2026-03-10.md", "I think the lexer is fine.")
    world.run()
    assert "lexer" in world.page("yesterday")
