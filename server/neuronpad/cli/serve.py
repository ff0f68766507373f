"""neuronpad serve"""

import errno
import ipaddress
import socket
import webbrowser
from functools import partial
from pathlib import Path

import click

from neuronpad.engine.limits import CLASS_LIMITS
from neuronpad.formats.deck_checks import check_document
from neuronpad.loading import open_document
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
    """Serve the page. It opens on FILE, a network or deck file or example:NAME, if given.

    FILE is never written to.
    """
    network = None if file is None else open_document(file)
    address, port = _free_address(host, port)
    personal = is_loopback(address) and not public_url
    if network and not personal:
        check_document(network, CLASS_LIMITS)
    make_app = partial(
        create_app, data_dir, public_url, network=network, personal=personal, host_names=[host]
    )
    # Once here, so that a bad setting or database is one message and not a crash in each worker.
    make_app()

    def announce() -> None:
        url = _url(address, port)
        click.echo(f"Neuronpad is at {url} (Ctrl+C stops it)")
        if not personal:
            shared = public_url or f"this machine's name or address, on port {port}"
            click.echo(f"Others reach it at {shared}. Each browser has a private list.")
        if not no_browser:
            webbrowser.open(public_url or url)

    serve_forever(make_app, address, port, personal=personal, on_ready=announce)


def _free_address(host: str, port: int | None) -> tuple[str, int]:
    """Granian would share a port with another copy of itself, so each is tried here first."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # A port that was asked for by number is wanted for a reason, so no other will do.
    ports = [*range(DEFAULT_PORT, DEFAULT_PORT + SPARE_PORTS), 0] if port is None else [port]
    for candidate in ports:
        try:
            with socket.create_server((host, candidate), family=family) as listener:
                address, free_port = listener.getsockname()[:2]
        except (OSError, TypeError) as error:
            if getattr(error, "errno", None) == errno.EADDRINUSE:
                continue
            raise click.ClickException(f"Cannot listen on {host}: {error}") from error
        if candidate != ports[0]:
            click.echo(f"Port {ports[0]} is taken, so using another.")
        return address, free_port
    raise click.ClickException(
        f"Port {port} is already in use. Choose another, or leave out --port to get a free one."
    )


def _url(address: str, port: int) -> str:
    ip = ipaddress.ip_address(address)
    host = "127.0.0.1" if ip.is_unspecified and ip.version == 4 else address
    if ip.version == 6:
        host = "[::1]" if ip.is_unspecified else f"[{address}]"
    return f"http://{host}:{port}/"
