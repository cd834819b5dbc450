"""How long does it take from a page's bytes to counted chunks, beside markdownify with LangChain's splitter?

Needs `pip install markdownify langchain-text-splitters`. Both sides count tokens with the same code.
"""

import argparse
import gzip
import time
import warnings
from collections.abc import Callable
from pathlib import Path

from langchain_text_splitters import Language, RecursiveCharacterTextSplitter
from markdownify import markdownify

import semdom
from semdom.tokens import count

SIZE = 512
ROUNDS = 3
SPLITTER = RecursiveCharacterTextSplitter.from_language(
    Language.MARKDOWN, chunk_size=SIZE, chunk_overlap=0, length_function=count
)


def ours(html: bytes) -> object:
    return semdom.parse(html).chunks(SIZE)


def theirs(html: bytes) -> object:
    return SPLITTER.split_text(markdownify(html.decode(errors="replace"), heading_style="ATX"))


def milliseconds(job: Callable[[bytes], object], pages: list[bytes]) -> float:
    """The mean over the pages of each one's best CPU time."""

    def once(html: bytes) -> float:
        start = time.process_time()
        job(html)
        return time.process_time() - start

    return 1000 * sum(min(once(html) for _ in range(ROUNDS)) for html in pages) / len(pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds wcxb/")
    parser.add_argument("--every", type=int, default=20, help="take one page in this many")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    paths = sorted(arguments.data.glob("wcxb/dev/html/*.gz"))[:: arguments.every]
    pages = [gzip.decompress(path.read_bytes()) for path in paths]
    own, peer = milliseconds(ours, pages), milliseconds(theirs, pages)
    print(f"{len(pages)} pages: semdom {own:.1f} ms, markdownify and LangChain {peer:.1f} ms, {peer / own:.1f} times")


if __name__ == "__main__":
    main()
