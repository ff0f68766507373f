"""neuronpad serve"""

import errno
import ipaddress
import socket
import threading
import webbrowser
from pathlib import Path

import click

from neuronpad.engine.checks import check_network
from neuronpad.engine.limits import CLASS_LIMITS, DEFAULT_LIMITS
from neuronpad.loading import open_network
from neuronpad.web import create_app
from neuronpad.web.guards import is_loopback
from neuronpad.web.server import serve_forever

DEFAULT_PORT = 8642
SPARE_PORTS = 20


@click.command()
@click.argument("file", required=False)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"The port; 0 takes any. By default {DEFAULT_PORT}, or the next one that is free.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. Beyond loopback, each browser gets a private list.",
)
@click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where networks are saved. By default, in your user data folder.",
)
@click.option(
    "--public-url",
    envvar="NEURONPAD_PUBLIC_URL",
    help="The address that people use, behind a proxy. Each browser then gets a private list.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(
    file: str | None,
    port: int | None,
    host: str,
    data_dir: Path | None,
    public_url: str | None,
    no_browser: bool,
) -> None:
    """Serve the page. It opens on FILE, a network file or example:NAME, if given.

    FILE is never written to.
    """
    network = None if file is None else open_network(file)
    with _listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        personal = is_loopback(address) and not public_url
        limits = DEFAULT_LIMITS if personal else CLASS_LIMITS
        if network and not personal:
            check_network(network, limits)
        app = create_app(
            data_dir, public_url, network=network, personal=personal, host_names=[host]
        )

        url = _url(address, port)
        click.echo(f"Neuronpad is at {url} (Ctrl+C stops it)")
        if not personal:
            shared = public_url or f"this machine's name or address, on port {port}"
            click.echo(f"Others reach it at {shared}. Each browser has a private list.")
        if not no_browser:
            # A text browser holds on to the caller until it quits.
            threading.Thread(target=webbrowser.open, args=[public_url or url], daemon=True).start()
        serve_forever(app, listener, personal=personal)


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
