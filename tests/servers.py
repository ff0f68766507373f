"""Runs the real command, as a user would."""

import json
import os
import re
import socket
import subprocess
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

# scripts/test-install points this at an installed copy.
COMMAND = [os.environ["NEURONPAD_COMMAND"]] if "NEURONPAD_COMMAND" in os.environ else None
COMMAND = COMMAND or [sys.executable, "-m", "neuronpad"]


def run_command(*arguments, folder):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=folder, capture_output=True, text=True, timeout=120
    )


class Server:
    def __init__(self, folder, *arguments, **options):
        self.process = subprocess.Popen(
            [*COMMAND, "serve", "--no-browser", *map(str, arguments)],
            cwd=folder,
            stdout=subprocess.PIPE,
            text=True,
            **options,
        )
        self.said = ""
        for line in self.process.stdout:
            self.said += line
            if found := re.search(r"http://\S+:(\d+)/", line):
                self.url, self.port = found[0], int(found[1])
                return
        raise AssertionError(f"The server did not start: {self.said}")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


def request(url, body=None, method=None, headers=None):
    """Returns the status and the JSON of the answer."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    try:
        reply = urlopen(Request(url, data, headers or {}, method=method), timeout=60)
    except HTTPError as refusal:
        reply = refusal
    with reply:
        return reply.status, json.load(reply)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
