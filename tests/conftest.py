import gc
import json
import os
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings
from time_machine import travel

from assistant.cli.main import main
from assistant.text.language import choose
from tests.server import Server
from tests.world import World

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Looking through the imported libraries again at every full collection takes much of the suite's time.
    import assistant.model.wire  # noqa: F401

    gc.freeze()


@pytest.fixture(autouse=True)
def own_surroundings(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith(("STEWARD_", "XDG_"))]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("LC_ALL", raising=False)
    monkeypatch.setenv("LC_MESSAGES", "C")
    # The language belongs to the process, so an earlier test's would stay.
    choose("en")
    monkeypatch.setenv("HOME", str(tmp_path / "user"))
    monkeypatch.setenv("STEWARD_HOME", str(tmp_path / "home"))


@pytest.fixture
def world(tmp_path):
    world = World(tmp_path)
    yield world
    world.home.db.close()


@pytest.fixture
def server(world):
    """A scripted model, already named in the world's settings."""
    server = Server()
    world.use(server)
    yield server
    server.close()
    assert not server.faults
    assert not any(server.script.values()), "scripted answers were left over"


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def steward(world, tmp_path, monkeypatch, capsys):
    """Runs the command line at the world's time."""

    def run(*arguments, stdin=""):
        piped = tmp_path / "stdin"
        piped.write_text(stdin, encoding="utf-8")
        capsys.readouterr()
        with (
            piped.open(encoding="utf-8") as file,
            travel(world.now.timestamp(), tick=False),
            pytest.raises(SystemExit) as stop,
        ):
            monkeypatch.setattr(sys, "stdin", file)
            monkeypatch.setattr(sys, "argv", ["steward", *map(str, arguments)])
            main()
        return Result(stop.value.code or 0, *capsys.readouterr())

    return run
