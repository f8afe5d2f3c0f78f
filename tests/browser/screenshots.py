"""Retakes the pictures in docs/: python -m tests.browser.screenshots"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.store.db.folder import ROOT
from tests.browser.phones import Phone
from tests.support.phones import Phone as PlainPhone
from tests.support.servers import Server
from tests.support.worked_games import CLASSIC

GAP = 24


def shoot(phone):
    return Image.open(io.BytesIO(phone.page.screenshot(animations="disabled")))


def save_side_by_side(name, shots):
    width, height = shots[0].size
    picture = Image.new("RGB", ((width + GAP) * len(shots) - GAP, height), "white")
    for place, shot in enumerate(shots):
        picture.paste(shot, ((width + GAP) * place, 0))
    picture.quantize(256, dither=Image.Dither.NONE).save(ROOT / "docs" / name, optimize=True)


def take_pictures(server, browser):
    def in_browser(plain, **options):
        site = f"http://pad.test:{server.port}"
        phone = Phone(
            browser, site, storage_state=plain.cookies, device_scale_factor=1.5, **options
        )
        phone.page.goto(plain.path)
        return phone

    plain_host = PlainPhone.of(server).start()
    host, pad = in_browser(PlainPhone.of(server).open("/new")), plain_host.table
    for number, name in enumerate(["Ana", "Ben", "Chloé", "Dev"], 1):
        host.page.get_by_label(f"Player {number}", exact=True).fill(name)
    setting_up = shoot(host)
    plain_ben = PlainPhone.of(server).open(plain_host.link("join"))
    ben = in_browser(plain_ben)
    choosing = shoot(ben)
    ben.press("Ben", ".names")
    ben.sees("Live", "#connection").keys(3)
    entering = shoot(ben)
    save_side_by_side("joining.png", [setting_up, choosing, entering])

    ben.keys(2).press("Save")
    waiting = shoot(ben.sees("Waiting for").has_sent_all())
    plain_host.reload().save({seat: CLASSIC[0][seat] for seat in (0, 2, 3)})
    scored = shoot(ben.sees_round(2))
    for suit in ("Sea", "Earth"):
        ben.press(suit, ".suits")
    ben.has_sent_all().pick(0, *CLASSIC[1][0]).pick(1, *CLASSIC[1][1]).pick(2, tricks=1)
    tracking = shoot(ben)
    ben.pick(2, trees=1).pick(3, *CLASSIC[1][3]).press("Save")
    ben.has_sent_all()

    french = in_browser(plain_ben.open(pad), locale="fr", color_scheme="dark")
    for suit in ("Ciel", "Terre", "Ciel"):
        french.press(suit, ".suits")
    in_french = shoot(french.has_sent_all())
    plain_host.reload().save(CLASSIC[2])
    ben.sees("Ben wins").page.wait_for_selector("body:not(.applauding)")
    finished = shoot(ben)
    save_side_by_side("scoring.png", [waiting, scored, finished])

    for turn in (0, 1, 0, 2, 0, 3, 0, 1, 0):
        plain_host.tap("Rematch").play([round[turn:] + round[:turn] for round in CLASSIC])
    player = in_browser(plain_host.open("/").follow("Leaderboard").follow("Ben"), locale="ja")
    save_side_by_side("screenshots.png", [tracking, in_french, finished, shoot(player)])


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        arguments = ["--host-resolver-rules=MAP pad.test 127.0.0.1"]
        take_pictures(server, playwright.chromium.launch(executable_path=path, args=arguments))
