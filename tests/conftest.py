import pytest
from hypothesis import settings

from neuronpad import create_app
from servers import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def client():
    return create_app().test_client()


@pytest.fixture
def start_server(tmp_path):
    servers = []

    def start(*arguments):
        servers.append(Server(tmp_path, *arguments))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()
