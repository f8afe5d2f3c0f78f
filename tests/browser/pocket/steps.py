"""Steps on the pocket pad."""

from tests.support.worked_games import NAMES


def home(phone):
    phone.page.goto("./")
    return phone


def start(phone, names=NAMES, target=None):
    return phone.start(names, target, at="new.html")


def sent_file(phone):
    with home(phone).page.expect_download() as download:
        phone.press("Send my games")
    return download.value.path().read_bytes()


def read_file(phone, content):
    file = {"name": "games.json", "mimeType": "application/json", "buffer": content}
    with phone.page.expect_file_chooser() as chooser:
        phone.press("Read games from a file")
    chooser.value.set_files(file)
    return phone
