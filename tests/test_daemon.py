"""When the daemon runs, with the clock in the test's hand."""

import plistlib
import shlex
import shutil
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from assistant.cli.service import install_service
from assistant.errors import StewardError
from assistant.sync.problems import problems
from jobs.daemon import Daemon
from tests.server import error, faithful

THOUGHT = "I decided to keep the cache in Redis.\n"


@pytest.fixture
def daemon(world, server):
    world.write("2026-03-10.md", THOUGHT + "\n- [ ] Write the parser\n")
    daemon = Daemon(world.home)
    yield daemon
    daemon.home.db.close()


def live(world, daemon, *, every, times):
    for _ in range(times):
        world.now = world.now.astimezone(UTC) + timedelta(minutes=every)
        daemon.step()


def has_page(world, day):
    return (world.vault / f"Steward/Daily/{day} summary.md").exists()


def test_after_a_sleep_each_missed_day_is_summarised_once(world, server, daemon):
    daemon.step()
    for day in (11, 12, 13):
        world.write(f"2026-03-{day}.md", f"I decided to try the design numbered {day}0.\n")
    world.at("2026-03-17T10:00")
    live(world, daemon, every=6, times=3)
    assert all("generator: summariser" in world.page(f"2026-03-{day}") for day in (10, 11, 12, 13))
    assert len(server.asked("condense")) == 4 + 1


@pytest.mark.parametrize(
    ("zone", "starts", "day"),
    [
        ("America/New_York", "00:30", "2027-03-14"),
        ("America/New_York", "02:30", "2027-03-13"),
        ("America/New_York", "01:30", "2027-11-06"),
        ("America/Santiago", "00:00", "2027-09-04"),
    ],
)
def test_a_day_is_summarised_once_and_on_time_when_the_clocks_change(world, server, zone, starts, day):
    world.set(timezone=zone, day_starts_at=starts)
    world.now = datetime.fromisoformat(f"{day}T22:00").replace(tzinfo=world.home.settings.timezone)
    world.write(f"{day}.md", THOUGHT)
    daemon, closed = Daemon(world.home), False
    for _ in range(21):
        live(world, daemon, every=20, times=1)
        closed |= world.home.today().isoformat() > day
        assert len(server.requests) == closed
    assert closed and "generator: summariser" in world.page(day)


@pytest.mark.parametrize("back", [1, 3, 400])
def test_a_clock_set_back_and_forward_again_costs_nothing(world, server, daemon, back):
    world.write("2026-03-09.md", "I think the ORM hides too much.\n")
    world.write("2026-03-11.md", "I decided to write the queries by hand.\n")
    daemon.step()
    before = len(server.requests), world.files()
    for days in (-back, back):
        world.later(days=days)
        daemon.step()
        assert (len(server.requests), world.files()) == before
    world.later(days=1)
    daemon.step()
    assert "generator: summariser" in world.page("2026-03-11")


def test_a_day_that_closes_during_a_run_is_not_missed(world, server, daemon):
    world.at("2026-03-12T03:59")
    world.write("2026-03-11.md", "I think the ORM hides too much.\n")
    server.will("condense", lambda request: world.at("2026-03-12T04:01") or faithful(request))
    daemon.step()
    daemon.step()
    assert "generator: summariser" in world.page("2026-03-11")


def test_the_plan_waits_for_the_morning_and_is_made_even_if_that_day_is_slept_through(world, daemon):
    world.at("2026-03-11T05:00")
    daemon.step()
    assert not (world.vault / "Steward/Today.md").exists()
    world.at("2026-03-13T09:00")
    daemon.step()
    assert "Write the parser" in world.read("Steward/Today.md")


