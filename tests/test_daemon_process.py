"""The daemon as a real process, on the real clock. Each step waits for its next line of log."""

import plistlib
import queue
import shutil
import signal
import subprocess
import sys
import threading
import time
from datetime import UTC, datetime
from pathlib import Path

import pytest

from assistant.cli.service import install_service
from assistant.periods import DAY
from tests.server import Raw, error, faithful
from tests.test_watcher import watched_inodes

OLD_KEY, NEW_KEY = "k3y-that-is-wrong", "k3y-that-is-right"
# Only the pause after typing is shortened.
START = """
import datetime, jobs.daemon, assistant.cli.main
jobs.daemon.SCAN_AFTER, jobs.daemon.RUN_AFTER = datetime.timedelta(seconds=0.1), datetime.timedelta(seconds=0.3)
assistant.cli.main.main()
"""


class Running:
    def __init__(self):
        self.process = subprocess.Popen([sys.executable, "-c", START, "daemon"], stderr=subprocess.PIPE, text=True)
        self.lines = queue.Queue()
        self.reader = threading.Thread(target=lambda: list(map(self.lines.put, self.process.stderr)))
        self.reader.start()

    def logs(self, words):
        while words not in self.lines.get(timeout=40):
            pass


@pytest.fixture
def start(world):
    world.now = datetime.now(UTC)
    world.write(f"{world.home.today() - 3 * DAY}.md", "I decided to keep the cache in Redis.\n")
    started = []
    yield lambda: started.append(Running()) or started[-1]
    for running in started:
        running.process.kill()
        running.process.wait()
        running.reader.join()
        running.process.stderr.close()


def test_a_daemon_lives_through_a_new_key_a_rival_and_a_replaced_vault(world, server, start, steward, tmp_path):
    (world.vault / ".git/objects").mkdir(parents=True)
    world.set(chat__api_key=OLD_KEY)
    server.answer = lambda request: (
        faithful(request) if NEW_KEY in request.headers["authorization"] else error(401, f"{OLD_KEY} {request.last}")
    )
    daemon = start()
    daemon.logs("the model failed (account)")

    world.set(chat__api_key=NEW_KEY)
    world.write("Wake.md", "Up.\n")
    daemon.logs("and 1 summaries")

    rival = start()
    rival.logs("already running")
    assert rival.process.wait(60) == 1
    assert "The daemon is running." in steward("status").out

    shutil.copytree(world.vault, tmp_path / "copy")
    world.vault.rename(tmp_path / "old")
    (tmp_path / "copy").rename(world.vault)
    shutil.rmtree(tmp_path / "old")
    for days in (2, 1):
        world.write(f"{world.home.today() - days * DAY}.md", f"I think the ORM hides {days}0 details too many.\n")
        daemon.logs("wrote")
        assert "ORM hides" in world.page(str(world.home.today() - days * DAY))
    if sys.platform == "linux":
        watched = watched_inodes(daemon.process.pid)
        assert [(world.vault / name).stat().st_ino in watched for name in ("", ".git")] == [True, False]

    daemon.process.terminate()
    assert daemon.process.wait(60) == 0
    log = (world.folder / "steward.log").read_text("utf-8")
    assert log.endswith("stopped\n")
    assert not any(private in log for private in ("k3y", "Redis", "ORM"))
    assert "The daemon is not running." in steward("status").out


def test_a_signal_does_not_wait_for_the_model_and_the_work_is_left_pending(world, server, start):
    asked, over = threading.Event(), threading.Event()
    server.will("condense", Raw("" for _ in [1] if asked.set() or over.wait(120)))
    daemon = start()
    assert asked.wait(60)
    daemon.process.send_signal(signal.SIGINT)
    assert daemon.process.wait(60) == 0
    over.set()
    assert world.run().summarised == 1


def test_the_work_of_a_killed_daemon_ends_with_it(world, server, start):
    asked, hung_up = threading.Event(), threading.Event()

    def keep_alives():
        asked.set()
        try:
            for _ in range(2400):
                time.sleep(0.05)
                yield ": keep-alive\n\n"
        finally:
            hung_up.set()

    server.will("condense", Raw(keep_alives()))
    daemon = start()
    assert asked.wait(60)
    daemon.process.kill()
    assert hung_up.wait(60)
    assert world.run().summarised == 1


def test_an_error_in_the_work_is_logged_with_its_cause(world, server, start):
    (world.folder / "prompts").mkdir(exist_ok=True)
    (world.folder / "prompts/condense.md.j2").write_text("{{ unclosed")
    start().logs("The template condense.md.j2 failed")


def test_the_launchd_job_may_read_notes_that_macos_left_in_icloud(tmp_path):
    install_service(tmp_path, "darwin")
    (file,) = (Path.home() / "Library/LaunchAgents").iterdir()
    assert plistlib.loads(file.read_bytes())["MaterializeDatalessFiles"] is True
