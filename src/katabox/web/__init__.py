"""katabox in a browser: what the page calls, and how the built page is handed out."""


def page_with_assignment(assignment: bytes) -> bytes:
    """Return the one file with this assignment inside. It needs the companion package."""
    from .page import built_page, with_assignment

    return with_assignment(built_page(), assignment)
