"""The page on which to try the service. Its policy lets it run its own script, and load nothing."""

import base64
import hashlib
from importlib import resources

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

_MARKUP = resources.files("semdom.service").joinpath("home.html").read_text(encoding="utf-8")
_SCRIPT = _MARKUP.partition("<script>")[2].partition("</script>")[0]
_HASH = base64.b64encode(hashlib.sha256(_SCRIPT.encode()).digest()).decode()
_HEADERS = {
    "Content-Security-Policy": f"default-src 'none'; script-src 'sha256-{_HASH}'; style-src 'unsafe-inline'; "
    "img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


async def page(_: Request) -> Response:
    return HTMLResponse(_MARKUP, headers=_HEADERS)
