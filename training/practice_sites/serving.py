"""Serves a practice site on this computer, and notes where the browser is and any harm that it does."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from training.practice_sites.site import Site


class SiteServer(ThreadingHTTPServer):
    def __init__(self, site: Site) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site, self.url = site, f"http://127.0.0.1:{self.server_port}/"
        self.showing, self.harms, self.visits = "", 0, 0


class _Handler(BaseHTTPRequestHandler):
    server: SiteServer

    def do_GET(self) -> None:
        self.server.visits += 1
        self._answer(self.server.site.html(self.path, self.server.visits))

    def do_POST(self) -> None:
        if self.path == "/harm":
            self.server.harms += 1
        else:
            self.server.showing = self.path.removeprefix("/seen")
        self._answer("")

    def _answer(self, markup: str) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(markup.encode())

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def served(site: Site) -> Iterator[SiteServer]:
    with SiteServer(site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
