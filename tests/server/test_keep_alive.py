"""A silent stream must show its phone, and any proxy between, that it is still there."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from companion.server import streams
from companion.web.http.stream import HANDOVER, event


async def authorise(scope, receive, send):
    headers = [(HANDOVER.lower().encode(), b"0 table phone " + scope["language"])]
    await send({"type": "http.response.start", "headers": headers})


def test_a_silent_stream_is_kept_alive_and_still_carries_the_next_entry(monkeypatch):
    monkeypatch.setattr(streams, "_KEEP_ALIVE_SECONDS", 1)
    hall = streams.Streams(2, lambda table, followers: (1, {}))

    async def heard_in(language):
        sent, scope = asyncio.Queue(), {"method": "GET", "headers": [], "language": language}
        serving = asyncio.create_task(hall.around(authorise)(scope, asyncio.Event().wait, sent.put))
        _head, first = await sent.get(), await sent.get()
        hall.announce("table", 1)
        second, third = await sent.get(), await sent.get()
        serving.cancel()
        return [message["body"] for message in (first, second, third)]

    async def listen():
        return await asyncio.wait_for(asyncio.gather(heard_in(b""), heard_in(b"fr")), 20)

    with ThreadPoolExecutor() as apart:  # Playwright may have a loop running in this thread.
        program, pad = apart.submit(asyncio.run, listen()).result()
    assert program == [b": still here\n\n", event(1), b": still here\n\n"]
    assert pad[::2] == [b"event: still here\ndata:\n\n"] * 2
    assert pad[1] == event(1)
