"""Looking back on projects."""

from itertools import islice

from assistant.actions.action import Result, action
from assistant.actions.request import Request
from assistant.errors import StewardError
from assistant.home import Home
from assistant.memory.projects import Project, Projects
from assistant.memory.replaced import replaced_on
from assistant.pages.plain_text import page_text
from assistant.pages.projects import MOST_PAGES, ProjectPage, candidates, find, has_content
from assistant.store.sources import places
from assistant.text.language import say
from assistant.text.tokens import clip


def project_text(home: Home, name: str) -> tuple[str, str] | None:
    """The path and the text of a project's page, for a model."""
    if not (project := find(view := Projects(home), name)):
        return None
    draft = ProjectPage(view, project).draft()
    return home.page_path(draft.name), page_text(home, draft, for_sending=True)


def _as_json(view: Projects, project: Project) -> dict[str, object]:
    points = [
        {"kind": point.kind, "text": point.text, "day": point.day, "replaced": replaced_on(view.summaries, point)}
        | {"sources": [place.as_json() for place in places(view.home.db, point.sources)]}
        for point in project.points
    ]
    return {
        "name": project.named.name,
        "first_day": min(project.days),
        "last_day": max(project.days),
        "open": [task.as_json() for task in project.open],
        "done": [task.as_json() for task in project.done],
        "points": points,
    }


def _line(project: Project) -> str:
    days, counts = project.days, {"open": len(project.open), "done": len(project.done)}
    return f"{project.named.name}\n      {say('project_standing', first=min(days), last=max(days), **counts)}"


@action()
def projects(request: Request, name: str = "") -> Result:
    """The projects, or one project's page."""
    view = Projects(request.home)
    if not name:
        found = list(islice(filter(has_content, map(view.gather, candidates(view))), MOST_PAGES))
        return Result("\n".join(map(_line, found)), lambda: [_as_json(view, project) for project in found])
    if not (one := find(view, name)):
        raise StewardError(say("no_project", name=clip(name, 40)))
    return Result(page_text(request.home, ProjectPage(view, one).draft()), lambda: [_as_json(view, one)])
