"""Reads the HTML report back."""

from html.parser import HTMLParser

from harness.report.page import render


class Page(HTMLParser):
    def __init__(self, run):
        super().__init__()
        self.elements = []
        self.text = ""
        self.feed(render(run))

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [attributes[name] for _, attributes in self.elements if name in attributes]
