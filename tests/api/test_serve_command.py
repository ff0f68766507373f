import json
import socket
import subprocess
from urllib.request import urlopen

import pytest

from servers import COMMAND, request, run_command


@pytest.mark.parametrize("host", [(), ("--host", "localhost")])
def test_it_answers_on_loopback_as_soon_as_it_gives_the_address(start_server, host):
    server = start_server("--port", 0, *host)
    assert server.url.startswith("http://127.0.0.1:")
    with urlopen(server.url) as reply:
        assert reply.headers["Server"] == "granian"


def test_it_does_not_share_the_port_of_another_copy(start_server, tmp_path):
    port = start_server("--port", 0).port
    result = run_command("serve", "--port", port, "--no-browser", folder=tmp_path)
    assert result.stderr.startswith(f"Error: Port {port} is already in use")


def test_it_moves_on_when_the_default_port_is_taken(start_server):
    first, second = start_server(), start_server()
    assert first.port != second.port
    assert "Port 8642 is taken" in second.said
    with urlopen(second.url + "api/examples") as reply:
        assert json.load(reply)[0]["id"] == "neuron"


def test_a_port_asked_for_by_number_is_not_swapped(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run_command("serve", "--port", port, "--no-browser", folder=tmp_path)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Error: Port {port} is already in use")


def test_a_bad_file_stops_it_before_it_serves(tmp_path):
    (tmp_path / "bad.json").write_text("{}")
    result = run_command("serve", "bad.json", "--no-browser", folder=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert "not a Neuronpad network" in result.stderr


def test_a_bad_database_stops_it_with_one_message(tmp_path):
    (tmp_path / "neuronpad.sqlite3").write_bytes(b"not a database" * 100)
    result = run_command("serve", "--port", 0, "--data-dir", ".", "--no-browser", folder=tmp_path)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr == "Error: The data folder cannot be used: file is not a database.\n"


def test_the_bare_command_serves_and_opens_the_browser(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "echo Opening %s")
    with subprocess.Popen(COMMAND, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as command:
        try:
            url = next(line for line in command.stdout if line.startswith("Opening")).split()[1]
            assert request(url + "api/site")[1]["private"] is False
        finally:
            command.terminate()
