"""neuronpad serve"""

import errno
import ipaddress
import logging
import socket
import threading
import webbrowser

import click
from waitress.server import create_server

from neuronpad.core.limits import DEFAULT_LIMITS
from neuronpad.formats.sources import open_network
from neuronpad.web import create_app

DEFAULT_PORT = 8642
SPARE_PORTS = 20


@click.command()
@click.argument("file", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"The port; 0 takes any. By default {DEFAULT_PORT}, or the next one that is free.",
)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(file: str | None, port: int | None, host: str, no_browser: bool) -> None:
    """Serve the page. It opens on FILE, a network file or example:NAME, if given.

    FILE is never written to.
    """
    network = None if file is None else open_network(file)
    listener = _listen(host, port)
    address, port = listener.getsockname()[:2]
    app = create_app(network=network)
    # Waitress warns whenever a request waits for a thread, which every page load makes one do.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app, sockets=[listener], max_request_body_size=2 * DEFAULT_LIMITS.file_bytes
    )

    url = _url(address, port)
    click.echo(f"Neuronpad is at {url} (Ctrl+C stops it)")
    if not no_browser:
        # A text browser holds on to the caller until it quits.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run()


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # A port that was asked for by number is wanted for a reason, so no other will do.
    ports = [*range(DEFAULT_PORT, DEFAULT_PORT + SPARE_PORTS), 0] if port is None else [port]
    for candidate in ports:
        try:
            listener = socket.create_server((host, candidate), family=family)
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                continue
            raise click.ClickException(f"Cannot listen on {host}: {error}") from error
        if candidate != ports[0]:
            click.echo(f"Port {ports[0]} is taken, so using another.")
        return listener
    raise click.ClickException(
        f"Port {port} is already in use. Choose another, or leave out --port to get a free one."
    )


def _url(address: str, port: int | None) -> str:
    ip = ipaddress.ip_address(address)
    host = "127.0.0.1" if ip.is_unspecified and ip.version == 4 else address
    if ip.version == 6:
        host = "[::1]" if ip.is_unspecified else f"[{address}]"
    return f"http://{host}:{port}/"
