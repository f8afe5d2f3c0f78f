"""The reference pages name every command, option, setting and API route."""

import re

from companion.cli import main
from companion.store.db.folder import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_every_command_and_option_is_documented():
    sections = dict(re.findall(r"## companion (\w+)\n(.*?)(?=\n## )", page("commands.md"), re.S))
    for name, command in main.commands.items():
        for option in (opt for param in command.params for opt in param.opts if "--" in opt):
            assert f"`{option}" in sections[name]


def test_every_setting_is_documented():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "companion").rglob("*.py"))
    assert set(re.findall(r"COMPANION_\w+", source)) == set(
        re.findall(r"COMPANION_\w+", page("commands.md"))
    )


def test_every_api_route_is_documented(app):
    routes = {
        f"{method} {re.sub('<.*?>', '_', rule.rule)}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/api/")
    }
    headings = re.findall(r"## (\w+ /api/.*)", page("api.md"))
    assert routes == {re.sub("{.*?}", "_", heading) for heading in headings}
