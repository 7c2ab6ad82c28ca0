"""A point that uses its source's words to say something else gives way to the user's sentence."""

from datetime import date

import pytest

from assistant.digest.checks import Checker, Claim, invents
from assistant.digest.material import Item
from benchmarks.points import FAITHFUL, SETS, verdicts

DAY = date(2026, 3, 10)


def shown(sentence, kind, text):
    point = Checker([Item(sentence, ("n1.2026-03-10~0",), DAY, quote=sentence)]).point(Claim([0], kind, text))
    return point and (point.kind, point.text)


@pytest.mark.parametrize(
    ("sentence", "kind", "wrong", "faithful"),
    [
        ("打包脚本没跑通。", "progress", "打包脚本跑通了", "打包脚本尚未跑通"),
        ("打包腳本沒跑通。", "progress", "打包腳本跑通了", "打包腳本執行失敗"),
        ("The cache is shared.", "learned", "The cache is not shared", "Shared cache"),
        ("延迟从 700 ms 降到 90 ms。", "progress", "延迟从 90 ms 降到 700 ms", "延迟降至 90 ms，原为 700 ms"),
        ("Ran 5 km in 31 minutes.", "progress", "Ran 31 km in 5 minutes", "A 31-minute run of five km"),
        ("My coach says I should rest.", "decision", "Rest", None),
        ("教练建议换拍子，我决定照做。", "decision", "不换拍子", "听教练的，换拍子"),
        ("I'll paint the shed tomorrow.", "progress", "Painted the shed", "The shed is to be painted tomorrow"),
        ("和孙浩约了羽毛球。", "plan", "和吴浩约了羽毛球", "与孙浩相约打羽毛球"),
        ("I prefer tea over coffee.", "learned", "Prefers coffee over tea", "Likes tea more than coffee"),
        ("我决定把队列换成 NATS。", "decision", "Switch the queue to NATS", "队列改用 NATS"),
        ("我决定编辑器用 Vim。", "decision", "编辑器不用 Vim", "编辑器用 Vim"),
        ("我决定早点睡。", "decision", "Go to bed earlier", "以后早点睡"),
        ("I decided to sleep earlier.", "decision", "决定早点睡", "Sleep earlier"),
    ],
)
def test_a_wrong_point_is_replaced_and_a_faithful_one_stands(sentence, kind, wrong, faithful):
    assert shown(sentence, kind, wrong) == ("excerpt", sentence)
    assert not faithful or shown(sentence, kind, faithful) == (kind, faithful)


def test_an_overview_loses_the_sentences_that_are_translated_or_turned_round():
    lines = ["我决定把队列换成 NATS。", "打包脚本没跑通。", "Reading the NATS docs."]
    checker = Checker([Item(text, (f"n{n}.2026-03-10~0",), DAY, quote=text) for n, text in enumerate(lines)])
    assert checker.point(Claim([0], "overview", "The queue moves to NATS.")) is None
    assert checker.point(Claim([0, 1], "overview", "队列定为 NATS。打包脚本跑通了。")).text == "队列定为 NATS。"


def test_in_a_week_the_days_point_stands_in_for_a_wrong_one():
    checker = Checker([Item("The kiln does not reach temperature", ("n1.2026-03-10~0",), DAY, kind="blocker")])
    point = checker.point(Claim([0], "progress", "The kiln reaches temperature"))
    assert (point.kind, point.text) == ("blocker", "The kiln does not reach temperature")


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("2600 元", "两千六百块"),
        ("2600", "两千六"),
        ("105 页", "一百零五页"),
        ("1450", "1,450"),
        ("25", "twenty-five"),
        ("3 万", "30000"),
    ],
)
def test_a_number_is_the_same_however_it_is_written(text, source):
    assert not invents(text, source)
    assert invents(f"7{text}", source)


@pytest.mark.parametrize("sentence", ["不", "没有不", "9" * 400, "一" * 400, "not", "…", "比到", "from to", "零 0"])
def test_odd_text_breaks_no_check(sentence):
    assert shown(f"花园 garden {sentence}", "progress", f"花园 garden {sentence}")


@pytest.mark.parametrize("file", sorted(SETS.glob("*.txt")), ids=lambda file: file.stem)
def test_the_labelled_pairs_meet_their_targets(file):
    found = list(verdicts(file))
    wrong, faithful = ([v.shown for v in found if (v.fault == FAITHFUL) == side] for side in (False, True))
    assert sum(wrong) <= 0.15 * len(wrong)
    assert sum(faithful) >= 0.85 * len(faithful)
