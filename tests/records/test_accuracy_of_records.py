"""The labelled real pages, held to the figures in docs/records.md."""

from statistics import mean

import pytest

from corpus.bench.records import f1_by_page


@pytest.mark.filterwarnings("ignore::semdom.SemdomWarning")
@pytest.mark.parametrize(("kind", "least"), [("offers", 0.93), ("posts", 0.97), ("items", 0.97)])
def test_mean_f1(data, kind, least):
    assert mean(f1_by_page(data, kind)) >= least
