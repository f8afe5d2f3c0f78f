"""The folder that `companion pocket` writes, and the workflow that publishes it."""

import re
import subprocess

from selectolax.lexbor import LexborHTMLParser

from companion.store.db.folder import ROOT
from tests.support.commands import run
from tests.support.programs import program
from tests.support.static_host import pocket_files


def test_it_needs_no_data_and_writes_the_same_again_but_never_over_another_site(tmp_path):
    folder = tmp_path / "new/pad"
    assert run("pocket", folder).exit_code == 0
    files = (path for path in folder.rglob("*") if path.is_file())
    assert {str(path.relative_to(folder)): path.read_bytes() for path in files} == pocket_files()
    assert not (tmp_path / "data").exists()
    (tmp_path / "index.html").write_text("Mine")
    assert "another website" in run("pocket", tmp_path).stderr
    assert (tmp_path / "index.html").read_text() == "Mine"


def test_every_link_stays_in_the_folder_and_no_page_speaks_of_a_server():
    pages = {name: html for name, html in pocket_files().items() if name.endswith(".html")}
    assert len(pages) == 3 * 11
    for name, html in pages.items():
        assert not re.findall("(?i).{20}(?:server|serveur|サーバー|QR)", html.decode()), name
        for part in LexborHTMLParser(html).css("[href], [src]"):
            url = part.attributes.get("href") or part.attributes["src"]
            assert re.split("[#?]", url)[0] in {"", *pocket_files()}, (name, url)


def test_the_workflow_is_valid():
    workflow = ROOT / ".github/workflows/pocket.yml"
    checked = subprocess.run([program("actionlint"), workflow], capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")
