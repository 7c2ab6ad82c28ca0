"""A vault on a server, a clone on a laptop, and a bare remote between them."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pytest

from assistant.errors import StewardError
from assistant.pages.folder import claim
from assistant.sync import remote
from assistant.sync.problems import problems
from tests.world import World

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
    bare, clone = world.folder.parent / "remote.git", world.folder.parent / "laptop"
    world.write("2026-03-10.md", NOTE)
    world.write("Steward/Brain/Goals.md", "Ship the parser.\n")
    git(top, "init", "--bare", "-b", "main", bare)
    git(top, "init", "-b", "main")
    git(top, "add", world.vault)
    git(top, "commit", "-m", "Begin")
    git(top, "remote", "add", "origin", bare)
    git(top, "push", "-u", "origin", "main")
    git(top, "clone", bare, clone)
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
    assert {task.status for task in world.tasks().values() if not task.goal} == {"done"}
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


@pytest.mark.parametrize("committed", [True, False])
@pytest.mark.parametrize("index_written", [True, False])
def test_a_run_killed_mid_merge_is_finished_by_the_next(world, laptop, steward, tmp_path, index_written, committed):
    tick_while_the_server_rewrites(world, laptop, steward)
    append(world, TODAY, "Typed at the desk.")
    if committed:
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
    assert "Typed at the desk." in laptop.read(TODAY)


DAY = "Steward/Daily/2026-03-10 summary.md"
GOALS = "Steward/Brain/Goals.md"
MISTAKE = {"2026-03-09.md": "I decided to resign in April.\n\n- [ ] Draft the resignation letter\n"}


def append(world, path, line):
    world.write(path, f"{world.read(path)}\n{line}\n")


def remote_of(world):
    return world.folder.parent / "remote.git"


def ever_pushed(world):
    """Every object that the remote has received, whether or not a branch still leads to it."""
    command = ["git", "-C", remote_of(world), "cat-file", "--batch-all-objects", "--batch"]
    return subprocess.run(command, check=True, capture_output=True).stdout


def remote_history(world):
    return git(remote_of(world), "log", "--all", "-p")


def told(world):
    return " ".join(problems(world.home))


def follow_the_advice(world):
    git(world.vault, *re.search("`git (.+?)`", told(world))[1].split())


def commit_by_hand(world, path, text):
    world.write(path, text)
    git(world.vault, "add", "--force", path)
    git(world.vault, "commit", "-m", "By hand")


@pytest.mark.parametrize("page", [DAY, TODAY, "Steward/Facts.md"])
@pytest.mark.parametrize("committed", [False, True])
def test_lines_added_to_a_page_on_both_sides_are_both_kept(world, laptop, steward, page, committed):
    steward("remember", "me | editor | Helix")
    world.run()
    laptop.push({page: laptop.read(page) + "\nTyped on the train.\n"})
    append(world, page, "Typed at the desk.")
    if committed:
        git(world.vault, "commit", "-am", "By hand")
    world.run()
    assert [laptop.read(page).count(line) for line in ("Typed on the train.", "Typed at the desk.")] == [1, 1]
    assert_in_step(world)


@pytest.mark.parametrize("edited_here", [False, True])
def test_a_line_that_the_user_deletes_on_the_laptop_stays_deleted(world, laptop, edited_here):
    append(world, DAY, "A passing thought.")
    world.run()
    laptop.push({DAY: laptop.read(DAY).replace("A passing thought.", "")})
    if edited_here:
        append(world, DAY, "A lasting thought.")
    world.run()
    page = laptop.read(DAY)
    assert ("A passing thought." in page, "A lasting thought." in page) == (False, edited_here)


@pytest.mark.parametrize("text", [b"---\nsteward_revision: r0\n---\nMine.\n", "Caf\xe9 notes".encode("latin-1")])
def test_a_page_that_cannot_be_taken_in_is_not_replaced(world, laptop, text):
    laptop.push({DAY: laptop.read(DAY) + "\nTyped on the train.\n"})
    world.write(DAY, text)
    world.run()
    assert (world.vault / DAY).read_bytes() == text
    assert f"not pulled: {DAY}" in told(world)
    (world.vault / DAY).unlink()
    world.run()
    assert "Typed on the train." in world.read(DAY)
    assert_in_step(world)


def test_a_page_saved_during_the_fetch_is_merged_by_the_next_run(world, laptop):
    laptop.push({DAY: laptop.read(DAY) + "\nTyped on the train.\n"})
    script = f"grep -q refs/remotes && [ $1 = committed ] && echo 'Just in time.' >> '{world.vault / DAY}'; exit 0"
    save = hook(world.vault / ".git", "reference-transaction", script)
    world.run()
    save.unlink()
    assert "Just in time." in world.read(DAY)
    world.run()
    assert all(line in laptop.read(DAY) for line in ("Just in time.", "Typed on the train."))


@pytest.mark.parametrize("theirs", ["From the laptop.\n", None])
@pytest.mark.parametrize("path", ["Steward/Ideas.md", "Steward/Daily/sketch.svg"])
def test_a_users_file_among_our_pages_is_neither_replaced_nor_pushed_over(world, laptop, path, theirs):
    laptop.push({path: "The first version.\n"})
    world.run()
    laptop.push({path: theirs})
    world.write(path, "From the server.\n")
    world.run()
    assert world.read(path) == "From the server.\n"
    assert path in told(world) and b"From the server." not in ever_pushed(world)
    (world.vault / path).unlink()
    world.run()
    assert (world.read(path) if (world.vault / path).exists() else None) == theirs
    assert_in_step(world)


@pytest.mark.parametrize("ignored", [False, True])
@pytest.mark.parametrize(("ours", "theirs"), [("todo", "todo"), ("todo/list", "todo"), ("todo", "todo/list")])
def test_a_file_that_git_does_not_track_is_not_overwritten(world, laptop, ignored, ours, theirs):
    world.write(".git/info/exclude", "todo\n" * ignored)
    world.write(ours, "Only here.\n")
    (laptop.vault / theirs).parent.mkdir(exist_ok=True)
    laptop.push({theirs: "From the laptop.\n"})
    world.run()
    assert world.read(ours) == "Only here.\n"
    assert f"not pulled: {ours} changed" in told(world)


def test_the_users_own_commits_are_merged_and_pushed_as_they_are(world, laptop):
    commit_by_hand(world, "Reading.md", "A list of books.\n")
    commit = git(world.vault, "rev-parse", "HEAD")
    laptop.push({"Other.md": "More.\n"})
    world.run()
    assert commit in remote_history(world) and world.read("Other.md") == "More.\n"
    assert_in_step(world)


def force_push(laptop, commit):
    git(laptop.vault, "reset", "--hard", commit)
    git(laptop.vault, "push", "--force")


@pytest.fixture
def before_the_mistake(world, laptop):
    laptop.push(MISTAKE | {DAY: laptop.read(DAY) + "\nI will resign.\n"})
    world.run()
    assert "resign in April" in world.page("2026-03-09")
    return git(laptop.vault, "rev-parse", "HEAD^")


@pytest.mark.parametrize("twist", ["none", "fetched", "no reflog", "new commit", "new root", "our commit on top"])
def test_the_vault_follows_a_force_push(world, laptop, before_the_mistake, twist):
    force_push(laptop, before_the_mistake)
    if twist == "new commit":
        laptop.push({"Other.md": "More.\n"})
    if twist == "new root":
        force_push(laptop, git(laptop.vault, "commit-tree", "HEAD^{tree}", "-m", "Start again"))
    if twist in ("fetched", "no reflog"):
        git(world.vault, "fetch")
    if twist == "no reflog":
        git(world.vault, "config", "core.logAllRefUpdates", "false")
        shutil.rmtree(world.vault / ".git/logs")
    append(world, TODAY, "Typed at the desk.")
    if twist == "our commit on top":
        git(world.vault, "commit", "-am", "Pages", "--author=Learning Steward <steward@localhost>")
    world.run()
    assert "resign" not in remote_history(world)
    assert not (world.vault / "2026-03-09.md").exists()
    assert "Typed at the desk." in laptop.read(TODAY)
    assert "rewritten, and the vault followed" in told(world)
    assert_in_step(world)


def test_a_summary_of_a_removed_note_is_not_pushed_while_the_model_is_held_back(world, laptop, server):
    laptop.push(MISTAKE)
    mistake = git(laptop.vault, "rev-parse", "HEAD")
    world.run()
    force_push(laptop, f"{mistake}^")
    world.run(hold=True)
    assert "resign" not in remote_history(world)
    assert_in_step(world)


def test_a_force_push_that_was_fetched_before_the_first_sync_is_followed(world, laptop):
    laptop.push(MISTAKE)
    clone = World(world.folder.parent / "second")
    shutil.rmtree(clone.vault)
    git(world.vault, "clone", remote_of(world), clone.vault)
    claim(clone.home, take_over=True)
    force_push(laptop, "HEAD^")
    git(clone.vault, "fetch")
    clone.set(vault__git=True)
    clone.run()
    clone.home.db.close()
    assert "resign" not in remote_history(world)
    assert not (clone.vault / "2026-03-09.md").exists()


@pytest.mark.parametrize("path", [GOALS, TODAY, "Reading.md"])
def test_text_written_here_and_force_pushed_away_is_neither_dropped_nor_pushed_back(world, laptop, path):
    if path == "Reading.md":
        commit_by_hand(world, path, "Learn the cello.\n")
    else:
        append(world, path, "Learn the cello.")
    world.run()
    force_push(laptop, "HEAD")
    world.run()
    assert "Learn the cello." in world.read(path) and "cello" not in remote_history(world)
    assert f"written here in {path}" in told(world)
    world.edit(path, "Learn the cello.", "") if path == TODAY else (world.vault / path).unlink()
    world.run()
    assert "Learn the cello" not in remote_history(world)
    assert_in_step(world)


@pytest.mark.parametrize("merged", [False, True])
def test_the_users_commit_on_top_of_a_removed_one_stops_the_sync(world, laptop, before_the_mistake, merged):
    commit_by_hand(world, "Reading.md", "A list of books.\n")
    force_push(laptop, before_the_mistake)
    laptop.push({"Other.md": "More.\n"})
    if merged:
        git(world.vault, "pull", "--no-rebase")
    head = git(world.vault, "rev-parse", "HEAD")
    world.run()
    assert git(world.vault, "rev-parse", "HEAD") == head and "resign" not in remote_history(world)
    follow_the_advice(world)
    world.run()
    assert world.read("Reading.md") == "A list of books.\n" and "resign" not in remote_history(world)
    assert git(world.vault, "status", "--porcelain") == "?? Reading.md"


@pytest.mark.parametrize("fetched", [False, True])
def test_a_force_push_between_the_pull_and_the_push_is_not_undone(world, laptop, before_the_mistake, fetched):
    remote.pull(world.home)
    force_push(laptop, before_the_mistake)
    if fetched:
        git(world.vault, "fetch")
    append(world, GOALS, "Learn the cello.")
    remote.push(world.home)
    assert "resign" not in remote_history(world) and "changed during the run" in told(world)
    world.run()
    assert "cello" in laptop.read(GOALS) and "resign" not in remote_history(world)


def test_a_deleted_branch_is_not_brought_back(world, laptop):
    git(remote_of(world), "update-ref", "-d", "refs/heads/main")
    append(world, GOALS, "Learn the cello.")
    remote.push(world.home)
    world.run()
    git(world.vault, "fetch", "--prune")
    world.run()
    assert git(remote_of(world), "for-each-ref") == ""
    assert "no longer has the branch main" in told(world)
    follow_the_advice(world)
    world.run()
    assert "cello" in laptop.read(GOALS)


def open_database(file):
    connection = sqlite3.connect(file, isolation_level=None)
    connection.executescript("PRAGMA journal_mode = WAL; CREATE TABLE chat (text); INSERT INTO chat VALUES ('hush')")
    return closing(connection)


@pytest.mark.parametrize("name", ["copy.db", "Daily/[old] 备份.png"])
def test_a_database_is_named_and_the_rest_is_pushed(world, laptop, steward, name):
    with open_database(world.vault / "Steward" / name):
        shutil.copy(world.vault / f"Steward/{name}-wal", world.vault / "Steward/log.bin")
        git(world.vault, "add", "Steward/log.bin")
        append(world, GOALS, "Learn the cello.")
        world.run()
        assert "cello" in laptop.read(GOALS)
        assert not any(sign in ever_pushed(world) for sign in (b"SQLite", b"hush", b"-shm"))
        assert f"Steward/{name}" in steward("status").out
    for path in (name, "log.bin"):
        (world.vault / "Steward" / path).unlink()
    append(world, GOALS, "Learn the oboe.")
    world.run()
    assert problems(world.home) == []


@pytest.mark.parametrize("author", ["Learning Steward <steward@localhost>", "User <user@example.org>"])
def test_a_database_in_an_unpushed_commit_never_goes_out(world, laptop, author):
    with open_database(world.vault / "Steward/copy"):
        pass
    for change in ("add", "rm"):
        git(world.vault, change, "Steward/copy")
        git(world.vault, "commit", "-m", "Pages", f"--author={author}")
    append(world, GOALS, "Learn the cello.")
    world.run()
    if author.startswith("User"):
        assert "holds the database Steward/copy" in told(world)
        follow_the_advice(world)
        world.run()
    assert "cello" in laptop.read(GOALS) and b"SQLite" not in ever_pushed(world)


DIARY = "Diary/2026-03-09.md"


@pytest.mark.parametrize(
    ("rules", "path", "text"),
    [
        ("vault/.gitignore", DIARY, "I decided to see a therapist.\n"),
        ("vault/.git/info/exclude", "Diary/日程.md", "- [ ] Call the therapist\n"),
        ("user/.config/git/ignore", "Steward/Brain/Diary/Aims.md", "Find a therapist.\n"),
    ],
)
def test_the_push_waits_while_pages_may_quote_an_ignored_note(world, laptop, steward, rules, path, text):
    world.write(f"../{rules}", "Diary/\n")
    world.write(path, text)
    laptop.push({TODAY: laptop.read(TODAY) + "\nTyped on the train.\n"})
    warning = steward("run").err
    assert all(words in warning for words in (path, "vault.exclude", "vault.push_ignored_quotes"))
    assert b"therapist" not in ever_pushed(world) and "therapist" not in git(world.vault, "log", "-p")
    assert "Typed on the train." in world.read(TODAY)


@pytest.mark.parametrize("way_on", ["exclude", "stop ignoring", "allow"])
def test_each_way_on_lets_the_push_go(world, laptop, way_on):
    world.write(".git/info/exclude", "Diary/\n")
    world.write(DIARY, "I decided to see a therapist.\n")
    world.run()
    laptop.push({"Other.md": "More.\n"})
    world.run()
    if way_on == "stop ignoring":
        world.write(".git/info/exclude", "")
    else:
        world.set(**{"vault__exclude": ["Diary"]} if way_on == "exclude" else {"vault__push_ignored_quotes": True})
    append(world, GOALS, "Learn the cello.")
    world.run()
    assert "cello" in laptop.read(GOALS) and problems(world.home) == []
    assert (b"therapist" in ever_pushed(world)) == (way_on != "exclude")


def test_pages_committed_by_hand_while_the_push_waited_do_not_go_out_later(world, laptop):
    world.write(".git/info/exclude", "Diary/\n")
    world.write(DIARY, "I decided to see a therapist.\n")
    world.run()
    git(world.vault, "add", "--all")
    git(world.vault, "commit", "-m", "By hand")
    world.set(vault__exclude=["Diary"])
    world.run()
    assert f"may still quote {DIARY}" in told(world)
    follow_the_advice(world)
    world.run()
    assert b"therapist" not in ever_pushed(world)
    assert_in_step(world)


def test_an_old_page_is_written_again_before_the_push_goes_on(world, laptop):
    world.write(".git/info/exclude", "Diary/\n")
    world.write("Diary/2026-01-05.md", "I decided to see a therapist.\n")
    for day in range(1, 25):
        world.write(f"2026-02-{day:02}.md", f"I read chapter {day}.\n")
    world.run(since="2026-01-01")
    (world.vault / "Diary/2026-01-05.md").unlink()
    world.run(recent_only=True)
    assert "old pages may still quote" in told(world)
    world.run()
    assert b"therapist" not in ever_pushed(world)
    assert "chapter 24" in laptop.read("Steward/Daily/2026-02-24 summary.md") and problems(world.home) == []


def test_an_ignored_repository_in_a_vault_below_the_top_is_noticed(world, tmp_path):
    share(world, tmp_path)
    world.write(".gitignore", "Diary\n")
    world.write(DIARY, "I decided to see a therapist.\n")
    git(world.vault / "Diary", "init")
    world.run()
    assert f"git ignores: {DIARY}" in told(world) and b"therapist" not in ever_pushed(world)


def test_an_ignored_note_that_no_page_can_quote_holds_nothing_back(world):
    laptop = share(world, world.vault)
    world.write(".git/info/exclude", "Clippings/\n")
    world.write("Clippings/Essay.md", "> Somebody else's words.\n")
    world.write("Clippings/2026-03-08.md", "---\nsteward: ignore\n---\nI decided to see a therapist.\n")
    append(world, GOALS, "Learn the cello.")
    world.run()
    assert "cello" in laptop.read(GOALS) and problems(world.home) == []


@pytest.mark.parametrize("syncs", [False, True])
def test_git_is_not_run_for_a_vault_in_no_repository(world, tmp_path, monkeypatch, syncs):
    (tmp_path / "hooks").mkdir()
    spy = hook(tmp_path, "git", f": > '{tmp_path / 'ran'}'")
    monkeypatch.setenv("PATH", str(spy.parent))
    world.set(vault__git=syncs)
    world.write("2026-03-10.md", NOTE)
    world.run()
    assert "ORM hides" in world.read(DAY) and not (tmp_path / "ran").exists()
    assert ("in no git repository" in told(world)) == syncs
