"""Every call is counted, and background calls stop at the daily cap."""

import threading

from assistant.home import Home
from assistant.job_bridge import jobs
from tests.server import faithful, streamed

USAGE = {"prompt_tokens": 1000, "completion_tokens": 3000, "prompt_tokens_details": {"cached_tokens": 250}}


def billed(request):
    return streamed(faithful(request), usage=USAGE)


def write_days(world, count):
    for n in range(count):
        world.write(f"2026-03-{2 + n:02}.md", f"I decided to try the design numbered {n}0 for the cache.\n")


def test_usage_shows_tokens_hit_rate_and_money_by_day_and_purpose(world, server, steward):
    world.set(summary__prices={"input": 2, "cached": 0.4, "output": 10})
    server.answer = billed
    write_days(world, 2)
    world.run()
    world.later(days=1)
    world.say("Hello there.")
    rows = {(row["day"], row["purpose"]): row for row in steward("usage", "--json").json}
    notes = rows["2026-03-11", "notes"]
    assert [notes[key] for key in ("calls", "input", "cached", "output", "cost")] == [2, 2000, 500, 6000, 0.0632]
    assert rows["2026-03-12", "chat"]["cost"] is None
    assert sum(row["calls"] for row in rows.values()) == len(server.requests)
    assert "25%" in steward("usage").out


def test_the_cap_stops_summaries_until_tomorrow_but_not_the_chat(world, server, steward):
    world.set(daily_token_cap=8000)
    server.answer = billed
    write_days(world, 3)
    result = steward("run")
    assert (result.code, len(server.requests)) == (75, 2)
    assert "daily cap" in result.err
    assert "generator: extractive" in world.page("2026-03-04")
    assert world.say("Hello there.").text == "Noted."
    assert [request.purpose for request in server.requests[2:]] == ["chat"]
    world.later(days=1)
    world.run()
    assert "generator: summariser" in world.page("2026-03-04")


def test_a_day_larger_than_the_cap_is_not_begun_and_holds_up_nothing(world, server):
    world.set(daily_token_cap=9000)
    write_days(world, 3)
    world.write("2026-03-02.md", "\n\n".join(f"I decided that worker number{n} keeps its cache." for n in range(900)))
    assert world.run().pending == ["2026-03-02"]
    assert len(server.requests) == 3
    assert "generator: summariser" in world.page("2026-W10")


def test_two_runs_at_once_pay_for_each_digest_once(world, server):
    write_days(world, 3)
    homes = [Home(world.folder, lambda: world.now) for _ in range(2)]
    threads = [threading.Thread(target=jobs.run.run, args=(home, home.model("summary"))) for home in homes]
    for thread in threads:
        thread.start()
    for thread, home in zip(threads, homes, strict=True):
        thread.join()
        home.db.close()
    assert len({request.last for request in server.requests}) == len(server.requests) == 4


def test_a_days_chat_summary_is_background_work(world, server, steward):
    world.say("I decided to keep the cache in Redis.")
    world.later(days=1)
    world.run()
    assert "max_tokens" in server.asked("condense")[0].body
    assert [row["purpose"] for row in steward("usage", "--json").json if row["day"] == "2026-03-12"] == ["chats"]
