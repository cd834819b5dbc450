"""The listeners that a snapshot does not tell of. It marks only the elements that respond to a click."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

# The names in a snapshot's `listeners`, by the events that count for each.
_RECORDED = {name: name for name in ("dblclick", "contextmenu", "pointerdown", "dragstart", "drop")}
_RECORDED |= {"dragover": "drop"}
# A framework's root listens for every event there is, on behalf of the whole page.
_MOST_EVENTS = 30


def by_event(listeners: list[dict[str, Any]]) -> dict[str, list[int]]:
    """From the result of `DOMDebugger.getEventListeners`, the backend node ids for each recorded event."""
    events = defaultdict(set)
    for listener in listeners:
        events[listener.get("backendNodeId")].add(listener["type"])
    nodes = defaultdict(list)
    for node, kinds in events.items():
        if node is not None and len(kinds) <= _MOST_EVENTS:
            for name in {_RECORDED[kind] for kind in kinds & _RECORDED.keys()}:
                nodes[name].append(node)
    return dict(sorted(nodes.items()))
