"""What a session may open, load and upload."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from semdom import addresses
from semdom.errors import ActionError, OptionError
from semdom.live.options import SessionOptions

# What a web page can itself put in a tab.
_PAGE_SCHEMES = {"", "http", "https", "about", "blob", "data", "chrome-error"}


class Permissions:
    def __init__(self, options: SessionOptions) -> None:
        self._allow_file = options.allow_file
        self._hosts = None if options.allowed_hosts is None else _patterns(options.allowed_hosts)
        self._upload_dir = None if options.upload_dir is None else Path(options.upload_dir).expanduser().resolve()
        if self._upload_dir and not self._upload_dir.is_dir():
            raise OptionError(f"upload_dir is not a folder: {options.upload_dir}")
        self._headers: Mapping[str, str] = {}
        self._headers_url = ""

    @property
    def limits_hosts(self) -> bool:
        return self._hosts is not None

    @property
    def checks_requests(self) -> bool:
        return self.limits_hosts or bool(self._headers)

    def send_headers(self, url: str, headers: Mapping[str, str]) -> None:
        """Add these to every request for the URL's origin."""
        self._headers_url, self._headers = url, headers

    def headers_for(self, url: str) -> Mapping[str, str]:
        return self._headers if self._headers and addresses.may_share_headers(self._headers_url, url) else {}

    def url_to_open(self, url: str) -> str:
        url = addresses.checked(url, allow_file=self._allow_file)
        if not self.allows(url):
            raise OptionError(f"cannot open {addresses.shown(url)}: its host is not among the allowed hosts")
        return url

    def allows(self, url: str) -> bool:
        """Whether the browser may load or show this URL."""
        try:
            scheme, host, _ = addresses.origin(url)
        except ValueError:
            return False
        if scheme == "file":
            return self._allow_file
        if scheme not in ("http", "https", "ws", "wss"):
            return scheme in _PAGE_SCHEMES
        return self._hosts is None or any(
            host.endswith(pattern[1:]) if pattern.startswith("*.") else host == pattern for pattern in self._hosts
        )

    def files_to_upload(self, value: str) -> list[Path]:
        """The files that `value` names, one a line. Links are followed first, so that none leads out of the folder."""
        if self._upload_dir is None:
            raise ActionError("uploads are off: the user can allow a folder with --upload-dir")
        paths = []
        for name in filter(None, map(str.strip, value.splitlines())):
            try:
                path = (self._upload_dir / name).resolve()
                is_allowed = path.is_relative_to(self._upload_dir) and path.is_file()
            except (OSError, ValueError, RuntimeError):
                is_allowed = False
            if not is_allowed:
                raise ActionError(f"{name!r} is not a file in {self._upload_dir}, the folder that uploads come from")
            paths.append(path)
        return paths


def _patterns(hosts: str | Sequence[str]) -> list[str]:
    patterns = []
    for host in hosts.split(",") if isinstance(hosts, str) else hosts:
        found = re.fullmatch(r"(\*\.)?([\w-]+(?:\.[\w-]+)*)\.?|\[([\da-fA-F:]+)\]", str(host).strip())
        try:
            if found is None:
                raise ValueError
            patterns.append((found[1] or "") + addresses.ascii_host(found[2] or found[3]))
        except ValueError:
            raise OptionError(f"allowed_hosts takes names such as a.com or *.a.com, not {host!r}") from None
    return patterns
