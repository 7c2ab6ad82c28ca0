"""The fold: when it happens, what it stores, and that no reply waits for it."""

import subprocess
import sys
from contextlib import closing

import pytest

from assistant.chat.turn import Chat
from tests.server import error
from tests.talk import PATIENCE, Held, history, lossless, marks, marks_in, prompt, said, system, turns, whole, words


@pytest.fixture
def short(world, server):
    """A window of two turns, folded two at a time, with no recall to cover for it."""
    world.set(memory__window_turns=2, memory__fold_turns=2, memory__recall_tokens=0)
    server.answer = lossless


def digest_and_history(world):
    first, *rest, _ = prompt(world).messages
    return marks_in(first), marks_in(*rest)


def test_the_oldest_eight_turns_are_folded_at_once(world, server):
    server.answer = lossless
    world.say(*turns(1, 15))
    assert digest_and_history(world) == (set(), marks(1, 15))
    world.say(said(16))
    assert digest_and_history(world) == (marks(1, 8), marks(9, 16))
    assert len(server.asked("condense")) == 1


def test_long_turns_are_folded_before_there_are_enough_of_them(world, server, short):
    world.set(memory__fold_turns=8, memory__fold_tokens=100)
    world.say(said(1) + "".join(f"第{n}段讲的是缓存和数据库。" for n in range(10)), *turns(2, 3))
    assert digest_and_history(world) == (marks(1, 1), marks(2, 3))


def test_a_fold_reads_the_digest_so_far_and_only_the_turns_that_leave(world, server, short):
    world.say(*turns(1, 6))
    lines = list(server.asked("condense")[-1].lines.values())
    assert lines == ["mark1x mark2x", said(3), "Noted.", said(4), "Noted."]


def test_a_point_or_a_turn_that_a_fold_passes_over_is_kept(world, server, short):
    server.will("condense", lossless, lambda request: f"[{request.number_of('mark3x')}] decision: mark3x")
    world.say(*turns(1, 6))
    assert "- mark1x mark2x\n- I decided on mark4x.\n- Decided: mark3x" in system(world)


def test_replies_come_while_the_summariser_is_held(world, server, short):
    title, fold = Held(), Held()
    server.will("title", title)
    server.will("condense", fold)
    with closing(Chat(world.home)) as chat:
        for held, first, last in ((title, 1, 4), (fold, 5, 9)):
            list(chat.send(said(first)))
            assert held.reached.wait(PATIENCE)
            for n in range(first + 1, last + 1):
                assert words(chat.send(said(n))) == "Noted."
            assert marks_in(*server.asked("chat")[-1].messages[1:]) == marks(1, last)
            held.release()
    assert digest_and_history(world) == (marks(1, 7), marks(8, 9))


def test_a_second_terminal_does_not_pay_for_the_same_fold(world, server, short):
    held = Held()
    server.will("condense", held)
    world.say(*turns(1, 3))
    with closing(Chat(world.home)) as first:
        list(first.send(said(4)))
        assert held.reached.wait(PATIENCE)
        world.say(said(5))
        held.release()
    assert len(server.asked("condense")) == 1


def test_turns_that_no_longer_fit_are_folded_extractively_and_improved_later(world, server, short, steward):
    world.set(memory__context_tokens=2000, chat__tools=False)
    long_reply = " ".join(f"Step {n} follows." for n in range(60))
    server.answer = lambda request: long_reply if request.purpose == "chat" else error(503, "overloaded")
    world.say(*turns(1, 8))
    digest, shown = digest_and_history(world)
    assert digest == marks(1, 8) - shown and f"- {said(1)}" in system(world)
    assert "could not be summarised" in steward("status", "--json").json["problems"][0]
    server.answer = lossless
    world.say(said(9))
    assert digest_and_history(world) == (marks(1, 7), marks(8, 9))
    assert said(1) not in system(world)
    assert steward("status", "--json").json["problems"] == []


