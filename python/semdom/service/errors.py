"""Each failure as `{"error": "…"}`, with its status."""

import json
from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.responses import Response

from semdom.errors import BrowserError, FetchError, InputError, LimitError, OptionError, SemdomError
from semdom.fetching.errors import FetchTimeoutError, NotAPageError, RefusedAddressError

# The first that fits decides.
_STATUSES: list[tuple[type[Exception], int]] = [
    (OptionError, 400),
    (RefusedAddressError, 403),
    (LimitError, 413),
    (NotAPageError, 415),
    (FetchTimeoutError, 504),
    (FetchError, 502),
    (BrowserError, 502),
    (InputError, 422),
]


def error_response(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _response(error.status_code, error.detail, error.headers)
    if not isinstance(error, SemdomError):
        return _response(500, "semdom failed on this request: the service's log says why")
    message = str(error).removesuffix(": raise max_bytes to read it")
    if isinstance(error, RefusedAddressError):
        message += ": the service fetches from it only under --allow-private"
    return _response(next((status for kind, status in _STATUSES if isinstance(error, kind)), 500), message)


def _response(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return Response(json.dumps({"error": message[:1000]}) + "\n", status, headers, "application/json")
