"""The morning plan and the evening check-in, through Apprise to a receiver on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from assistant.job_bridge import jobs
from assistant.sync.problems import problems


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.got.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.send_response(self.server.status)
        self.end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def receiver(world, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Receiver) as http:
        http.got, http.status, http.url = [], 200, f"json://127.0.0.1:{http.server_port}/"
        threading.Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()
        world.set(plan__notify=[http.url])
        world.write("2026-03-10.md", "- [ ] Pay rent 📅 2026-03-11\n- [ ] Paint the shed\n")
        yield http
        http.shutdown()


def wake(world, *moments):
    """The daemon, started afresh at each moment of March."""
    for moment in moments:
        world.at(f"2026-03-{moment}")
        world.restart()
        jobs.daemon.Daemon(world.home).step()


def test_each_goes_out_once_at_its_time_and_leaves_out_finished_work(world, receiver):
    wake(world, "11T07:59")
    assert receiver.got == []
    wake(world, "11T08:00", "11T08:01")
    world.edit("Steward/Today.md", "[ ] Pay rent", "[x] Pay rent")
    wake(world, "11T21:00", "11T21:30")
    assert [(sent["title"], sent["message"].splitlines()) for sent in receiver.got] == [
        ("Plan for Wednesday, Mar 11", ["Pay rent (due today)", "Paint the shed (noted on Mar 10)"]),
        ("How did today go?", ["Planned 2, finished 1", "Not ticked yet:", "Paint the shed"]),
    ]


@pytest.mark.parametrize(("moment", "sent"), [("11T08:50", 1), ("11T11:00", 0), ("11T23:30", 0)])
def test_none_goes_out_hours_late_after_a_sleep(world, receiver, moment, sent):
    wake(world, moment)
    assert len(receiver.got) == sent


def test_a_check_in_after_midnight_is_about_the_day_before(world, receiver):
    world.set(plan__evening="00:30")
    wake(world, "11T12:00", "12T00:30")
    assert ["Pay rent" in sent["message"] for sent in receiver.got] == [True]


def test_a_holiday_is_quiet(world, receiver):
    wake(world, *(f"{day}T{time}" for day in range(11, 16) for time in ("08:00", "21:00")))
    assert len(receiver.got) == 2


def test_an_empty_plan_sends_nothing(world, receiver):
    world.write("2026-03-10.md", "- [x] Pay rent\n")
    wake(world, "11T08:00", "11T21:00")
    assert receiver.got == []


def test_a_failed_delivery_is_reported_not_repeated_and_cleared_by_the_next(world, receiver):
    receiver.status = 500
    wake(world, "11T08:00", "11T08:05")
    assert len(receiver.got) == 1
    assert ["not delivered" in problem for problem in problems(world.home)] == [True]
    receiver.status = 200
    wake(world, "11T21:00")
    assert problems(world.home) == []


def test_a_bad_url_is_named_by_its_number_and_the_others_still_get_theirs(world, receiver):
    world.set(plan__notify=[receiver.url, "not a url hunter2"])
    wake(world, "11T08:00")
    (problem,) = problems(world.home)
    assert (len(receiver.got), "URL 2" in problem, "hunter2" in problem) == (1, True, False)
