"""A weight for each token of markup and text, by logistic regression."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from .examples import Example, folds_of, thin
from .model_file import TOKEN_SLOTS, token_table

LEAST_SITES = 5
"""A token that fewer sites use is those sites' own, and gets no weight."""
PENALTY = 0.5
LEAST_WEIGHT = 0.006
STEPS = 30

Doubles = NDArray[np.float64]


def fit(examples: Sequence[Example], folds: int) -> list[bytes]:
    """The start of a model without each fold, and last that of a model on all of them."""
    vocabulary = _vocabulary(examples)
    rows, weights = thin(np.concatenate([each.weights for each in examples]), LEAST_WEIGHT)
    labels, fold = np.concatenate([each.labels for each in examples])[rows], folds_of(examples, folds)[rows]
    bags, tokens = _matrices(examples, vocabulary)
    bags = bags[rows]
    tables = []
    for held_out in range(folds + 1):
        ours = fold != held_out
        used = np.unique(bags[ours].indices)
        found = _regress(bags[ours][:, used], tokens[used], labels[ours].astype(float), weights[ours].astype(float))
        tables.append(token_table(vocabulary, found))
    return tables


def _vocabulary(examples: Sequence[Example]) -> NDArray[np.uint32]:
    """The tokens of many sites. Of those that share a slot, the commonest has it."""
    by_site = defaultdict(list)
    for each in examples:
        by_site[each.page.site].append(np.frombuffer(each.sample.bags()[0], "<u4"))
    used = np.concatenate([np.unique(np.concatenate(pages)) for pages in by_site.values()])
    tokens, sites = np.unique(used, return_counts=True)
    common = tokens[np.argsort(-sites, kind="stable")[: np.count_nonzero(sites >= LEAST_SITES)]]
    return common[np.unique(common % TOKEN_SLOTS, return_index=True)[1]]


def _matrices(examples: Sequence[Example], vocabulary: NDArray[np.uint32]) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Passages by bags, and bags by tokens. As in the core, a bag counts for the root of its length."""
    column = np.full(1 << 24, -1, np.int32)
    column[vocabulary] = np.arange(len(vocabulary))
    bags, lengths, tokens, passage_lengths, bag_count = [], [], [], [], 0
    for each in examples:
        ids, bag_ends, bag_ids, passage_ends = (
            np.frombuffer(part, "<u4").astype(np.int32) for part in each.sample.bags()
        )
        tokens.append(column[ids])
        lengths.append(np.diff(bag_ends, prepend=0))
        bags.append(bag_ids + bag_count)
        passage_lengths.append(np.diff(passage_ends, prepend=0))
        bag_count += len(bag_ends)
    token, length, bag = np.concatenate(tokens), np.concatenate(lengths), np.concatenate(bags)
    values = np.repeat(1 / np.sqrt(np.maximum(length, 1)), length) * (token >= 0)
    by_token = sparse.csr_array((values, np.maximum(token, 0), np.r_[0, length.cumsum()]), (bag_count, len(vocabulary)))
    by_token.eliminate_zeros()
    starts = np.r_[0, np.concatenate(passage_lengths).cumsum()]
    return sparse.csr_array((np.ones(len(bag)), bag, starts), (len(starts) - 1, bag_count)), by_token


def _regress(bags: sparse.csr_array, tokens: sparse.csr_array, labels: Doubles, weights: Doubles) -> Doubles:
    # Scaling each token by its curvature lets rare and common ones converge together.
    scale = 1 / np.sqrt(0.1 * (tokens.power(2).T @ (bags.T @ weights)) + PENALTY)

    def loss(scaled: Doubles) -> tuple[float, Doubles]:
        found = scaled * scale
        logits = bags @ (tokens @ found)
        value = weights @ (np.logaddexp(0, logits) - labels * logits) + PENALTY / 2 * found @ found
        slope = tokens.T @ (bags.T @ (weights * (special.expit(logits) - labels))) + PENALTY * found
        return value, slope * scale

    best = optimize.minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options={"maxiter": STEPS})
    return np.asarray(best.x * scale)
