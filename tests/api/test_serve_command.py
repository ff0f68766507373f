import json
import queue
import socket
import sys
from urllib.request import urlopen

from click.testing import CliRunner

from neuronpad.cli import main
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


def test_the_bare_command_serves_and_opens_the_browser(monkeypatch):
    served, opened = [], queue.Queue()
    module = sys.modules["neuronpad.cli.serve"]
    monkeypatch.setattr(module, "serve_forever", lambda *_, personal: served.append(personal))
    monkeypatch.setattr("webbrowser.open", opened.put)
    result = CliRunner().invoke(main, [], catch_exceptions=False)
    assert served == [True]
    assert opened.get(timeout=30) in result.stdout
