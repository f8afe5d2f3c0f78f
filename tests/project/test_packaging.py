import os
import subprocess
import sys
import tarfile
import zipfile

from companion.store.db.folder import ROOT
from tests.support.servers import Server


def build(kind, folder):
    command = [sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", folder]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    return next(folder.iterdir())


def test_the_wheel_serves_outside_the_checkout_and_keeps_data_in_the_users_folder(tmp_path):
    site, home = tmp_path / "site", tmp_path / "home"
    with zipfile.ZipFile(build("wheel", tmp_path / "dist")) as wheel:
        wheel.extractall(site)
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "PYTHONPATH": str(site)}
    with Server(None, env=env, cwd=tmp_path) as server:
        assert f"kept in {home}" in server.greeting
        for path in ("/", "/new", "/static/css/base.css"):
            with server.open("GET", path) as response:
                assert response.status == 200


def test_the_sdist_leaves_the_data_folder_out(tmp_path):
    with tarfile.open(build("sdist", tmp_path / "dist")) as sdist:
        folders = {name.split("/")[1] for name in sdist.getnames()}
    assert {"companion", "templates", "static"} <= folders
    assert "instance" not in folders
