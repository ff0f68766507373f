"""Granian, set up for one person or for a class."""

import ctypes
import multiprocessing
import os
import platform
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from threadpoolctl import threadpool_limits

from neuronpad.engine.limits import CLASS_LIMITS, DEFAULT_LIMITS
from neuronpad.web.middleware import buffer_bodies, limit_concurrency

MAX_WORKERS = 4
# Requests that run at once in a worker. More would only share its GIL, and a save that waits for
# that holds the database from the whole class. Long ones have their own places, to hold up no edit.
QUICK_PLACES, LONG_PLACES = 2, 4
LONG_PATHS = ("/api/train", "/api/tables", "/api/read", "/api/export", "/api/networks.zip")
IDLE_SECONDS = 15
STOP_SECONDS = 1  # how long a request may delay Ctrl+C
POLL_SECONDS = 0.005
M_ARENA_MAX = -8  # from glibc's malloc.h

# Browsers open six connections each while they load the page.
MAX_OPEN_FILES = 4096
RESERVED_FILES = 64  # for the database, imports and Granian itself
FILES_PER_CONNECTION = 2  # its socket, and a large body on the disk


def serve_forever(
    make_app: Callable[[], WSGIApplication],
    address: str,
    port: int,
    *,
    personal: bool,
    on_ready: Callable[[], None],
) -> None:
    """Each worker calls `make_app`, which must survive pickling: Windows and macOS do not fork."""
    connections = (_raise_open_file_limit() - RESERVED_FILES) // FILES_PER_CONNECTION
    # A personal server has one worker, so that a large network is in memory once.
    alone = personal or sys.platform == "win32"
    workers = 1 if alone else min(os.cpu_count() or 1, MAX_WORKERS)
    server = Granian(
        "neuronpad",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(header_read_timeout=IDLE_SECONDS * 1000),
        workers=workers,
        respawn_failed_workers=True,
        workers_kill_timeout=STOP_SECONDS,
        backpressure=connections,
        # Threads start on demand. Each upload holds one, and a stalled one must hold up nobody.
        blocking_threads=connections,
        log_level=LogLevels.error,
    )
    # Granian takes a closed terminal (SIGHUP) for an order to reload, and waits for Ctrl+C in a
    # way that Windows cannot interrupt. So the system ends the command, and the workers follow.
    if sys.platform == "win32":
        server.on_startup(partial(signal.signal, signal.SIGINT, signal.SIG_DFL))
    else:
        server.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))

    reader, writer = multiprocessing.Pipe(duplex=False)

    def wait_until_ready() -> None:
        # Idle until every worker is forked: a lock held during a fork stays held in the copy.
        for _ in range(workers):
            reader.recv_bytes()
        _wait_for_port(address, port)
        on_ready()

    threading.Thread(target=wait_until_ready, daemon=True).start()
    limits = DEFAULT_LIMITS if personal else CLASS_LIMITS
    start_worker = partial(_start_worker, make_app, limits.file_bytes, writer)
    server.serve(target_loader=start_worker, wrap_loader=False)


def _start_worker(
    make_app: Callable[[], WSGIApplication], max_body_bytes: int, started: Connection
) -> WSGIApplication:
    # glibc gives each thread its own heap, and each would keep the room that a large save took.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
    # On free-threaded Python a worker is a thread, and has no parent.
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_with, args=[parent], daemon=True).start()
    # BLAS's helper threads spin between products, on cores that the browser needs.
    threadpool_limits(1)
    app = make_app()
    quick, long = (limit_concurrency(app, places) for places in (QUICK_PLACES, LONG_PLACES))

    def by_length(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_long = environ["PATH_INFO"].startswith(LONG_PATHS)
        return (long if is_long else quick)(environ, start_response)

    started.send_bytes(b"started")
    return buffer_bodies(by_length, max_body_bytes)


def _wait_for_port(address: str, port: int) -> None:
    """On Linux a worker begins to listen only after it has loaded the application."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    while True:
        try:
            socket.create_connection((host, port)).close()
            return
        except ConnectionRefusedError:
            time.sleep(POLL_SECONDS)


def _exit_with(parent: BaseProcess) -> None:
    """A command that is killed cannot stop its workers, and they would keep the port."""
    parent.join()
    os._exit(0)


def _raise_open_file_limit() -> int:
    """Returns how many files a worker may open. macOS starts a program with only 256."""
    if sys.platform == "win32":
        return MAX_OPEN_FILES
    import resource

    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = MAX_OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, MAX_OPEN_FILES)
    resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
