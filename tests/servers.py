"""Runs the real command, as a user would."""

import os
import re
import subprocess
import sys

# scripts/test-install points this at an installed copy.
COMMAND = [os.environ["NEURONPAD_COMMAND"]] if "NEURONPAD_COMMAND" in os.environ else None
COMMAND = COMMAND or [sys.executable, "-m", "neuronpad"]


def run_command(*arguments, folder):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)], cwd=folder, capture_output=True, text=True, timeout=120
    )


class Server:
    def __init__(self, folder, *arguments):
        self.process = subprocess.Popen(
            [*COMMAND, "serve", "--no-browser", *map(str, arguments)],
            cwd=folder,
            stdout=subprocess.PIPE,
            text=True,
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
