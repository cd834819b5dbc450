"""A document loader, a transformer and a splitter for LangChain."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from semdom.batch.events import RawPage, is_http
from semdom.extras import require
from semdom.integrations import documents
from semdom.page.sources import format_of_media_type, format_of_name

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from semdom.options import ConvertKeywords

require("langchain_text_splitters", "semdom's LangChain classes", "langchain")

from langchain_core.document_loaders import BaseLoader
from langchain_core.documents import BaseDocumentTransformer, Document
from langchain_text_splitters import TextSplitter

__all__ = ["SemdomLoader", "SemdomSplitter", "SemdomTransformer"]


class SemdomLoader(BaseLoader):
    """Loads URLs, files, folders and crawls. It gives a document for each page, or with `chunks` for each chunk.

    The text is the main content as Markdown, unless the options of `convert` say otherwise. `chunks`, `overlap` and
    `base_url` are those of `convert_batch`. With `skip_failures`, a page that fails is a warning.
    """

    def __init__(
        self,
        sources: documents.Sources,
        *,
        chunks: int | None = None,
        overlap: int = 0,
        base_url: str | None = None,
        skip_failures: bool = False,
        **options: Unpack[ConvertKeywords],
    ) -> None:
        self._sources, self._skip_failures = documents.as_list(sources), skip_failures
        self._converter = documents.Converter(options, chunks, overlap, base_url)

    def lazy_load(self) -> Iterator[Document]:
        return map(_to_langchain, self._converter.load(self._sources, self._skip_failures))


class SemdomTransformer(BaseDocumentTransformer):
    """Replaces each document's HTML with its main content as Markdown, or with what `convert`'s options ask for."""

    def __init__(self, **options: Unpack[ConvertKeywords]) -> None:
        self._converter = documents.Converter(options)

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        return _convert(self._converter, documents)


class SemdomSplitter(TextSplitter):
    """Cuts HTML or Markdown between its sections, rows and items, into chunks of at most `chunk_size` tokens.

    It keeps all of the text, unless it is given an `intent`.
    """

    def __init__(self, chunk_size: int = 512, chunk_overlap: int = 0, **options: Unpack[ConvertKeywords]) -> None:
        self._converter = documents.Converter({"intent": None, **options}, chunk_size, chunk_overlap)
        super().__init__(chunk_size, chunk_overlap)

    def split_text(self, text: str) -> list[str]:
        return [chunk.page_content for chunk in self.create_documents([text])]

    def create_documents(self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None) -> list[Document]:
        pairs = zip(texts, metadatas or [{}] * len(texts), strict=True)
        return self.split_documents(Document(text, metadata=metadata) for text, metadata in pairs)

    def split_documents(self, documents: Iterable[Document]) -> list[Document]:
        return _convert(self._converter, documents)


def _convert(converter: documents.Converter, given: Iterable[Document]) -> list[Document]:
    converted = []
    for document in given:
        metadata, text = document.metadata, document.page_content
        source = str(metadata.get("source", ""))
        url = next((url for url in (str(metadata.get("url")), source) if is_http(url)), None)
        input_format = format_of_media_type(str(metadata.get("content_type")).partition(";")[0]) or format_of_name(
            source
        )
        if input_format != "markdown":
            input_format = "html" if re.match(r"\ufeff?\s*<[!?a-zA-Z]", text) or input_format == "html" else "markdown"
        for result in converter.convert(RawPage(text, document.id, url, input_format=input_format), metadata):
            # Markdown that was made from a page has lost the page's anchors, and those of its headings would be dead.
            if url and input_format == "markdown" and format_of_name(source) != "markdown":
                result.metadata["url"] = url
            converted.append(_to_langchain(result))
    return converted


def _to_langchain(document: documents.Document) -> Document:
    return Document(document.text, metadata=document.metadata, id=document.id)
