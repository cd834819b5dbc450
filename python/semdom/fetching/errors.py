"""The ways in which a fetch fails, for callers that treat them differently. Each is a `FetchError`."""

import os
import ssl
import zlib

from semdom.errors import FetchError


class FetchTimeoutError(FetchError):
    """There was no full answer in time."""


class NotAPageError(FetchError):
    """The answer is a PDF, an image or the like."""


class RefusedAddressError(FetchError):
    """The host has an address that the client may not connect to."""


class StatusError(FetchError):
    """The server answered with an HTTP error."""

    def __init__(self, message: str, status: int = 0, retry_after: str | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after
        """The `Retry-After` header, as it was sent."""


def cause_of(error: BaseException) -> str:
    """The innermost reason for a failed request, without the layers that the client wraps it in."""
    prefix = "the proxy failed: " if type(error).__name__ == "ProxyError" else ""
    while not (isinstance(error, OSError) and error.errno) and (inner := _inner(error)):
        error = inner
    if isinstance(error, ssl.SSLCertVerificationError):
        reason = f"its certificate is not valid: {error.verify_message}"
    elif isinstance(error, ConnectionError) and error.errno:
        reason = os.strerror(error.errno)  # asyncio words these its own way, with the address.
    elif isinstance(error, zlib.error):
        reason = "the answer's compression is damaged"
    elif "without sending complete message body" in str(error):
        reason = "the answer was cut off"
    else:
        reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return prefix + " ".join(reason.split())[:200]


def _inner(error: BaseException) -> BaseException | None:
    """A host with several addresses fails with a group of errors."""
    return error.__cause__ or error.__context__ or next(iter(getattr(error, "exceptions", ())), None)
