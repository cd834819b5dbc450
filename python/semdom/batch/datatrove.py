"""A step for datatrove pipelines, in the place of its `Trafilatura`."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from semdom.errors import SemdomWarning
from semdom.extras import require
from semdom.page import check_options, convert

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from semdom.options import ConvertKeywords

__all__ = ["Semdom"]

_BaseExtractor: Any = require("datatrove.pipeline.extractors.base", "the datatrove step", "datatrove").BaseExtractor
_logger = require("datatrove.utils.logging", "the datatrove step", "datatrove").logger


class Semdom(_BaseExtractor):  # type: ignore[misc]
    """Replaces each document's HTML with its main content as text, or with whatever `convert`'s options ask for.

    `metadata["url"]` is the page's URL. A document that gives no text, or fails, is dropped and counted.
    `favour_precision` and `include_images` stand for `lean="precision"` and `images`.
    `timeout` and `deduplicate` are accepted so that a pipeline written for `Trafilatura` runs, and do nothing:
    a page takes time in proportion to its size, and its text depends on no other page.
    """

    name = "⛏ semdom"

    def __init__(
        self,
        *,
        favour_precision: bool = False,
        include_images: bool = False,
        timeout: float = 1,
        deduplicate: bool = False,
        **options: Unpack[ConvertKeywords],
    ) -> None:
        super().__init__(timeout)
        defaults: dict[str, Any] = {"intent": "read content", "format": "text", "images": include_images}
        if favour_precision:
            defaults["lean"] = "precision"
        self.options: dict[str, Any] = defaults | options
        check_options(self.options)

    def extract(self, text: str, url: str | None = None) -> str:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", SemdomWarning)
            return convert(text, **(self.options | {"url": url} if url else self.options))

    def run(self, data: Iterable[Any], rank: int = 0, world_size: int = 1) -> Iterator[Any]:
        """In this process: the base class's sandbox would cost more than the conversion."""
        has_logged = False
        for document in data:
            self.stat_update("total")
            url = document.metadata.get("url")
            try:
                with self.track_time():
                    document.text = self.extract(document.text, url if isinstance(url, str) else None)
            except (KeyboardInterrupt, SystemExit):
                raise
            except BaseException as error:  # A panic in the core is not an Exception.
                self.stat_update("clean_error")
                if not has_logged:
                    _logger.warning(f"Dropping {document.id}: {error}. Later failures are only counted.")
                    has_logged = True
                continue
            self.stat_update("extracted")
            document.text = document.text.removesuffix("\n")
            if document.text:
                self.stat_update("forwarded")
                self.update_doc_stats(document)
                yield document
            else:
                self.stat_update("dropped")
