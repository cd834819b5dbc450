"""A capture as it is written to a file: with its ids, and without its secrets. See docs/snapshots.md."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from semdom import addresses
from semdom.live.secrets import Secrets

_URLS = ("documentURL", "baseURL")
_DOCUMENT_STRINGS = (*_URLS, "title", "contentLanguage", "encodingName", "publicId", "systemId", "frameId")
_RARE_TEXTS = ("inputValue", "textValue", "currentSourceURL", "originURL")
_DATA_SCRIPTS = ("application/ld+json", "math/")


def to_file(capture: str, ids: str | None, secrets: Secrets) -> str:
    snapshot = json.loads(capture)
    for part in [snapshot, *snapshot["frames"]]:
        scrubber = _Scrubber(part["strings"], secrets)
        for document in part["documents"]:
            scrubber.scrub(document)
        # Nodes share their strings, so one is emptied only when nothing else points to it.
        used = {index for document in part["documents"] for index in _string_indexes(document)}
        part["strings"] = [text if index in used else "" for index, text in enumerate(part["strings"])]
    if ids:
        snapshot["ids"] = json.loads(ids)
    return json.dumps(snapshot, separators=(",", ":")) + "\n"


class _Scrubber:
    """Points each secret at a harmless string."""

    def __init__(self, strings: list[str], secrets: Secrets) -> None:
        self._strings, self._secrets = strings, secrets

    def scrub(self, document: dict[str, Any]) -> None:
        nodes, layout = document["nodes"], document["layout"]
        for key in (*_URLS, "title"):
            document[key] = self._masked(document[key])
        rare = [nodes[name]["value"] for name in _RARE_TEXTS if name in nodes]
        for column in (nodes["nodeValue"], layout["text"], *rare):
            column[:] = map(self._masked, column)
        typed = {node: row for row, node in enumerate(nodes["inputValue"]["index"])}
        programs = set()
        for node, row in enumerate(nodes["attributes"]):
            places = {self._text(row[place]).lower(): place + 1 for place in range(0, len(row), 2)}
            attributes = {name: self._text(row[place]).lower() for name, place in places.items()}
            tag, kind = self._text(nodes["nodeName"][node]).lower(), attributes.get("type", "")
            for name in places.keys() - {"type", "autocomplete", "role", "id", "for", "name", "class"}:
                row[places[name]] = self._masked(row[places[name]])
            if tag == "input" and (
                kind in ("password", "hidden") or attributes.get("autocomplete") == "current-password"
            ):
                self._star(row, places.get("value"))
                self._star(nodes["inputValue"]["value"], typed.get(node))
            elif tag == "meta" and any(word in attributes.get("name", "") for word in ("csrf", "xsrf", "token")):
                self._star(row, places.get("content"))
            elif tag == "script" and not kind.startswith(_DATA_SCRIPTS):
                programs.add(node)
            elif nodes["parentIndex"][node] in programs:
                # Scripts have done their work, and often carry the session's tokens.
                nodes["nodeValue"][node] = -1

    def _text(self, index: int) -> str:
        return self._strings[index] if index >= 0 else ""

    def _added(self, text: str) -> int:
        self._strings.append(text)
        return len(self._strings) - 1

    def _masked(self, index: int) -> int:
        text = self._text(index)
        masked = self._secrets.mask(addresses.without_login(text))
        return index if masked == text else self._added(masked)

    def _star(self, column: list[int], place: int | None) -> None:
        """A star still shows that the field is filled."""
        if place is not None and self._text(column[place]):
            column[place] = self._added("*")


def _string_indexes(document: dict[str, Any]) -> Iterator[int]:
    nodes, layout = document["nodes"], document["layout"]
    yield from (document[key] for key in _DOCUMENT_STRINGS if key in document)
    for column in (nodes["nodeName"], nodes["nodeValue"], layout["text"], *nodes["attributes"], *layout["styles"]):
        yield from column
    for name, rare in nodes.items():
        if isinstance(rare, dict) and name != "contentDocumentIndex":
            yield from rare.get("value", ())
