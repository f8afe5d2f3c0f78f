"""A plain file server with the pocket pad in one of its folders."""

from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from companion.web.pocket import site

FOLDER = "club/pad"
pocket_files = cache(site.files)


class _Handler(SimpleHTTPRequestHandler):
    def log_request(self, code, *_):
        self.server.log.append((self.path, code))

    def log_error(self, *_):
        pass


@contextmanager
def hosted(root):
    """Yield the server, which has a `port` and a `log` of paths and statuses."""
    for name, content in pocket_files().items():
        (root / FOLDER / name).parent.mkdir(parents=True, exist_ok=True)
        (root / FOLDER / name).write_bytes(content)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=root)) as host:
        host.port, host.log, host.folder = host.server_port, [], root / FOLDER
        Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        yield host
        host.shutdown()
