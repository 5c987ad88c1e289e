"""Running the marking page's server until it is stopped, and then renewing the reports."""

import asyncio
import getpass
import os
import secrets
import signal
import socket
import zlib
from contextlib import suppress
from pathlib import Path

from tornado.httpserver import HTTPServer

from linclass.homework.errors import HomeworkError
from linclass.homework.grading.folder import Folder
from linclass.homework.grading.marks.markbook import Markbook
from linclass.homework.grading.page.handlers import application
from linclass.homework.grading.reports import report_looks, write_reports

_HERE = "127.0.0.1"
_MOST_BYTES = 10_000_000  # in one request
_READ = ["assignment.json", "marks.csv", "results/*.json", "marking/*.jsonl"]


def serve(graded: Path, port: int | None) -> None:
    watched = _Watched(Folder(graded))
    with _listen(graded, port) as listener:
        write_reports(watched.book())  # the last server may have been killed
        asyncio.run(_until_stopped(watched, listener))
    book = watched.book()
    grades = write_reports(book)
    report_looks(book, grades)
    print(f"{graded / 'grades.csv'} and the feedback are up to date.")
    if waiting := sum(len(grade.unmarked) for grade in grades):
        print(f"Written answers still to mark: {waiting}.")


class _Watched:
    """`grade`, `merge` or a spreadsheet may change the folder while the page is open."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._book = folder, Markbook(folder, _marker())
        self._as_read: dict[Path, tuple[int, int]] = {}

    def book(self) -> Markbook:
        paths = (path for pattern in _READ for path in self._folder.path.glob(pattern))
        now = {path: ((stat := path.stat()).st_mtime_ns, stat.st_size) for path in paths}
        if now != self._as_read:
            self._book.reload()
            self._as_read = now
        return self._book


def _marker() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):  # an account with no name
        return "a marker"


def _listen(graded: Path, port: int | None) -> socket.socket:
    """A folder keeps its port if it can, because a browser keeps unsaved changes by port."""
    if port is None:
        with suppress(OSError):
            usual = 20_000 + zlib.crc32(os.fsencode(graded.resolve())) % 10_000
            return socket.create_server((_HERE, usual))
    try:
        return socket.create_server((_HERE, port or 0))
    except OSError as error:
        raise HomeworkError(
            f"Cannot serve on port {port} ({os.strerror(error.errno or 0)}). "
            "Choose another with --port."
        ) from error


async def _until_stopped(watched: _Watched, listener: socket.socket) -> None:
    key, port = secrets.token_hex(16), listener.getsockname()[1]
    server = HTTPServer(application(watched.book, key, port), max_body_size=_MOST_BYTES)
    listener.setblocking(False)
    server.add_socket(listener)
    loop, stopped = asyncio.get_running_loop(), asyncio.Event()
    before = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stopped.set))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    print(f"Mark at http://{_HERE}:{port}/{key}/ (Ctrl-C stops).", flush=True)
    await stopped.wait()
    for number, handler in before.items():
        signal.signal(number, handler)
    server.stop()
    await server.close_all_connections()
