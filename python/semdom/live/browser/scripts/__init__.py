"""The JavaScript that runs in pages."""

from importlib.resources import files


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


def _functions(file: str, *names: str) -> list[str]:
    """The file is one object, and each of these calls one of its methods."""
    return [f"(...values) => ({_read(file)}).{name}(...values)" for name in names]


WATCH = _read("watch.js")
ELEMENT = _read("element.js")
SCROLL = _read("scroll.js")
OPTIONS = _read("options.js")

_WATCHER = "window[Symbol.for('semdom.watch')]"
BEGIN = f"{_WATCHER}?.begin()"
SETTLE = f"limit => {_WATCHER}?.settle(limit)"
SHARED_WORKERS = f"{_WATCHER}?.sharedWorkers()"
REFUSED_FIELDS = f"{_WATCHER}?.refusedFields()"
TAKE_STORED = "key => { const element = window[Symbol.for(key)]; delete window[Symbol.for(key)]; return element; }"
NATIVE_OPTIONS = "select => [...select.options].map((one) => [one.label, one.value, one.matches(':disabled')])"
# Scroll listeners and intersection observers hear of a scroll only then. A hidden tab draws no frames.
NEXT_FRAMES = (
    "new Promise(done => { requestAnimationFrame(() => requestAnimationFrame(done)); setTimeout(done, 500); })"
)

FOCUSED, FOCUS, AT_CARET = _functions("keys.js", "focused", "focus", "describe")
IS_EDITING, ACCEPTS, PASTE = _functions("keys.js", "isEditing", "accepts", "paste")
DRAG_HANDLE, DROP_ZONE, ARE_NEIGHBOURS = _functions("drag.js", "handle", "zone", "areNeighbours")
BRING_INTO_VIEW, SLIDER_RANGE = _functions("drag.js", "bringIntoView", "range")
NEAREST_VALUE, SLIDER_WAY = _functions("drag.js", "nearestValue", "wayTo")
