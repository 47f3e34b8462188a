"""Every file that the browser door serves. No path from a request ever reaches the disk."""

import gzip
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

_SOURCES = {
    "index.html": ("net.web", "page/index.html", "text/html"),
    "page.css": ("net.web", "page/page.css", "text/css"),
    "page.js": ("net.web", "page/page.js", "text/javascript"),
    "terminal.js": ("net.web", "page/terminal.js", "text/javascript"),
    "xterm.js": ("net.web", "page/xterm.js", "text/javascript"),
    "textual.js": ("textual_serve", "static/js/textual.js", "text/javascript"),
    "xterm.css": ("textual_serve", "static/css/xterm.css", "text/css"),
}


class File(NamedTuple):
    content_type: str
    body: bytes
    gzipped: bytes
    etag: str


def _load(package: str, path: str, content_type: str) -> File:
    body = files(package).joinpath(path).read_bytes()
    return File(content_type, body, gzip.compress(body, 6), f'"{sha256(body).hexdigest()[:16]}"')


FILES = {name: _load(*source) for name, source in _SOURCES.items()}
