"""Getting a phone ready to leave the network, and reading what the server has afterwards."""

import time

from tests.support.scripts import bearer

_IS_PACKED = """async () => {
  const { pages } = await (await fetch("/offline/pages")).json();
  const kept = await caches.open("pages");
  const stampOf = async (url) =>
    (await kept.match(url, { ignoreVary: true }))?.headers.get("X-Companion-Stamp");
  const stamps = await Promise.all(Object.keys(pages).map(stampOf));
  const whole = Object.values(pages).every((stamp, index) => [stamp, ""].includes(stamps[index]));
  const nothingElse = (await kept.keys()).length === stamps.length;
  return whole && nothingElse && Boolean(navigator.serviceWorker.controller);
}"""


def packed(phone):
    return until(phone, _IS_PACKED)


def until(phone, is_cached):
    deadline = time.monotonic() + 30
    while not phone.page.evaluate(is_cached):
        assert time.monotonic() < deadline, "The pages were not kept."
        time.sleep(0.1)
    return phone


def arrived(phone):
    """The id of the table that the game on show turns out to be."""
    phone.page.wait_for_url("**/tables/*")
    phone.loaded().has_sent_all()
    return phone.page.url.rpartition("/")[2]


def state(plain, table_id):
    return plain.client.get(f"/api/tables/{table_id}", headers=bearer(plain.token)).json


def games(plain):
    return plain.open("/").texts(".games .scores")
