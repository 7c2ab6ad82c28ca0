"""An exclusion holds from the moment it is saved, in every process and wherever the notes move."""

from contextlib import closing

import pytest

from assistant.chat.turn import Chat
from assistant.cli import config_file
from assistant.errors import StewardError
from assistant.sync.problems import problems
from tests.server import faithful
from tests.talk import finding, whole
from tests.test_privacy import is_excluded, places_with

QUESTION = "What did I decide to sell, which flat?"


def save_settings(world, **values):
    """As an editor would, with no restart."""
    values = {f"vault.{name}": value for name, value in values.items()}
    config_file.save(world.home.config, config_file.with_values(world.home.config.read_text("utf-8"), values))


@pytest.fixture
def diary(world, server):
    server.answer = finding([("zanzibar flat", "fact: me | flat | zanzibar")])
    world.write(
        "Life/Private/2026-03-10.md", "## Money\nI decided to sell the zanzibar flat.\n- [ ] Sign zanzibar deed\n"
    )
    world.write("Life/Hobbies.md", "Kites.\n")
    world.write("2026-03-09.md", "I think the parser needs a rewrite.")
    return world


@pytest.mark.parametrize("unmounted", [False, True])
@pytest.mark.parametrize("setting", [{"exclude": ["Private"]}, {"exclude_headings": ["money"]}])
def test_an_open_chat_takes_it_up(diary, server, tmp_path, setting, unmounted):
    diary.run()
    with closing(Chat(diary.home)) as chat:
        list(chat.send(QUESTION))
        chat.upkeep.wait()
        assert "zanzibar" in server.asked("chat")[0].text
        server.requests.clear()
        if unmounted:
            diary.vault.rename(tmp_path / "disk")
        save_settings(diary, **setting)
        list(chat.send(QUESTION))
    assert "parser" in server.asked("chat")[0].text
    assert not any("zanzibar" in request.text for request in server.requests)


@pytest.mark.parametrize("how", ["setting", "property"])
def test_a_run_under_way_takes_it_up(diary, server, how):
    def exclude_meanwhile(request):
        if how == "setting":
            save_settings(diary, exclude=["Private"])
        else:
            diary.edit("Life/Private/2026-03-10.md", "## Money", "---\nsteward: ignore\n---\n## Money")
        return faithful(request)

    server.will("condense", exclude_meanwhile)
    diary.run()
    assert not any("zanzibar" in request.text for request in server.requests)
    assert not any(b"zanzibar" in text for path, (text, _) in diary.files().items() if path.startswith("Steward/"))
    assert "generator: summariser" in diary.page("2026-03-09")


@pytest.mark.parametrize("slip", ['exclude = ["Private]', 'exlude = ["Private"]'])
def test_nothing_is_sent_while_a_slip_in_the_settings_may_be_an_exclusion(diary, server, slip):
    diary.home.config.write_text(
        diary.home.config.read_text("utf-8").replace("[vault]\n", f"[vault]\n{slip}\n"), "utf-8"
    )
    assert diary.run().pending
    with pytest.raises(StewardError, match="unclear what is excluded"):
        diary.say(QUESTION)
    assert server.requests == []


@pytest.fixture
def excluded(diary):
    diary.set(vault__exclude=["Life/Private"])
    diary.run()
    assert problems(diary.home) == []
    return diary


MOVES = {
    "the folder": ("Life/Private", "Life/Personal", "Life/Personal/"),
    "its parent": ("Life", "Leben", "Leben/Private/"),
    "file by file": ("Life/Private/2026-03-10.md", "Life/Personal/2026-03-10.md", "Life/Personal/"),
}