def test_output_that_fails_the_checks_moves_no_cursor_and_is_not_paid_for_at_every_turn(world, server, short):
    server.will("condense", *["[1] decision: Move everything to Kubernetes 9"] * 2)
    world.say(*turns(1, 4))
    world.say(said(5))
    assert digest_and_history(world) == (set(), marks(1, 5))
    assert len(server.asked("condense")) == 2
    world.say(said(6))
    assert digest_and_history(world) == (marks(1, 4), marks(5, 6))


def test_a_turn_that_is_always_refused_does_not_hold_up_later_folds(world, server, short):
    def answer(request):
        if request.purpose == "chat":
            return " ".join(f"Step {n} follows." for n in range(60))
        return error(400, "Content Exists Risk") if "whatever" in request.last else lossless(request)

    world.set(memory__context_tokens=2000)
    server.answer = answer
    world.say(said(1) + " Or whatever.", *turns(2, 12))
    assert digest_and_history(world) == (marks(1, 10), marks(11, 12))
    assert "- mark1x mark2x" in system(world)


def test_the_window_survives_the_end_of_the_day(world, server, short):
    world.say(*turns(1, 5))
    world.later(days=1)
    assert marks_in(*history(world)) == marks(3, 5)
    assert "- (2026-03-11) mark1x mark2x" in system(world)


def test_a_paste_larger_than_the_budget_is_stored_whole_excerpted_and_folded_whole(world, server, short, steward):
    world.set(memory__context_tokens=2000)
    filler = "".join(f"第{n}行没有异常。" for n in range(300))
    paste = f"看看这份日志。{filler}{said(1)} {filler}哪里有问题？"
    world.say(paste)
    sent = server.asked("chat")[0].last
    assert "看看这份日志" in sent and sent.endswith("哪里有问题？") and "mark1x" not in sent
    assert paste in steward("export").out
    assert said(1) in system(world)
    world.say(*turns(2, 4))
    read = "".join(request.last for request in server.asked("condense"))
    assert all(read.count(f"第{n}行") >= 2 for n in range(300))


@pytest.mark.parametrize(
    ("mode", "digest", "shown", "folds"),
    [
        ("summary_buffer", marks(1, 2), marks(3, 5), 1),
        ("buffer", set(), marks(1, 5), 0),
        ("window", set(), marks(4, 5), 0),
        ("summary", marks(1, 5), set(), 5),
    ],
)
def test_the_modes(world, server, short, mode, digest, shown, folds):
    world.set(memory__mode=mode)
    world.say(*turns(1, 5))
    assert digest_and_history(world) == (digest, shown)
    assert len(server.asked("condense")) == folds


def test_window_mode_forgets_even_what_recall_and_titles_would_bring_back(world, server):
    world.set(memory__mode="window", memory__window_turns=1)
    server.will("title", "About mark1x")
    world.say(*turns(1, 2))
    assert "I decided on mark1x" not in whole(world, "What about mark1x?")
    assert "mark1x" not in whole(world)


@pytest.mark.parametrize("arguments", [["ask", said(4)], ["chat"]])
def test_ask_and_a_piped_chat_finish_their_fold_before_they_exit(world, server, short, steward, arguments):
    world.say(*turns(1, 3))
    result = steward(*arguments, stdin=said(4) if arguments == ["chat"] else "")
    assert (result.code, result.out, result.err) == (0, "Noted.\n", "")
    assert digest_and_history(world) == (marks(1, 2), marks(3, 4))


def test_leaving_does_not_wait_for_ever(world, server, short):
    held = Held()
    server.will("title", held)
    chat = Chat(world.home)
    list(chat.send(said(1)))
    assert held.reached.wait(PATIENCE)
    chat.close(seconds=0)
    assert not chat.upkeep.wait(0)
    held.release()
    chat.close()


def test_a_kill_in_the_middle_of_a_fold_loses_nothing(world, server, short):
    held = Held()
    server.will("condense", held)
    world.say(*turns(1, 3))
    with subprocess.Popen(
        [sys.executable, "-m", "assistant", "ask", said(4)], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    ) as process:
        assert process.stdout.readline().strip() == b"Noted."
        assert held.reached.wait(PATIENCE)
        process.kill()
    held.release()
    assert marks_in(*history(world)) == marks(1, 4)
    world.say(said(5))
    assert digest_and_history(world) == (marks(1, 3), marks(4, 5))
