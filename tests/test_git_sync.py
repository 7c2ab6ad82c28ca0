"""A vault on a server, a clone on a laptop, and a bare remote between them."""

import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from assistant.errors import StewardError
from assistant.sync.problems import problems

TODAY = "Steward/Today.md"
NOTE = "I think the ORM hides too much detail.\n\n- [ ] Write the parser\n- [ ] Read chapter 3\n"


def git(folder, *arguments):
    command = ["git", "-C", folder, "-c", "user.name=User", "-c", "user.email=user@example.org", *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()


@dataclass
class Laptop:
    vault: Path

    def read(self, path):
        git(self.vault, "pull", "--no-rebase")
        return (self.vault / path).read_text("utf-8")

    def push(self, files):
        git(self.vault, "pull", "--no-rebase")
        for path, text in files.items():
            (self.vault / path).unlink() if text is None else (self.vault / path).write_text(text, "utf-8")
        git(self.vault, "add", "--all")
        git(self.vault, "commit", "-m", "Notes")
        git(self.vault, "push")


def share(world, top):
    remote, clone = world.folder.parent / "remote.git", world.folder.parent / "laptop"
    world.write("2026-03-10.md", NOTE)
    world.write("Steward/Brain/Goals.md", "Ship the parser.\n")
    git(top, "init", "--bare", "-b", "main", remote)
    git(top, "init", "-b", "main")
    git(top, "add", world.vault)
    git(top, "commit", "-m", "Begin")
    git(top, "remote", "add", "origin", remote)
    git(top, "push", "-u", "origin", "main")
    git(top, "clone", remote, clone)
    world.set(vault__git=True)
    world.run()
    return Laptop(clone / world.vault.relative_to(top))


@pytest.fixture
def laptop(world):
    return share(world, world.vault)


def hook(repository, name, script):
    file = repository / "hooks" / name
    file.write_text(f"#!/bin/sh\n{script}\n")
    file.chmod(0o700)
    return file


def assert_in_step(world):
    assert git(world.vault, "status", "--porcelain", ".") == ""
    assert git(world.vault, "rev-parse", "HEAD") == git(world.folder.parent / "remote.git", "rev-parse", "main")
    assert not (world.vault / ".git/MERGE_HEAD").exists()


def test_pushed_notes_are_summarised_and_only_our_folder_goes_back(world, laptop):
    laptop.push({"2026-03-09.md": "I decided to keep the cache in Redis.\n"})
    world.write("Draft.md", "Not committed.\n")
    world.write("Staged.md", "Not committed either.\n")
    world.write("Steward/Monthly/.left.partial", "Left by a crash.")
    git(world.vault, "add", "Staged.md")
    world.run()
    assert "cache in Redis" in laptop.read("Steward/Daily/2026-03-09 summary.md")
    ours = git(laptop.vault, "log", "--author=Learning Steward", "--name-only", "--format=").splitlines()
    assert all(path.startswith("Steward/") and not path.endswith(".partial") for path in ours if path)
    assert problems(world.home) == []


def test_with_nothing_new_there_is_no_commit(world, laptop):
    head = git(world.vault, "rev-parse", "HEAD")
    world.run()
    assert git(world.vault, "rev-parse", "HEAD") == head
    assert_in_step(world)


def tick_while_the_server_rewrites(world, laptop, steward):
    ticked = laptop.read(TODAY).replace("[ ] Write the parser", "[x] Write the parser")
    laptop.push({TODAY: ticked + "\nMy own remark.\n", "2026-03-09.md": "I decided to keep the cache in Redis.\n"})
    steward("tasks", "done", "Read chapter 3")
    assert "[x] Read chapter 3" in world.read(TODAY)


def assert_both_ticks_count(world, laptop):
    assert {task.status for task in world.tasks().values()} == {"done"}
    page = laptop.read(TODAY)
    assert all(text in page for text in ("[x] Write the parser", "[x] Read chapter 3", "My own remark."))
    assert "<<<<" not in page
    assert "cache in Redis" in world.page("2026-03-09")
    assert_in_step(world)


def test_a_tick_on_the_laptop_survives_the_servers_rewrite(world, laptop, steward):
    tick_while_the_server_rewrites(world, laptop, steward)
    world.run()
    assert_both_ticks_count(world, laptop)
    assert "Today.md changed on both sides" in steward("status").out


def test_the_vault_may_be_a_folder_of_the_repository(world, steward, tmp_path):
    laptop = share(world, tmp_path)
    tick_while_the_server_rewrites(world, laptop, steward)
    world.run()
    assert_both_ticks_count(world, laptop)


def test_a_page_deleted_on_the_laptop_and_rewritten_here_comes_back(world, laptop, steward):
    laptop.push({TODAY: None})
    steward("tasks", "done", "Read chapter 3")
    world.run()
    assert "[x] Read chapter 3" in laptop.read(TODAY)


def test_a_rejected_push_shows_in_status_and_goes_through_later(world, laptop, steward, tmp_path):
    laptop.push({"2026-03-09.md": "I decided to keep the cache in Redis.\n"})
    refusal = hook(tmp_path / "remote.git", "pre-receive", "exit 1")
    world.run()
    (problem,) = steward("status", "--json").json["problems"]
    assert "not pushed" in problem and "rejected" in problem
    refusal.unlink()
    laptop.push({"Other.md": "More.\n"})
    world.run()
    assert "cache in Redis" in laptop.read("Steward/Daily/2026-03-09 summary.md")
    assert problems(world.home) == []
    assert_in_step(world)


@pytest.mark.parametrize(
    ("path", "committed"), [("2026-03-10.md", True), ("2026-03-10.md", False), ("Steward/Brain/Goals.md", False)]
)
def test_a_users_note_changed_on_both_sides_is_left_for_the_user(world, laptop, path, committed):
    laptop.push({path: "Written on the laptop.\n"})
    world.write(path, "Written on the server.\n")
    if committed:
        git(world.vault, "commit", "-am", "By hand")
    world.run()
    assert (world.read(path), laptop.read(path)) == ("Written on the server.\n", "Written on the laptop.\n")
    assert any("not pulled" in problem and path in problem for problem in problems(world.home))
    assert not (world.vault / ".git/MERGE_HEAD").exists()


def test_a_merge_that_the_user_began_is_not_touched(world, laptop):
    laptop.push({"Other.md": "More.\n"})
    git(world.vault, "pull", "--no-rebase", "--no-ff", "--no-commit")
    head = git(world.vault, "rev-parse", "HEAD")
    world.run()
    assert (world.vault / ".git/MERGE_HEAD").exists()
    assert git(world.vault, "rev-parse", "HEAD") == head
    assert "under way" in problems(world.home)[0]


def test_pages_are_written_while_the_remote_is_away(world, laptop, tmp_path):
    (tmp_path / "remote.git").rename(tmp_path / "away")
    world.write("2026-03-09.md", "I decided to keep the cache in Redis.\n")
    world.run()
    assert "cache in Redis" in world.page("2026-03-09")
    assert any("not pulled" in problem for problem in problems(world.home))


def test_a_vault_emptied_by_one_push_is_mended_by_the_next(world, laptop):
    laptop.push(dict.fromkeys(git(world.vault, "ls-files", "2026*", "Steward/Brain").splitlines()))
    with pytest.raises(StewardError, match="nothing was changed"):
        world.run()
    laptop.push({"2026-03-10.md": NOTE})
    world.run()
    assert len(world.tasks()) == 2
    assert_in_step(world)


RUN = """
import sys, datetime, pathlib, jobs, assistant.home
jobs.run.run(assistant.home.Home(pathlib.Path(sys.argv[1]), lambda: datetime.datetime.fromisoformat(sys.argv[2])), None)
"""


@pytest.mark.parametrize("index_written", [True, False])
def test_a_run_killed_mid_merge_is_finished_by_the_next(world, laptop, steward, tmp_path, index_written):
    tick_while_the_server_rewrites(world, laptop, steward)
    git(world.vault, "commit", "-am", "Pages")
    own = world.vault / ".git"
    index = (own / "index").read_bytes()
    process = subprocess.Popen([sys.executable, "-c", RUN, world.folder, world.now.isoformat()])
    # Git and the run both die when the files are written but the branch has not moved, as in a power cut.
    cut = hook(own, "reference-transaction", f"grep -q refs/heads/main && kill -9 {process.pid} $PPID; exit 0")
    assert process.wait() == -9
    cut.unlink()
    assert (world.vault / "2026-03-09.md").exists() and (own / "refs/heads/main.lock").exists()
    if not index_written:
        (own / "index").write_bytes(index)
        (own / "index.lock").touch()
    assert not (own / "MERGE_HEAD").exists()
    world.run()
    assert any("broken off" in problem for problem in problems(world.home))
    for lock in own.rglob("*.lock"):
        os.utime(lock, (0, 0))
    world.run()
    assert_both_ticks_count(world, laptop)
