"""Serving the built site, to this computer alone."""

import os
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from linclass._tooling.installation import CommandError

_USUAL_PORT = 8000


def serve(server: ThreadingHTTPServer) -> None:
    """Serve until Ctrl-C."""
    with suppress(KeyboardInterrupt):
        print(f"Read it at http://localhost:{server.server_port}/ (Ctrl-C stops).", flush=True)
        server.serve_forever()


def listen(folder: Path, port: int | None) -> ThreadingHTTPServer:
    """A server on the given port or, given none, on the usual one or else any that is free."""
    handler = partial(_QuietHandler, directory=str(folder))
    if port is None:
        with suppress(OSError):
            return _Server(("127.0.0.1", _USUAL_PORT), handler)
    try:
        return _Server(("127.0.0.1", port or 0), handler)
    except OSError as error:
        raise CommandError(
            f"Cannot serve on port {port} ({error.strerror}). Choose another with --port."
        ) from error


class _Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would let us share a busy port


class _QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        """A line for every file would scroll the address off the screen."""
