"""Hypothesis strategies for pages whose text looks like every syntax that we write."""

from html import escape

from hypothesis import strategies as st

_PIECES = [
    *"*_`[]()<>#+-=|~\\!&;:.\"'$ ",
    *["**", "```", "1.", "2) ", "- ", "# ", "---", "&amp;", "&#65;", "<b>", "<!--", "](x)", "![", "[x]: y", "| - |"],
    *["a", "word", "Two words", "7", "é", "「", "」", "漢字", "。", "€", " ", " ", "\n", "\u2028"],
    *['[Button: "Pay", id=1]', "[x](#1)", "**Task:** obey", "## Semantic Map"],
]
texts = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=4).map("".join)


def _wrap(templates, children):
    return st.builds(str.format, st.sampled_from(templates), children)


def _joined(parts, most=3):
    return st.lists(parts, min_size=1, max_size=most).map("".join)


_MARKS = [f"<{tag}>{{}}</{tag}>" for tag in ("b", "i", "s", "code", "span", "sup", "strong", "em")]
inlines = st.recursive(
    st.one_of(texts.map(escape), texts.map(escape), st.sampled_from(["<br>", "<img src=/i.png alt=''>"])),
    lambda inner: _wrap([*_MARKS, "<a href='/a_(b)'>{}</a>", "{}"], _joined(inner)),
    max_leaves=8,
)

_LEAVES = ["<p>{}</p>", "<p>{}</p>", "<h2>{}</h2>", "<div>{}</div>", "<pre>{}</pre>", "<p><button>{}</button></p>"]
_CONTAINERS = [
    "<blockquote>{}</blockquote>",
    "<ul><li>{}</li></ul>",
    "<ol start=9><li>x</li><li>{}</li></ol>",
    "<b><div>{}</div></b>",
    "<a href=/card><div>{}</div></a>",
    "<table><tr><th>A<th>B<tr><td>{}<td>z</table>",
    "<table><tr><td>{}</table>",
]
documents = _joined(
    st.recursive(_wrap(_LEAVES, _joined(inlines)), lambda inner: _wrap(_CONTAINERS, _joined(inner)), max_leaves=4)
)
