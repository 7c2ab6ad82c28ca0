"""What the planning call is told of the last days."""

from assistant.digest.material import only_of_tasks
from assistant.digest.summaries import Summaries
from assistant.home import Home
from assistant.memory import facts
from assistant.memory.topics import labelled
from assistant.periods import Period
from assistant.planning.plan import plan_of
from assistant.tasks.ledger import ledger
from assistant.text.dates import weekday_name
from assistant.text.tokens import clip, tokens, within

DAYS = 3
# A blocker is worth knowing of for longer than the rest of its day.
BLOCKER_DAYS = 7
MOST_TOKENS_A_DAY = 300


def briefing(home: Home) -> str:
    today, summaries = home.today(), Summaries(home)
    days = [day for day in ledger(home).active_days if day < today][-BLOCKER_DAYS:]
    parts = [home.say("briefing_today", day=str(today), weekday=weekday_name(home.settings.language, today))]
    for day in days:
        points = [point for point in summaries.points(Period.day(day)) if not only_of_tasks(point)]
        points = [p for p in points if p.kind == "blocker" or (day in days[-DAYS:] and p.kind != "advice")]
        points.sort(key=lambda point: point.kind not in ("overview", "blocker", "plan"))
        lines = (f"- {clip(labelled(home, point.model_copy(update={'day': today})).text, 80)}" for point in points)
        if kept := within(lines, MOST_TOKENS_A_DAY, tokens):
            parts += [f"## {day}", *kept]
    if days and (last := plan_of(home, days[-1])) and last.entries:
        parts.append(f"## {home.say('briefing_last_plan', day=str(last.day))}")
        parts += (
            f"- {clip(entry.text, 40)}{home.say('colon')}{home.say(f'outcome_{entry.status}')}"
            for entry in last.entries[:12]
        )
    if profile := facts.profile(home):
        parts += [f"## {home.say('briefing_rules')}", *(f"- {known.text(home)}" for known in profile)]
    return "\n".join(parts)
