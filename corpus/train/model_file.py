"""The bytes that `content/model.rs` and `base/forest.rs` in the core read. Numbers are little-endian.

The magic; 65,536 slots of a token's high byte and its signed weight; then the number of
features, of leaves in a tree, and (in two bytes) of trees; then the trees. A tree is its splits in pre-order (feature,
threshold, leftmost leaf, leaves in the left half) and then its leaves from left to right, in two bytes each.
"""

import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAGIC = b"semdom content 1"
TOKEN_SLOTS = 1 << 16
WEIGHT_UNIT = 1 / 64
LEAF_UNIT = 1 / 2048


def token_table(tokens: NDArray[np.uint32], weights: NDArray[np.float64]) -> bytes:
    """A model with no trees yet. No two of the tokens may share a slot."""
    table = np.zeros((TOKEN_SLOTS, 2), np.uint8)
    table[tokens % TOKEN_SLOTS, 0] = tokens >> 16
    table[tokens % TOKEN_SLOTS, 1] = np.clip(np.rint(weights / WEIGHT_UNIT), -127, 127).astype(np.int8).view(np.uint8)
    return MAGIC + table.tobytes()


def forest(dump: dict[str, Any], leaves: int) -> bytes:
    """The rest of a model, from LightGBM's dump of a booster."""
    trees = [_tree(tree["tree_structure"], leaves) for tree in dump["tree_info"]]
    return struct.pack("<BBH", dump["max_feature_idx"] + 1, leaves, len(trees)) + b"".join(trees)


def _tree(root: dict[str, Any], leaves: int) -> bytes:
    splits: list[list[int]] = []
    values: list[int] = []

    def visit(node: dict[str, Any]) -> None:
        if "leaf_value" in node:
            values.append(round(node["leaf_value"] / LEAF_UNIT))
            return
        split = [node["split_feature"], int(node["threshold"]), len(values)]
        splits.append(split)
        visit(node["left_child"])
        split.append(len(values) - split[2])
        visit(node["right_child"])

    visit(root)
    # A small tree is padded with splits that move nothing.
    padding = leaves - len(values)
    return b"".join(map(bytes, splits)) + bytes(4 * padding) + struct.pack(f"<{leaves}h", *values, *[0] * padding)
