"""The command's processes: how they start, are replaced and end."""

import json
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from networks import network, pictured
from servers import request

CLASS = ("--public-url", "http://school.test")
# How Windows and macOS start a worker: it is a new interpreter, and inherits no objects.
SPAWNING = [
    sys.executable,
    "-c",
    "import multiprocessing; multiprocessing.set_start_method('spawn');"
    "from neuronpad.cli import main; main()",
]
START_METHODS = pytest.mark.parametrize(
    "options", [{}, {"program": SPAWNING}], ids=["default", "spawn"]
)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def save(server, name):
    body = {"network": network("", name=name), "writer": "w", "sequence": 1, "revision": 0}
    return request(f"{server.url}api/networks/{name}", body, "PUT")[0]


@START_METHODS
def test_a_killed_worker_is_replaced(start_server, options):
    server = start_server("--port", 0, **options)
    assert save(server, "before") == 200
    killed = server.process
    killed.kill()
    wait_until(lambda: not killed.is_running() and is_listening(server.port))
    assert request(server.url + "api/start")[1]["network"]["name"] == "before"
    assert server.process != killed


def test_a_class_server_has_a_worker_for_each_core(start_server):
    server = start_server("--port", 0, *CLASS)
    assert len(server.processes[1:]) == min(os.cpu_count(), 4)


@START_METHODS
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP", "SIGKILL"])
def test_no_worker_outlives_the_command(start_server, options, name):
    server = start_server("--port", 0, *CLASS, **options)
    server.command.send_signal(signal.Signals[name])
    server.wait()
    wait_until(lambda: not is_listening(server.port))
    assert server.command.returncode == (0 if name == "SIGTERM" else -signal.Signals[name])


@START_METHODS
def test_ctrl_c_stops_it_quietly_with_connections_open(start_server, options):
    server = start_server("--port", 0, stderr=subprocess.PIPE, process_group=0, **options)
    with ExitStack() as stack:
        idle, stalled = (
            stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port))) for _ in range(2)
        )
        stalled.request("POST", "/api/read", b"{", {"Content-Length": "100"})
        idle.request("GET", "/api/site")
        idle.getresponse().read()
        os.killpg(server.command.pid, signal.SIGINT)  # a terminal signals every process
        assert server.wait() == ("", "")
    assert server.command.returncode == 0


@START_METHODS
def test_workers_open_on_a_large_file(start_server, tmp_path, options):
    document = pictured(4096, 100, 1)
    (tmp_path / "large.json").write_text(json.dumps(document))
    server = start_server("large.json", "--port", 0, **options)
    assert request(server.url + "api/start")[1]["network"] == document


def limit_open_files(soft, hard):
    return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def test_a_class_stays_connected_though_the_shell_allows_256_open_files(start_server):
    limit = limit_open_files(256, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    server = start_server("--port", 0, *CLASS, preexec_fn=limit)
    with ExitStack() as stack:
        browsers = [
            stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port, timeout=10)))
            for _ in range(150 * len(server.processes[1:]) + 300)
        ]
        for browser in browsers:
            browser.connect()
        statuses = set()
        for browser in browsers:
            browser.request("GET", "/api/networks")
            with browser.getresponse() as reply:
                statuses.add(reply.status)
    assert statuses == {200}


def test_where_the_limit_cannot_be_raised_connections_wait_their_turn(start_server):
    server = start_server("--port", 0, *CLASS, preexec_fn=limit_open_files(96, 96))

    def finish(browser):
        with closing(browser):
            browser.request("GET", "/api/networks")
            return browser.getresponse().status

    browsers = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(400)]
    for browser in browsers:
        browser.connect()
    with ThreadPoolExecutor(len(browsers)) as pool:
        assert set(pool.map(finish, browsers)) == {200}
