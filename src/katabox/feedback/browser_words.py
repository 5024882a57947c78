"""The same advice for the browser's page, which has buttons in place of commands."""

import re


def with_buttons(text: str) -> str:
    """Name the page's buttons in place of the commands."""
    text = re.sub(r"`kata start \w+` restores", "The Start again button restores", text)
    text = re.sub(r"\w+/README\.md", "the task", text).replace("he statement", "he task")
    text = re.sub(r"([Rr])un `kata (check|hint|try)`", pressing, text)
    text = re.sub(r"`kata (check|hint|try)`", lambda found: f"the {found[1].title()} button", text)
    return re.sub(r"(^|[.!?] )the (?=\w+ button)", r"\1The ", text)


def pressing(found: re.Match[str]) -> str:
    return f"{'P' if found[1] == 'R' else 'p'}ress {found[2].title()}"
