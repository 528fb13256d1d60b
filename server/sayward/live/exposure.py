"""Where a shared server may listen, and the address that its extensions are given."""

import ipaddress
import ssl
from pathlib import Path

from pydantic import HttpUrl, ValidationError

from sayward.errors import UserError
from sayward.live.port import HOST
from sayward.live.server import Tls

# The only hosts that the extension will talk to without TLS.
_PLAIN_HOSTS = (HOST, "localhost")
_USE_TLS = "give --certificate, --key and an https --address, or only the address if a proxy provides TLS"


def checked_tls(certificate: Path | None, key: Path | None) -> Tls | None:
    if not (certificate or key):
        return None
    if not (certificate and key):
        raise UserError("TLS needs both --certificate and --key.")
    try:
        # Without a password here, OpenSSL would wait for one to be typed.
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except OSError as error:
        cause = "they are not a matching PEM pair with no password" if isinstance(error, ssl.SSLError) else None
        raise UserError(f"Cannot use {certificate} with {key}: {cause or error.strerror}.") from error
    return Tls(certificate, key)


def public_address(address: str | None, reached_on: str, port: int, tls: Tls | None) -> str:
    """The server's origin as a browser writes it. Refuses any that would send speech over a network in the clear."""
    is_local = _is_loopback(reached_on)
    if not (address or is_local):
        raise UserError(f"Other computers could reach the server on {reached_on}: {_USE_TLS}.")
    url = _parsed(address or f"http{'s' * bool(tls)}://{HOST}:{port}")
    if url.scheme == "http" and (tls or not is_local or url.host not in _PLAIN_HOSTS):
        raise UserError(f"The address must begin with https, unless all is on this computer: {_USE_TLS}.")
    return str(url).removesuffix("/")


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _parsed(address: str) -> HttpUrl:
    unfit = UserError(f"{address} is not a server's address: write it like https://sayward.example.org:8473")
    try:
        url = HttpUrl(address)
    except ValidationError as error:
        raise unfit from error
    if url.path != "/" or set(address) & set("@?#[*"):
        raise unfit
    return url