def test_typing_settles_before_a_run_but_cannot_put_it_off_for_ever(world, daemon):
    daemon.step()

    def type_for(seconds, day):
        world.write(f"{day}.md", f"I decided something on {day}.\n")
        for _ in range(seconds // 5):
            daemon.typed()
            world.later(seconds=5)
            daemon.step()
        return has_page(world, day)

    assert not type_for(400, "2026-03-11")
    world.later(seconds=5)
    daemon.step()
    assert has_page(world, "2026-03-11")
    assert type_for(600, "2026-03-09")


def test_an_old_note_being_edited_is_not_paid_for_at_every_pause(world, server, daemon):
    daemon.step()
    for n in range(8):
        world.edit("2026-03-10.md", THOUGHT, f"{THOUGHT}\nI think shard{n} is too slow.\n")
        daemon.typed()
        live(world, daemon, every=1, times=1)
    assert len(server.asked("condense")) == 1
    live(world, daemon, every=5, times=2)
    assert len(server.asked("condense")) == 2
    assert "shard7" in server.asked("condense")[1].last


def test_pages_of_long_ago_are_kept_and_refreshed_once_a_day_or_by_a_run(world):
    for day in (date(2026, 3, 10) - timedelta(days=n) for n in range(50)):
        world.write(f"{day}.md", f"I decided on design {day:%j}.\n")
    world.run(since="2026-01-01")
    daemon = Daemon(world.home)
    daemon.step()
    pages = set(world.files())
    for wording, refresh in (("scheme", world.run), ("layout", lambda: live(world, daemon, every=1440, times=1))):
        for day in ("2026-01-25", "2026-02-01"):
            world.write(f"{day}.md", f"I decided on another {wording} for {day}.\n")
        live(world, daemon, every=6, times=1)
        assert (wording in world.page("2026-01-25"), wording in world.page("2026-02-01")) == (False, True)
        assert set(world.files()) == pages
        before = world.files()
        refresh()
        rewritten = {name for name, file in world.files().items() if file != before[name]}
        assert "Steward/Daily/2026-01-25 summary.md" in rewritten
        assert not any("Daily/2026-02" in name for name in rewritten)


def test_the_rescan_finds_what_no_watcher_told_of(world, daemon):
    daemon.step()
    world.write("2026-03-11.md", "I think the ORM hides too much.\n")
    live(world, daemon, every=1, times=5)
    assert has_page(world, "2026-03-11")


@pytest.mark.parametrize("with_task", [True, False])
def test_idle_days_bring_no_call_and_no_write(world, server, daemon, with_task):
    world.write("2026-03-10.md", THOUGHT + "\n- [ ] Write the parser\n" * with_task)
    daemon.step()
    before = len(server.requests), world.files(), world.home.db.path.read_bytes()
    log = world.folder / "steward.db-wal"
    logged = log.read_bytes()
    live(world, daemon, every=7 * 60, times=90)
    assert (len(server.requests), world.files(), world.home.db.path.read_bytes()) == before
    assert log.read_bytes() == logged


def test_failing_work_backs_off_and_recovers(world, server, daemon):
    server.answer, tried_at = error(503, "Overloaded"), []
    for minute in range(70):
        asked = len(server.requests)
        live(world, daemon, every=1, times=1)
        tried_at += [minute] * (len(server.requests) > asked)
    assert tried_at == [0, 1, 3, 7, 15, 31, 63]
    server.answer = faithful
    live(world, daemon, every=64, times=1)
    assert "generator: summariser" in world.page("yesterday")
    assert problems(world.home) == []


MENDS = {
    "a corrected key": lambda world, steward: world.set(chat__api_key="the-right-one"),
    "a check that passes": lambda world, steward: steward("status", "--check"),
    "the next day": lambda world, steward: world.at("2026-03-12T04:00"),
}


@pytest.mark.parametrize("mend", MENDS)
def test_a_bad_key_stops_the_retries_until_something_changes(world, server, daemon, steward, mend):
    server.answer = error(401, "Authentication Fails")
    live(world, daemon, every=60, times=12)
    assert len(server.requests) == 1
    server.answer = faithful
    MENDS[mend](world, steward)
    daemon.step()
    assert "generator: summariser" in world.page("2026-03-10")


def test_an_answer_that_could_not_be_stored_is_not_bought_at_every_rescan(world, server, daemon, caplog):
    world.home.db.sql("CREATE TRIGGER refuse BEFORE UPDATE OF asked ON digest BEGIN SELECT raise(ABORT, 'Redis'); END")
    live(world, daemon, every=5, times=48)
    assert len(server.asked("condense")) < 10
    assert "unexpected IntegrityError" in caplog.text and "Redis" not in caplog.text


def test_wrong_settings_leave_the_old_ones_in_force_and_are_logged_once(world, daemon, caplog):
    world.home.config.write_text("timezone = ")
    live(world, daemon, every=6, times=3)
    assert has_page(world, "2026-03-10")
    assert caplog.text.count("not valid") == 1


@pytest.mark.parametrize("emptied", [False, True])
def test_a_vault_that_is_away_is_reported_and_nothing_is_deleted(world, server, daemon, tmp_path, emptied):
    daemon.step()
    before = len(server.requests), world.files()
    world.vault.rename(tmp_path / "away")
    if emptied:
        world.vault.mkdir()
    live(world, daemon, every=6, times=2)
    assert "Mount it" in problems(world.home)[0]
    assert world.vault.exists() == emptied and not any(world.vault.glob("*"))
    shutil.rmtree(world.vault, ignore_errors=True)
    (tmp_path / "away").rename(world.vault)
    live(world, daemon, every=6, times=1)
    assert (len(server.requests), world.files(), problems(world.home)) == (*before, [])


def test_the_systemd_unit_quotes_the_home_and_holds_no_key(monkeypatch):
    monkeypatch.setenv("STEWARD_CHAT__API_KEY", "k3y-of-the-user")
    told = install_service(Path('/my "home" 100%'), "linux")
    (unit,) = Path.home().rglob("learning-steward.service")
    command = next(line for line in unit.read_text().splitlines() if line.startswith("ExecStart="))
    assert shlex.split(command)[-3:] == ["--home", '/my "home" 100%%', "daemon"]
    assert "STEWARD_CHAT__API_KEY" in told and "k3y" not in told + unit.read_text()


def test_the_launchd_agent_starts_the_daemon_at_login():
    assert "launchctl" in install_service(Path("/my home"), "darwin")
    agent = plistlib.loads((Path.home() / "Library/LaunchAgents/learning-steward.plist").read_bytes())
    assert agent["RunAtLoad"] and agent["ProgramArguments"][-3:] == ["--home", "/my home", "daemon"]


def test_windows_is_told_what_to_use_instead():
    with pytest.raises(StewardError, match="Task Scheduler"):
        install_service(Path("home"), "win32")
