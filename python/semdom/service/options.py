"""The options of the service itself. A request can change none of them."""

from typing import Literal, get_args

from semdom.options import FetchOptions, Options, option

Style = Literal["defuddle", "jina"]


class ServiceOptions(Options):
    host: str = option("127.0.0.1", str, "The address to listen on.", metavar="HOST")
    port: int = option(8000, int, "The port to listen on. 0 takes a free one.", metavar="N")
    token: str | None = option(None, str, "Require this bearer token. Also read from SEMDOM_TOKEN.", metavar="TOKEN")
    no_token: bool = option(False, bool, "Listen beyond loopback with no token, for anyone who can reach the port.")
    public_hosts: str | None = option(
        None, str, "With no token, the domain names that lead to the service: a.lan,b.lan", metavar="NAMES"
    )
    allow_private: bool = option(False, bool, "Fetch from loopback, private and link-local addresses too.")
    render: bool = option(False, bool, "Use a browser for pages that scripts fill.")
    style: Style = option("defuddle", str, "What Markdown answers start with.", choices=get_args(Style))
    max_bytes: int = option(20_000_000, int, "The largest request, and the largest page.", metavar="N", least=1)
    timeout: float = option(
        FetchOptions.timeout, (float, int), "How long a request may take.", metavar="SECONDS", least=0.1
    )
    max_requests: int = option(128, int, "How many requests may be under way at once.", metavar="N", least=1)
    access_log: bool = option(False, bool, "Print a line for each request, without its token, login or query.")
