import pytest
from hypothesis import settings

from neuronpad import create_app
from servers import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_dir(tmp_path, monkeypatch):
    """No test may touch the networks of whoever runs it."""
    monkeypatch.setenv("NEURONPAD_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("NEURONPAD_PUBLIC_URL", raising=False)
    return tmp_path / "data"


@pytest.fixture
def client():
    """The host's own browser."""
    return create_app(personal=True).test_client()


@pytest.fixture
def start_server(tmp_path):
    servers = []

    def start(*arguments, **options):
        servers.append(Server(tmp_path, *arguments, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
