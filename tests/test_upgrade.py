"""A home made by each released schema opens whole, keeps its task ids and pays for no summary again."""

import json
import shutil
from pathlib import Path

import pytest

from assistant.text.masking import mask
from tests.fixtures.make_home import NOW
from tests.test_database import schema

RELEASED = sorted(Path(__file__).with_name("fixtures").glob("schema-*"))


@pytest.fixture(params=RELEASED, ids=lambda folder: folder.name)
def shown(request, world, server):
    """Puts the released home in the world's place. Returns what its commands printed."""
    fresh = schema(world.home.db.path)
    world.home.db.close()
    for name, place in (("home", world.folder), ("vault", world.vault)):
        shutil.rmtree(place)
        shutil.copytree(request.param / name, place)
    world.at(NOW)
    world.set(vault__path=str(world.vault), chat__base_url=server.url)
    assert schema(world.home.db.path) == fresh
    return json.loads((request.param / "shown.json").read_text("utf-8"))


def assert_holds(now, then):
    """A later release may add keys, and mask more."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key])
    elif isinstance(then, list):
        assert len(now) == len(then), (now, then)
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == (mask(then) if isinstance(then, str) else then)


def test_the_commands_print_what_they_did(shown, steward):
    assert steward("run").code == 0
    assert [json.loads(line) for line in steward("export").out.splitlines()] == shown.pop("export")
    for command, printed in shown.items():
        if command.startswith("show 2026-03-09"):
            # The release listed an untouched box of another note as the day's unfinished work.
            printed["open"] = [task for task in printed["open"] if task["text"] != "买砂纸"]
        now = steward(*command.split()).json
        if command.startswith("tasks"):
            # The release did not read the Brain's goals as tasks.
            now = [task for task in now if not task["goal"]]
        assert_holds(now, printed)


def test_no_summary_is_paid_for_again(shown, world, server):
    world.run()
    assert server.requests == []
    assert all("generator: summariser" in world.page(name) for name in ("2026-03-09", "2026-03-10", "week"))


def test_old_pages_get_the_better_reading(shown, world):
    world.run()
    assert "写了笔记：工具棚（" in world.page("2026-03-09")


def test_the_users_edits_to_a_page_stand(shown, world):
    (world.vault / "Steward/Daily/2026-03-09 summary.md").unlink()
    world.run()
    assert "其实第三章只是粗读。" in world.page("2026-03-09")
    assert "早上写代码" not in world.page("2026-03-09")
    assert "复习 [[工具棚]] #家务" in world.read("Steward/Today.md")


def test_notes_and_chats_are_still_found(shown, steward):
    for word in ("木蜡油", "细节"):
        assert any(word in hit["text"] for hit in steward("search", word, "--json").json)


def test_secrets_that_the_release_missed_leave_pages_prompts_and_search(shown, world, server, steward):
    secrets = ("Hq72mmxa", "Vk31ttob", "haitang", "greenmoss77")
    world.run()
    world.say("NAS mysql 密码是什么？")
    pages = b"".join(text for path, (text, _) in world.files().items() if path.startswith("Steward/")).decode()
    for secret in secrets:
        assert secret not in pages
        assert secret not in server.requests[0].text
        assert steward("search", secret, "--json").json == []
