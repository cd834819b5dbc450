"""Floors for "read content" on a fixed sample of the labelled pages.

The model was trained on these, so the figures are no measure of it. They fall when the blocks, the features and the
model no longer fit each other: `python -m corpus.train` mends that.
"""

import pytest

import semdom
from corpus.train.datasets import figures, load

pytestmark = pytest.mark.filterwarnings("ignore::semdom.SemdomWarning")


@pytest.fixture(scope="module")
def by_lean(data):
    pages = [(page, semdom.parse(page.html())) for page in load(data)[::6]]
    return {
        lean: figures((page, parsed.render(intent="read content", format="text", lean=lean)) for page, parsed in pages)
        for lean in ["precision", "balanced", "recall"]
    }


@pytest.mark.parametrize(("measure", "floor"), [("WCXB", 0.89), ("article", 0.95), ("snippets", 0.94)])
def test_accuracy_holds_its_floor(by_lean, measure, floor):
    assert by_lean["balanced"][measure] >= floor


def test_leaning_trades_recall_for_precision(by_lean):
    assert by_lean["precision"]["precision"] > by_lean["balanced"]["precision"] > by_lean["recall"]["precision"]
    assert by_lean["precision"]["recall"] < by_lean["balanced"]["recall"] < by_lean["recall"]["recall"]
