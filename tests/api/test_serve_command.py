import json
import socket
from urllib.request import urlopen

from servers import run_command


def test_it_serves_on_loopback_with_waitress(start_server):
    server = start_server("--port", 0)
    assert server.url.startswith("http://127.0.0.1:")
    with urlopen(server.url) as reply:
        assert reply.headers["Server"] == "waitress"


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
