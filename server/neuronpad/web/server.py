"""Waitress, set up for one person or for a class."""

import json
import logging
import os
import socket
import threading
from typing import Any, cast

from flask import Flask
from threadpoolctl import threadpool_limits
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from neuronpad.engine.limits import CLASS_LIMITS, DEFAULT_LIMITS
from neuronpad.web.errors import too_large_message

# Browsers open six connections each while they load the page.
MOST_CONNECTIONS = 900 if hasattr(os, "fork") else 500  # Windows can select on only 512
IDLE_SECONDS = 15
THREADS = 4
MOST_WORKERS = 4
SMALL_EDIT_BYTES = 16_000


class JsonErrorTask(ErrorTask):
    """Waitress refuses some requests before the application sees them; it too should say why."""

    def execute(self) -> None:
        error = cast(HTTPRequestParser, self.request).error
        assert error is not None
        limit = self.channel.adj.max_request_body_size // 2
        message = too_large_message(limit) if error.code == 413 else f"{error.reason}: {error.body}"
        body = json.dumps({"error": message}).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json"), ("Connection", "close")]
        self.close_on_finish = True
        self.content_length = len(body)
        self.write(body)


class Channel(HTTPChannel):
    error_task_class = JsonErrorTask

    def writable(self) -> bool:
        """Not while a thread is sending on this channel itself.

        The main loop would spin until it finished, holding the GIL that it needs to finish.
        """
        if self.requests and self.total_outbufs_len:
            if not self.outbuf_lock.acquire(blocking=False):
                return False
            self.outbuf_lock.release()
        return bool(super().writable())


class ClassChannel(Channel):
    """Answers small edits on the main loop.

    Handing each to a thread and back costs more than answering it, and with a class at work
    the threads then spend their time passing the GIL around.
    """

    _reading = _due = False

    def handle_read(self) -> None:
        self._reading = True
        super().handle_read()
        self._reading = False
        if self._due:
            self._due = False
            self.service()

    def dispatch(self) -> None:
        request: Any = self.requests[0]
        edit = not request.error and (request.command == "PUT" or request.path == "/api/forward")
        on_loop = self._reading and threading.current_thread() is threading.main_thread()
        if on_loop and edit and not request.chunked and request.content_length < SMALL_EDIT_BYTES:
            self._due = True
        else:
            self.server.task_dispatcher.add_task(self)  # type: ignore[arg-type]


def serve_forever(app: Flask, listener: socket.socket, *, personal: bool) -> None:
    # BLAS's helper threads spin between products, on cores that the browser needs.
    threadpool_limits(1)
    if not personal:
        _fork_workers()
    # Waitress warns whenever a request waits for a thread, which every page load makes one do.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=THREADS,
        connection_limit=MOST_CONNECTIONS,
        channel_timeout=IDLE_SECONDS,
        cleanup_interval=IDLE_SECONDS // 3,
        asyncore_use_poll=True,
        # Past this a reply waits for the main loop, which may be the one that is writing it.
        outbuf_high_watermark=2**31,
        # A little too much is read and then refused, so that the sender hears the reason.
        max_request_body_size=2 * (DEFAULT_LIMITS if personal else CLASS_LIMITS).file_bytes,
        # The application must see these, to know that a request came through a proxy.
        clear_untrusted_proxy_headers=False,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = Channel
    if not personal:
        server.add_task = ClassChannel.dispatch  # type: ignore[assignment, method-assign]
        server.channel_class = ClassChannel
    server.run()


def _fork_workers() -> None:
    """Returns in this process and in a copy for each further core, where the system can fork.

    One Python process uses one core, which a class can fill.
    """
    if not hasattr(os, "fork"):
        return
    parent_alive, held_by_parent = os.pipe()
    for _ in range(min(os.cpu_count() or 1, MOST_WORKERS) - 1):
        if os.fork() == 0:
            os.close(held_by_parent)
            threading.Thread(target=_exit_when_closed, args=[parent_alive], daemon=True).start()
            return


def _exit_when_closed(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(0)
