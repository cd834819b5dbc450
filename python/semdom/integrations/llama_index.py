"""A reader for LlamaIndex."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from semdom.batch.events import RawPage
from semdom.extras import require
from semdom.integrations import documents
from semdom.page.sources import format_of_name

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from semdom.options import ConvertKeywords

require("llama_index.core", "semdom's LlamaIndex reader", "llama-index")

from llama_index.core.readers.base import BaseReader
from llama_index.core.schema import Document

__all__ = ["SemdomReader"]

# LlamaIndex puts metadata in front of the text that it embeds and that a model reads.
_NOT_FOR_A_MODEL = ["source", "content_type", "tokens", "language"]


class SemdomReader(BaseReader):
    """Reads URLs, files, folders and crawls. It gives a document for each page, or with `chunks` for each chunk.

    The text is the main content as Markdown, unless the options of `convert` say otherwise. `chunks`, `overlap` and
    `base_url` are those of `convert_batch`. With `skip_failures`, a page that fails is a warning.
    """

    def __init__(
        self,
        *,
        chunks: int | None = None,
        overlap: int = 0,
        base_url: str | None = None,
        skip_failures: bool = False,
        **options: Unpack[ConvertKeywords],
    ) -> None:
        self._converter = documents.Converter(options, chunks, overlap, base_url)
        self._skip_failures = skip_failures

    def lazy_load_data(
        self, sources: documents.Sources, extra_info: dict[str, Any] | None = None, fs: Any = None
    ) -> Iterator[Document]:
        """`SimpleDirectoryReader` passes one file at a time, with `extra_info`, and with `fs` if it is a remote one."""
        if fs is None:
            found = self._converter.load(documents.as_list(sources), self._skip_failures)
        else:
            page = RawPage(fs.cat_file(str(sources)), str(sources), input_format=format_of_name(str(sources)))
            found = iter(self._converter.convert(page, {"source": page.id}))
        # Files in different folders may have one name.
        folder = (
            str((extra_info or {}).get("file_path", "")).replace("\\", "/").rpartition("/")[0] if fs is None else ""
        )
        for text, metadata, id in found:
            yield Document(
                id_=f"{folder}/{id}" if folder else id,
                text=text,
                metadata=metadata | (extra_info or {}),
                excluded_embed_metadata_keys=[*_NOT_FOR_A_MODEL, "url"],
                excluded_llm_metadata_keys=[*_NOT_FOR_A_MODEL],
            )
