"""A very small HTTP client, so that the load generator costs far less than the server."""

import asyncio
import gzip
import json
from collections.abc import AsyncIterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Loopback:
    port: int

    async def ask(self, method: str, path: str, body: str = "", **headers: str) -> str:
        """Make a request on a new connection, and return the whole response with its headers."""
        reader, writer = await self._send(method, path, body, headers | {"accept_encoding": "gzip"})
        head, gap, content = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        response = (
            head + gap + (gzip.decompress(content) if b": gzip" in head else content)
        ).decode()
        assert response[9] in "23", response[:2000]
        return response

    async def events(self, path: str, **headers: str) -> AsyncIterator[dict]:
        reader, writer = await self._send("GET", path, "", headers)
        try:
            while True:
                _, found, data = (await reader.readuntil(b"\n\n")).partition(b"data: {")
                if found:
                    first, _, rest = data.decode().partition("\n")
                    yield json.loads("{" + first) | {"pad": rest}
        finally:
            writer.close()

    async def _send(self, method: str, path: str, body: str, headers: dict[str, str]):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port, limit=2**20)
        headers |= {"host": "pad.test", "connection": "close"}
        if body:
            headers["content_length"] = str(len(body.encode()))
        lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
        writer.write(f"{method} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode())
        return reader, writer
