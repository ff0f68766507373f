"""Waitress, set up for a class."""

import json
import logging
import socket
from typing import cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from neuronpad.core.limits import Limits
from neuronpad.web.errors import too_large_message

# Browsers open six connections each while they load the page.
MOST_CONNECTIONS = 900 if hasattr(socket, "AF_UNIX") else 500  # Windows can select on only 512
IDLE_SECONDS = 15
THREADS = 8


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


def make_server(app: Flask, listener: socket.socket, limits: Limits) -> BaseWSGIServer:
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
        # A little too much is read and then refused, so that the sender hears the reason.
        max_request_body_size=2 * limits.file_bytes,
        # The application must see these, to know that a request came through a proxy.
        clear_untrusted_proxy_headers=False,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = Channel
    return server
