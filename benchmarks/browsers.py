"""Measure the server's processor time for an entry while five real browsers follow the table.

Pass the folder of another checkout, such as an earlier release, as the baseline. Linux only.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser, expect, sync_playwright

PHONES, TURNS, ENTRIES_A_TURN = 5, 3, 40
# Earlier releases have a row of radio buttons where this one has a keypad.
SAVE = """([seat, trees]) => {
    const tap = (selector) => document.querySelector(selector).click();
    if (document.querySelector("#keypad")) {
        tap(`#seats-${seat}-tricks`);
        for (const number of [2, trees]) tap(`[data-number='${number}']`);
    } else {
        tap(`[name=seats-${seat}-tricks][value='2']`);
        tap(`[name=seats-${seat}-trees][value='${trees}']`);
    }
    const buttons = [...document.querySelectorAll("button")];
    buttons.find((button) => button.textContent.includes("Save round")).click();
}"""


class Table:
    def __init__(self, checkout: Path, browser: Browser, stack: ExitStack) -> None:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        command = [sys.executable, "-m", "companion", "serve", "--host", "127.0.0.1", "--port", "0"]
        self.server = subprocess.Popen(
            command, cwd=checkout, env={"COMPANION_DATA": folder}, stdout=subprocess.PIPE, text=True
        )
        stack.callback(self.server.kill)
        site = next(
            found[1]
            for line in self.server.stdout
            if (found := re.search(r"computer: (\S+)", line))
        )
        self.pages = [browser.new_context().new_page() for _ in range(PHONES)]
        made = self.pages[0].request.post(f"{site}/api/tables", data={"players": list("ABCDE")})
        for name, page in zip("ABCDE", self.pages, strict=True):
            page.goto(made.json()["join_url"])
            page.locator(".names button", has_text=re.compile(rf"^\s*{name}\s")).click()
            page.wait_for_url("**/tables/*")
        self.version, self.seconds = PHONES, 0.0

    def play(self, entries: int) -> float:
        """Save this many entries, and return the server's processor time in seconds.

        Four of the five phones take turns to save their own seats, so the round never ends.
        """
        before = self._processor_time()
        for _ in range(entries):
            for page in self.pages:
                expect(page.locator("main")).to_have_attribute("data-version", str(self.version))
            self.version += 1
            seat = self.version % (PHONES - 1)
            self.pages[seat].evaluate(SAVE, [seat, self.version % 3])
        return self._processor_time() - before

    def _processor_time(self) -> float:
        user, system = Path(f"/proc/{self.server.pid}/stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    with sync_playwright() as playwright, ExitStack() as stack:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell")
        )
        tables = [
            Table(path, browser, stack) for path in (Path(sys.argv[1]), Path(__file__).parents[1])
        ]
        for table in tables:
            table.play(10)
        for table in tables * TURNS:
            table.seconds += table.play(ENTRIES_A_TURN)
        other, ours = (table.seconds / (TURNS * ENTRIES_A_TURN) * 1e3 for table in tables)
        print(f"{other:.1f} ms there and {ours:.1f} ms here for an entry: {ours / other:.2f}")
