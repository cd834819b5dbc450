"""The JavaScript that runs in pages."""

from importlib.resources import files


def _read(name: str) -> str:
    return files(__name__).joinpath(name).read_text(encoding="utf-8")


WATCH = _read("watch.js")
ELEMENT = _read("element.js")
SCROLL = _read("scroll.js")

BEGIN = "window[Symbol.for('semdom.watch')]?.begin()"
SETTLE = "limit => window[Symbol.for('semdom.watch')]?.settle(limit)"
TAKE_STORED = "key => { const element = window[Symbol.for(key)]; delete window[Symbol.for(key)]; return element; }"
# Scroll listeners and intersection observers hear of a scroll only then. A hidden tab draws no frames.
NEXT_FRAMES = (
    "new Promise(done => { requestAnimationFrame(() => requestAnimationFrame(done)); setTimeout(done, 500); })"
)
# A date or colour input drops a value that it cannot read, without a word.
ACCEPTS = "(input, value) => Object.assign(input.cloneNode(), { value }).value.toLowerCase() === value.toLowerCase()"