@pytest.mark.parametrize("move", MOVES)
def test_a_renamed_folder_stays_out_and_status_says_why(excluded, server, steward, move):
    old, new, held = MOVES[move]
    (excluded.vault / new).parent.mkdir(exist_ok=True)
    (excluded.vault / old).rename(excluded.vault / new)
    excluded.write(f"{held}New.md", "I think zanzibar is far.\n")
    assert places_with("zanzibar", excluded, server, steward) == set()
    (problem,) = steward("status", "--json").json["problems"]
    assert held in problem and "Life/Private" in problem
    assert steward("search", "kites", "--json").json
    excluded.set(vault__exclude=["Life/Private", f"!{held}"])
    assert steward("search", "zanzibar", "--json").json


def test_it_stays_out_when_it_is_away_in_between_edited_and_renamed_again(excluded, server, steward, tmp_path):
    (excluded.vault / "Life/Private").rename(tmp_path / "away")
    excluded.run()
    (tmp_path / "away").rename(excluded.vault / "Mine")
    excluded.edit("Mine/2026-03-10.md", "sell", "let")
    excluded.run()
    (excluded.vault / "Mine").rename(excluded.vault / "Mine alone")
    assert places_with("zanzibar", excluded, server, steward) == set()


def test_a_note_moved_out_among_notes_that_are_read_is_read(excluded, steward):
    (excluded.vault / "Life/Private/2026-03-10.md").rename(excluded.vault / "Life/2026-03-10.md")
    assert steward("search", "zanzibar", "--json").json


def test_a_pattern_that_matches_nothing_is_named(diary, steward):
    diary.set(vault__exclude=["Privat"])
    assert '"Privat" in vault.exclude matches nothing' in steward("run").err


@pytest.mark.parametrize(
    ("pattern", "inside", "outside"),
    [
        ("/notes/vault/Life/Health", "Life/Health/a.md", "Life/a.md"),
        (" Private/ ", "Private/a.md", "a.md"),
        ("Work/**/pay.md", "Work/pay.md", "pay.md"),
        ("Work/**/pay", "Work/2026/q1/pay.md", "Work/payday.md"),
        ("Work/*.md", "Work/Clients/a.md", "Home/a.md"),
        ("!Inbox", "!Inbox/a.md", "Inbox/a.md"),
        ("#old", "#old/a.md", "old/a.md"),
        ("\\[draft\\]*", "[draft] a.md", "b.md"),
        ("[z-a", "[z-a/b.md", "z.md"),
    ],
)
def test_patterns(pattern, inside, outside):
    assert (is_excluded(inside, [pattern]), is_excluded(outside, [pattern])) == (True, False)


def test_one_pattern_never_lets_in_what_another_keeps_out():
    assert is_excluded("Work/Open.md", ["Work/*", "!Work/Open.md"])


@pytest.mark.parametrize("heading", ["密碼", "帳號", "賬號", "帳戶", "金鑰", "密鑰"])
def test_traditional_headings_are_excluded_by_default(world, steward, heading):
    world.write("2026-03-10.md", f"## 我的{heading}\n路由器 zanzibar\n## 密碼學\n橢圓曲線 elliptic\n")
    assert [bool(steward("search", word, "--json").json) for word in ("zanzibar", "elliptic")] == [False, True]


@pytest.mark.parametrize("page", ["Daily/2026-03-09 summary.md", "Facts.md", "Today.md"])
def test_an_excluded_section_typed_into_our_page_is_kept_and_never_sent(world, server, steward, page):
    world.write("2026-03-09.md", "I think the parser needs a rewrite.\n- [ ] Write the parser\n")
    steward("remember", "me | editor | Helix")
    world.run()
    typed = "\n## Passwords\n- bank zanzibar\n- [ ] router zanzibar\n\n## Mine\nA remark on lexers.\n"
    world.write(f"Steward/{page}", world.read(f"Steward/{page}") + typed)
    steward("tasks", "done", "Write the parser")
    steward("remember", "me | shell | fish")
    assert places_with("zanzibar", world, server, steward) == {"database", f"Steward/{page}"}
    assert typed in world.read(f"Steward/{page}")
    assert ("A remark on lexers" in whole(world)) == page.startswith("Daily")
