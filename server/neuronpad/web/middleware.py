"""What a buffering proxy would do, for a server that faces browsers without one.

A request first arrives in full, however slowly, and only then takes one of a few places to run.
"""

import threading
from collections.abc import Iterable
from contextlib import ExitStack
from tempfile import SpooledTemporaryFile
from typing import IO
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wsgi import ClosingIterator, get_content_length

CHUNK_BYTES = 64 * 1024
MAX_BYTES_IN_MEMORY = 512 * 1024


def buffer_bodies(app: WSGIApplication, max_bytes: int) -> WSGIApplication:
    """The application gets each body from a buffer, with a length even if it came in chunks."""
    # A sender hears why it was refused only once it has finished, so a little too much is read.
    max_read = 2 * max_bytes

    def buffered(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        declared = get_content_length(environ)
        with ExitStack() as stack:
            body = stack.enter_context(SpooledTemporaryFile(MAX_BYTES_IN_MEMORY))
            if declared is None or declared <= max_read:
                _copy(environ["wsgi.input"], body, max_read)
            environ["CONTENT_LENGTH"] = str(body.tell() if declared is None else declared)
            body.seek(0)
            environ["wsgi.input"] = body
            # Without these, Werkzeug goes by the length, and refuses a body that was cut short.
            environ.pop("wsgi.input_terminated", None)
            environ.pop("HTTP_TRANSFER_ENCODING", None)
            return ClosingIterator(app(environ, start_response), stack.pop_all().close)

    return buffered


def limit_concurrency(app: WSGIApplication, max_requests: int) -> WSGIApplication:
    """Further requests wait. A streamed reply keeps its place until it ends."""
    places = threading.BoundedSemaphore(max_requests)

    def limited(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with ExitStack() as stack:
            stack.enter_context(places)
            return ClosingIterator(app(environ, start_response), stack.pop_all().close)

    return limited


def _copy(source: InputStream, target: IO[bytes], max_bytes: int) -> None:
    while target.tell() < max_bytes and (chunk := source.read(CHUNK_BYTES)):
        target.write(chunk)
