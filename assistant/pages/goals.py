"""`Goals.md`, and the lines of a week's page that say how each goal moved."""

from datetime import date

from assistant.home import Home
from assistant.pages.chart import burn_up
from assistant.pages.page import Draft, Line, links
from assistant.periods import DAY, Period
from assistant.planning import goal_words
from assistant.planning.limits import rest
from assistant.planning.pace import Forecast, Progress, forecasts, last_day_present
from assistant.planning.spread import days_of_steps, next_step, open_steps
from assistant.tasks.ledger import ledger
from assistant.tasks.task import LIVE
from assistant.text.escaping import escape

PAGE = "Goals.md"
MOST_STEPS = 30
MOST_IN_A_WEEK = 10


def _section(home: Home, found: Forecast) -> list[Line]:
    book, goal, say = ledger(home), found.goal, home.say
    state, step = goal_words.state_of(home, found), next_step(book, goal) if goal.status in LIVE else None
    texts = [
        " · ".join([f"**{state}**"] * bool(state) + goal_words.figures(home, found)) + links(home, [goal.now.place])
    ]
    texts += [say("goal_next", text=escape(step.text))] if step else []
    lines = [Line(f"- {text}", (f"goal {goal.id} {n}",)) for n, text in enumerate(texts)]
    if len(steps := open_steps(book, goal)) > 1 and step:
        days = days_of_steps(book, goal, rest(home), found.day)
        lines.append(Line(f"> [!info]- {say('goal_steps_left', n=len(steps))}", (f"steps {goal.id}",), gap=True))
        for step in steps[:MOST_STEPS]:
            day = step.now.planned or step.now.due or days.get(step)
            when = say("aside", text=say("about", date=day) if step in days else home.dated(day)) if day else ""
            lines.append(Line(f"> - {escape(step.text)}{when}", (f"step {step.id}",)))
    return lines + burn_up(found.progress, min(found.day, goal.done_day or date.max))


def goals_draft(home: Home) -> Draft:
    day = last_day_present(home)
    draft, found = Draft(PAGE, {"type": "steward-goals"}), forecasts(home, day)
    draft.paragraph(f"# {home.say('goals_title')}", "title")
    draft.paragraph(
        home.say("goals_as_of", date=max(one.day for one in found)) if found else home.say("no_goals"), "as of"
    )
    for one in found:
        draft.section(escape(goal_words.name_of(one.goal)), _section(home, one))
    return draft


def moved_in(home: Home, week: Period, until: date) -> list[Line]:
    book, end, lines = ledger(home), min(week.end, until), []
    for goal in book.goals:
        progress = Progress(book, goal)
        before, after, total = progress.done_by(week.start - DAY), progress.done_by(end), progress.total_by(end)
        if (
            not total
            or progress.began > end
            or (goal.done_day or date.max) < week.start
            or (before >= total and goal.status in LIVE)
        ):
            continue
        phrase = "goal_reached" if goal.done_day in week else "goal_moved" if after != before else "goal_stood"
        text = home.say(phrase, text=escape(goal_words.name_of(goal)), before=before, after=after, total=total)
        lines.append(Line(f"- {text}", (f"goal {goal.id}",)))
    return lines[:MOST_IN_A_WEEK]
