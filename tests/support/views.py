"""Reads the semantic view back."""

import re

_MORE = re.compile(r'^\[More: "(?:[^"\\]|\\.)*", id=(\d+)\]$', re.MULTILINE)
_LINK = re.compile(r"(?<!\\)\[(?:[^][\\]|\\.)*\]\(#(\d+)\)")


def lines(view):
    return view.partition("## Semantic Map\n")[2].splitlines()


def shown(view):
    """The view's lines without its markers, as one string."""
    return "\n".join(line for line in lines(view) if not line.startswith("[More: "))


def markers(view):
    return [int(id) for id in _MORE.findall(view)]


def ids(view):
    """The ids of the nodes that are printed."""
    own = re.findall(r'\[\w+(?:\(\d\))?: "(?:[^"\\]|\\.)*", id=(\d+)', shown(view))
    return {int(id) for id in own + _LINK.findall(shown(view))}


def collapsed(view):
    return [int(id) for id in re.findall(r"id=(\d+)[^]]*, collapsed", shown(view))]


def explore(page, view, **options):
    """`view`, and every view that its markers and collapsed controls lead to."""
    views, opened = [view], set()
    for each in views:
        for id in {*markers(each), *collapsed(each)} - opened:
            opened.add(id)
            views.append(page.render(focus=id, **options))
    return views
