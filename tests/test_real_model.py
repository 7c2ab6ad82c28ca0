"""Against any real endpoint: REAL_MODEL_URL, and REAL_MODEL_NAME and REAL_MODEL_KEY if it needs them.

A tiny model may write nothing usable, so these check what must hold whatever it writes.
"""

import os

import pytest

pytestmark = pytest.mark.real_model


@pytest.fixture(autouse=True)
def real_model(world):
    world.set(
        chat__base_url=os.environ["REAL_MODEL_URL"],
        chat__model=os.environ.get("REAL_MODEL_NAME", "default"),
        chat__api_key=os.environ.get("REAL_MODEL_KEY", ""),
    )
    if "REAL_MODEL_NAME" not in os.environ:
        # Tiny local models ramble; this makes them brief and the same each time.
        world.set(
            chat__extra={"temperature": 0, "stop": ["\n"]},
            summary__extra={"temperature": 0, "max_tokens": 300},
        )


def test_a_reply_is_streamed_stored_and_counted(steward):
    result = steward("ask", "Say hello in five words.")
    assert result.code == 0, result.err
    assert result.out.strip()
    assert steward("status", "--json").json["messages"] == 2
    chat = next(row for row in steward("usage", "--json").json if row["purpose"] == "chat")
    assert chat["input"] > 100
    assert chat["output"] > 0


def test_a_summary_has_sources_keeps_open_work_open_and_is_paid_for_once(world, steward):
    world.write("2026-03-10.md", "I decided to keep the cache in Redis.\n\n- [ ] Write the parser\n")
    result = steward("run")
    assert result.code == 0, result.err
    summary = steward("show", "yesterday", "--json").json
    assert summary["points"]
    assert all(point["sources"][0]["path"] == "2026-03-10.md" for point in summary["points"])
    assert [task["text"] for task in summary["open"]] == ["Write the parser"]
    usage = steward("usage", "--json").json
    assert usage
    steward("run")
    assert steward("usage", "--json").json == usage
