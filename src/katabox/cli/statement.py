"""A kata's statement on the terminal."""

from katabox.console.terminal import harmless, if_showable, wants_colour
from katabox.packs import Kata


def show_statement(kata: Kata) -> None:
    statement = harmless(kata.text("statement.md"))
    if not (wants_colour() and if_showable("•─", "")):
        print(statement, end="")
        return
    from rich.console import Console
    from rich.markdown import Markdown

    console = Console()
    console.print(Markdown(statement), width=min(console.width, 100))
