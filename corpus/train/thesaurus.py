"""Builds python/semdom/intent/thesaurus.txt: for each common English word, the words nearest to it in meaning.

The words are those that many WCXB pages use. Their meanings are embeddings by all-MiniLM-L6-v2 (Apache 2.0), which is
downloaded from Hugging Face. Needs numpy, onnxruntime, tokenizers 0.22 and huggingface_hub.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

import semdom
from semdom._core import stem
from semdom.intent.stop_words import STOP_WORDS, WEAK_WORDS

MODEL = "Xenova/all-MiniLM-L6-v2"
PADDING = 0
LEAST_PAGES = 5
LEAST_LIKENESS = 0.55
MOST_NEIGHBOURS = 6
HEADER = "# Made by corpus/train/thesaurus.py. Each line is a stem, then the words nearest in meaning, nearest first.\n"


def common_words(pages: Path) -> list[str]:
    """The commonest form of each stem that enough English pages write in lower case."""
    counts: Counter[str] = Counter()
    for path in sorted(pages.glob("*.html.gz")):
        words = set(re.findall(r"(?<![\w/.-])[a-z]{3,}\b", semdom.convert(path, format="text")))
        counts.update(words if {"the", "and", "with"} <= words else ())
    forms: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for word, count in sorted(counts.items(), key=lambda item: (-item[1], item[0])):
        if word not in STOP_WORDS and word not in WEAK_WORDS:
            totals[forms.setdefault(stem(word), word)] += count
    return sorted(word for word, count in totals.items() if count >= LEAST_PAGES)


def embed(words: list[str]) -> np.ndarray:
    tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)
    vectors = np.zeros((len(words), 384), np.float32)
    pieces = [[token for token in tokenizer.encode(word).ids if token != PADDING] for word in words]
    for length in set(map(len, pieces)):
        alike = [index for index, ids in enumerate(pieces) if len(ids) == length]
        for start in range(0, len(alike), 64):
            batch = alike[start : start + 64]
            ids = np.array([pieces[index] for index in batch], np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            vectors[batch] = model.run(None, inputs)[0].mean(axis=1)
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def line(index: int, words: list[str], likeness: np.ndarray) -> str:
    word = words[index]
    nearest = [other for other in np.argsort(-likeness)[:30] if likeness[other] >= LEAST_LIKENESS]
    # The core already matches words that start alike.
    others = [words[other] for other in nearest if words[other][:5] != word[:5]][:MOST_NEIGHBOURS]
    return f"{stem(word)} {' '.join(others)}\n" if others else ""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds wcxb/dev/html")
    words = common_words(parser.parse_args().data / "wcxb" / "dev" / "html")
    vectors = embed(words)
    lines = (line(index, words, vectors @ vector) for index, vector in enumerate(vectors))
    output = Path(semdom.__file__).with_name("intent") / "thesaurus.txt"
    output.write_text(HEADER + "".join(lines), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
