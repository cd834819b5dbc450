"""The real LangChain and LlamaIndex, with stand-ins only for their embedding models."""

import pytest

import semdom
from crawls import jsonl, write

MANUAL = "<html lang=en><title>Manual</title><nav><a href=/>Home</a></nav><main><h1>Manual</h1>" + "".join(
    f"<h2 id=s-{topic}>On {topic}</h2><p>" + f"This sentence is about {topic}. " * 7 for topic in ("tyres", "brakes")
)
URL = "https://docs.test/guide/manual.html"


@pytest.fixture(autouse=True)
def untraced(offline, monkeypatch):
    for name in ("LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2"):
        monkeypatch.setenv(name, "false")


@pytest.fixture
def site(tmp_path):
    write(tmp_path / "guide" / "manual.html", MANUAL)
    write(tmp_path / "logo.png", b"\x89PNG\r\n")
    return tmp_path


def test_the_loader_fills_a_vector_store_with_chunks_that_link_to_their_sections(site):
    from langchain_core.embeddings import DeterministicFakeEmbedding
    from langchain_core.vectorstores import InMemoryVectorStore

    from semdom.integrations.langchain import SemdomLoader

    loader = SemdomLoader(site, chunks=60, base_url="https://docs.test/")
    store = InMemoryVectorStore.from_documents(loader.load() + loader.load(), DeterministicFakeEmbedding(size=8))
    _, chunk = semdom.parse(MANUAL, url=URL).chunks(60, intent="read content")
    best, _ = store.similarity_search(chunk.text, k=9)
    assert best.page_content == chunk.text
    assert best.metadata == {
        "source": "guide/manual.html",
        "url": f"{URL}#s-brakes",
        "title": "Manual",
        "language": "en",
        "content_type": "text/markdown",
        "headings": "Manual > On brakes",
        "tokens": chunk.tokens,
    }


def test_the_loader_takes_urls_and_crawls_and_names_what_fails(web, tmp_path):
    from semdom.integrations.langchain import SemdomLoader

    sources = [write(tmp_path / "a.jsonl", b"bad\n" + jsonl([{"html": "<p>Row"}])), url := web.serve(MANUAL)]
    with pytest.raises(semdom.InputError, match=r"a\.jsonl:1: the line is not valid JSON"):
        SemdomLoader(sources).load()
    with pytest.warns(semdom.SemdomWarning, match=r"skipping a\.jsonl:1"):
        row, page = SemdomLoader(sources, skip_failures=True, format="text").load()
    assert (row.id, row.page_content, page.metadata["url"]) == ("a.jsonl:2", "Row\n", url)
    with pytest.raises(semdom.OptionError):
        SemdomLoader(sources, select="p[")


def test_the_transformer_and_the_splitter_work_alone_and_in_a_row():
    from langchain_core.documents import Document
    from langchain_text_splitters import TextSplitter

    from semdom.integrations.langchain import SemdomSplitter, SemdomTransformer

    raw = Document(MANUAL, metadata={"source": URL, "title": "Mine"})
    [markdown] = SemdomTransformer().transform_documents([raw])
    assert markdown.page_content == semdom.convert(MANUAL, url=URL, intent="read content", format="markdown")
    assert (markdown.metadata["title"], raw.page_content) == ("Mine", MANUAL)

    splitter = SemdomSplitter(60, intent="read content")
    direct, chained = splitter.split_documents([raw]), splitter.transform_documents([markdown])
    assert isinstance(splitter, TextSplitter)
    assert [d.page_content for d in direct] == [d.page_content for d in chained] == splitter.split_text(MANUAL)
    assert (direct[1].metadata["url"], chained[1].metadata["url"]) == (f"{URL}#s-brakes", URL)


def test_the_reader_feeds_an_index_alone_or_for_a_directory_reader(site):
    import fsspec
    from llama_index.core import MockEmbedding, SimpleDirectoryReader, VectorStoreIndex

    from semdom.integrations.llama_index import SemdomReader

    documents = SemdomReader(chunks=60, base_url="https://docs.test/").load_data(site)
    index = VectorStoreIndex(documents, embed_model=MockEmbedding(embed_dim=4), transformations=[lambda nodes: nodes])
    assert f"{URL}#s-brakes" in [found.metadata["url"] for found in index.as_retriever().retrieve("brakes")]
    assert "text/markdown" not in documents[0].get_content(metadata_mode="embed")

    write(site / "old" / "manual.html", MANUAL)
    options = {"recursive": True, "required_exts": [".html"], "file_extractor": {".html": SemdomReader()}}
    first, second = SimpleDirectoryReader(site, raise_on_error=True, **options).load_data()
    assert first.text == semdom.convert(MANUAL, intent="read content", format="markdown")
    assert (first.metadata["file_name"], first.id_ != second.id_) == ("manual.html", True)

    memory = fsspec.filesystem("memory")
    memory.pipe(f"/{site.name}/a.html", MANUAL.encode())
    [remote] = SemdomReader().load_data(f"/{site.name}/a.html", fs=memory)
    memory.rm(f"/{site.name}", recursive=True)
    assert remote.text == first.text
