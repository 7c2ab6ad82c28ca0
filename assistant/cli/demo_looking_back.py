"""The demo's project page and review card."""

from assistant.bundled import ROOT
from assistant.digest.condenser import Asked
from assistant.digest.material import from_notes
from assistant.home import Home
from assistant.memory.projects import Projects
from assistant.pages import live
from assistant.pages.plain_text import page_text
from assistant.pages.projects import ProjectPage, candidates
from assistant.pages.review import review_draft
from assistant.review import making
from assistant.tasks.ledger import ledger


def _add_sample_card(home: Home) -> None:
    """The demo has no model, so the sample comes with a question and the sentence that answers it."""
    question, answer = (ROOT / "vault_sample" / home.settings.language / "card.txt").read_text("utf-8").splitlines()
    for day in ledger(home).active_days:
        making.save(home, day, [Asked(question, [item for item in from_notes(home.db, day) if item.text == answer])])
    live.refresh(home)


def looking_back(home: Home) -> list[str]:
    """The page of the project that has most to show, and the review page."""
    _add_sample_card(home)
    view = Projects(home)
    fullest = max(map(view.gather, candidates(view)), key=lambda project: len(project.points) + len(project.tasks))
    review = f"{page_text(home, review_draft(home))}\n\n{home.say('demo_card')}"
    return [page_text(home, ProjectPage(view, fullest).draft()), review]
