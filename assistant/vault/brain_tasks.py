"""The goals and routines among the Brain's lines. They are tasks, although most are written without a box."""

from assistant.errors import UsageError
from assistant.text.language import cue
from assistant.text.repeats import split_repeat
from assistant.vault.lines import NoteLine, ParsedNote
from assistant.vault.shape import shape_of
from assistant.vault.task_lines import TaskLine, read_task

LONGEST_STATEMENT = 200


def _routine(line: NoteLine) -> TaskLine | None:
    """ "Do two exercises every day" is one. "At most two tasks every day" and "Gym every day, 7:00 to 8:00" are not."""
    if cue("not_a_routine").search(line.text) or cue("limits_heading").search(line.section):
        return None
    try:
        title, repeat = split_repeat(line.text)
    except UsageError:
        return None
    task = read_task(title, "open") if repeat else None
    if task:
        task.repeat = str(repeat)
        task.marks.add("stated")
    return task


def _is_goal(line: NoteLine, path: str, title: str) -> bool:
    if cue("not_a_goal").search(line.text) or cue("limits_heading").search(line.section):
        return False
    if cue("goal_label").match(line.text) or (line.section != title and cue("goal").search(line.section)):
        return True
    # With no heading of its own, the note's name says what its list is.
    return line.section == title and bool(cue("goal").search(f"{title} {path.rpartition('/')[2]}"))


def find_goals_and_routines(note: ParsedNote, path: str) -> None:
    title = next((line.text for line in note.lines[:1] if line.raw.startswith("# ")), "")
    goal: TaskLine | None = None
    for line in note.lines:
        shape = shape_of(line.raw)
        is_nested = bool(shape.marker and shape.indent)
        if line.tasks and goal and (is_nested or (shape.box and "paragraph" in goal.marks)):
            for task in line.tasks:
                # The goal's title may lack words of its line, such as the date.
                task.parent = goal.text if not task.parent or goal.text in task.parent else task.parent
            continue
        if not is_nested:
            goal = None
        if line.kind not in ("text", "task") or len(line.text) > LONGEST_STATEMENT:
            continue
        if not line.tasks and (routine := _routine(line)):
            routine.parent, line.tasks = goal.text if goal else "", [routine]
        elif not is_nested and _is_goal(line, path, title) and not any(task.repeat for task in line.tasks):
            goal = line.tasks[0] if line.tasks else read_task(shape.body, "open")
            if goal:
                goal.marks |= (
                    {"goal"} | (set() if line.tasks else {"stated"}) | (set() if shape.marker else {"paragraph"})
                )
                line.tasks = line.tasks or [goal]
