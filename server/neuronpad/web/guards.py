"""Who may ask, how often, and whose networks they see."""

import hashlib
import ipaddress
import re
import secrets
import socket
from urllib.parse import urlsplit

from flask import Blueprint, Response, g, request
from werkzeug.exceptions import Forbidden, TooManyRequests

from neuronpad.web.site import HOST, guest, site

blueprint = Blueprint("guards", __name__)

COOKIE = "neuronpad_browser"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
BYTES_PER_REQUEST = 64 * 1024  # a larger request counts as several

PROXY_HEADER = re.compile(r"HTTP_(X_FORWARDED.*|FORWARDED.*|VIA|.*(REAL|CLIENT|CONNECTING)_IP)")
OLD_PROTOCOLS = ("HTTP/1.0", "HTTP/1")  # the second is how Granian spells the first

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@blueprint.before_app_request
def admit() -> None:
    _refuse_foreign_host()
    if request.endpoint == "page.asset":
        return
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        _refuse_cross_site()
    if site().personal and _is_direct():
        g.visitor = HOST
    else:
        _admit_guest()
    _limit_body(g.visitor.limits.file_bytes)


@blueprint.after_app_request
def protect(response: Response) -> Response:
    response.headers.update(SECURITY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    if token := g.get("token_to_set"):
        url = site().public_url
        secure = url is not None and url.scheme == "https"
        response.set_cookie(
            COOKIE, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure
        )
    return response


def is_loopback(host: str | None) -> bool:
    address = _address(host)
    return address.is_loopback if address else host == "localhost"


def _address(host: str | None) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host or "")
    except ValueError:
        return None


def _host_name() -> str:
    name = re.sub(r":\d*$", "", request.headers.get("Host", "").lower())
    return name.strip("[]").removesuffix(".")


def _refuse_foreign_host() -> None:
    """Stops DNS rebinding, in which another site points its own name at this machine."""
    name = _host_name()
    if is_loopback(name):
        return
    if not site().personal:
        url, machine = site().public_url, socket.gethostname().lower()
        own = {machine, f"{machine}.local", url and url.hostname, *site().host_names}
        if name in own or _address(name):
            return
    raise Forbidden(
        "This server does not answer to that host name. To use the name, give it in --public-url."
    )


def _refuse_cross_site() -> None:
    fetch_site, origin = request.headers.get("Sec-Fetch-Site"), request.headers.get("Origin")
    # Over plain HTTP, browsers send only Origin.
    if fetch_site is not None:
        allowed = fetch_site in ("same-origin", "none")
    else:
        allowed = origin is None or _is_own(origin)
    if not allowed:
        raise Forbidden(
            "Another site may not send requests here. Behind a proxy, set --public-url."
        )


def _is_own(url: str) -> bool:
    try:
        place = urlsplit(url).netloc.lower()
    except ValueError:
        return False
    public = site().public_url
    return place in (request.headers.get("Host", "").lower(), public and public.netloc.lower())


def _limit_body(max_bytes: int) -> None:
    request.max_content_length = max_bytes
    if "Transfer-Encoding" in request.headers:
        # Werkzeug cuts a chunked body off at the limit, and objects only to a read beyond it.
        request.get_data()
        request.stream.read(1)


def _is_direct() -> bool:
    """Whether the request comes straight from a program on this machine."""
    forwarded = any(PROXY_HEADER.fullmatch(key) for key in request.environ)
    # A proxy that adds no header may still speak HTTP/1.0, or pass on where the page came from.
    old = request.environ.get("SERVER_PROTOCOL") in OLD_PROTOCOLS
    elsewhere = request.referrer is not None and not _is_own(request.referrer)
    return is_loopback(request.remote_addr) and not (forwarded or old or elsewhere)


def _admit_guest() -> None:
    address = request.remote_addr or ""
    token = request.cookies.get(COOKIE, "")
    known = re.fullmatch(r"[0-9a-f]{32}", token) is not None
    if not known:
        token = secrets.token_hex(16)
    if not known or request.endpoint == "page.editor":
        g.token_to_set = token
    owner = hashlib.sha256(token.encode()).hexdigest()
    g.visitor = guest(owner, is_new=not known, is_browser=request.origin is not None)

    size = min(request.content_length or 0, g.visitor.limits.file_bytes)
    cost = 1 + size // BYTES_PER_REQUEST
    for limit, sender in (
        (site().browser_rate, token if known else address),
        (site().address_rate, address),
    ):
        if not limit.allows(sender, cost):
            raise TooManyRequests(
                f"Too many requests: the limit is {limit.per_second:,} a second.", retry_after=1
            )
