"""Everything that users read is in words, and marked for translation."""

import ast
import re
from html.parser import HTMLParser

import pytest
from jinja2 import Environment, nodes

from companion.messages.refusals import WORDINGS
from companion.store.db.folder import ROOT

TEMPLATES = sorted((ROOT / "templates").rglob("*.html"))
REFUSALS = {
    "Refusal",
    "LocatedRefusal",
    "Malformed",
    "ImpossibleTrees",
    "NotFound",
    "NotAllowed",
    "UnknownToken",
    "TooMany",
    "TooLarge",
    "TooSlow",
    "DiskFull",
    "Conflict",
}


def raised_codes():
    for path in (ROOT / "companion").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and getattr(call.func, "id", None) in REFUSALS:
                first = call.args[0]
                for code in (first.body, first.orelse) if isinstance(first, ast.IfExp) else [first]:
                    yield code.value if isinstance(code, ast.Constant) else None


def test_every_refusal_has_words():
    codes = set(raised_codes()) - {None}
    assert len(codes) > 40
    assert codes <= set(WORDINGS)


class Spoken(HTMLParser):
    """A browser's parser would drop the cells of a template that has no table around them."""

    def __init__(self):
        super().__init__()
        self.texts = []

    def handle_data(self, data):
        self.texts.append(data)

    def handle_starttag(self, tag, attrs):
        spoken = ("aria-label", "placeholder", "alt", "title")
        self.texts += [value for name, value in attrs if name in spoken]


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: path.name)
def test_templates_hold_no_unmarked_text(path):
    literal = (
        Environment(extensions=["jinja2.ext.do"])
        .parse(path.read_text("utf-8"))
        .find_all(nodes.TemplateData)
    )
    (page := Spoken()).feed("".join(piece.data for piece in literal))
    page.close()
    # Attributes that a block adds to another file's tag are markup, not text.
    text = re.sub(r'data-[a-z]+=""', "", " ".join(page.texts))
    assert re.findall(r"[A-Za-z]+", text) == []
