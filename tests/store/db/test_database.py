import stat

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from companion.store.db.folder import secret_key
from companion.store.db.models import Model
from companion.store.db.session import db
from tests.support.databases import every_row
from tests.support.phones import Phone
from tests.support.scripts import Script

pytestmark = pytest.mark.postgres


def test_the_migrations_build_exactly_the_models(app):
    with app.app_context():
        context = MigrationContext.configure(db.session.connection())
        assert compare_metadata(context, Model.metadata) == []


def test_the_secret_key_is_generated_once_and_private(tmp_path):
    (tmp_path / "other").mkdir()
    assert secret_key(tmp_path) == secret_key(tmp_path) != secret_key(tmp_path / "other")
    assert stat.S_IMODE((tmp_path / "secret_key").stat().st_mode) == 0o600


def test_device_and_recovery_tokens_are_not_stored(app):
    phone = Phone(app).start().open("/").follow("Group").tap("Make a recovery link")
    tokens = [
        Script(app).table["token"],
        phone.token,
        phone.texts(".link")[0].rpartition("/")[2],
    ]
    stored = str(every_row(app))
    assert "Chloé" in stored
    assert not any(token in stored for token in tokens)
