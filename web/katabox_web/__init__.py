"""katabox's browser page, built. `kata web` serves it or writes it out."""
