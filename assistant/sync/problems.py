"""All that is wrong and needs the user."""

from assistant.home import Home
from assistant.store import state
from assistant.store.database import sql


def problems(home: Home, without: str = "") -> list[str]:
    query = "SELECT path, role, remark FROM note WHERE role = 'unreadable' OR remark LIKE 'its properties%' ORDER BY 1"
    with home.db.read() as session:
        stored = [text for about, text in state.problems(session).items() if about != without]
        notes = sql(session, query).fetchall()
    return stored + [f"{path}{' was not read' * (role == 'unreadable')}: {remark}." for path, role, remark in notes]
