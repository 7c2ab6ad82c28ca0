"""The Brain is read live, with its embeds."""

import pytest

from assistant.chat.context import preview_prompt
from assistant.memory.prompt import Question
from assistant.planning.brain import brain

NOTE = "Steward/Brain/Goals.md"
PLANS = """## Spring: first half
- alpha
### Details
beta ^one
## Summer
- gamma
- delta

^list
"""


def said(world):
    world.tasks()
    return [line.line.text for line in brain(world.home).statements]


def test_an_edit_shows_in_the_next_turn_ahead_of_the_summaries(world, server):
    world.write("2026-03-10.md", "I decided to spend the spring on woodwork.\n")
    world.write(NOTE, "- Learn to juggle\n")
    world.say("What next?")
    world.edit(NOTE, "juggle", "whistle")
    world.say("And now?")
    system = server.asked("chat")[-1].messages[0]["content"]
    assert "juggle" not in system
    assert system.index("Learn to whistle") < system.index("woodwork")


def test_the_starter_note_says_nothing_until_it_is_filled_in(world):
    world.write(NOTE, world.home.say("brain_starter"))
    assert brain(world.home).lines == []


def test_named_folders_and_notes_are_part_of_it(world):
    world.write("Life/Aims.md", "- Learn to juggle\n")
    world.write("Rules.md", "- No screens after ten\n")
    world.write("Other.md", "- Not this one\n")
    world.set(vault__brain=["Life", "Rules", "Missing"])
    assert said(world) == ["Learn to juggle", "No screens after ten"]


@pytest.mark.parametrize(
    ("embed", "found"),
    [
        ("![[Year plans#Spring first half]]", ["alpha", "beta"]),
        ("![[Year plans#Spring first half#Details|shown]]", ["beta"]),
        ("![[Notes/Year plans#^one]]", ["beta"]),
        ("![[Year plans#^list]]", ["gamma", "delta"]),
        ("![](Notes/Year%20plans.md#Details)", ["beta"]),
        ("![[Year plans#Details]]\n![[Year plans#Spring first half]]", ["beta", "alpha"]),
        ("[[Year plans]]\n![[Nowhere]]\n![[Year plans#Winter]]\n![[photo.png]]", []),
        ("```\n![[Year plans]]\n```\n%% ![[Year plans]] %%", []),
    ],
)
def test_an_embed_brings_what_obsidian_would_show(world, embed, found):
    world.write("Notes/Year plans.md", PLANS)
    world.write(NOTE, embed + "\n")
    assert said(world) == found


def test_embeds_end_at_a_circle_and_at_three_deep(world):
    world.write(NOTE, "![[n1]]\n")
    for n in range(1, 6):
        world.write(f"n{n}.md", f"Level {n} here\n![[Goals]]\n![[n{n + 1}]]\n")
    assert said(world) == ["Level 1 here", "Level 2 here", "Level 3 here"]


def test_an_embed_takes_the_meaning_of_the_heading_above_it(world):
    world.write("Evenings.md", "- Bed by eleven\n")
    world.write(NOTE, "## Limits\n![[Evenings]]\n## Goals\n- [x] Learn to swim\n- Learn to juggle\n")
    world.tasks()
    assert [goal.line.text for goal in brain(world.home).goals] == ["Learn to juggle"]


def test_an_embed_does_not_bring_in_what_is_excluded_or_unreadable(world):
    world.write("Private/Diary.md", "hidden one\n")
    world.write("Ignored.md", "---\nsteward: ignore\n---\nhidden two\n")
    world.write("Broken.md", b"\xff\xfe\xfa hidden")
    world.write("Mixed.md", "shown\n## Passwords\nhidden three\n")
    world.set(vault__exclude=["Private"])
    world.write(NOTE, "![[Diary]]\n![[Ignored]]\n![[Broken]]\n![[Mixed]]\n")
    assert said(world) == ["shown"]


def test_a_brain_too_large_keeps_its_goals_and_limits_and_is_searched(world, steward):
    goals = "".join(f"- Finish exercise sheet number {n} of the long course\n" for n in range(600))
    reading = "- The kiln must cool for nine hours\n"
    world.write(NOTE, f"## Goals\n{goals}## Reading\n{reading}## Limits\n- Bed by eleven\n")
    prompt = preview_prompt(world.home, Question("How long does the kiln need?"))
    system, turn = prompt.messages[0]["content"], prompt.messages[-1]["content"]
    assert ("sheet number 0 " in system, "Bed by eleven" in system, "nine hours" in system) == (True, True, False)
    assert "nine hours" in turn
    assert prompt.sections["brain"] + prompt.sections["brain_passages"] <= brain(world.home).budget
    assert any("Brain" in problem and "searched" in problem for problem in steward("status", "--json").json["problems"])


def test_a_box_in_the_brain_is_a_priority_that_never_goes_dormant(world, steward):
    world.write(NOTE, "- [ ] Learn to juggle\n")
    world.tasks()
    for day in range(12, 24):
        world.write(f"2026-03-{day}.md", f"- [ ] Chore {day}\n")
    world.at("2026-03-24T09:00")
    first = steward("plan", "--json").json["items"][0]
    assert (first["text"], first["reason"]) == ("Learn to juggle", "a priority in your Brain")
