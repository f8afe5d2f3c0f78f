"""The welcome page on a laptop's screen."""

import re

from tests.browser.checks import in_both_themes
from tests.support.servers import on_a_terminal

LAPTOP = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}


def test_its_code_leads_a_phone_in_and_then_a_host_back(new_phone, tmp_path):
    with on_a_terminal(tmp_path, "--public-url", "http://192.0.2.1") as said:
        [(site, path)] = re.findall(r"(http://\S+)(/welcome/\S+)", said)
        site = site.replace("127.0.0.1", "pad.test")
        laptop, phone = new_phone(site, **LAPTOP), new_phone(site)
        laptop.page.goto(path)
        assert laptop.scan() == "http://192.0.2.1"
        assert in_both_themes(laptop.sees("Waiting for the first phone")) == []
        phone.start()
        laptop.sees("A phone has arrived").press("Get your group back")
        assert "/rescue/" in laptop.sees("scan this code").scan()
