"""What several messages tell a user to do: a command in a terminal, and a button in the page."""

from katabox.messages import Action, say


def action(terminal: str, page: str, document: str | None = None, **values: object) -> Action:
    """Each is a template for `say`. A document has the page's words, unless it is given its own."""
    return Action(*(say(each, **values) for each in (terminal, page, document or page)))


TRY = action("`kata try`", "the Try button", "Try")
HINT = action("`kata hint`", "the Hint button", "a hint")
HAND_IN = action("`kata handin`", "“Save to a file”", "katabox's hand-in")
STATEMENT = action("the statement", "the task", "the statement")


def statement_file(kata: str) -> Action:
    return action("{kata}/README.md", "the task", "the statement", kata=kata)


def restore_files(kata: str) -> Action:
    return action("`kata start {kata}`", "the Start again button", "starting again", kata=kata)
