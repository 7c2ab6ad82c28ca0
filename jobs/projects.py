"""The pages of projects. A run writes them, so a chat turn spends no time on them."""

from assistant.home import Home
from assistant.memory.projects import Projects
from assistant.pages import folder
from assistant.pages.projects import FOLDER, MOST_PAGES, ProjectPage, candidates, has_content, is_retired, page_of
from assistant.periods import Period
from assistant.store import pages

from .work import Work


def _written(home: Home) -> list[str]:
    return [name for name in pages.names(home.db) if name.startswith(FOLDER)]


def allow_again_if_emptied(home: Home) -> None:
    """Call it before any summary is written. Whoever deletes all our pages at once means to retire no project."""
    if not (home.vault / home.page_path(Period.day(home.today()).page)).parent.exists():
        for name in _written(home):
            if is_retired(home, name):
                pages.mark_written(home.db, name, "")


def build(work: Work) -> None:
    home, view, kept = work.home, Projects(work.home), list[str]()
    for named in candidates(view):
        if len(kept) == MOST_PAGES:
            break
        if max(named.days) < work.scope.recent_from and not named.goal and page_of(named) in _written(home):
            kept.append(page_of(named))
        elif has_content(project := view.gather(named)):
            draft = ProjectPage(view, project).draft()
            kept.append(draft.name)
            for day, source in draft.cited:
                work.cited[day].add(source)
            work.outcome.written += [draft.name] * folder.publish(home, draft)
    # A page that is not kept current could go on showing what has been excluded, so it is removed.
    known = set(map(page_of, view.names))
    for name in (name for name in _written(home) if name not in kept):
        if is_retired(home, name) and (name in known or work.summaries.days_missing):
            continue
        work.outcome.written += [name] * folder.retire(home, name)
        if not (home.vault / home.page_path(name)).exists():
            pages.erase(home.db, name)
