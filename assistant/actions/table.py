"""Every action, in the order in which they stand in their files."""

from assistant.actions import (
    cards,
    draft,
    facts,
    goals,
    limits,
    plan,
    projects,
    proposals,
    reading,
    reminders,
    saved_notes,
    task_changes,
    task_lists,
    undoing,
    usage,
)
from assistant.actions.action import Action

# Providers cache the start of a prompt, which is the list of tools, so this order must not vary.
_SUBJECTS = (
    reading,
    task_lists,
    task_changes,
    saved_notes,
    facts,
    proposals,
    limits,
    undoing,
    plan,
    goals,
    reminders,
    draft,
    projects,
    cards,
    usage,
)
ACTIONS = [value for subject in _SUBJECTS for value in vars(subject).values() if isinstance(value, Action)]
