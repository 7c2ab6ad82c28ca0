"""The Mermaid chart of a week or a month."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from assistant.home import Home
from assistant.pages.page import Line
from assistant.tasks.review import Review
from assistant.text.dates import weekday_name

# On a shorter axis Mermaid marks fifths of a task.
SHORTEST_AXIS = 8
_STYLE = '%%{init: {"xyChart": {"height": 280}, "themeVariables": {"xyChart": {"plotColorPalette": "#7c6bd6"}}}}%%'


def chart(home: Home, found: Review, days: Sequence[date], *, by_weekday: bool) -> list[Line]:
    """Tasks finished each day or, for someone who only keeps habits, habits ticked."""
    finished = Counter(entry.closed for entry in found.done)
    counts = finished or Counter(day for habit in found.habits for day in habit.task.ticks)
    bars = [counts[day] for day in days]
    if not any(bars) or len(bars) < 2:
        return []
    names = (weekday_name(home.settings.language, day)[:3] if by_weekday else day.day for day in days)
    lines = [
        "```mermaid",
        _STYLE,
        "xychart-beta",
        f'  title "{home.say("chart_title" if finished else "chart_habits")}"',
        "  x-axis [" + ", ".join(f'"{name}"' for name in names) + "]",
        f"  y-axis 0 --> {max(*bars, SHORTEST_AXIS)}",
        f"  bar {bars}",
        "```",
    ]
    return [Line(text, (f"chart {n}", "chart"), gap=not n) for n, text in enumerate(lines)]
