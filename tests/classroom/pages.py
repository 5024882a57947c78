"""A page as its reader sees it."""

from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.marked = [], "", []
        self.feed(html.decode())
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.text += " " * (tag in ("p", "td", "li"))

    def handle_data(self, data):
        last = self.tags[-1][0] if self.tags else ""
        self.text += "" if last == "style" else data
        self.marked += [data.strip()] if last == "mark" and data.strip() else []
