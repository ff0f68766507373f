"""200 students on one server, each making an edit a second: a feedforward, then a save."""

import asyncio
import json
import random
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from networks import layered
from servers import Server

STUDENTS = 200
SECONDS = 30
TRAINERS, TRAINING_SECONDS = 60, 25


class Student:
    """One browser, with its own cookie and a connection that it keeps open."""

    def __init__(self, number: int, port: int) -> None:
        self.cookie, self.port = f"neuronpad_browser={number:032x}", port
        self.network = layered(3, 4, 4, 1, seed=number)
        self.edits = self.errors = 0
        self.latencies: list[float] = []

    async def connect(self) -> None:
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)

    async def ask(self, method: str, path: str, body: object = None) -> bytes:
        data = b"" if body is None else json.dumps(body).encode()
        head = f"{method} /api/{path} HTTP/1.1\r\nHost: localhost\r\nCookie: {self.cookie}\r\n"
        self.writer.write(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data)
        headers = (await self.reader.readuntil(b"\r\n\r\n")).lower()
        self.errors += not headers.startswith(b"http/1.1 200")
        return await self.reader.readexactly(int(headers.split(b"content-length:")[1].split()[0]))

    async def edit(self, due: float) -> None:
        """Timed from when it was due, so that a slow answer cannot hide the next one's wait."""
        self.edits += 1
        self.network["neurons"][0]["bias"] = self.edits
        save = {"network": self.network, "writer": "w", "sequence": self.edits, "revision": 0}
        await self.ask("POST", "forward", {"network": self.network, "trace": True})
        await self.ask("PUT", "networks/mine", save)
        self.latencies.append(time.perf_counter() - due)

    async def work(self, start: float, edits: int, pause: float) -> None:
        await self.connect()
        for number in range(edits):
            due = start + pause * (number + random.random())
            await asyncio.sleep(due - time.perf_counter())
            await self.edit(due)

    async def lost_work(self) -> bool:
        await self.connect()  # the server closes a connection that has been idle
        return json.loads(await self.ask("GET", "networks/mine"))["network"] != self.network


async def beside_training(server: Server, idle: float) -> None:
    """One student edits while many others train without a pause."""
    turn = {"network": layered(2, 8, 8, 1), "data": {"source": "spirals"}, "epochs": 10**6}
    turns_at: list[list[float]] = [[time.perf_counter()] for _ in range(TRAINERS)]

    async def train(number: int) -> None:
        student = Student(1000 + number, server.port)
        await student.connect()
        while True:
            reply = json.loads(await student.ask("POST", "train", turn))
            if reply.get("busy"):
                await asyncio.sleep(reply["wait"])
            else:
                turns_at[number].append(time.perf_counter())

    trainers = [asyncio.create_task(train(number)) for number in range(TRAINERS)]
    editor = Student(STUDENTS + 1, server.port)
    await editor.work(time.perf_counter(), edits=10 * TRAINING_SECONDS, pause=0.1)
    for trainer in trainers:
        trainer.cancel()
    counts = [len(times) - 1 for times in turns_at]
    waits = [b - a for times in turns_at for a, b in pairwise([*times, time.perf_counter()])]
    p95 = statistics.quantiles(editor.latencies, n=20)[-1]
    print(
        f"{TRAINERS} students train for {TRAINING_SECONDS} s: {min(counts)} to {max(counts)} turns "
        f"each, longest wait {max(waits):.1f} s"
    )
    print(f"  beside them, an edit's p95 is {p95 * 1000:.1f} ms, {p95 / idle:.1f}× idle")


async def deep_turn(server: Server) -> None:
    """A turn's length on 200 layers, over the tenth of a second that was asked for."""
    student = Student(STUDENTS + 2, server.port)
    await student.connect()
    data = {"source": "spirals", "size": 5000}
    turn = {"network": layered(2, *[8] * 200, 1), "data": data, "epochs": 10**6, "seconds": 0.1}
    times = []
    for _ in range(9):
        start = time.perf_counter()
        await student.ask("POST", "train", {**turn, "settings": {"batch": 1}})
        times.append(time.perf_counter() - start)
    print(f"a turn of 0.1 s on 200 layers takes {statistics.median(times):.2f} s")


async def measure(server: Server) -> None:
    alone = Student(STUDENTS, server.port)
    await alone.work(time.perf_counter(), edits=100, pause=0.1)
    idle = statistics.median(alone.latencies)

    await deep_turn(server)
    await beside_training(server, idle)

    students = [Student(number, server.port) for number in range(STUDENTS)]
    start = time.perf_counter() + 1
    working = asyncio.gather(*(student.work(start, SECONDS, pause=1) for student in students))
    memory = 0
    while not working.done():
        memory = max(memory, server.memory())
        await asyncio.wait([working], timeout=0.5)
    await working

    latencies = [latency for student in students for latency in student.latencies]
    p95 = statistics.quantiles(latencies, n=20)[-1]
    lost = sum([await student.lost_work() for student in students])
    print(f"{len(latencies):,} edits, {sum(s.errors for s in students)} errors, {lost} lost saves")
    print(f"idle {idle * 1000:.1f} ms, p95 {p95 * 1000:.1f} ms: {p95 / idle:.1f}× (target 5×)")
    print(f"server memory {memory / 2**20:.0f} MB (target 300)")


def main() -> None:
    random.seed(0)
    # In the checkout, because a temporary folder may be in memory, where durability is free.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder:
        server = Server(folder, "--port", 0, "--data-dir", ".", "--public-url", "http://localhost")
        try:
            asyncio.run(measure(server))
        finally:
            server.kill()
