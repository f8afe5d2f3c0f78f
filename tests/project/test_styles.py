"""What the styles must avoid for the sake of browsers that CI does not have."""

import re

from companion.store.db.folder import ROOT


def test_text_decoration_names_only_its_line():
    """Safari before 26.2 drops the whole declaration if it also has a style or a thickness."""
    styles = "".join(path.read_text() for path in (ROOT / "static/css").rglob("*.css"))
    values = set(re.findall(r"text-decoration: ([^;]+);", styles))
    assert "underline" in values
    assert values <= {"none", "underline", "line-through"}
