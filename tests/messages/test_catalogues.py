"""Every message has its translations, and they are fit to use."""

import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po

from companion.messages.catalogues import LANGUAGES, SOURCE, catalogue
from companion.store.db.folder import ROOT

OTHERS = [code for code in LANGUAGES if code != SOURCE]


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """Every message in the source."""
    template = tmp_path_factory.mktemp("words") / "messages.pot"
    options = ["-F", "pyproject.toml", "--ignore-dirs", ".* instance tests", "-o", template, "."]
    command = [Path(sys.executable).with_name("pybabel"), "-q", "extract", *options]
    subprocess.run(command, cwd=ROOT, check=True)
    return {
        forms_of(message.id) for message in read_po(io.BytesIO(template.read_bytes())) if message.id
    }


def forms_of(text):
    return (text,) if isinstance(text, str) else tuple(filter(None, text))


def blanks(text):
    return set(re.findall(r"%\(\w+\)\w|%", text))


@pytest.mark.parametrize("language", OTHERS)
def test_every_message_is_translated_and_none_is_left_over(language, marked):
    messages = [message for message in catalogue(language) if message.id]
    done = {forms_of(m.id) for m in messages if not m.fuzzy and all(m.string or [""])}
    assert len(marked) > 400
    assert sorted(marked - done) == []
    assert sorted(done - marked) == []


@pytest.mark.parametrize("language", OTHERS)
def test_translations_keep_their_blanks_and_plural_forms_and_hold_no_markup(language):
    for message in filter(lambda message: message.id, whole := catalogue(language)):
        assert len(forms_of(message.string)) == (whole.num_plurals if message.pluralizable else 1)
        for text in forms_of(message.string):
            assert blanks(text) == blanks(forms_of(message.id)[-1]), text
            assert not re.search('[<>"&]', text), text
